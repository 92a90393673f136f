"""One prompt through openai-agents with its SQLite store. Arguments: URL, prompt."""

import asyncio
import sys
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from agents import Agent, OpenAIChatCompletionsModel, Runner, SQLiteSession, function_tool, set_tracing_disabled
from openai import AsyncOpenAI


@function_tool
async def read_file(path: str) -> str:
    """Read a text file."""
    return Path(path).read_text()


async def main(url: str, prompt: str) -> None:
    set_tracing_disabled(True)
    model = OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=url, api_key="x"))
    agent = Agent(name="assistant", model=model, tools=[read_file])
    with closing(SQLiteSession(uuid4().hex, "sessions.db")) as session:
        result = await Runner.run(agent, prompt, session=session, max_turns=10_000)
    print(result.final_output)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
