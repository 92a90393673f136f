"""A running `up`, and clients of its API."""

import json
from contextlib import contextmanager
from functools import cached_property, partialmethod

import httpx2

from tests.support.home import MAIL
from tests.support.program import wait_until
from tests.support.scripted import Reply

PASSWORD = "correct horse battery"
AS_THE_CONSOLE = {"X-Requested-With": "stellwerk"}


class Client:
    """A route without a leading slash is under /api/v1/. Each call checks its status, and gives the JSON."""

    def __init__(self, url, headers=None, verify=False):
        self.http = httpx2.Client(base_url=url, headers=headers, timeout=30, trust_env=False, verify=verify)

    def send(self, method, route, body=None, **options):
        return self.http.request(method, route if route[0] == "/" else f"/api/v1/{route}", json=body, **options)

    def call(self, method, route, body=None, status=None, **query):
        response = self.send(method, route, body, params=query or None)
        assert response.status_code == status if status else response.is_success, (response, response.text)
        return response.json() if response.content else None

    get = partialmethod(call, "GET", body=None)
    post = partialmethod(call, "POST")
    put = partialmethod(call, "PUT")
    patch = partialmethod(call, "PATCH")
    delete = partialmethod(call, "DELETE")

    def pages(self, route, **query):
        responses = [self.send("GET", route, params=query)]
        while "next" in responses[-1].links:
            responses.append(self.http.get(responses[-1].links["next"]["url"]))
        return [response.json() for response in responses]

    @contextmanager
    def events(self, route="events", headers=None, **query):
        """An iterator of (name, data)."""
        with self.http.sse(f"/api/v1/{route}", params=query, headers=headers) as source:
            assert source.response.status_code == 200
            yield ((message.event, json.loads(message.data)) for message in source)

    def upload(self, path, content, workspace="assistant", **query):
        return self.send("PUT", f"files/{workspace}/content", content=content, params={"path": path} | query)

    def ended(self, run):
        return wait_until(lambda: (found := self.get(f"runs/{run['id']}"))["status"] != "running" and found)

    def run(self, prompt="go", **more):
        return self.ended(self.post("runs", {"prompt": prompt} | more))

    def settled(self, task):
        return wait_until(lambda: not (found := self.get(f"tasks/{task}"))["under_way"] and found)

    def quiet(self):
        """Wait until no follow-up is left that would take the model's next scripted reply."""
        wait_until(lambda: not any(task["status"] in ("todo", "in_progress") for task in self._one_offs()))

    def _one_offs(self):
        return [task for task in self.get("tasks") if not (task["when"] or task["error"])]


class Server:
    def __init__(self, home):
        home.env |= {"LOGNAME": "olga"}
        self.home, self._clients = home, []
        self.start()

    def start(self):
        self.process = self.home.up()
        self.told = json.loads(self.process.out)
        self.url = self.told["url"]
        vars(self).pop("owner", None)

    def client(self, token=None, headers=None):
        self._clients.append(Client(self.url, {"Authorization": f"Bearer {token}"} if token else headers))
        return self._clients[-1]

    def browser(self):
        return self.client(headers=AS_THE_CONSOLE)

    @cached_property
    def owner(self):
        browser = self.browser()
        assert browser.http.get(self.told["login_url"]).status_code == 303
        return browser

    def token(self, role="owner"):
        return self.owner.post("tokens", {"role": role})["token"]

    def user(self, name, role):
        """A browser in which a newly invited person is logged in."""
        browser, invitation = self.browser(), self.owner.post("invitations", {"name": name, "role": role})
        assert browser.http.post(invitation["url"], data={"password": PASSWORD}).status_code == 303
        return browser

    def stage(self, model, *changes):
        """One run that proposes a mail for each change to the usual one. Gives the proposals' ids."""
        self.owner.quiet()
        model.will(Reply(calls=[("mail_send", MAIL | change) for change in changes or [{}]]))
        return [effect["proposal"] for effect in self.owner.run()["effects"]]

    def close(self):
        for client in self._clients:
            client.http.close()
        assert "failed:" not in self.process.err and "Traceback" not in self.process.err, self.process.err
