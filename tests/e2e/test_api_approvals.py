"""Deciding proposals through the API, and "always allow calls like this"."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.home import MAIL
from tests.support.scripted import Reply, call

TO_ADA_AND_EVE = Reply(
    calls=[("mail_send", MAIL | {"body": "Again."}), ("mail_send", MAIL | {"to": ["eve@x.example"]})]
)


def statuses(run):
    return [effect["status"] for effect in run["effects"]]


def test_many_approvals_at_once_send_one_mail(model, smtp, api, server):
    (id,) = server.stage(model)
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: api.send("POST", f"approvals/{id}/approve"), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 5]
    api.post(f"approvals/{id}/approve", status=409)
    api.post(f"approvals/{id}/reject", status=409)
    assert len(smtp.mails) == 1 and api.get(f"approvals/{id}")["decided_by"] == "user:olga"


def test_an_edit_is_a_new_proposal_that_keeps_the_frozen_file(home, model, api, server):
    home.file("a.txt", "as staged")
    (id,) = server.stage(model, {"attachments": ["a.txt"]})
    home.file("a.txt", "changed since")
    assert api.send("GET", f"approvals/{id}/file?path=a.txt").text == "as staged"
    api.get(f"approvals/{id}/file", path="other.txt", status=404)
    assert not api.send("POST", f"approvals/{id}/approve", {"edit": {"to": ["no address"]}}).is_success
    assert api.get(f"approvals/{id}")["status"] == "pending"

    new = api.post(f"approvals/{id}/approve", {"edit": {"subject": "Better"}})

    assert (new["status"], new["replaces"], api.get(f"approvals/{id}")["status"]) == ("executed", id, "superseded")
    (mail,) = home.outbox()
    assert mail["Subject"] == "Better" and b"as staged" in next(mail.iter_attachments()).get_payload(decode=True)


def test_in_bulk_each_is_decided_on_its_own(model, smtp, api, server):
    smtp.unknown_users.add("gone@example.com")
    good, bad, unwanted = server.stage(model, {}, {"to": ["gone@example.com"]}, {"subject": "Spam"})
    assert [[each["id"] for each in page] for page in api.pages("approvals", limit=2)] == [[unwanted, bad], [good]]
    api.post("approvals", {"ids": [unwanted], "decision": "reject", "reason": "Not this."})

    decided = api.post("approvals", {"ids": [bad, "p-none", unwanted, good, good], "decision": "approve"})

    outcomes = [(each["status"], bool(each["error"])) for each in decided]
    assert outcomes == [("failed", True), (None, True), (None, True), ("executed", False)]
    assert len(smtp.mails) == 1 and api.get(f"approvals/{unwanted}")["reason"] == "Not this."
    smtp.unknown_users.clear()
    assert api.post(f"approvals/{bad}/retry")["status"] == "executed" and len(smtp.mails) == 2


def test_a_change_to_an_agent_or_a_skill_is_decided_by_an_admin(home, model, api, server):
    member, admin = server.client(server.token("member")), server.client(server.token("admin"))
    for id, tool in zip(server.stage(model, {}, {"subject": "2"}), ("skill_write", "agent_edit"), strict=True):
        home.sql("UPDATE proposals SET tool = ? WHERE id = ?", tool, id)
        assert member.get(f"approvals/{id}")["needs_role"] == "admin"
        for action, body in (("approve", None), ("reject", None), ("retry", None), ("resolve", {"outcome": "failed"})):
            member.post(f"approvals/{id}/{action}", body, status=403)
        assert "role admin" in member.post("approvals", {"ids": [id], "decision": "approve"})[0]["error"]
        assert admin.post(f"approvals/{id}/reject")["status"] == "rejected"


def test_a_call_from_a_schedule_is_allowed_by_a_grant_for_its_destination(home, model, api, server):
    file = home.task("brief", "# Ada's brief\nwhen: {cron: '0 7 1 1 *'}")
    home.file("news.txt", "news")
    model.will(call("file_read", path="news.txt"), call("mail_send", **MAIL))
    api.post("tasks/brief/run")
    route = f"approvals/{api.settled('brief')['runs'][0]['effects'][1]['proposal']}/allowance"
    member = server.client(server.token("member"))

    offer = member.get(route)
    assert (offer["kind"], offer["task"], offer["passes"], offer["tainted"]) == ("grant", "brief", True, True)
    member.post(route, {"version": "another"}, status=409)
    member.post(route, {"version": offer["version"]})

    model.will(call("file_read", path="news.txt"), TO_ADA_AND_EVE)
    api.post("tasks/brief/run")
    assert statuses(api.settled("brief")["runs"][0]) == ["executed", "executed", "staged"]
    assert "# Ada's brief" in file.read_text() and "policy" not in (home.root / "stellwerk.toml").read_text()


def test_any_other_call_is_allowed_by_a_rule_unless_an_approve_rule_outranks_it(home, model, api, server):
    route = f"approvals/{server.stage(model)[0]}/allowance"
    (strict,) = api.post("settings/policy", {"tool": "mail_*", "decision": "approve"})["policy"]
    offer = api.get(route)
    assert (offer["kind"], offer["passes"]) == ("rule", False) and offer["blocked_by"]
    assert offer["blocked_by"] in api.post(route, {"version": offer["version"]}, status=409)["detail"]

    api.delete(f"settings/policy/{strict['id']}")
    chosen = {"version": api.get(route)["version"]}
    server.client(server.token("member")).post(route, chosen, status=403)
    api.post(route, chosen)
    api.post(route, chosen)

    assert len(api.get("settings")["policy"]) == 1
    model.will(TO_ADA_AND_EVE)
    assert statuses(api.run()) == ["executed", "staged"]
    home.file("news.txt", "news")
    model.will(call("file_read", path="news.txt"), call("mail_send", **MAIL | {"body": "Tainted."}))
    assert statuses(api.run()) == ["executed", "staged"]


def test_a_retry_over_a_file_that_has_changed_waits_again_with_its_new_diff(home, api):
    home.rule("approve", "file_write")
    id = home.call("file_write", path="a.txt", content="The agent's.")["proposal"]
    file = home.file("a.txt", "Mine.")
    assert api.post(f"approvals/{id}/approve")["status"] == "failed"
    again = api.post(f"approvals/{id}/retry")
    assert again["status"] == "pending" and file.read_text() == "Mine."
    assert {"change": "removed", "text": "Mine."} in again["preview"]["lines"]


def test_an_approval_task_takes_only_a_clear_yes_or_no(home, api):
    home.task("go", "type: approval")
    api.post("tasks/go/answer", {"text": "Please don't"}, status=422)
    assert api.post("tasks/go/answer", {"text": "Yes, go."})["status"] == "done"
