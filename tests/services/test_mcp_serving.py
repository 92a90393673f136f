"""The SDK's client against `stellwerk mcp`."""

import asyncio
import json
import os

from mcp import Client, StdioServerParameters

from tests.support.home import MAIL
from tests.support.program import PROGRAM

SECRET = "sesame-opens-doors"


def ask(home, *calls, mode="auto"):
    """The names of the tools, then each call's JSON or its error."""

    async def session():
        program = StdioServerParameters(command=PROGRAM, args=["--home", str(home.root), "mcp"], env=dict(os.environ))
        async with Client(program, mode=mode) as client:
            names = {tool.name for tool in (await client.list_tools()).tools}
            return names, [await client.call_tool(*each) for each in calls]

    names, results = asyncio.run(session())
    return names, *(each.content[0].text if each.is_error else json.loads(each.content[0].text) for each in results)


def test_other_agents_read_but_decide_nothing(home):
    home.run("secret", "set", "door", stdin=SECRET)
    home.task("question", "assignee: '@human'", f"Is {SECRET} right?")
    id = home.call("mail_send", **MAIL)["proposal"]
    names, waiting, approving, shown, commented, leaking = ask(
        home,
        ("approvals_list", {}),
        ("approvals_approve", {"id": id}),
        ("task_show", {"id": "question"}),
        ("task_comment", {"id": "question", "text": "Yes."}),
        ("task_comment", {"id": "question", "text": SECRET}),
        mode="legacy",
    )
    assert names == {"task_list", "task_show", "task_create", "task_comment", "approvals_list", "approvals_show"}
    assert [each["id"] for each in waiting] == [id] == [home.pending()["id"]] and "There is no tool" in approving
    assert shown["body"] == "Is [secret] right?" and "holds a secret" in leaking
    assert commented["status"] == "todo"
    assert [(each["author"], each["tainted"]) for each in commented["comments"]] == [("mcp", True)]


def test_what_other_agents_create_is_stamped_tainted_and_no_schedule(home):
    _, once, daily, granted, delivered, lost, listed = ask(
        home,
        ("task_create", {"title": "Once", "body": "---\ngrants: [{tool: mail_send}]\n---\nDo it."}),
        ("task_create", {"title": "Daily", "when": {"every": "1s"}}),
        ("task_create", {"title": "Granted", "grants": [{"tool": "mail_send"}]}),
        ("task_create", {"title": "Delivered", "deliver_to": "mail:eve@example.com"}),
        ("task_create", {"title": "Lost", "agent": "nobody"}),
        ("task_list", {}),
    )
    assert (once["author"], once["tainted"], once["grants"], daily["status"]) == ("mcp", True, [], "backlog")
    assert "grants" in granted and "deliver_to" in delivered and 'no agent "nobody"' in lost
    assert [task["id"] for task in listed] == ["daily", "once"]
    assert [(run["task"], run["tainted"]) for run in home.json("tick")] == [("once", True)]
    assert {each["actor"] for each in home.json("audit", "list") if each["kind"] == "task.created"} == {"mcp"}
