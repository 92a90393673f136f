"""Flows, through the installed program: they follow the definitions, show the state, and keep text as text."""

import html
import json
import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

from tests.support import hooks, research
from tests.support.api import Server
from tests.support.deploying import Shop
from tests.support.home import MAIL
from tests.support.inbox import Inbox, mail
from tests.support.program import Process, wait_until
from tests.support.scripted import Held, Raw, call
from tests.support.team import cast, give

FORGE = '[forge]\nkind = "gitea"\nurl = "{}"\nissues = "acme/ops"\n'
SECRET = "a-very-secret-word-of-the-shop"
NASTY = 'x"] --> end %% <b>&amp;</b> `a` direction TB; $$1$$ #35; style a:#f;'


def nodes(flow):
    return {node["id"]: node for node in flow["nodes"]}


def edges(flow):
    return {(edge["source"], edge["target"]): edge for edge in flow["edges"]}


def state(node):
    return {key: node[key] for key in ("total", "running", "waiting", "failed", "status", "current") if node[key]}


def runs_of(api, flow, id, **query):
    return api.get(f"flows/{flow}/node", id=id, **query)["runs"]


def svg(client, name):
    page = client.send("GET", f"/dashboard/flows/{name}").text
    assert '<svg class="flow' in page, page.partition("<main")[2]
    return ElementTree.fromstring(re.search(r'(?s)<svg class="flow.*</svg>', page.partition('class="flow-foot')[0])[0])


def test_what_is_not_set_up_says_how_and_every_flow_comes_by_each_way(home, server, api):
    listed = [each["name"] for each in home.json("flow", "list")]
    assert " ".join(listed) == "connections access delegation inbox paper research evidence coding deploy"
    unset = {"delegation": "delegates:", "inbox": "imap_url", "paper": "--template paper", "coding": "[forge]"}
    for name in listed:
        flow, page = api.get(f"flows/{name}"), api.send("GET", f"/dashboard/flows/{name}")
        assert (unset | {"deploy": "pipeline add"}).get(name, "None") in str(flow["setup"]), name
        assert page.status_code == 200 and (flow["setup"] or "") in html.unescape(page.text)
        for id in nodes(flow):
            assert api.get(f"flows/{name}/node", id=id)["issue_url"] is None
    assert "[forge]" in api.send("GET", "/dashboard/flows/access/node", params={"id": "gate"}).text
    remote = ("--url", server.url, "--token", server.token("viewer"))
    exported = api.send("GET", "flows/evidence/mermaid")
    assert "evidence.mmd" in exported.headers["content-disposition"] and "Passages" in exported.text
    assert exported.text == home.run("flow", "show", "Evidence", "--mermaid").out
    from_afar = Process(["flow", "show", "evidence", "--mermaid", *remote]).wait()
    assert from_afar.out == exported.text
    assert re.search(r"Claims .* Links", home.run("flow", "show", "evidence").out)
    assert 'Did you mean "inbox"' in home.run("flow", "show", "inbx", status=1).err
    api.get("flows/access/node", id="nothing", status=404)


def test_delegation_and_connections_follow_the_agents_and_their_work(home, model, server, api):
    started = home.root / "started"
    home.append_settings(f'[mcp.notes]\ncommand = ["touch", "{started}"]')
    home.agent("assistant", "toolsets: [tasks]\ndelegates: [Writer, nobody]")
    home.agent("writer", "toolsets: [files, tasks]\ndelegates: assistant")
    home.agent("clerk", "on_demand: [mcp__notes]\nreviewer: writer")
    home.agent("typo", "toolsets: [flies]")
    held, ask = Held(Raw(400)), call("task_create", title="Which colour?", assignee="@human")
    model.otherwise = cast(assistant={"Launch": [give(Leaflet="writer"), "Given."]}, writer={"Leaflet": [ask, held]})
    lead = api.run("Launch")
    held.wait()
    flow = api.get("flows/delegation")
    assert {ends: (edge["label"], edge["way"]) for ends, edge in edges(flow).items()} == {
        ("agent:assistant", "agent:writer"): ("1 open", "usual"),
        ("agent:assistant", "human"): ("", "possible"),
        ("agent:writer", "agent:assistant"): ("", "usual"),
        ("agent:writer", "human"): ("1 open", "usual"),
        ("agent:clerk", "agent:writer"): ("review", "usual"),
    }
    assert state(nodes(flow)["agent:writer"]) == {"total": 1, "running": 1}
    assert state(nodes(flow)["human"]) == {"waiting": 1} and nodes(flow)["agent:typo"]["status"] == "invalid"
    assert '"nobody" is no agent' in flow["faults"][0]
    assert len(svg(api, "delegation").findall(".//path[@class='wire back']")) == 1
    (part,) = runs_of(api, "delegation", "agent:writer")
    assert part["task"] == "leaflet" and runs_of(api, "delegation", "human") == [part]
    assert runs_of(api, "delegation", "agent:clerk") == []

    flow = api.get("flows/connections")
    assert edges(flow)["agent:clerk", "toolset:mcp__notes"]["way"] == "possible" and not started.exists()
    assert state(nodes(flow)["toolset:tasks"]) == {"total": 2} and state(nodes(flow)["toolset:files"]) == {}
    first = api.send("GET", "flows/connections/node", params={"id": "toolset:tasks", "limit": 1})
    older = api.http.get(first.links["next"]["url"]).json()
    assert [each["id"] for each in (*first.json()["runs"], *older["runs"])] == [part["id"], lead["id"]]
    assert runs_of(api, "connections", "toolset:files") == []
    held.release()
    wait_until(lambda: nodes(api.get("flows/delegation"))["agent:writer"]["failed"] == 1)
    home.agent("clerk", "toolsets: [mail]\ndelegates: assistant")
    assert [to for by, to in edges(api.get("flows/delegation")) if by == "agent:clerk"] == ["agent:assistant"]
    assert [to for by, to in edges(api.get("flows/connections")) if by == "agent:clerk"] == ["toolset:mail"]


