"""A staged change to a file, as a diff."""

from typing import Any

from stellwerk.base.workspace import Workspace
from stellwerk.brakes.freezing import digest_of
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.previews import DiffPreview
from stellwerk.features.files.reading import plain_text


def change(instance: Instance, proposal: dict[str, Any]) -> DiffPreview:
    args = proposal["args"]
    place = Workspace(instance.home, proposal["agent"]).locate(args["path"])
    present, pending = digest_of(place.path), proposal["status"] == "pending"
    if not pending or present != proposal["files"][0]["sha256"]:
        note = (
            "The file has changed since, so this call would fail." if pending else "Only the call's own text is shown."
        )
        return DiffPreview.between(place.name, args.get("old", ""), args.get("new", args.get("content")), note)
    before = instance.scrubber.text(plain_text(place).text).replace("\r\n", "\n") if present else ""
    if "content" in args:
        return DiffPreview.between(place.name, before, args["content"], None if present else "A new file.")
    old = args["old"].replace("\r\n", "\n")
    if before.count(old) != 1:
        return DiffPreview.between(place.name, old, args["new"], "The file does not hold the old text exactly once.")
    return DiffPreview.between(place.name, before, before.replace(old, args["new"]))
