"""The work that each product is given, the server that times it, and the checks that it was done."""

import json
import re
import textwrap
import time
from dataclasses import dataclass
from pydoc_data.topics import topics

from benchmarks.products import Invalid, Product, Stellwerk
from tests.support.scripted import Reply, ScriptedModel, call

SHORT, LONG = 20, 200
FILE_BYTES = 1000
BYTES_PER_TOKEN = 4
ANSWER = "Finished."


@dataclass(frozen=True)
class Arrival:
    body: bytes
    wall: float
    product_cpu: float
    server_cpu: float


class TimingModel(ScriptedModel):
    """Leaves the requests unread until the run is over, since parsing them would count as the product's time."""

    def play(self, product: Product, script: list[Reply]) -> None:
        self._product, self._script = product, script
        self.arrivals: list[Arrival] = []

    def answer(self, path: str, headers: object, body: bytes) -> tuple[dict, Reply]:
        cpu_clock = ~self._product.pid << 3 | 2  # Linux's clock_getcpuclockid, which Python lacks
        self.arrivals.append(Arrival(body, time.perf_counter(), time.clock_gettime(cpu_clock), time.process_time()))
        if len(self.arrivals) == 1:
            self._first = json.loads(body)
        reply = self._script[min(len(self.arrivals), len(self._script)) - 1]
        reply.usage = (len(body) // BYTES_PER_TOKEN, 10, 0)
        return self._first, reply


def hello(product: Product, model: TimingModel) -> dict[str, float]:
    model.play(product, [Reply(ANSWER)])
    finished = product.ask("hello")
    if ANSWER not in finished.out:
        raise Invalid(f"{product.label} did not print the answer:\n{finished.out}")
    figures = {"hello": finished.seconds, "memory": finished.peak_mb, "request": len(model.arrivals[0].body) / 1000}
    if isinstance(product, Stellwerk):
        listed = product.command("task", "list")
        if "first-note" not in listed.out:
            raise Invalid(f"Stellwerk did not list the example task:\n{listed.out}")
        figures["list"] = listed.seconds
    return figures


def steps(product: Product, model: TimingModel, count: int) -> dict[str, float]:
    """A step lasts from one request to the next, as the server sees them, so starting and ending are left out."""
    files = _files(count)
    for path, text in files.items():
        (product.workspace / path).write_text(text)
    model.play(product, [*(call(product.read_tool, path=path) for path in files), Reply(ANSWER)])
    before = product.stored_bytes()
    finished = product.ask("Read the files.")
    growth = product.stored_bytes() - before
    if len(model.arrivals) != count + 1 or ANSWER not in finished.out:
        raise Invalid(f"{product.label} made {len(model.arrivals)} of {count + 1} requests, and said:\n{finished.out}")
    _check_history(product, model.arrivals[1:], files)
    if isinstance(product, Stellwerk):
        product.check_audit(list(files))
    first, last = model.arrivals[0], model.arrivals[-1]
    return {
        f"step {count}": (last.wall - first.wall) / count * 1000,
        f"cpu {count}": (last.product_cpu - first.product_cpu) / count * 1000,
        f"server {count}": (last.server_cpu - first.server_cpu) / count * 1000,
        f"growth {count}": growth / 1e6,
        f"last request {count}": len(last.body) / 1000,
    }


def _files(count: int) -> dict[str, str]:
    """Prose from Python's manual: a repeated filler would reward compression, and noise would slow tokenisers."""
    words = " ".join(re.findall("[A-Za-z]+", " ".join(topics.values())[: 2 * count * FILE_BYTES]))
    pieces = (words[number * FILE_BYTES :][: FILE_BYTES - 1] for number in range(count))
    return {f"file-{number}.txt": f"{textwrap.fill(piece, 100)}\n" for number, piece in enumerate(pieces)}


def _check_history(product: Product, arrivals: list[Arrival], files: dict[str, str]) -> None:
    """Each request holds every line of the newest file, and all earlier results unchanged."""
    earlier: list[str] = []
    for arrival, (path, text) in zip(arrivals, files.items(), strict=True):
        results = [message["content"] for message in json.loads(arrival.body)["messages"] if message["role"] == "tool"]
        if not results or not all(line.strip() in results[-1] for line in text.splitlines()):
            raise Invalid(f"{product.label} did not read {path}: {results[-1:]}")
        if results[:-1] != earlier:
            raise Invalid(f"{product.label} had dropped or shortened earlier results when it read {path}.")
        earlier = results
