"""Templates and static files. Every value that a template prints is scrubbed, made printable and escaped."""

import hashlib
import mimetypes
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.staticfiles import StaticFiles

from stellwerk.app import App
from stellwerk.base.workspace import MAX_FILE_BYTES
from stellwerk.brakes.halt import is_halted
from stellwerk.desk import Desk, approvals, inbox, talk, visuals
from stellwerk.features.access import ROLES, Role
from stellwerk.features.access.tokens import Identity
from stellwerk.web.pages.filters import Filters

_WEB = Path(__file__).parent.parent
_ASSETS = b"".join(file.read_bytes() for file in sorted((_WEB / "static").iterdir()))
STATIC = f"/dashboard/static/{hashlib.sha256(_ASSETS).hexdigest()[:10]}"


_TONES = {
    word: tone
    for tone, words in {
        "good": "succeeded executed done auto passed ok sent",
        "info": "running executing started in_progress waiting sending",
        "warn": "pending staged approve in_review paused asking queued failing",
        "bad": "failed denied deny invalid interrupted unknown down",
    }.items()
    for word in words.split()
}


class Section(NamedTuple):
    path: str
    label: str
    key: str  # follows "g"
    badge: str = ""
    role: Role = "viewer"


SECTIONS = (
    Section("home", "Home", "d"),
    Section("approvals", "Approvals", "a", "waiting"),
    Section("inbox", "Inbox", "i", "undrafted"),
    Section("board", "Board", "b"),
    Section("chat", "Chat", "c"),
    Section("talk", "Team chat", "o", "unread", role="member"),
    Section("runs", "Runs", "r"),
    Section("team", "Team", "t"),
    Section("agents", "Agents", "e"),
    Section("flows", "Pipelines", "w"),
    Section("files", "Files", "f"),
    Section("knowledge", "Knowledge", "n"),
    Section("research", "Research", "h"),
    Section("memory", "Memory", "m"),
    Section("skills", "Skills", "k"),
    Section("results", "Results", "v"),
    Section("spending", "Spending", "p"),
    Section("audit", "Audit", "u"),
    Section("alerts", "Alerts", "l", "alerts"),
    Section("settings", "Settings", "s", role="admin"),
)


class _Lasting(StaticFiles):
    """Their address changes with their content."""

    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def static_files() -> StaticFiles:
    for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, ending)  # the registry of Windows may say otherwise, and a browser then refuses them
    return _Lasting(directory=_WEB / "static")


class _Macros:
    """Those of a template, which is compiled when a page first uses one."""

    def __init__(self, templates: Environment, name: str) -> None:
        self._template = partial(templates.get_template, name)

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(self._template().module, name))


def environment(app: App) -> Environment:
    filters = Filters(app.instance)
    made = Environment(
        loader=FileSystemLoader(_WEB / "templates"),
        autoescape=True,
        auto_reload=False,
        finalize=filters.finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= filters.all()
    made.globals |= {"static": STATIC, "sections": SECTIONS, "roles": ROLES, "url": url, "tones": _TONES}
    made.globals["most_bytes"] = MAX_FILE_BYTES
    made.globals["visual_by_id"] = partial(visuals.embedded, app)
    parts = {"ui": "ui.html", "asks": "parts/asks.html", "work": "parts/runs.html", "chats": "parts/channels.html"}
    parts |= {"post": "parts/inbox.html", "trust": "parts/autonomy.html", "scores": "parts/results.html"}
    parts["delivery"] = "parts/delivery.html"
    for name, components in parts.items():
        made.globals[name] = _Macros(made, components)
    return made


def url(*parts: object, **query: object) -> str:
    """A page's address, or with a first part of "api" a route's. Each part is quoted, and empty values are left out."""
    root, rest = ("/api/v1", parts[1:]) if parts[0] == "api" else ("/dashboard", parts)
    given = urlencode({key: value for key, value in query.items() if value})
    return "/".join([root, *(quote(str(part), safe="") for part in rest)]) + f"?{given}" * bool(given)


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    """A page whose `frame` is the whole console, or, where the console asks for it so, a dialog."""
    app: App = request.app.state.app
    who: Identity | None = getattr(request.state, "who", None)
    frame = "plain.html" if who is None else "dialog.html" if "x-dialog" in request.headers else "layout.html"
    shared: dict[str, Any] = {"frame": frame, "request": request, "theme": request.cookies.get("theme")}
    if who is not None:
        shared |= {"who": who, "may": Desk(app, who).may, "progress": request.app.state.live.progress}
    if frame == "layout.html" and not template.startswith("parts/"):
        with app.db.reading() as connection:
            counts = approvals.counts(connection) | {"undrafted": inbox.undrafted(connection)}
            counts["unread"] = talk.unread(Desk(app, request.state.who), connection)
            shared |= {"counts": counts, "halted": is_halted(connection)}
    return HTMLResponse(request.app.state.templates.get_template(template).render(shared | values), status)


def error_page(request: Request, status: int, text: str, headers: Mapping[str, str]) -> Response:
    if status >= 500:
        request.state.who = None  # the whole console may not be renderable either
    title = {403: "Not allowed", 404: "Not found"}.get(status, "That did not work")
    response = render(request, "error.html", status, title=title, text=text)
    response.headers.update(headers)
    return response