def test_only_an_admin_sees_other_people_their_devices_and_the_rules(home, model, server, api, site):
    home.append_settings(FORGE.format(site.url))
    home.rule("approve", "mail_send", when='args.subject != "zebra"')
    home.rule("deny", "file_del*")
    hooks.add_hook(home, "sms", answer=True)
    viewer, member = server.user("victor", "viewer"), server.user("marta", "member")
    board = server.client(api.post("tokens", {"role": "viewer", "name": "wallboard"})["token"])
    home.task("alarm", "status: backlog")
    api.post("tasks/alarm/webhook")
    server.stage(model)
    hers = member.run("Hello")
    flow = api.get("flows/access")
    found = nodes(flow)
    assert found["session"]["lines"] == ["3 sessions"] and found["role:member"]["lines"] == ["marta"]
    chain = [
        "session",
        "role:member",
        "agent:assistant",
        "gate",
        "rules:deny",
        "rules:approve",
        "approval",
        "effect",
        "output:mail",
    ]
    assert {*pairwise(chain), ("hook:sms", "outside"), ("outside", "agent:assistant")} <= edges(flow).keys()
    assert ("webhook:alarm", "outside") in edges(flow)
    assert ("role:viewer", "agent:assistant") not in edges(flow)
    assert state(found["approval"]) == state(found["output:mail"]) == {"waiting": 1}
    assert [run["id"] for run in runs_of(api, "access", "role:member")] == [hers["id"]]
    assert [len(runs_of(api, "access", f"rules:{each}")) for each in ("approve", "deny")] == [1, 0]
    for client in (viewer, member, board):
        told = client.send("GET", "flows/access").text + client.send("GET", "/dashboard/flows/access").text
        hidden = {"zebra", "file_del*", hooks.TOKEN, "3 sessions", *["marta"] * (client is not member)}
        assert not [word for word in (*hidden, *["victor"] * (client is not viewer)) if word in told]
        assert "olga" not in told or client is board
        client.get("flows/access/node", id="rules:deny", status=404)
    assert nodes(viewer.get("flows/access"))["session"]["lines"] == ["1 session of yours"]
    address = urlsplit(api.get("flows/access/node", id="rules:approve")["issue_url"])
    form = parse_qs(address.query)
    assert address.path == "/acme/ops/issues/new" and form["title"] == ["Access: Approve rules"]
    assert "[[policy]]" in form["body"][0] and "zebra" not in address.query and site.asked == []


