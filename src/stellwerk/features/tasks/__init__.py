"""The `tasks` toolset: the board as agents see it."""

from stellwerk.features import Feature

feature = Feature(
    toolsets={"tasks": f"{__name__}.tools:toolset"}, previews={"task_update": f"{__name__}.tools:preview"}
)
