"""How much `memory search` finds in the LoCoMo dialogues, and how quick it is over 100,000 memories."""

import argparse
import json
import random
import re
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import mean, median, quantiles

from benchmarks.environments import BENCH
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.base.settings import Search
from stellwerk.desk import Desk, memory
from stellwerk.features.access.tokens import Identity
from tests.support.home import TestHome
from tests.support.postgres import Databases

DIALOGUES = Path(__file__).parents[2] / "shared/data/locomo/dialogues.json"
MODELS = {"words alone": "none", "words and meaning": Search().model}
MEMORIES, QUERIES = 100_000, 300


def turns(dialogue: dict) -> list[dict]:
    sessions = (each for name, each in dialogue["conversation"].items() if re.fullmatch(r"session_\d+", name))
    return [{"key": turn["dia_id"], "text": f"{turn['speaker']}: {turn['text']}"} for each in sessions for turn in each]


def filled(root: Path, model: str, records: list[dict], databases: Databases | None) -> TestHome:
    home = TestHome(root, "http://127.0.0.1:9/v1")
    home.embeddings = model
    home.settings()
    file = home.write("in.jsonl", "\n".join(map(json.dumps, records)))
    assert home.start("memory", "import", file, cold=True).wait(3600).status == 0
    if databases:
        home.postgres = databases.empty()
        assert home.start("database", "move", home.postgres, cold=True).wait(3600).status == 0
    return home


def recall(folder: Path, dialogues: list[dict], models: dict[str, str], databases: Databases | None) -> None:
    """A home for each dialogue, and every question that names evidence. Published figures are means over questions."""
    for label, model in models.items():
        scored = []
        for number, dialogue in enumerate(dialogues):
            home = filled(folder / f"{label}-{number}", model, turns(dialogue), databases)
            asked = [each for each in dialogue["qa"] if each["evidence"]]
            queries = home.write("queries.txt", "\n".join(each["question"] for each in asked))
            answers = home.json("memory", "search", "--queries", queries, cold=True)
            for question, hits in zip(asked, answers, strict=True):
                if evidence := set(re.findall(r"D\d+:\d+", " ".join(question["evidence"]))):
                    scored.append((number, len(evidence & {hit["key"] for hit in hits}), len(evidence)))
        whole, unseen = (mean(found / wanted for n, found, wanted in scored if n >= first) for first in (0, 2))
        pooled = sum(found for _, found, _ in scored) / sum(wanted for *_, wanted in scored)
        print(f"Evidence in the top ten, {label}: {whole:.1%} over {len(scored):,} questions (target: 70%)")
        print(f"  Without the two dialogues that the weights were chosen on: {unseen:.1%}. Pooled: {pooled:.1%}")


def speed(folder: Path, dialogues: list[dict], models: dict[str, str], databases: Databases | None) -> None:
    """In a running process. Each memory is two sentences of the dialogues, and the queries are their questions."""
    dice = random.Random(1)
    sentences = [part for each in dialogues for turn in turns(each) for part in re.split(r"(?<=[.!?]) ", turn["text"])]
    sentences = list(filter(str.strip, sentences))
    records = [{"key": f"n{number}", "text": " ".join(dice.sample(sentences, 2))} for number in range(MEMORIES)]
    questions = dice.sample([each["question"] for dialogue in dialogues for each in dialogue["qa"]], QUERIES)
    start = time.perf_counter()
    home = filled(folder / "large", [*models.values()][-1], records, databases)
    print(f"Importing and indexing {MEMORIES:,} memories: {time.perf_counter() - start:.0f} s")
    for label, home.embeddings in models.items():
        home.settings()
        with closing(App(Home(home.root))) as app:
            times = []
            for question in questions:
                start = time.perf_counter()
                assert memory.search(Desk(app, Identity("benchmark", "owner")), question, 10, "assistant")
                times.append((time.perf_counter() - start) * 1000)
        worst = quantiles(times, n=20)[18]
        told = f"first {times[0]:.0f} ms, then median {median(times):.0f} ms, 95th percentile {worst:.0f} ms"
        print(f"Search, {label}: {told} (target: under 50)")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["recall", "speed"], help="recall or speed")
    parser.add_argument("--dialogues", type=Path, default=DIALOGUES, help="a file in the format of locomo10.json")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite", help="to move each home to")
    parser.add_argument("--words-alone", action="store_true", help="without embeddings")
    options = parser.parse_args()
    models = {label: model for label, model in MODELS.items() if model == "none" or not options.words_alone}
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch, ExitStack() as stack:
        if databases := Databases() if options.database == "postgresql" else None:
            stack.callback(databases.server.close)
        dialogues = json.loads(options.dialogues.read_bytes())
        for part in options.parts:
            {"recall": recall, "speed": speed}[part](Path(scratch), dialogues, models, databases)


if __name__ == "__main__":
    main()
