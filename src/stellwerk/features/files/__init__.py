"""The `files` toolset, confined to an agent's workspace and `common/`."""

from stellwerk.features import Feature

feature = Feature(toolsets={"files": f"{__name__}.tools:files"})
