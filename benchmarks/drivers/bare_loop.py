"""The floor: an HTTP client and a list. It checks nothing and stores nothing. Arguments: URL, prompt."""

import json
import sys
from pathlib import Path

import httpx2

READ_FILE = {
    "name": "read_file",
    "description": "Read a text file.",
    "parameters": {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]},
}


def main(url: str, prompt: str) -> None:
    messages = [{"role": "user", "content": prompt}]
    request = {"model": "mock", "messages": messages, "tools": [{"type": "function", "function": READ_FILE}]}
    with httpx2.Client(base_url=url) as client:
        while True:
            message = client.post("/chat/completions", json=request).raise_for_status().json()["choices"][0]["message"]
            if not message["tool_calls"]:
                break
            messages.append(message)
            for call in message["tool_calls"]:
                text = Path(json.loads(call["function"]["arguments"])["path"]).read_text()
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
    print(message["content"])


if __name__ == "__main__":
    main(*sys.argv[1:])
