"""A report, and two instances that share its tracker, on a real Gitea."""

from contextlib import closing
from datetime import timedelta

import pytest

from tests.support.bugs import Team
from tests.support.gitea import Gitea
from tests.support.program import wait_until

NAME = "olga/bugs"
LOUD = "@mia look, closes #1\n```\n@mia #1\n<img src=x>"


@pytest.fixture
def gitea():
    with closing(Gitea()) as server:
        yield server


def test_a_report_is_filed_and_one_of_two_instances_claims_and_closes_it(home, gitea, tmp_path, homes):
    def issue(number, part=""):
        return gitea.api("GET", f"repos/{NAME}/issues/{number}{part}")

    gitea.create(NAME, {"a": "1"}, private=False)
    gitea.commit(NAME, {"a": "2"}, "change")
    gitea.add_user("mia"), gitea.add_user("rita")
    gitea.api("POST", f"repos/{NAME}/issues", title="Olga's", assignees=["olga"])
    gitea.api("POST", f"repos/{NAME}/issues", title="Handed over", assignees=["bot"])
    gitea.api("POST", f"repos/{NAME}/pulls", title="A change", head="change", base="main")
    rest = f'issues = "{NAME}"\n[bugs]\nannounce_claims = true'
    other = homes(tmp_path / "other", home.model_url)
    with (
        closing(Team(home, gitea.settings + rest)) as here,
        closing(Team(other, gitea.settings_with(gitea.token_of("bot", "read:user")) + rest)) as there,
    ):
        report = home.json("report", "@mia, #1 is back 🙂", "--body", LOUD, "--yes")
        assert (issue(4)["title"], issue(4)["body"], issue(4)["html_url"]) == tuple(
            report[key] for key in ("title", "body", "url")
        )
        assert [each["number"] for each in here.call("ada", "bug_list")["content"]["issues"]] == [4, 2, 1]
        assert here.call("ada", "bug_list", label="unheard-of")["content"]["issues"] == []
        assert "pull request" in here.call("ada", "bug_claim", "failed", number=3)
        assert "assigned" in there.call("ada", "bug_claim", "failed", number=1)
        assert "read:user" in here.call("ada", "bug_claim", "failed", number=2)
        there.call("ada", "bug_claim", number=2)
        there.call("ada", "bug_release", number=2)
        assert issue(2, "/comments") == []

        here.call("ada", "bug_claim", number=4, minutes=10)
        here.call("ada", "bug_claim", number=4, minutes=60)
        (claim,) = issue(4, "/comments")
        assert "`ada`" in claim["body"]
        there.ahead = timedelta(minutes=30)
        assert "another instance" in there.call("bob", "bug_claim", "failed", number=4)
        assert "another instance" in there.call("bob", "bug_read", number=4)["content"]["held_by"]
        for _ in range(2):
            here.approve(here.call("ada", "bug_comment", "staged", number=4, text=LOUD))
        late = here.call("ada", "bug_close", "staged", number=4, text="Fixed here.")

        here.ahead = there.ahead = timedelta(hours=2)
        until = (here.app.instance.clock() + timedelta(hours=1)).isoformat(timespec="seconds")
        gitea.comment(NAME, 4, "rita", f"<!-- stellwerk claim 1 i-stranger {until} -->")
        there.call("bob", "bug_claim", number=4)
        assert "another instance" in here.approve(late, "failed")["result"] and issue(4)["state"] == "open"
        there.approve(there.call("bob", "bug_close", "staged", number=4, text="Fixed there."))

    said = [each["body"] for each in issue(4, "/comments")]
    assert issue(4)["state"] == "closed" and len(said) == 4 and LOUD in said[1] and "Fixed there." in said[3]
    assert [each["type"] for each in issue(1, "/timeline")] == ["assignees"]
    gitea.api("POST", f"repos/{NAME}/issues", title="A real mention", body="@mia")
    told = wait_until(lambda: gitea.api("GET", "notifications", "mia"))
    assert [each["subject"]["title"] for each in told] == ["A real mention"]
