"""The pages that need no log-in, because they give one."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from stellwerk.app import App
from stellwerk.base.errors import Forbidden, UsageError
from stellwerk.desk import sessions
from stellwerk.desk.users import plain_name
from stellwerk.features.access import tokens
from stellwerk.web.attempts import TooManyAttempts, attempt
from stellwerk.web.guard import cookie_name
from stellwerk.web.pages.rendering import render

router = APIRouter()
MAX_FORM_BYTES = 20_000
Typed = Annotated[str, Form()]
_USED = "This link has been used, or it has expired. Log in, or get a new one."


def _enter(request: Request, session: str, then: str = "") -> Response:
    app: App = request.app.state.app
    response = RedirectResponse(then if re.fullmatch(r"/dashboard/[!-~]*", then) else "/dashboard/", 303)
    # The origin tells of TLS that ends at a proxy which does not say so.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    lifetime = int(tokens.LIFETIMES["session"].total_seconds())
    response.set_cookie(cookie_name(app), session, lifetime, secure=secure, httponly=True, samesite="lax")
    return response


@router.get("/login")
def login_page(request: Request, next: str = "") -> Response:
    return render(request, "login.html", next=next, name="", fault=None)


@router.post("/login", max_body_size=MAX_FORM_BYTES)
def log_in(request: Request, name: Typed = "", password: Typed = "", next: Typed = "") -> Response:
    try:
        with attempt(request, plain_name(name)[:100]):
            if (session := sessions.by_password(request.app.state.app, name, password)) is None:
                raise Forbidden("The name or the password is wrong.")
    except (Forbidden, TooManyAttempts) as error:
        status = 401 if isinstance(error, Forbidden) else 429
        return render(request, "login.html", status, next=next, name=name, fault=str(error))
    return _enter(request, session, next)


@router.get("/link/{token}")
def log_in_by_link(request: Request, token: str) -> Response:
    if session := sessions.by_link(request.app.state.app, token):
        return _enter(request, session)
    return render(request, "login.html", 401, next="", name="", fault=_USED)


@router.get("/invitation/{token}")
def invitation_page(request: Request, token: str) -> Response:
    return _invitation(request, token, None)


@router.post("/invitation/{token}", max_body_size=MAX_FORM_BYTES)
def accept_invitation(request: Request, token: str, password: Typed = "") -> Response:
    try:
        session = sessions.by_invitation(request.app.state.app, token, password)
    except UsageError as error:
        return _invitation(request, token, str(error))
    return _enter(request, session) if session else _invitation(request, token, None)


def _invitation(request: Request, token: str, fault: str | None) -> Response:
    if (found := sessions.invited(request.app.state.app, token)) is None:
        return render(request, "login.html", 401, next="", name="", fault=_USED)
    return render(request, "invitation.html", 422 if fault else 200, invitation=found, fault=fault)
