"""The address of a PostgreSQL database, read the way libpq reads it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_HOST = r"(?:\[[^\]@/]+\]|[^\[\]@/?:,#\s]*)(?::\d{1,5})?"
_URL = re.compile(
    r"(?i)postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^@/:]*)(?::(?P<password>[^@/]*))?@)?"
    rf"(?P<place>{_HOST}(?:,{_HOST})*(?:/(?P<name>[^@?#]*))?)(?:\?(?P<query>.*))?"
)
_LIKE = 'Write it like "postgresql://user@host/name"'


class PostgresUrl(NamedTuple):
    plain: str  # without the password
    password: str | None
    passwords: list[str]  # all that has to be masked

    @classmethod
    def of(cls, url: str) -> "PostgresUrl":
        """The error never repeats the URL."""
        if not (found := _URL.fullmatch(url.strip())):
            if not url.strip().lower().startswith("postgres"):
                raise ValueError(f"url is not an address of PostgreSQL. {_LIKE}, or remove it to use SQLite.")
            raise ValueError(f"url cannot be read. {_LIKE}, and percent-encode a password inside it.")
        options = [each.partition("=") for each in (found["query"] or "").split("&") if each]
        given = {unquote(key): value for key, _, value in options}
        if not (found["name"] or given.get("dbname")):
            raise ValueError("url names no database. End it with /NAME.")
        query = "&".join("".join(each) for each in options if unquote(each[0]) != "password")
        user = f"{found['user']}@" if found["user"] else ""
        hidden = [each for each in (given.get("password"), found["password"], given.get("sslpassword")) if each]
        password = given.get("password") or found["password"]
        return cls(
            f"postgresql://{user}{found['place']}{'?' * bool(query)}{query}",
            unquote(password) if password else None,
            list(dict.fromkeys([*map(unquote, hidden), *hidden])),
        )
