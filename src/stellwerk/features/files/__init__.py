"""The `files` toolset, confined to an agent's workspace and `common/`, with a trash and undo."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from stellwerk.base.schema import Section
from stellwerk.base.workspace import Place
from stellwerk.features import Feature


class FilesSettings(Section):
    keep_days: Annotated[int, Field(gt=0, le=36_500)] = 30


def text_of(place: Place) -> str:
    """For other features: a text, PDF, Word or Excel file as text."""
    from stellwerk.features.files import reading

    return reading.text_of(place)


feature = Feature(
    toolsets={"files": f"{__name__}.tools:files"},
    settings={"files": FilesSettings},
    previews=dict.fromkeys(("file_write", "file_edit"), f"{__name__}.preview:change"),
    jobs={f"{__name__}.undo:empty_trash": timedelta(hours=6)},
)
