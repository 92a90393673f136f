"""The bug tracker: the `bugs` toolset, and a person's report of a problem."""

from stellwerk.brakes.registry import REPORTS
from stellwerk.features import Feature

COMMENT, CLOSE, FILE = "bug_comment", "bug_close", "report_file"

feature = Feature(
    toolsets={"bugs": f"{__name__}.tools:bugs", REPORTS: f"{__name__}.filing:toolset"},
    settings={"bugs": f"{__name__}.settings:BugsSettings"},
    previews={
        COMMENT: f"{__name__}.previews:comment",
        CLOSE: f"{__name__}.previews:comment",
        FILE: f"{__name__}.previews:report",
    },
    undo=f"{__name__}.claiming:undo",
)
