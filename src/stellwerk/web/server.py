"""The HTTP server that runs beside the scanner."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI

from stellwerk.base.errors import StellwerkError


def routes() -> FastAPI:
    api = FastAPI(openapi_url=None)

    @api.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return api


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals go to the scanner, which lets runs finish first."""
        yield


@asynccontextmanager
async def serving(host: str, port: int) -> AsyncIterator[str]:
    """Serve until the block ends. Gives the server's address."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        fault = str(error.strerror).partition(" (")[0]
        raise StellwerkError(
            f"Cannot listen on {host}:{port}: {fault}. Is it up already? If not, use --port."
        ) from None
    server = _Server(uvicorn.Config(routes(), log_level="warning", lifespan="off", ws="none", server_header=False))
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True
        await running
