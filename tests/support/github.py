"""A fake GitHub Enterprise on loopback: real `git http-backend` behind a token, and the few REST routes that are used.

Requests may have only the parameters and fields that GitHub's API description gives these routes, and answers use its
names. It was never compared with the live service.

    forge = GitHub(tmp_path / "forge")
    forge.create("acme/shop", {"app.py": "..."})
    home.append_settings(forge.settings + '[repositories.shop]\\nname = "acme/shop"')
"""

import hashlib
import hmac
import json
import os
import re
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import jsonschema

from stellwerk.base.http import basic
from tests.support.site import Answer, Site

TOKEN = "ghp_plumtree4711andthensomemore"
SECRET = "hook-secret-of-the-forge"
ALONE = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
_PAGED = {"page", "per_page"}
_NOT_FOUND = Answer({"message": "Not Found"}, 404)


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Ada", "-c", "user.email=ada@example.com", *arguments]
    done = subprocess.run(command, env=ALONE, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def write_files(folder, files):
    """None removes a file. One that starts with #! can be executed."""
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            path.chmod(0o755 if path.read_bytes().startswith(b"#!") else 0o644)


def commit_to(remote, files, branch="main", message="Change"):
    """As a person would, from a clone. A new branch starts from main."""
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "-q", str(remote), ".")
        is_there = git(folder, "branch", "-r", "--list", f"origin/{branch}")
        git(folder, "checkout", "-q", "-B", branch, *[f"origin/{branch}"] * bool(is_there))
        write_files(folder, files)
        git(folder, "add", "-A")
        git(folder, "commit", "-q", "--allow-empty", "-m", message)
        git(folder, "push", "-q", "origin", branch)
        return git(folder, "rev-parse", "HEAD")


