"""`stellwerk doctor`: is everything in order for a night alone?"""

from stellwerk.features import Feature

PROBE_TOOLSET = "_probe"  # a leading underscore keeps a toolset out of agents' definitions

feature = Feature(toolsets={PROBE_TOOLSET: f"{__name__}.checks:probe"})
