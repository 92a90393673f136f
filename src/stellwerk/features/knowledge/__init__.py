"""A graph of entries, each tied to its sources, and questions that are answered with citations."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, Select

from stellwerk.brakes.instance import Instance
from stellwerk.brakes.registry import ASK
from stellwerk.brakes.tools import Call, OwnWords
from stellwerk.features import Feature

ASK_TOOLSET = ASK  # other features add their fixed queries to it
ANSWER, EXTRACT = "answer", "extract"  # the purposes of runs


class Source(NamedTuple):
    """Something that can be cited."""

    kind: str  # file, entry, query, or that of an origin
    ref: int | None  # its id, by which it is forgotten
    title: str
    locator: str
    text: str
    link: str  # in the console
    at: datetime | None = None
    exact: bool = False  # the result of a fixed query, which goes before all that a search finds


class Question(NamedTuple):
    words: str  # with what it refers back to
    names: Sequence[str]  # in those words


@dataclass(frozen=True)
class Origin:
    """Where sources of one kind come from. Its feature calls `forget` when it deletes one."""

    readable: Callable[[Instance], Select[int]]  # the ids of those that entries may be extracted from
    load: Callable[[Instance, Connection, int], Source]  # whole
    search: Callable[[Instance, Question], list[Source]]  # best first


@dataclass(frozen=True)
class Origins:
    """Filled by `app.py`."""

    by_kind: Callable[[], Mapping[str, Origin]]


def cite(call: Call, sources: Sequence[Source]) -> str | OwnWords:
    """For a tool in `ASK_TOOLSET`: its result, with the numbers by which the answer may cite it."""
    from stellwerk.features.knowledge.ask.shelf import Shelves

    shelf = call.instance.shared(Shelves).open[call.caller.stamp.root_run]
    return shelf.add(sources, call.caller.result_chars) or OwnWords("Nothing found.")


def addresses_of(connection: Connection, name: str) -> list[str]:
    """The addresses and domains of the people and organisations of this name, and of the latter's people."""
    from stellwerk.features.knowledge import views

    return views.addresses_of(connection, name)


def words_of_name(name: str) -> list[str]:
    """In lower case, and without a title or a legal form."""
    from stellwerk.features.knowledge.entries import plain_name

    return re.findall(r"[^\W_]+", plain_name("person", plain_name("organisation", name)))


def for_customers(instance: Instance, question: str, room: int) -> list[str]:
    """The entries that a person has marked: all if they fit, else the closest. It blocks, and may write."""
    from stellwerk.features.knowledge import views

    return views.for_customers(instance, question, room)


def forget(instance: Instance, tx: Connection, kind: str, ids: Sequence[int]) -> None:
    """Remove what came only from these sources, at most 500 at once."""
    from stellwerk.features.knowledge import forgetting

    forgetting.forget_sources(instance, tx, kind, ids)


feature = Feature(
    settings={"ask": f"{__name__}.settings:AskSettings"},
    toolsets={ASK_TOOLSET: f"{__name__}.ask.tools:toolset"},
    jobs={
        f"{__name__}.ask.answers:expire_answers": timedelta(hours=1),
        "stellwerk.engine.retrieval:purge_words": timedelta(days=1),
    },
    on_run_ended={ANSWER: f"{__name__}.ask.endings:run_ended"},
    reindex=f"{__name__}.entries:reindex",
)
extracting = Feature(
    settings={"knowledge": f"{__name__}.settings:KnowledgeSettings"},
    needs="knowledge",
    backlog=f"{__name__}.extraction.backlog:claim",
    on_run_ended={EXTRACT: f"{__name__}.extraction.endings:run_ended"},
)
