"""A model loaded into llama.cpp, through xllamacpp."""

import asyncio
import atexit
import secrets
import threading
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from stellwerk.base.cores import free_cores
from stellwerk.base.errors import StellwerkError, describe
from stellwerk.engine.local.cache import remedy_for_damage
from stellwerk.engine.local.metadata import read_metadata, special_tokens

Chunk = dict[str, Any]

DEFAULT_CONTEXT = 8192
BATCH_TOKENS = 32  # a request can be stopped only between batches
SAVED_PROMPTS_MIB = 1024

_loaded: dict[Path, "Llama"] = {}
_loading = threading.Lock()


class Llama:
    """Answers one request at a time."""

    def __init__(self, server: Any, special_tokens: Sequence[str]) -> None:
        self.special_tokens = special_tokens
        self._server = server
        self._turn = threading.Lock()
        self._closing = False

    async def stream(self, request: dict[str, Any]) -> AsyncGenerator[Chunk]:
        """Chat completion chunks, or one with an `error`. Closing the generator stops the work."""
        loop, unwanted = asyncio.get_running_loop(), threading.Event()
        chunks: asyncio.Queue[Chunk | None] = asyncio.Queue()

        def deliver(chunk: Chunk | None) -> None:
            with suppress(RuntimeError):  # the event loop has closed
                loop.call_soon_threadsafe(chunks.put_nowait, chunk)

        threading.Thread(target=self._generate, args=(request, deliver, unwanted), name="llama", daemon=True).start()
        try:
            while (chunk := await chunks.get()) is not None:
                yield chunk
        finally:
            unwanted.set()

    def close(self) -> None:
        """llama.cpp's threads must have ended before the interpreter does."""
        self._closing = True
        with self._turn:
            self._server = None

    def _generate(
        self, request: dict[str, Any], deliver: Callable[[Chunk | None], None], unwanted: threading.Event
    ) -> None:
        def stops() -> bool:
            return unwanted.is_set() or self._closing

        def on_chunk(chunk: Chunk) -> bool:
            deliver(chunk)
            return stops()

        # Progress chunks give `on_chunk` its chance to stop while the prompt is still being read.
        streaming = {"stream": True, "return_progress": True, "stream_options": {"include_usage": True}}
        try:
            with self._turn:
                if not stops():
                    self._server.handle_chat_completions(request | streaming, on_chunk)
        except Exception as error:  # noqa: BLE001 - a worker's edge: the fault goes to whoever asked
            deliver({"error": {"message": describe(error)}})
        finally:
            deliver(None)


def load(path: Path, context_tokens: int | None) -> Llama:
    """A file is loaded once, and stays so until the process ends."""
    with _loading:
        if (key := path.resolve()) not in _loaded:
            _loaded[key] = _start(path, context_tokens)
            atexit.register(_loaded[key].close)
        return _loaded[key]


def _start(path: Path, context_tokens: int | None) -> Llama:
    try:
        import xllamacpp
    except ImportError as error:
        raise StellwerkError(
            f"xllamacpp does not load: {describe(error)}. Reinstall it, or use another model."
        ) from error
    try:
        metadata = read_metadata(path)
    except (OSError, ValueError) as error:
        raise StellwerkError(f"{path} cannot be loaded: {describe(error)}. {remedy_for_damage(path)}") from error
    trained = metadata.get(f"{metadata.get('general.architecture')}.context_length") or DEFAULT_CONTEXT
    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.n_ctx = min(context_tokens or DEFAULT_CONTEXT, trained)
    params.n_parallel = 1
    params.n_batch = params.n_ubatch = BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = free_cores()
    params.cache_ram_mib = SAVED_PROMPTS_MIB
    params.enable_reasoning = 0
    params.warmup = False
    params.verbosity = -1
    # The library always opens a port. Nothing uses it, and nobody is told the key.
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [secrets.token_urlsafe(32)]
    params.n_threads_http = 1
    params.ui = params.endpoint_slots = False
    params.offline = True
    try:
        return Llama(xllamacpp.Server(params), special_tokens(metadata))
    except RuntimeError as error:
        raise StellwerkError(
            f"{path} cannot be loaded: it is damaged, of a kind that llama.cpp does not know, or too large for the "
            f"memory with context_tokens = {params.n_ctx}. {remedy_for_damage(path)}"
        ) from error
