"""What agents remember, and search over all that was said."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from stellwerk.base.schema import Count, Duration, Section
from stellwerk.features import Feature


class MemorySettings(Section):
    max_entries: Count = 100_000  # for each agent, and for the shared ones
    expire_after: Duration = timedelta(days=180)
    expire_below: Annotated[float, Field(ge=0, le=1)] = 0.5  # of importance
    across_rooms: bool = False  # what is said in a chat room may be remembered and found elsewhere


FLUSH_TOOLSET = "_flush"

feature = Feature(
    toolsets={"memory": f"{__name__}.tools:memory", FLUSH_TOOLSET: f"{__name__}.tools:flush"},
    settings={"memory": f"{__name__}:MemorySettings"},
    jobs={
        f"{__name__}.upkeep:expire_memories": timedelta(hours=6),
        f"{__name__}.upkeep:index_texts": timedelta(minutes=10),
    },
    undo=f"{__name__}.upkeep:undo_run",
    reindex=f"{__name__}.entries:reindex",
)
