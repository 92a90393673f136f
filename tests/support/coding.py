"""A small repository on a forge, and a home whose worker codes in it. It needs git and bubblewrap.

forge = GitHub(tmp_path / "forge")  # or a Gitea
coding.set_up(home, forge)
coding.task(home, "add-two")
model.will(*coding.SOLVES)
(run,) = coding.work(home)
"""

import json

from tests.support.scripted import call
from tests.support.tampering import columns

NAME = "acme/shop"
FILES = {
    "price.txt": "1\n",
    "check": '#!/bin/sh\necho "the price is $(cat price.txt)"\ntest "$(cat price.txt)" = 2\n',
}
SOLVES = (call("file_write", path="price.txt", content="2\n"), "Raised the price to 2.")
REPOSITORIES = '[repositories.shop]\nname = "acme/shop"\n[repositories.docs]\nname = "acme/docs"\n'
WISH = "Dark mode [feature_request 0.9]"


def listed(home, **options):
    return {each["id"]: each for each in home.json("code", "list", **options)}


def set_up(home, forge, files=FILES, test=("./check",), name=NAME, more=""):
    """`more` goes on in [repositories.shop]."""
    forge.create(name, files)
    command = f"test = {json.dumps(test)}\n" if test else ""
    home.append_settings(f'{forge.settings}\n[repositories.shop]\nname = "{name}"\n{command}{more}')


def task(home, id, head="", body="Raise the price to 2."):
    return home.task(id, f"type: code\n{head}", body)


def work(home, **options):
    """Do what is queued. Returns the runs."""
    return home.json("code-worker", "--once", **options)


def row(home, id):
    """The task's row of `codings`, with its `status` on the board."""
    (found,) = home.sql("select codings.*, status from tasks left join codings on task_uid = uid where id = ?", id)
    return dict(zip([*columns(home, "codings"), "status"], found, strict=True))


def clones(home):
    """What workers hold or have left."""
    return list(home.root.glob("data/code-workers/*/*"))
