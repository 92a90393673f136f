"""Which addresses a tainted run may fetch unasked. One that the model has made up could carry data out."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice
from urllib.parse import unquote_plus

from sqlalchemy import Connection, func, select

from stellwerk.base import hosts
from stellwerk.base.http import FetchError, parse_url, port_of
from stellwerk.brakes.claims import Caller
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.brakes.tools import Call
from stellwerk.engine import history
from stellwerk.store import changes
from stellwerk.store.tables import comments, links, runs, tasks

MOST_PER_RESULT = 5000
KEEP = timedelta(days=30)
_MOST_MESSAGES = 200
_BATCH = 500
_LINK = re.compile(r"https?://[^\s<>\"`\\]{1,4000}", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\]\((?:<(https?://[^<>\n]{1,4000})>|(https?://(?:[^\s()]|\([^\s()]{0,200}\)){1,4000})\))")
_BARE = re.compile(r"(?<![\w@/.:-])(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}(?::\d+)?(?:/[^\s<>\"`]{0,4000})?")
_CLOSING = ".,;:!?)]}'*_|\u201d\u2019\u00bb"


def vouched(tx: Connection, call: Call, url: str) -> bool:
    """Whether a tainted run may fetch this. Following a link that was found uses up one of its chain's allowance."""
    caller, digest = call.caller, _digest(url)
    own = {"root_run": caller.stamp.root_run}
    state = tx.scalar(select(links.c.state).filter_by(**own, digest=digest))
    if state in ("followed", "fetched") or is_trusted(caller, url) or _is_written_by_a_person(tx, caller, url):
        return True
    if state is None:
        return False
    followed = tx.execute(select(func.count()).select_from(links).filter_by(**own, state="followed")).scalar_one()
    if followed >= call.instance.settings.limits.max_links_per_chain:
        return False
    tx.execute(links.update().filter_by(**own, digest=digest).values(state="followed"))
    return True


def is_trusted(caller: Caller, url: str) -> bool:
    try:
        target = parse_url(url)
    except FetchError:
        return False
    return hosts.covers(caller.agent.settings.trusted_hosts, target.raw_host.decode(), port_of(target))


def is_made_up(connection: Connection, caller: Caller, url: str) -> bool:
    """Whether a tainted run may have put data into the address."""
    if caller.taint is None or caller.chose_clean:
        return False
    seen = select(links.c.state).filter_by(root_run=caller.stamp.root_run, digest=_digest(url))
    return not (connection.scalar(seen) or _is_written_by_a_person(connection, caller, url))


def _is_written_by_a_person(connection: Connection, caller: Caller, url: str) -> bool:
    """People leave out the scheme, so "example.com/news" counts too."""
    text = "\n".join(_words_of_people(connection, caller))
    bare = (f"{scheme}://{found}" for found in _BARE.findall(text) for scheme in ("http", "https"))
    return (digest := _digest(url)) is not None and digest in map(_digest, _spellings([*_links(text), *bare]))


def note(call: Call, text: str, *, asked: str, fetched: Iterable[str] = ()) -> None:
    """Remember the links in a page or a search result, and the addresses that it came from.

    A link that is also in what was `asked` may be the model's own words, echoed.
    """
    echo = unquote_plus(unquote_plus(asked)).lower()
    found = _spellings(link for link in islice(_links(text), MOST_PER_RESULT) if not _echoes(link, echo))
    read = dict.fromkeys(map(_digest, fetched), "fetched")
    states = dict.fromkeys(map(_digest, found), "found") | read
    digests, root, now = list(filter(None, states)), call.caller.stamp.root_run, call.instance.clock()
    with call.transaction() as tx:
        only_found = links.update().filter_by(root_run=root, state="found")
        tx.execute(only_found.where(links.c.digest.in_(list(filter(None, read)))).values(state="fetched"))
        for start in range(0, len(digests), _BATCH):
            batch = digests[start : start + _BATCH]
            known = set(tx.scalars(select(links.c.digest).filter_by(root_run=root).where(links.c.digest.in_(batch))))
            if new := [each for each in batch if each not in known]:
                tx.execute(
                    links.insert(), [{"root_run": root, "digest": d, "state": states[d], "at": now} for d in new]
                )


def forget_links(instance: Instance) -> None:
    with instance.db.transaction() as tx, changes.expiring(tx):
        tx.execute(links.delete().where(links.c.at < instance.clock() - KEEP))


def _echoes(link: str, asked: str) -> bool:
    return unquote_plus(unquote_plus(link.partition("://")[2])).lower().rstrip(_CLOSING + "/") in asked


def _links(text: str) -> Iterator[str]:
    """Markdown's go first, because other words can follow them without a space."""
    yield from (found[1] or found[2] for found in _MARKDOWN_LINK.finditer(text))
    yield from (found[0] for found in _LINK.finditer(_MARKDOWN_LINK.sub(" ", text)))


def _spellings(found: Iterable[str]) -> Iterator[str]:
    """In running text, nothing says where an address ends."""
    for link in found:
        yield link
        for _ in range(4):
            if link and link[-1] in _CLOSING:
                yield (link := link[:-1])


def _digest(url: str) -> str | None:
    """Of what a server would be sent."""
    try:
        target = parse_url(url)
    except FetchError:
        return None
    sent = b"%s://%s@%s%s" % (target.raw_scheme, target.userinfo, target.netloc, target.raw_path)
    return hashlib.sha256(sent).hexdigest()[:32]


def _words_of_people(connection: Connection, caller: Caller) -> Iterator[str]:
    """The agent's definition, people's messages, and the clean tasks and comments of people in this chain of runs."""
    yield from (caller.agent.identity, caller.agent.soul)
    first = run_of(connection, caller.stamp.root_run or caller.run)
    for context in {caller.context, first.context}:
        yield from history.said_by_people(connection, context, _MOST_MESSAGES)
    chain = select(runs.c.task_uid).filter_by(root_run=first.id)
    for table, uid, words in ((tasks, tasks.c.uid, tasks.c.spec), (comments, comments.c.task_uid, comments.c.text)):
        by_people = (
            (table.c.author == "file") | table.c.author.startswith("user:") | table.c.author.startswith("token:")
        )
        for said in connection.scalars(select(words).where(uid.in_(chain), by_people, table.c.taint.is_(None))):
            yield said if isinstance(said, str) else f"{(said or {}).get('title')}\n{(said or {}).get('body')}"
