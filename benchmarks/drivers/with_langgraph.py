"""One prompt through LangGraph with its SQLite checkpointer. Arguments: URL, prompt."""

import asyncio
import sys
from pathlib import Path
from uuid import uuid4

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver


async def read_file(path: str) -> str:
    """Read a text file."""
    return Path(path).read_text()


async def main(url: str, prompt: str) -> None:
    async with AsyncSqliteSaver.from_conn_string("checkpoints.db") as saver:
        agent = create_agent(ChatOpenAI(model="mock", base_url=url, api_key="x"), [read_file], checkpointer=saver)
        config = {"configurable": {"thread_id": uuid4().hex}, "recursion_limit": 10_000}
        state = await agent.ainvoke({"messages": [{"role": "user", "content": prompt}]}, config)
    print(state["messages"][-1].content)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
