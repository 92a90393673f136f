"""Real embedded models, through the installed program. They are fetched into the user's cache, as for anyone."""

import json
import signal
import time
import warnings

import pytest

from stellwerk.base.errors import StellwerkError
from stellwerk.base.events import Events
from stellwerk.base.providers import EMBEDDED_MODEL
from stellwerk.base.settings import ModelSettings
from stellwerk.engine.local import fetch_local
from tests.support.home import TestHome, effects
from tests.support.program import wait_until
from tests.support.smtp import MailServer

pytestmark = pytest.mark.timeout(1800)  # a first download of 3.4 GB included

SMALL_MODEL = "local:HuggingFaceTB/SmolLM2-135M-Instruct"


def fetched(model):
    try:
        return fetch_local(ModelSettings(model=model), Events())
    except StellwerkError as error:
        if "was refused" not in str(error):
            raise
        warnings.warn(f"THE REAL MODEL WAS NOT TESTED. {error}", stacklevel=1)
        pytest.skip(f"THE REAL MODEL WAS NOT TESTED. {error}")


class NewHome(TestHome):
    """Empty, for `init` to fill."""

    def __init__(self, root):
        self.root, self.env, self.processes = root, {}, []
        self.workspace = root / "agents/assistant/workspace"

    def tick(self):
        finished = self.start("tick", "--json", cold=True).wait(900)
        assert finished.status == 0, finished.err
        return finished.json


@pytest.fixture
def new_home(tmp_path):
    made = NewHome(tmp_path / "new")
    yield made
    for process in made.processes:
        process.kill()


@pytest.fixture
def mail_server():
    server = MailServer()
    yield server
    server.close()


@pytest.fixture
def small(home):
    """Sets the home's model to the path of a GGUF file."""
    path = fetched(SMALL_MODEL)

    def use(more, toolsets="[]"):
        home.write("stellwerk.toml", f"[models.default]\nmodel = {json.dumps(f'local:{path}')}\n{more}\n")
        home.agent("assistant", f"toolsets: {toolsets}\nmax_steps: 1")

    return use


def test_the_local_model_does_the_example_task_over_smtp(new_home, mail_server):
    fetched(EMBEDDED_MODEL)
    home = new_home
    home.run("init", cold=True)
    home.append_settings(mail_server.settings)

    (run,) = home.tick()

    assert effects(run) == [("file_read", "executed"), ("file_write", "executed"), ("mail_send", "staged")], run
    assert (run["status"], run["model"], run["cost_usd"]) == ("succeeded", EMBEDDED_MODEL, 0)
    assert run["tainted"] and "welcome.txt" in json.dumps(run["effects"][0])
    assert (home.workspace / "note.md").read_text().strip()
    assert mail_server.mails == []
    proposal = home.pending()
    staged = proposal["args"]

    assert home.json("approvals", "approve", proposal["id"], cold=True)["status"] == "executed"

    (mail,) = mail_server.mails
    assert mail_server.recipients == [staged["to"]] == [["you@example.com"]]
    assert mail["Subject"] == staged["subject"]
    assert mail.get_body().get_content().strip().splitlines() == staged["body"].strip().splitlines() != []
    assert [part.get_filename() for part in mail.iter_attachments()] == staged.get("attachments", [])

    (follow_up,) = home.tick()

    assert (follow_up["status"], follow_up["parent_run"]) == ("succeeded", run["id"]), follow_up
    assert (home.json("approvals", "list"), len(mail_server.mails)) == ([], 1)
    assert effects(home.json("runs", "show", run["id"], cold=True))[-1] == ("mail_send", "executed")
    assert home.json("audit", "verify")["ok"]


@pytest.mark.parametrize("stream", ["true", "false"])
def test_a_local_gguf_file_answers_up_to_its_token_limit(home, small, stream):
    small(f"max_output_tokens = 5\nstream = {stream}")

    finished = home.run("run", "Tell a long story about a train.", "--json", cold=True, status=1)

    run = finished.json
    assert (run["reason"], run["output_tokens"]) == ("max_output_tokens", 5)
    assert run["input_tokens"] > 50 and run["result"]


def test_a_local_model_names_a_full_context(home, small):
    small("context_tokens = 256")
    assert home.json("run", "one two " * 400, cold=True, status=1)["reason"] == "context_overflow"


def test_ctrl_c_ends_a_busy_local_model_promptly(home, small):
    small("")
    process = home.start("run", "one two " * 3500, cold=True)
    wait_until(lambda: home.json("runs", "list"))
    time.sleep(10)  # it has loaded, and reads the prompt

    process.signal(signal.SIGINT)

    assert process.wait(10).status == 1
    assert home.json("runs", "list")[0]["status"] == "interrupted"
