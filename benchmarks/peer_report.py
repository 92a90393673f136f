"""The figures of benchmarks.peers as Markdown tables."""

from collections.abc import Iterable
from statistics import median

from benchmarks.peer_jobs import LONG, SHORT

Samples = dict[str, dict[str, list[float]]]  # by measure, then by product

OURS = "Stellwerk"
# Each measure's title, and its decimal places.
MEASURES = {
    f"step {SHORT}": (f"Time per step at {SHORT} steps, ms", 1),
    f"step {LONG}": (f"Time per step at {LONG} steps, ms", 1),
    f"cpu {SHORT}": (f"CPU per step at {SHORT} steps, ms", 1),
    f"cpu {LONG}": (f"CPU per step at {LONG} steps, ms", 1),
    f"server {LONG}": (f"The server's CPU per step at {LONG} steps, ms", 1),
    f"growth {SHORT}": (f"Growth on disk in {SHORT} steps, MB", 2),
    f"growth {LONG}": (f"Growth on disk in {LONG} steps, MB", 2),
    "request": ("First request, KB", 1),
    f"last request {LONG}": (f"Last request of {LONG} steps, KB", 0),
    "hello": ('One-shot "hello", s', 2),
    "memory": ('Peak memory of "hello", MB', 0),
    "list": ("`task list`, s", 2),
}
# Our measure; the product and the measure that it is divided by, if any; and the limit.
TARGETS = (
    (f"step {SHORT}", "nanobot", f"step {SHORT}", "at most", 1 / 3),
    (f"step {SHORT}", "LangGraph", f"step {SHORT}", "under", 1),
    (f"step {SHORT}", "openai-agents", f"step {SHORT}", "under", 1),
    (f"step {LONG}", "LangGraph", f"step {LONG}", "at most", 1 / 3),
    (f"step {LONG}", OURS, f"step {SHORT}", "at most", 2.5),
    (f"growth {LONG}", None, None, "under", 2),
    (f"growth {LONG}", OURS, f"growth {SHORT}", "at most", 1.2 * LONG / SHORT),
    ("request", "nanobot", "request", "at most", 1 / 4),
    ("hello", "nanobot", "hello", "at most", 1),
    ("memory", "nanobot", "memory", "at most", 1),
    ("list", "nanobot", "hello", "at most", 1 / 3),
)


def figures(samples: Samples, products: list[str]) -> str:
    """Medians. The time of a step also has its least and its most."""

    def cell(measure: str, values: list[float] | None) -> str:
        if not values:
            return "-"
        middle, least, most = (f"{pick(values):.{MEASURES[measure][1]}f}" for pick in (median, min, max))
        return f"{middle} ({least}-{most})" if measure.startswith("step") else middle

    rows = (
        [title, *(cell(measure, samples[measure].get(product)) for product in products)]
        for measure, (title, _) in MEASURES.items()
        if measure in samples
    )
    return _table(["Measure", *products], rows)


def verdicts(samples: Samples) -> str:
    """Of the targets for which both sides were measured."""
    rows = []
    for measure, product, other, bound, limit in TARGETS:
        ours = samples.get(measure, {}).get(OURS)
        theirs = samples.get(other, {}).get(product) if product else [1]
        if not (ours and theirs):
            continue
        value, title, against = median(ours) / median(theirs), MEASURES[measure][0], ""
        if product:
            title = title.rpartition(",")[0]
            against = f"Its own at {SHORT} steps" if product == OURS else product
            against += ', "hello"' if measure == "list" else ""
        met = value < limit if bound == "under" else value <= limit
        rows.append([title, against, f"{value:.3f}", f"{bound} {limit:.3g}", "met" if met else "**MISSED**"])
    return _table(["Stellwerk's", "Divided by", "Result", "Target", "Verdict"], rows) if rows else ""


def _table(head: list[str], rows: Iterable[list[str]]) -> str:
    """Padded, so that it also reads well in a terminal."""
    lines = [head, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
