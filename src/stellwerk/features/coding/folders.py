"""A worker's folder under data/. It holds the clone, and shows by its name whether the worker is alive."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stellwerk.base.files import remove_tree
from stellwerk.brakes.instance import Instance
from stellwerk.features.coding import FOLDER


def all_of(instance: Instance) -> dict[Path, bool]:
    """Each worker's folder, and whether it lives."""
    return {each: instance.presence.is_alive(each.name) for each in (instance.home.data / FOLDER).glob("*/")}


@contextmanager
def own(instance: Instance) -> Iterator[Path]:
    (folder := instance.home.data / FOLDER / instance.presence.announce()).mkdir(parents=True)
    try:
        yield folder
    finally:
        discard(folder)


def discard(folder: Path) -> None:
    """What cannot be removed is tried again once its worker has ended."""
    with suppress(OSError):
        remove_tree(folder)
