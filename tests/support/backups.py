"""Comparing homes, and changing a backup as damage or a person would."""

import hashlib
import json
import os
import re
import sqlite3
import stat
from contextlib import closing
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

PASSPHRASE = "grüne Pferde trinken Tee"
_NOT_FILES = ("data/backups", "data/processes", "data/stellwerk.", "data/secrets.json", "data/key-")


def beside(home, name, **env):
    """Another home's commands, in a folder that does not exist yet."""
    other = copy(home)
    other.root, other.env = home.root.with_name(name), home.env | env
    other.postgres = None  # a restore into an empty folder is on SQLite
    other.workspace = other.root / "agents/assistant/workspace"
    return other


def files(root):
    """Kind, mode, time and content by name, without the database, the vault and what belongs to processes."""
    found = {}
    for above, folders, names in os.walk(root):
        for path in (Path(above, name) for name in folders + names):
            name, info = path.relative_to(root).as_posix(), path.lstat()
            if name == "data" or name.startswith(_NOT_FILES) or (name.startswith("data/") and name.endswith(".lock")):
                continue
            if path.is_symlink():
                found[name] = os.readlink(path)
            elif name == "stellwerk.toml":  # whose database stays with the home
                found[name] = (info.st_mode, re.sub(rb"database.url = .*\n", b"", path.read_bytes()).rstrip())
            else:
                content = path.read_bytes() if stat.S_ISREG(info.st_mode) else None
                found[name] = (info.st_mode, info.st_mtime_ns, content)
    return found


def tables(database):
    with closing(sqlite3.connect(database)) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {name: sorted(connection.execute(f'SELECT * FROM "{name}"'), key=repr) for name in names}


def tables_of(home):
    if not home.postgres:
        return tables(home.root / "data/stellwerk.db")
    with closing(home.database()) as db, TemporaryDirectory() as folder:
        db.copy_to(path := Path(folder, "copy.db"))
        return tables(path)


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(path, contents):
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def relisted(contents, *more, **manifest):
    """With further entries, and with an index and a manifest that fit the files as they now are."""
    contents, entries = dict(contents), [*map(json.loads, contents["files.jsonl"].splitlines())]
    entries += [{"type": "file", "mode": 0o644, "mtime_ns": 0} | each for each in more]
    for entry in entries:
        if entry["type"] == "file":
            content = contents.get(f"{'sealed' if 'nonce' in entry else 'home'}/{entry['path']}", b"")
            entry |= {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
    contents["files.jsonl"] = index = b"".join(json.dumps(each).encode() + b"\n" for each in entries)
    fitting = {
        "index_sha256": hashlib.sha256(index).hexdigest(),
        "bytes": sum(each["size"] for each in entries if "size" in each),
    }
    contents["manifest.json"] = json.dumps(json.loads(contents["manifest.json"]) | fitting | manifest)
    return contents
