"""Errors in Sentry's protocol, OpenTelemetry traces and JSON logs. Each is off until its section is in the settings."""

from stellwerk.features import Feature


def _feature(section: str, settings: str, outlet: str) -> Feature:
    return Feature(
        settings={section: f"{__name__}.settings:{settings}"},
        needs=section,
        observer=f"{__name__}.{section}:{outlet}",
        checks={section: f"{__name__}.{section}:check"},
    )


features = (  # the log comes first, and so is closed last
    _feature("logs", "LogSettings", "Logs"),
    _feature("sentry", "SentrySettings", "Sentry"),
    _feature("traces", "TraceSettings", "Traces"),
)
