"""Removing what a build or a coder has left."""

import os

from stellwerk.base.files import remove_tree


def test_locked_and_deep_folders_go_and_no_link_is_followed(tmp_path):
    (kept := tmp_path / "kept").mkdir(0o500)
    (left := tmp_path / "left").mkdir()
    (left / "locked").mkdir(0)
    for link in (left / "link", tmp_path / "link"):
        link.symlink_to(kept)
    folder = os.open(left, os.O_RDONLY)
    for _ in range(1100):
        os.mkdir("d", dir_fd=folder)
        inner = os.open("d", os.O_RDONLY, dir_fd=folder)
        os.close(folder)
        folder = inner
    os.close(folder)

    for path in (left, tmp_path / "link", tmp_path / "never there"):
        remove_tree(path)

    assert list(tmp_path.iterdir()) == [kept] and kept.stat().st_mode & 0o777 == 0o500
