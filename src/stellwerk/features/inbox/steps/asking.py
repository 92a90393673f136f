"""The two questions to a model, and what is made of the answers. Neither run has a tool or the agent's own prompt."""

import re
from typing import NamedTuple

from stellwerk.base.agents import Agent
from stellwerk.base.schema import plain_word
from stellwerk.base.text import shorten
from stellwerk.brakes.autonomy.health import UNUSABLE
from stellwerk.brakes.framing import frame
from stellwerk.engine.runs import Ending
from stellwerk.features.inbox.settings import OTHER, InboxSettings
from stellwerk.features.inbox.states import Stored
from stellwerk.features.inbox.steps import amounts

_SORTER = """\
You sort a message into one category:
{categories}

Answer with JSON alone: {{"category": "...", "confidence": 0.0, "amount": null}}
The confidence, from 0 to 1, is the chance that the category is right and that a routine reply will do. \
The amount is the largest sum of money at stake, or null."""
_WRITER = """\
You write the reply to a message from outside, for the team that received it. The tone is: {tone}.
Answer with the text of the reply alone, in the sender's language, with no subject line{unsigned}.
State only what the material bears out, and promise nothing else. You cannot act, so never say that you have.
Always write the reply. If the material does not settle the matter, or a person must act, add one more line below it: \
"REVIEW:" and the reason."""
_DOUBT = re.compile(
    r"(?:[*\[_]{0,3}\bREVIEW\b|(?i:\A\W{0,8}review(?: needed| required)?(?=[*_ ]{0,3}[-:\]\u2013\u2014\n]))"
    r"|^\W{0,8}Review[*_]{0,3}:)[-*_:\] \u2013\u2014]*(.*)\n?",
    re.MULTILINE,
)


class Sorting(NamedTuple):
    category: str
    confidence: float
    amount: float | None


class Draft(NamedTuple):
    text: str
    doubt: str | None


def sorter(agent: Agent, settings: InboxSettings, model: str) -> Agent:
    listed = "\n".join(f"- {name}: {said}".removesuffix(": ") for name, said in settings.categories.items())
    return agent.in_role(_SORTER.format(categories=listed), model)


def writer(agent: Agent, settings: InboxSettings) -> Agent:
    role = _WRITER.format(tone=settings.tone, unsigned=" and no signature" * bool(settings.signature))
    return agent.in_role(f"{role}\n\n{settings.instructions}".strip())


def shown(letter: Stored, room: int) -> str:
    details = letter.details
    head = {
        "From": f"{details['sender_name']} <{details['sender']}>".strip(),
        "Subject": letter.subject or "",
        "Attached, and not shown": ", ".join(each["name"] for each in details["attachments"]),
    }
    lines = [f"{name}: {shorten(said, 300)}" for name, said in head.items() if said]
    text = "\n".join([*lines, "", letter.text[:room]])
    if details["quoted"] and (left := min(room - len(text), 3000)) > 0:
        text += f"\n\nIt quotes:\n{details['quoted'][:left]}"
    return f"The message, by {letter.channel}:\n{frame(text)}"


def request_for_draft(letter: Stored, room: int, longest: int | None) -> str:
    task = "Write the reply, and begin with a greeting." + f" Keep it short, well under {longest} characters." * bool(
        longest
    )
    return "\n\n".join(filter(None, [letter.context, shown(letter, room), task]))


def _field(name: str, value: str, answer: str) -> str | None:
    found = re.findall(rf"""\b{name}["'*]{{0,3}}\s?[:=][\s"'*`]{{0,8}}({value})""", answer, re.IGNORECASE)
    return found[-1] if found else None


def _category_in(answer: str) -> str | None:
    return _field("category", r"""[^\n"'*`,;}]{1,100}""", answer)


def sorting_in(answer: str, settings: InboxSettings) -> Sorting | None:
    """A category that is none of ours, or that has no confidence, is worth nothing."""
    if (category := _category_in(answer)) is None:
        return None
    stated = _field("confidence", r"\d{0,3}[.,]?\d{1,20}(?![\de]|\.\d)\s?%?", answer) or "0"
    confidence = float(stated.rstrip("% \t\n").replace(",", ".")) / (100 if stated.endswith("%") else 1)
    amount = _field("amount", r"\d[\d.,]{0,20}\d|\d", answer)
    known = plain_word(category) in settings.categories
    return Sorting(
        plain_word(category) if known else OTHER,
        confidence if known and confidence <= 1 else 0.0,
        amounts.number(amount) if amount else None,
    )


def draft_in(answer: str) -> Draft:
    found = _DOUBT.search(answer)
    doubt = found and f"the model asks for a person: {shorten(found[1], 200)}".removesuffix(": ")
    echo = "the draft repeats the model's prompt" if "untrusted_content" in answer else None
    return Draft(_DOUBT.sub("", answer).strip(), doubt or echo)


def judge_sorting(ending: Ending) -> Ending:
    if ending.status != "succeeded" or _category_in(ending.result or "") is not None:
        return ending
    return Ending("failed", UNUSABLE, "The model's answer names no category.", ending.result)


def judge_draft(ending: Ending) -> Ending:
    if ending.status != "succeeded" or any(draft_in(ending.result or "")):
        return ending
    return Ending("failed", UNUSABLE, "The model wrote no reply.")
