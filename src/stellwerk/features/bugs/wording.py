"""What is written on the tracker. Others' words stand in a fence, where a forge reads no mention, link or mark."""

import re
from datetime import UTC, datetime

from stellwerk.base.markdown import fenced
from stellwerk.base.text import printable, shorten

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^{|}~-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[^\W\d_]{2,63}")
_CLAIM = re.compile(r"<!-- stellwerk claim 1 (i-\w{1,40}) (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00) -->")
_ACTIVE = re.compile(r"@(?=\w)|[#!](?=\d)|(?<=\b[Gg][Hh])-(?=\d)|`")
_LOOKALIKES = {"@": "\uff20", "#": "\uff03", "!": "\uff01", "-": "\u2011", "`": "'"}


def line(text: str, length: int) -> str:
    """For a title or a name, which no fence can hold. Signs that mention or refer give way to their lookalikes."""
    return shorten(_ACTIVE.sub(lambda found: _LOOKALIKES[found[0]], " ".join(printable(text).split())), length)


def moment(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def comment(instance: str, agent: str, text: str, *, by_hand: bool, closing: bool) -> str:
    """The same for the same call, so that it can be looked for."""
    who = f"a person as the agent `{line(agent, 80)}`" if by_hand else f"the AI agent `{line(agent, 80)}`"
    head = f"{'Closing note' if closing else 'Written'} by {who} of Stellwerk `{instance}`:"
    return f"{head}\n\n{fenced(ADDRESS.sub('[address]', text.strip()))}"


def claim(instance: str, agent: str, until: datetime) -> str:
    mark = f"<!-- stellwerk claim 1 {instance} {until.astimezone(UTC).isoformat(timespec='seconds')} -->"
    return f"{mark}\nThe AI agent `{line(agent, 80)}` of Stellwerk `{instance}` works on this until {moment(until)}."


def read_claim(body: str) -> tuple[str, datetime] | None:
    """The instance and the end of its claim. The mark counts only at the start, where no agent can write."""
    try:
        return (found[1], datetime.fromisoformat(found[2])) if (found := _CLAIM.match(body)) else None
    except ValueError:
        return None
