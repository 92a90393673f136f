"""What a forge says, as far as it is read. GitHub, Forgejo and Gitea agree on these fields."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from stellwerk.base.schema import WebAddress


class Account(BaseModel):
    login: str
    type: str = "User"  # or Bot, on GitHub


class Rights(BaseModel):
    push: bool = False


class Project(BaseModel):
    full_name: str
    permissions: Rights | None = None


class End(BaseModel):
    ref: str
    sha: str = ""
    label: str = ""
    repo: Project | None = None  # None for a fork that is gone


class Pull(BaseModel):
    number: int = Field(gt=0, lt=2**31)
    html_url: WebAddress
    state: Literal["open", "closed"]
    body: str | None = None
    updated_at: datetime | None = None
    merged: bool = False
    merged_at: datetime | None = None  # GitHub's lists have only this
    merge_commit_sha: str | None = Field(None, pattern="^[0-9a-f]{0,64}$")  # until the merge, GitHub's is a trial's
    head: End
    base: End

    @property
    def is_merged(self) -> bool:
        return self.merged or self.merged_at is not None

    @property
    def branch(self) -> str:
        """Once the branch is deleted, Gitea and Forgejo keep its name only as the label."""
        return self.head.label if self.head.ref.startswith("refs/pull/") else self.head.ref

    def is_within(self, repository: str) -> bool:
        """Anyone can give a branch of their fork any name."""
        return all(end.repo and end.repo.full_name.lower() == repository.lower() for end in (self.head, self.base))


class Label(BaseModel):
    name: str


class Issue(BaseModel):
    number: int = Field(gt=0, lt=2**31)
    state: Literal["open", "closed"]
    title: str
    body: str | None = None
    user: Account | None = None
    labels: list[Label] | None = None
    assignees: list[Account] | None = None
    comments: int = 0
    updated_at: datetime | None = None
    pull_request: dict[str, Any] | None = None  # the routes for issues also give pull requests


class Comment(BaseModel):
    id: int
    user: Account | None = None  # None for an account that is gone
    body: str | None = None
    created_at: datetime | None = None
    path: str = ""
    line: int | None = None
    original_line: int | None = None
    position: int | None = None
    original_position: int | None = None
    pull_request_review_id: int | None = None


class Review(Comment):
    state: str
    dismissed: bool = False
    comments_count: int = 0


class Remark(NamedTuple):
    """Something that a person has said on a pull request."""

    key: str  # the same whenever it is read
    author: str
    text: str
    place: str = ""  # the file and line
