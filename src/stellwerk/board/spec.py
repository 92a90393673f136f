"""What a task file says."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, field_validator, model_validator

from stellwerk.base import frontmatter
from stellwerk.base.errors import FileError
from stellwerk.base.schema import KeyFault, OneOrMany, Section, Word, plain_word, validate
from stellwerk.board.schedule import When
from stellwerk.brakes.grants import Grant

NEW, HUMAN = "@new", "@human"

Status = Literal["backlog", "todo", "in_progress", "in_review", "done", "failed", "canceled", "paused"]
Priority = Literal["low", "normal", "high", "urgent"]

_STATUS_SPELLINGS = {"cancelled": "canceled", "to_do": "todo", "inprogress": "in_progress"}


def _status(value: Any) -> Any:
    return _STATUS_SPELLINGS.get(plain_word(value), plain_word(value)) if isinstance(value, str) else value


class Header(Section):
    """The front matter."""

    title: str | None = None
    status: Annotated[Status, BeforeValidator(_status)] = "todo"
    priority: Annotated[Priority, Word] = "normal"
    assignee: str = NEW
    agent: str | None = None
    type: Annotated[Literal["work"], Word] = "work"
    when: When | None = None
    catch_up: bool = True
    grants: OneOrMany[Grant] = ()
    uid: str | None = None

    @field_validator("when", mode="before")
    @classmethod
    def _now_is_no_schedule(cls, when: Any) -> Any:
        return None if isinstance(when, str) and when.strip().lower() in ("now", "none") else when

    @field_validator("assignee")
    @classmethod
    def _with_at_sign(cls, assignee: str) -> str:
        name = "@" + assignee.strip().removeprefix("@")
        return name.lower() if name.lower() in (NEW, HUMAN) else name

    @model_validator(mode="after")
    def _names_one_agent(self) -> Self:
        if self.continues and self.agent and self.agent.lower().removeprefix("@") != self.assignee[1:].lower():
            fault = f'the assignee is {self.assignee}, but the agent is "{self.agent}". Remove one of them.'
            raise KeyFault(fault, "agent")
        return self

    @property
    def continues(self) -> bool:
        """Whether the task runs in an agent's continuing context."""
        return self.assignee not in (NEW, HUMAN)

    @property
    def agent_name(self) -> str | None:
        return self.assignee[1:] if self.continues else self.agent

    @property
    def recurs(self) -> bool:
        return self.when is not None and self.when.recurs


class Spec(Header):
    body: str = ""
    agent_line: int | None = None
    grants_line: int | None = None

    def title_or(self, id: str) -> str:
        heading = re.search(r"^#{1,6}[ \t]+(.+)", self.body, re.M)
        return self.title or (heading[1].strip() if heading else id)

    @property
    def instructions(self) -> str:
        return "\n\n".join(part for part in (self.title and f"Task: {self.title}", self.body) if part)

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def file_name(id: str) -> str:
    return f"tasks/{id}.md"


def parse(text: str, id: str) -> Spec:
    file = file_name(id)
    document = frontmatter.parse(text, file, Header.model_fields.keys() - {"title", "type"})
    header = validate(Header, document.data, file, document.find_line)
    if not header.title and not document.body.strip("-"):
        raise FileError(file, 1, "the task says nothing. Give it a title or a text.")
    line = document.find_line(["assignee" if header.continues else "agent"])
    return Spec.model_construct(
        **dict(header), body=document.body, agent_line=line, grants_line=document.find_line(["grants"])
    )
