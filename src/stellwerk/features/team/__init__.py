"""Asking another agent, and supervising the team."""

from stellwerk.features import Feature

feature = Feature(
    toolsets={"team": f"{__name__}.asking:team", "supervise": f"{__name__}.supervising:supervise"},
    previews={"agent_edit": f"{__name__}.editing:preview"},
)
