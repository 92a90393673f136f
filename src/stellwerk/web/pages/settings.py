"""Settings, users, and one's own account."""

from datetime import timedelta
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from stellwerk.base.providers import EMBEDDED_MODEL, PROVIDERS
from stellwerk.brakes import replay
from stellwerk.brakes.policy import idle_rules
from stellwerk.brakes.vault import Vault
from stellwerk.desk import Desk, channels, settings, users, watching
from stellwerk.web.access import Admin, Viewer
from stellwerk.web.guard import public_origin
from stellwerk.web.pages.rendering import render, url

router = APIRouter()
TABS = {
    "models": "Models",
    "mail": "Mail",
    "chat": "Chat",
    "policy": "Policy",
    "budgets": "Budgets",
    "secrets": "Secrets",
    "users": "Users",
    "backups": "Backups",
    "watching": "Watching",
    "general": "General",
}
REPLAYED_CALLS = 300


def tab_page(desk: Desk, request: Request, template: str, tab: str, **more: Any) -> Response:
    return render(request, f"settings/{template}.html", tabs=TABS, tab=tab, settings=settings.show(desk), **more)


@router.get("/settings")
def first_tab(desk: Admin) -> Response:
    return RedirectResponse(url("settings", "models"), 303)


@router.get("/settings/models")
def models(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "models", "models")


@router.get("/settings/model")
def model(desk: Admin, request: Request, name: str = "") -> Response:
    starters = [f"{provider}:{each.starter_model}" for provider, each in PROVIDERS.items() if each.starter_model]
    return tab_page(desk, request, "model", "models", name=name, starters=[*starters, EMBEDDED_MODEL])


@router.get("/settings/mail")
def mail(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "mail", "mail")


@router.get("/settings/policy")
def policy(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "policy", "policy", warnings=list(idle_rules(desk.instance)))


@router.get("/settings/rule")
def rule(desk: Admin, request: Request, id: str = "") -> Response:
    registry = desk.instance.registry
    choices = {"tools": list(registry.every_tool()), "agents": desk.instance.agents.names()}
    return tab_page(desk, request, "rule", "policy", id=id, **choices)


@router.get("/settings/replay")
def replayed(desk: Admin, request: Request) -> Response:
    since = desk.instance.clock() - timedelta(days=30)
    with desk.app.db.reading() as connection:
        calls = replay.replay(desk.instance, connection, since, REPLAYED_CALLS)
    changed = [call for call in reversed(calls) if call["was"] != call["would_be"]]
    return tab_page(desk, request, "replay", "policy", total=len(calls), changed=changed)


@router.get("/settings/budgets")
def budgets(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "budgets", "budgets", agents=desk.instance.agents.names())


@router.get("/settings/secrets")
def secrets(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "secrets", "secrets", secrets=Vault(desk.instance.home).describe())


@router.get("/settings/secret")
def secret(desk: Admin, request: Request, name: str = "") -> Response:
    return render(request, "settings/secret.html", name=name)


@router.get("/settings/users")
def users_page(desk: Admin, request: Request) -> Response:
    with desk.app.db.reading() as connection:
        found = users.list_users(connection)
    return tab_page(desk, request, "users", "users", users=found, tokens=users.list_tokens(desk))


@router.get("/settings/watching")
def watching_page(desk: Admin, request: Request) -> Response:
    return tab_page(desk, request, "watching", "watching", watching=watching.show(desk), origin=public_origin(request))


@router.get("/settings/general")
def general(desk: Admin, request: Request) -> Response:
    return tab_page(
        desk, request, "general", "general", agents=desk.instance.agents.names(), home=desk.instance.home.root
    )


@router.get("/account")
def account(desk: Viewer, request: Request) -> Response:
    with desk.app.db.reading() as connection:
        me = next((each for each in users.list_users(connection) if each["name"] == desk.who.user), None)
    own = [each for each in users.list_tokens(desk) if each["user"] == desk.who.user]
    linked = [each for each in channels.list_accounts(desk) if each["user"] == desk.who.user]
    chat = {"accounts": linked, "channels": channels.show(desk)["channels"]}
    return render(request, "account.html", me=me, tokens=own, origin=public_origin(request), **chat)
