"""A real Gitea on loopback. Start one for a module, and give each test a repository of its own.

The owner "olga" has the repositories. Stellwerk's token is that of "bot", who may write to them and nothing more.

    gitea = Gitea()
    gitea.create("olga/shop", {"app.py": "..."})
    gitea.hook("olga/shop", f"{server.url}/webhooks/forgejo")
    home.append_settings(gitea.settings + '[repositories.shop]\\nname = "olga/shop"')
"""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

from tests.support.github import SECRET, commit_to, git
from tests.support.program import wait_until
from tests.support.servers import free_port, need

PASSWORD = "password123"
_CONFIG = """
RUN_USER = {user}
WORK_PATH = {root}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$50
DISABLE_GIT_HOOKS = true
[oauth2]
ENABLED = false
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[webhook]
ALLOWED_HOST_LIST = loopback
DELIVER_TIMEOUT = 60
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[federation]
ENABLED = false
[actions]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[openid]
ENABLE_OPENID_SIGNIN = false
"""
_EVENTS = ["pull_request", "pull_request_comment", "pull_request_review"]


class Gitea:
    def __init__(self):
        need("git")
        installed = Path(sys.prefix, "gitea/bin/gitea")  # by `make servers`
        program = installed if installed.exists() else need("gitea")
        self.root, port = Path(tempfile.mkdtemp(prefix="gitea-")), free_port()
        self.url, self.secret = f"http://127.0.0.1:{port}", SECRET
        user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")  # it refuses to run as root
        shutil.copy(program, self.root / "gitea")  # that user may not be let into the checkout
        (self.root / "app.ini").write_text(_CONFIG.format(user=user.pw_name, root=self.root, port=port))
        for path in (self.root, self.root / "app.ini"):
            os.chown(path, user.pw_uid, user.pw_gid)
        env = {"HOME": str(self.root), "USER": user.pw_name, "PATH": os.environ["PATH"]}
        how = {"env": env, "cwd": self.root, "stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        how |= {} if os.getuid() else {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        command = [self.root / "gitea", "-c", self.root / "app.ini"]
        with (self.root / "out").open("w") as out:
            self._process = subprocess.Popen([*command, "web"], stdout=out, process_group=0, **how)
        self._client = httpx2.Client(base_url=f"{self.url}/api/v1/", timeout=120, trust_env=False)
        try:
            wait_until(self._is_up)
            owner = ["--username=olga", f"--password={PASSWORD}", "--email=olga@example.test", "--admin"]
            command += ["admin", "user", "create", *owner, "--must-change-password=false"]
            subprocess.run(command, stdout=subprocess.PIPE, check=True, **how)
            self.add_user("bot")
            self.token = self.token_of("bot")
        except BaseException:
            self.close()
            raise
        self.settings = self.settings_with(self.token)

    def _is_up(self):
        assert self._process.poll() is None, self.log
        try:
            return self._client.get("version").status_code == 200
        except httpx2.TransportError:
            return False

    def close(self):
        self._client.close()
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        shutil.rmtree(self.root, ignore_errors=True)

    @property
    def log(self):
        return (self.root / "out").read_text()

    def settings_with(self, token):
        return f'[forge]\nkind = "gitea"\nurl = "{self.url}"\ntoken = "{token}"\nwebhook_secret = "{SECRET}"\n'

    def api(self, method, path, user="olga", **data):
        answer = self._client.request(method, path, auth=(user, PASSWORD), json=data or None)
        assert answer.is_success, (answer.status_code, answer.text)
        return answer.json() if answer.content else None

    def add_user(self, name):
        account = {"username": name, "password": PASSWORD, "email": f"{name}@example.test"}
        self.api("POST", "admin/users", **account, must_change_password=False)

    def token_of(self, user, *more):
        """With the scopes that the manual asks for."""
        scopes = ["write:repository", "write:issue", *more]
        return self.api("POST", f"users/{user}/tokens", user, name=os.urandom(4).hex(), scopes=scopes)["sha1"]

    def remote(self, name):
        return f"{self.url.replace('//', f'//olga:{PASSWORD}@')}/{name}.git"

    def create(self, name, files, private=True):
        """`name` is "olga/NAME". Returns the first commit on main."""
        self.api("POST", "user/repos", name=name.removeprefix("olga/"), private=private, default_branch="main")
        self.api("PUT", f"repos/{name}/collaborators/bot", permission="write")
        commit = self.commit(name, files, message="First")
        wait_until(lambda: not self.api("GET", f"repos/{name}")["empty"])
        return commit

    def commit(self, name, files, branch="main", message="Change"):
        return commit_to(self.remote(name), files, branch, message)

    def branches(self, name):
        listing = git(self.root, "ls-remote", "--heads", self.remote(name))
        return {ref.removeprefix("refs/heads/"): id for id, ref in map(str.split, listing.splitlines())}

    def read(self, name, ref, path):
        answer = self._client.get(f"repos/{name}/raw/{path}", params={"ref": ref}, auth=("olga", PASSWORD))
        return answer.raise_for_status().text.strip()

    def hook(self, name, url, content_type="json"):
        config = {"url": url, "content_type": content_type, "secret": SECRET}
        self.api("POST", f"repos/{name}/hooks", type="gitea", active=True, events=_EVENTS, config=config)

    def pulls(self, name):
        """Oldest first."""
        return self.api("GET", f"repos/{name}/pulls?state=all&sort=oldest")

    def pull(self, name, number):
        return self.api("GET", f"repos/{name}/pulls/{number}")

    def merge(self, name, number, **more):
        """Returns the merge commit. Gitea refuses while it still checks the pull request."""

        def is_merged():
            path, data = f"repos/{name}/pulls/{number}/merge", {"Do": "merge", **more}
            answer = self._client.post(path, auth=("olga", PASSWORD), json=data)
            assert answer.status_code in (200, 405), answer.text
            return answer.status_code == 200

        wait_until(is_merged)
        return self.pull(name, number)["merge_commit_sha"]

    def set_state(self, name, number, state):
        self.api("PATCH", f"repos/{name}/pulls/{number}", state=state)

    def comment(self, name, number, user, body):
        return self.api("POST", f"repos/{name}/issues/{number}/comments", user, body=body)

    def review(self, name, number, user, state, body="", lines=()):
        """`state` is REQUEST_CHANGES, COMMENT, APPROVED or PENDING, and `lines` are (path, line, text)."""
        comments = [{"path": path, "new_position": line, "body": text} for path, line, text in lines]
        self.api("POST", f"repos/{name}/pulls/{number}/reviews", user, event=state, body=body, comments=comments)
