"""The main job: an unattended task, a staged mail, an approval, a follow-up and a receipt."""

import json
from urllib.request import urlopen

from tests.support.home import MAIL, effects
from tests.support.program import wait_until
from tests.support.scripted import call


def test_a_task_stages_a_mail_that_is_sent_on_approval(home, model, smtp):
    home.file("news.txt", "The bridge opens on Monday.")
    home.task("digest", body="Read news.txt, write a note and mail it.")
    model.will(
        call("file_read", path="news.txt"),
        call("file_write", path="note.md", content="Monday."),
        call("mail_send", **MAIL, attachments=["note.md"]),
        "The mail waits for approval.",
    )

    (run,) = home.json("tick", cold=True)

    assert effects(run) == [("file_read", "executed"), ("file_write", "executed"), ("mail_send", "staged")]
    assert "The bridge opens on Monday." in model.results()[0]
    assert "submitted for approval" in model.results()[2].lower()
    assert (home.tasks()["digest"]["status"], smtp.mails) == ("done", [])
    proposal = home.pending()
    assert proposal["args"] == MAIL | {"attachments": ["note.md"]}

    approved = home.json("approvals", "approve", proposal["id"], cold=True)

    (mail,) = smtp.mails
    assert (approved["status"], mail["Subject"], smtp.recipients) == ("executed", "Report", [["ada@example.com"]])
    assert [part.get_content() for part in mail.iter_attachments()] == ["Monday."]
    assert len(model.requests) == 4, "the model is not asked again"

    (follow_up,) = home.json("tick")

    assert (follow_up["parent_run"], follow_up["root_run"], follow_up["tainted"]) == (run["id"], run["id"], True)
    assert "approved" in model.prompts()[-1]
    assert len(model.results()) == 3, "the follow-up goes on in the context of the first run"
    assert effects(home.json("runs", "show", run["id"]))[-1] == ("mail_send", "executed")
    assert home.json("tick") == []
    assert home.json("audit", "verify")["ok"]


def test_up_does_the_job_while_commands_run_beside_it(home, model):
    model.will(call("mail_send", **MAIL))
    up = home.up()
    with urlopen(json.loads(up.out)["url"] + "/healthz") as health:
        assert health.status == 200

    home.run("task", "add", "Report")
    (proposal,) = wait_until(lambda: home.json("approvals", "list"))
    home.run("approvals", "approve", proposal["id"])
    wait_until(lambda: [task["status"] for task in home.tasks().values()] == ["done", "done"])

    assert up.stop().status == 0
    (mail,) = home.outbox()
    assert mail.get_content().strip() == "All is well."
    receipt = home.run("runs", "show", proposal["run"]).out
    assert "outbox/" in receipt and "no mail server" in receipt
