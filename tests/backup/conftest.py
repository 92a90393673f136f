from contextlib import closing
from datetime import UTC, datetime

import pytest

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.features import backup


class Here:
    """The home, opened in this process, with a clock that the test sets."""

    def __init__(self, home):
        self.home, self.now = home, datetime(2026, 3, 1, tzinfo=UTC)

    def open(self):
        return closing(App(Home(self.home.root), lambda: self.now))

    def create(self, name="b.zip", passphrase=None, **more):
        with self.open() as app:
            path = name and self.home.root.with_name(name)
            self.made = backup.create(app.instance, path, passphrase=passphrase, person="user:ada", **more)
        return path

    def restore(self, path, name="new", passphrase=None, overwrite=False):
        root = self.home.root.with_name(name)
        self.done = backup.restore(path, Home(root), passphrase, person="user:ada", overwrite=overwrite)
        return root


@pytest.fixture
def here(home):
    return Here(home)
