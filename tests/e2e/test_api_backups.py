"""Backups over the API. The browser tests restore one."""

from stellwerk.base.home import Home
from stellwerk.desk import restoring
from tests.support.program import wait_until


def test_only_a_backup_is_taken_in_and_only_into_the_folder(home, api, server):
    made = api.post("backups", {})
    content = api.send("GET", f"backups/{made['name']}/content").content

    def upload(name, body=content):
        return api.send("PUT", "backups", content=body, params={"path": name})

    assert [upload(name).status_code for name in ("../a.zip", "a/b.zip", ".a.zip", "a.txt", "nul.zip")] == [422] * 5
    assert upload(made["name"]).status_code == 409
    refused = upload("cut.zip", content[: len(content) // 2])
    assert refused.status_code == 422 and ".stellwerk-" not in refused.text
    assert upload("other.zip").json()["created_at"] == made["created_at"]
    assert {each.name for each in (home.root / "data/backups").iterdir()} == {made["name"], "other.zip"}
    api.delete("backups/..%2Fstellwerk.db", status=404)
    api.get("settings/mirror", status=404)

    server.user("ada", "admin").post("backups", {"passphrase": "to read the secrets with"}, status=403)
    kinds = [kind for (kind,) in home.sql("SELECT kind FROM audit_log WHERE kind LIKE 'backup.%' ORDER BY seq")]
    assert kinds == ["backup.created", "backup.downloaded", "backup.uploaded"]


def test_a_restore_that_fails_after_it_has_begun_leaves_the_home_and_an_alert(home, tmp_path):
    (spoilt := tmp_path / "spoilt.zip").write_text("no archive")
    restoring.start(Home(home.root), spoilt, None, "user:olga")
    (alert,) = wait_until(lambda: home.sql("SELECT text FROM alerts"), 60)
    assert "restore of spoilt.zip has failed" in alert[0] and (home.root / "agents/assistant/AGENT.md").exists()
