"""Features, one folder each. A feature hands `app.py` one declaration, which imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from stellwerk.base.schema import Section


@dataclass(frozen=True)
class Feature:
    """Code is named as "module:attribute", and is imported when it is first needed."""

    toolsets: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, type[Section]] = field(default_factory=dict)
    jobs: Mapping[str, timedelta] = field(default_factory=dict)  # functions of the instance, and how often
    # By tool: a function of the instance and a proposal's public JSON that gives a preview, or None.
    previews: Mapping[str, str] = field(default_factory=dict)
    # For `doctor`: async functions of the instance that say what they found, or raise a StellwerkError.
    checks: Mapping[str, str] = field(default_factory=dict)