def http_backend(root, asked):
    env = {"GIT_PROJECT_ROOT": str(root), "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "git"}
    env |= {"REQUEST_METHOD": asked.method, "PATH_INFO": asked.path, "GIT_PROTOCOL": asked.headers["Git-Protocol"]}
    env |= {"QUERY_STRING": f"service={asked.query.get('service')}", "CONTENT_TYPE": asked.headers["Content-Type"]}
    env |= {"HTTP_CONTENT_ENCODING": asked.headers["Content-Encoding"]}
    env = ALONE | {name: value for name, value in env.items() if value}
    done = subprocess.run(["git", "http-backend"], env=env, input=asked.body, capture_output=True, check=False)
    head, _, body = done.stdout.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    return Answer(body, int(headers.pop("Status", "200")[:3]), headers=headers)


def signed(event, body, secret=SECRET, kind="application/json"):
    """The headers of a delivery."""
    signature = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return {"X-GitHub-Event": event, "X-Hub-Signature-256": f"sha256={signature}", "Content-Type": kind}


def _texts(required, **most):
    properties = {name: {"type": "string", "maxLength": length} for name, length in most.items()}
    return {"type": "object", "required": required, "properties": properties, "additionalProperties": False}


class GitHub:
    """`pulls` holds the pull requests as the API gives them. `faults` maps "METHOD /end/of/path" to a function of the
    request and the function that would answer it."""

    def __init__(self, root):
        self.root, self.site, self._ids = Path(root), Site(), count(1001)
        self.url, self.token, self.secret = self.site.url, TOKEN, SECRET
        self.settings = (
            f'[forge]\nkind = "github"\nurl = "{self.url}"\ntoken = "{TOKEN}"\nwebhook_secret = "{SECRET}"\n'
        )
        self.pulls, self.comments, self.reviews, self.lines, self.faults = [], {}, {}, {}, {}
        self.issues = {}  # by (repository, number), which they share with the pull requests
        self.rights = {"bot": "write", "olga": "admin", "mia": "write", "rita": "read"}
        self.site.pages["*"] = self._answer
        pull = r"/pulls/(\d+)"
        self._routes = [
            ("GET", "", set(), None, lambda name, _: self._repo(name) | {"permissions": {"push": True}}),
            ("GET", "/branches/(.+)", set(), None, self._branch),
            ("GET", "/collaborators/([^/]+)/permission", set(), None, self._permission),
            ("GET", "/pulls", _PAGED | {"state", "head", "base", "sort", "direction"}, None, self._list),
            ("POST", "/pulls", set(), _texts(["head", "base"], head=255, base=255, title=256, body=65536), self._open),
            ("GET", pull, set(), None, lambda name, _, n: self.pull(name, n)),
            ("PATCH", pull, set(), _texts([], title=256, body=65536), self._update),
            ("GET", f"{pull}/reviews", _PAGED, None, lambda name, a, n: self._page(a, self.reviews[name, int(n)])),
            ("GET", f"{pull}/comments", _PAGED, None, lambda name, a, n: self._page(a, self.lines[name, int(n)])),
            ("GET", "/issues", _PAGED | {"state", "labels", "sort", "direction"}, None, self._issues),
            ("POST", "/issues", set(), _texts(["title"], title=256, body=65536), self._file),
            ("GET", r"/issues/(\d+)", set(), None, lambda name, _, n: self.issue(name, n) or _NOT_FOUND),
            ("PATCH", r"/issues/(\d+)", set(), _texts([], title=256, body=65536, state=6), self._change),
            ("PATCH", r"/issues/comments/(\d+)", set(), _texts(["body"], body=65536), self._rewrite),
            ("DELETE", r"/issues/comments/(\d+)", set(), None, self._rewrite),
            ("GET", r"/issues/(\d+)/comments", _PAGED, None, lambda r, a, n: self._page(a, self.comments[r, int(n)])),
            ("POST", r"/issues/(\d+)/comments", set(), _texts(["body"], body=65536), self._comment),
        ]

    def close(self):
        self.site.close()

    def bare(self, name):
        return self.root / f"{name}.git"

    def create(self, name, files):
        """Returns the first commit on main."""
        self.bare(name).mkdir(parents=True)
        git(self.bare(name), "init", "-q", "--bare", "-b", "main")
        return self.commit(name, files, message="First")

    def commit(self, name, files, branch="main", message="Change"):
        return commit_to(self.bare(name), files, branch, message)

    def branches(self, name):
        listing = git(self.bare(name), "for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads")
        return dict(line.split() for line in listing.splitlines())

    def read(self, name, ref, path):
        return git(self.bare(name), "show", f"{ref}:{path}")

    def pull(self, name, number):
        pull = next(p for p in self.pulls if (p["base"]["repo"]["full_name"], p["number"]) == (name, int(number)))
        if pull["state"] == "open":
            pull["head"]["sha"] = self.branches(name)[pull["head"]["ref"]]
        return pull

    def merge(self, name, number):
        """Returns the merge commit. No webhook is sent: see `delivery`."""
        pull, bare = self.pull(name, number), self.bare(name)
        base, head = pull["base"]["ref"], pull["head"]["ref"]
        tree = git(bare, "merge-tree", "--write-tree", base, head)
        commit = git(bare, "commit-tree", "-p", base, "-p", head, "-m", f"Merge pull request #{number}", tree)
        git(bare, "update-ref", f"refs/heads/{base}", commit)
        pull |= {"state": "closed", "merged": True, "merged_at": "2027-01-05T09:00:00Z", "merge_commit_sha": commit}
        return commit

    def open_issue(self, name, title, body=None, user="rita", labels=(), assignees=()):
        number = self._next_number(name)
        issue = {"number": number, "state": "open", "title": title, "body": body, "user": {"login": user}}
        issue |= {"labels": [{"name": each} for each in labels], "assignees": [{"login": each} for each in assignees]}
        self.issues[name, number], self.comments[name, number] = issue, []
        return number

    def issue(self, name, number):
        """To these routes a pull request is an issue too."""
        for pull in self.pulls:
            if (pull["base"]["repo"]["full_name"], pull["number"]) == (name, int(number)):
                own = {key: pull[key] for key in ("number", "state", "title", "body")}
                return own | {"pull_request": {"html_url": pull["html_url"]}}
        return self.issues.get((name, int(number)))

    def comment(self, name, number, user, body):
        self.comments[name, number].append(made := self._said(user, body))
        return made

    def review(self, name, number, user, state, body="", lines=()):
        """`lines` are (path, line, text)."""
        self.reviews[name, number].append(made := self._said(user, body) | {"state": state})
        for path, line, text in lines:
            where = {"path": path, "line": line, "position": 1, "pull_request_review_id": made["id"]}
            self.lines[name, number].append(self._said(user, text) | where)

    def delivery(self, name, number, action="closed", event="pull_request"):
        """The body and headers of a webhook about the pull request as it is now."""
        pull = self.pull(name, number)
        about = {"pull_request": pull if event == "pull_request" else _simple(pull)}
        if event == "issue_comment":
            about = {"issue": {"number": number, "pull_request": {"html_url": pull["html_url"]}}}
        body = json.dumps({"action": action, "repository": self._repo(name), **about}).encode()
        return {"content": body, "headers": signed(event, body)}

    def _answer(self, asked):
        for request, fault in list(self.faults.items()):
            if asked.method == request.split()[0] and asked.path.endswith(request.split()[1]):
                return fault(asked, self._serve)
        return self._serve(asked)

    def _serve(self, asked):
        if not asked.path.startswith("/api/v3/"):
            if asked.headers["Authorization"] != basic("x-access-token", TOKEN)["Authorization"]:
                return Answer("", 401, headers={"WWW-Authenticate": "Basic"})
            return http_backend(self.root, asked)
        if asked.headers["Authorization"] != f"Bearer {TOKEN}":
            return Answer({"message": "Bad credentials"}, 401)
        if not asked.headers["User-Agent"] or asked.headers["X-GitHub-Api-Version"] != "2022-11-28":
            return Answer({"message": "Missing User-Agent, or an unsupported version"}, 400)
        for method, path, query, schema, serve in self._routes:
            found = re.fullmatch(f"/api/v3/repos/([^/]+/[^/]+){path}", asked.path)
            if found and method == asked.method and self.bare(found[1]).exists():
                if set(asked.query) - query or (schema and not jsonschema.Draft7Validator(schema).is_valid(asked.json)):
                    return Answer({"message": "Invalid request."}, 422)
                return serve(found[1], asked, *found.groups()[1:])
        return {"login": "bot"} if asked.path == "/api/v3/user" else _NOT_FOUND

    def _repo(self, name):
        return {"full_name": name, "html_url": f"{self.url}/{name}"}

    def _said(self, user, body):
        kind = "Bot" if user.endswith("[bot]") else "User"
        return {"id": next(self._ids), "user": {"login": user, "type": kind}, "body": body}

    def _page(self, asked, items):
        size, page = min(int(asked.query.get("per_page", 30)), 100), int(asked.query.get("page", 1))
        link = {"Link": f'<{self.url}{asked.path}?page={page + 1}>; rel="next"'} if len(items) > size * page else {}
        return Answer(items[size * (page - 1) : size * page], headers=link)

    def _branch(self, name, _, branch):
        return {"name": branch} if branch in self.branches(name) else Answer({"message": "Branch not found"}, 404)

    def _permission(self, name, _, user):
        return {"permission": self.rights.get(user, "none"), "user": {"login": user}}

    def _list(self, name, asked):
        state, head = asked.query.get("state", "open"), asked.query.get("head")
        here = (p for p in self.pulls if p["base"]["repo"]["full_name"] == name and state in ("all", p["state"]))
        return self._page(asked, [_simple(p) for p in here if head in (None, p["head"]["label"])])

    def _next_number(self, name):
        return 1 + sum(repository == name for repository, _ in self.comments)

    def _issues(self, name, asked):
        state, label = asked.query.get("state", "open"), asked.query.get("labels")
        here = (self.issue(name, number) for number in range(self._next_number(name) - 1, 0, -1))
        here = (each for each in here if not label or {"name": label} in each.get("labels", ()))
        return self._page(asked, [each for each in here if state in ("all", each["state"])])

    def _file(self, name, asked):
        return Answer(self.issue(name, self.open_issue(name, **asked.json, user="bot")), 201)

    def _change(self, name, asked, number):
        self.issue(name, number).update(asked.json)
        return self.issue(name, number)

    def _rewrite(self, name, asked, id):
        for comments in self.comments.values():
            for each in (each for each in comments if each["id"] == int(id)):
                if asked.method == "DELETE":
                    comments.remove(each)
                    return Answer("", 204)
                each.update(asked.json)
                return each
        return _NOT_FOUND

    def _open(self, name, asked):
        given, number = asked.json, self._next_number(name)
        ends = {
            end: {"ref": given[end], "label": f"{name.split('/')[0]}:{given[end]}", "repo": self._repo(name)}
            for end in ("head", "base")
        }
        is_there = any(p["state"] == "open" and p["head"].items() >= ends["head"].items() for p in self.pulls)
        if is_there or not given.get("title") or {given["head"], given["base"]} - set(self.branches(name)):
            return Answer({"message": "Validation Failed"}, 422)
        pull = {"number": number, "html_url": f"{self.url}/{name}/pull/{number}", "state": "open", "merged": False}
        pull |= {"merged_at": None, "merge_commit_sha": "0" * 40, "title": given["title"], "body": given.get("body")}
        self.comments[name, number], self.reviews[name, number], self.lines[name, number] = [], [], []
        self.pulls.append(pull | ends)
        return Answer(self.pull(name, number), 201)

    def _update(self, name, asked, number):
        self.pull(name, number).update(asked.json)
        return self.pull(name, number)

    def _comment(self, name, asked, number):
        return Answer(self.comment(name, int(number), "bot", asked.json["body"]), 201)


def _simple(pull):
    return {name: value for name, value in pull.items() if name != "merged"}
