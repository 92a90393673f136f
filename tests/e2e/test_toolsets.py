"""Toolsets on demand, and those of other packages."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.support.home import MAIL, effects
from tests.support.scripted import call

EXAMPLE = Path(__file__).parents[2] / "examples/toolset"


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


def test_a_toolset_is_loaded_on_demand_and_stays_for_the_context(home, model):
    home.agent("assistant", "toolsets: []\non_demand: [mail, Files]")
    model.will(
        call("mail_send", **MAIL), call("list_toolsets"), call("load_toolset", name="mail"), call("mail_send", **MAIL)
    )
    run = home.json("chat", "assistant", "-m", "Mail it.")
    assert [status for _, status in effects(run)] == ["invalid", "executed", "executed", "staged"] and not run[
        "tainted"
    ]
    assert "mail: Send email" in model.results()[1] and "files: " in model.results()[1]
    assert offered(model.requests[0]) == ["list_toolsets", "load_toolset"]
    assert home.json("approvals", "approve", home.pending()["id"])["status"] == "executed"
    home.run("tick")
    assert offered(model.requests[-1]) == ["list_toolsets", "load_toolset", "mail_send"]
    home.run("run", "A fresh run.")
    assert offered(model.requests[-1]) == offered(model.requests[0])


def test_nothing_beyond_the_agents_own_lists_can_be_loaded(home, model):
    home.agent("assistant", "on_demand: [mail]")
    model.will(
        *(call("load_toolset", name=name) for name in ("files", "_flush", "_loader")), call("load_toolset", name="mail")
    )
    assert [status for _, status in effects(home.json("chat", "assistant", "-m", "Go."))] == ["failed"] * 3 + [
        "executed"
    ]
    home.agent("assistant", "on_demand: [files]")
    model.will(call("mail_send", **MAIL))
    assert effects(home.json("chat", "assistant", "-m", "Again.")) == [("mail_send", "invalid")]


@pytest.fixture
def installed(home, tmp_path):
    """The example package as an installer leaves it, beside a broken one."""
    points = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["stellwerk.toolsets"]
    lines = [f"{name} = {code}" for name, code in (points | {"broken": "no_such_module:toolset"}).items()]
    home.write(tmp_path / "site/example-1.dist-info/entry_points.txt", "\n".join(["[stellwerk.toolsets]", *lines]))
    home.write(tmp_path / "site/example-1.dist-info/METADATA", "Name: example\nVersion: 1\n")
    home.env["PYTHONPATH"] = f"{tmp_path / 'site'}:{EXAMPLE}"


def test_another_packages_toolset_passes_the_gate_and_a_broken_one_hides_no_other(home, model, installed):
    home.agent("assistant", "toolsets: [ledger]\non_demand: [broken]")
    home.file("bills.csv", "item,amount\nTea,2.10\nCake,3.20\n")
    model.will(
        call("ledger_total", path="bills.csv"),
        call("ledger_book", item="Tea", amount=2.1),
        call("load_toolset", name="broken"),
    )
    run = home.json("run", "Add it up.", cold=True)
    assert effects(run) == [("ledger_total", "executed"), ("ledger_book", "staged"), ("load_toolset", "failed")]
    assert "5.30" in model.results()[0] and "no_such_module" in model.results()[2]
    home.env["LEDGER_FILE"] = str(book := home.root / "book.jsonl")
    home.run("approvals", "approve", home.pending()["id"], cold=True)
    assert json.loads(book.read_text()) == {"item": "Tea", "amount": 2.1, "by": "assistant"}
