"""What macOS and Windows do otherwise, imitated."""

import asyncio
import os
import signal
from contextlib import closing
from pathlib import Path

import pytest

from stellwerk.app import App
from stellwerk.base import files
from stellwerk.base.home import Home
from stellwerk.base.workspace import PathError, Workspace
from stellwerk.cli.waiting import Waiter


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(files, "ON_WINDOWS", True)


@pytest.mark.parametrize("path", ["nul", "a/CON.txt", "com1 .md", "a.txt:hidden", "a/C:b", ".git./config", "a ", "a?"])
def test_windows_never_takes_a_path_for_a_device_a_stream_or_another_file(tmp_path, windows, path):
    workspace = Workspace(Home(tmp_path), "assistant")
    with pytest.raises(PathError, match="not a valid path on Windows"):
        workspace.locate(path)
    assert workspace.locate("x\\..\\notes\\console.v2.md").name == "notes/console.v2.md"


def test_a_file_that_a_reader_holds_for_a_moment_is_replaced_all_the_same(tmp_path, windows, monkeypatch):
    def refuse_once(source, target):
        monkeypatch.setattr(os, "replace", replace)
        raise PermissionError

    replace = os.replace
    monkeypatch.setattr(os, "replace", refuse_once)
    files.write_atomic(tmp_path / "a", b"new")
    assert os.replace is replace and [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("target", ["HOME", "HOME/tasks"])
def test_a_workspace_cannot_link_to_the_home_in_another_letter_case(tmp_path, monkeypatch, target):
    monkeypatch.setattr(Path, "samefile", lambda one, other: str(one).lower() == str(other).lower())
    workspace = Home(tmp_path / "home").workspace("assistant")
    workspace.parent.mkdir(parents=True)
    workspace.symlink_to(tmp_path / target)
    with pytest.raises(PathError, match="the home's own files"):
        Workspace(Home(tmp_path / "home"), "assistant").locate("stellwerk.toml")


def test_a_task_in_another_letter_case_is_no_second_task(home, monkeypatch):
    def in_any_case(function):
        return lambda path, **options: function(same if str(path).lower() == str(same).lower() else path, **options)

    same = home.task("digest")
    with closing(App(Home(home.root))) as app:
        app.task_files.reconcile()
        monkeypatch.setattr(os, "stat", in_any_case(os.stat))
        monkeypatch.setattr(os, "lstat", in_any_case(os.lstat))
        app.task_files.reconcile(only=["Digest", "digest"])
    assert home.sql("SELECT id, gone_at FROM tasks") == [("digest", None)]


def test_no_task_file_is_named_like_a_device(home):
    assert home.json("task", "add", "AUX")["id"] == "aux-task"


def test_ctrl_c_is_orderly_where_the_event_loop_takes_no_signal_handlers(monkeypatch):
    def unsupported(*_):
        raise NotImplementedError

    async def work():
        signal.raise_signal(signal.SIGINT)
        await asked.wait()
        return "finished"

    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", unsupported)
    asked, before = asyncio.Event(), signal.getsignal(signal.SIGINT)
    with closing(Waiter(lambda: asyncio.sleep(0))) as waiter:
        assert waiter.wait(work(), asked.set) == "finished"
    assert signal.getsignal(signal.SIGINT) is before
