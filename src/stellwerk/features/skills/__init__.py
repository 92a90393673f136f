"""Skills in the Agent Skills format: instructions that cost a line of the prompt at most until they are loaded."""

from stellwerk.features import Feature

feature = Feature(
    toolsets={"skills": f"{__name__}.tools:skills"},
    previews={"skill_write": f"{__name__}.writing:preview"},
    checks={"skills": f"{__name__}.library:check"},
)