def test_a_pipeline_is_drawn_from_its_file_with_the_position_of_its_deployment(home, server):
    home.agent("assistant", "toolsets: [deploy]")
    shop, api = Shop(home), server.owner
    shop.define(trial='run = "./site.sh trial {artefact}"\nfiles = "boot.*"')

    def states(status):
        wait_until(lambda: f": {status} (" in (api.get("flows/shop")["position"] or ""))
        return {id: state(node) for id, node in nodes(api.get("flows/deploy-shop")).items() if state(node)}

    first = shop.start()["deployment"]
    found = states("proposed")
    assert found["approval"] == {"waiting": 1, "current": True} and found["build"] == {"status": "passed"}
    (shop.site / "hold-verify").touch()
    api.post(f"approvals/{shop.row(first)['proposal']}/approve")
    wait_until(lambda: "verify one" in shop.log)
    found = states("activating")
    assert found["verify"] == {"status": "running", "current": True} and found["activate"] == {"status": "passed"}
    shop.release()
    assert states("live")["live"] == {"total": 1, "current": True}
    shop.commit("broken")
    second = shop.start()["deployment"]
    states("proposed")
    api.post(f"approvals/{shop.row(second)['proposal']}/approve")
    found = states("rolled back")
    assert [found[id]["status"] for id in ("verify", "rollback", "verify_rollback")] == ["failed", "passed", "passed"]
    assert found["rolled_back"] == {"total": 1, "current": True} and found["source"] == {"total": 2}
    counts = [len(runs_of(api, "shop", id)) for id in ("build", "approval", "verify", "rollback", "trial")]
    assert counts == [2, 2, 2, 1, 0]
    went = api.get("flows/shop/node", id="verify")["deployments"]
    assert went == [{"id": second, "status": "failed"}, {"id": first, "status": "passed"}]
    assert f"Deployment {first}" in api.send("GET", "/dashboard/flows/shop/node", params={"id": "verify"}).text
    ways = edges(api.get("flows/shop"))
    assert ways["verify", "rollback"]["way"] == "failure" and ("approval", "trial") in ways

    home.run("secret", "set", "shop", stdin=SECRET)
    commands = [["echo", NASTY], ["echo", "a\nend\n%%{init: {}}%%"]]
    shop.define(check=f"run = {json.dumps(commands)}", rollback=None)
    flow, drawn = api.get("flows/shop"), svg(api, "shop")
    assert not {"trial", "rollback"} & nodes(flow).keys() and ("verify", "broken") in edges(flow)
    assert NASTY in "".join(drawn.itertext()) and drawn.find(".//b") is None
    home.agent("clerk", f"description: 1234567890{SECRET}")  # which a box would cut in half
    assert SECRET[:4] not in "".join(svg(api, "delegation").itertext()) + api.send("GET", "flows/access/mermaid").text
    (line,) = (line for line in flow["mermaid"].splitlines() if "Check" in line)
    label = re.fullmatch(r' +n\d+\["([\w ,./-]|#\d+;|<br>)*"\]', line)[0]
    assert "direction TB" not in label and NASTY in re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label)
    shop.define(verify=None)
    assert "[verify] has no command" in api.send("GET", "/dashboard/flows/shop").text


def test_the_inbox_and_coding_follow_their_settings(home, model, site):
    inbox = Inbox(home, model, 'categories = ["support", "feature_request", "spam"]')
    home.append_settings(FORGE.format(site.url) + '[repositories.shop]\nname = "acme/shop"\ntest = "make check"')
    home.append_settings("[code]\nfrom_inbox = true")
    subjects = ("Help", "Buy [spam 0.99]", "Oops [down]", "Dark mode [feature_request 0.95]")
    inbox.take(*(mail(subject, sender=f"p{n}@example.com") for n, subject in enumerate(subjects)))
    flow = home.json("flow", "show", "inbox")
    assert {id: state(node) for id, node in nodes(flow).items() if state(node)} == {
        "screen": {"total": 4},
        "context": {"total": 4},
        "classify": {"total": 4, "failed": 1},
        "category:support": {"total": 1, "waiting": 1},
        "category:feature_request": {"total": 1, "waiting": 1},
        "category:spam": {"total": 1},
        "draft": {"total": 2},
        "route": {"total": 2},
        "approval": {"waiting": 2},
        "ignored": {"total": 1},
        "waiting": {"waiting": 1},
        "coding": {"total": 1},
    }
    assert ("category:spam", "ignored") in edges(flow) and "category:billing" not in nodes(flow)
    home.task("wish", "type: code")
    flow = home.json("flow", "show", "coding")
    assert state(nodes(flow)["queued"]) == {"waiting": 2, "status": "no_worker"} and not nodes(flow)["inbox"]["off"]
    assert (
        nodes(flow)["testing"]["commands"] == ["shop: make check"] and edges(flow)["review", "queued"]["way"] == "back"
    )
    with closing(Server(home)) as server:
        viewer = server.user("victor", "viewer")
        assert [run["purpose"] for run in runs_of(viewer, "inbox", "category:spam")] == ["classify"]
        assert [run["purpose"] for run in runs_of(viewer, "inbox", "draft")] == ["draft"] * 2
        assert "make check" not in viewer.send("GET", "flows/coding").text
        for name in ("inbox", "coding"):
            for id in nodes(viewer.get(f"flows/{name}")):
                assert viewer.send("GET", f"/dashboard/flows/{name}/node", params={"id": id}).status_code == 200


