"""The [backup] section."""

from datetime import timedelta
from typing import Annotated, Any

from pydantic import BeforeValidator

from stellwerk.base.schema import Count, Credential, Duration, Line, Section, plain_word


def _off(value: Any) -> Any:
    return None if value is False or (isinstance(value, str) and plain_word(value) in ("never", "off")) else value


class BackupSettings(Section):
    folder: Line = "data/backups"
    interval: Annotated[Duration | None, BeforeValidator(_off)] = timedelta(days=1)
    keep: Count = 7
    passphrase: Credential | None = None