def test_paper_follows_the_text_of_its_task_and_research_counts_a_real_study(home, model, site):
    home.run("init", "--template", "paper")
    home.write("common/paper/inbox/note.png", "x")
    flow = home.json("flow", "show", "paper")
    assert state(nodes(flow)["folder:paper"]) == {"waiting": 1} and nodes(flow)["output:paper:print"]["off"]
    assert nodes(flow)["step:paper:1"]["commands"] == ["image_view"]
    assert {("step:paper:4", "output:paper:document"), ("step:paper:5", "output:paper:print")} <= edges(flow).keys()
    head = "agent: paper\nstatus: paused\nwhen: {every: 5m}\nonly_if_changed: scans/*\nper_file: true"
    home.task("paper", head, "1. Keep it with file_write.")
    found = nodes(home.json("flow", "show", "paper"))
    assert list(found) == ["folder:paper", "task:paper", "agent:paper", "step:paper:1", "output:paper:file"]
    assert found["folder:paper"]["commands"] == ["scans/*"] and found["task:paper"]["status"] == "paused"

    research.publish(home, site)
    research.script(model, *research.steps(site))
    home.run("research", research.QUESTION, "--agent", "assistant")
    found = nodes(home.json("flow", "show", "research"))
    assert [found[id]["total"] for id in ("question", "plan", "claim", "complete", "stalled")] == [1, 1, 2, 1, 0]
    assert found["audit"]["total"] and "web_fetch" in found["read"]["commands"]
    flow = home.json("flow", "show", "evidence")
    assert all([(node["total"],)] == home.sql(f"SELECT count(*) FROM {id}") for id, node in nodes(flow).items())
    assert {by for by, to in edges(flow) if to == "study_links"} == {"study_claims", "study_passages"}
    home.append_settings("[research]\nweb = false\nmin_sources = 4")
    found = nodes(home.json("flow", "show", "research"))
    assert "web_fetch" not in found["read"]["commands"] and "4 sources for each question" in found["plan"]["lines"]


def test_totals_reach_back_a_day_or_the_latest_runs_and_what_waits_counts_however_old(home, model):
    model.will(call("mail_send", **MAIL))
    home.run("run", "Mail.", at=(datetime.now(UTC) - timedelta(days=2)).isoformat())
    assert state(nodes(home.json("flow", "show", "delegation"))["agent:assistant"]) == {"waiting": 1}
    start = (datetime.now(UTC) - timedelta(hours=1)).isoformat(timespec="microseconds")
    zeros = "steps, input_tokens, output_tokens, cached_tokens, cost_usd, unpriced, estimated"
    home.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) "
        f"INSERT INTO runs (id, agent, context, root_run, status, token, process, started_at, {zeros}) "
        f"SELECT i, agent, i, i, CASE i % 100 WHEN 0 THEN 'failed' ELSE 'succeeded' END, '', '', ?, {zeros} "
        "FROM n, runs ORDER BY i",
        start,
    )
    flow = home.json("flow", "show", "delegation")
    assert state(nodes(flow)["agent:assistant"]) == {"total": 2000, "failed": 20, "waiting": 1}
    assert datetime.fromisoformat(flow["since"]) == datetime.fromisoformat(start)


def test_channels_lead_to_the_agents_that_answer_there_and_none_is_asked(home, site):
    home.agent("assistant", "toolsets: [chat]")
    home.agent("clerk")
    home.append_settings(f"""
        [chat.telegram]
        token = "123:{SECRET}"
        api_url = "{site.url}"
        rooms = {{"-100777" = "clerk"}}
        [chat.apprise]
        pager = "json://{site.host}/{SECRET}"
        [mailboxes.support]
        imap_url = "imap://{site.host}"
        [inbox]
        agent = "clerk"
    """)
    home.append_settings(FORGE.format(site.url) + f'webhook_secret = "{SECRET}"')
    flow, access = (home.json("flow", "show", name) for name in ("connections", "access"))
    assert {ends for ends in edges(flow) if ends[0] != "console" and "agent:clerk" not in ends[0]} == {
        *(("chat:telegram", "agent:assistant"), ("chat:telegram", "agent:clerk"), ("mailbox:support", "agent:clerk")),
        *(("forge", "agent:assistant"), ("agent:assistant", "toolset:chat"), ("toolset:mail", "out:mail")),
        *(("toolset:chat", "out:telegram"), ("toolset:chat", "out:apprise:pager")),
    }
    assert nodes(access)["chat:telegram"]["lines"] == ["0 linked accounts"] and ("forge", "outside") in edges(access)
    assert not re.search(f"{SECRET}|100777|{site.host}", json.dumps([flow, access])) and site.asked == []
