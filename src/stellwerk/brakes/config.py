"""The settings in force, and the credentials that they name."""

import os
from collections.abc import Callable

from stellwerk.base.errors import FileError, UsageError
from stellwerk.base.files import read_edited, signature
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.providers import PROVIDERS
from stellwerk.base.schema import Credential
from stellwerk.base.settings import Settings, parse_settings
from stellwerk.brakes.scrub import Scrubber


class Config:
    """Follows edits to the file. After a broken edit the last good settings stay in force."""

    def __init__(self, home: Home, schema: type[Settings], scrubber: Scrubber) -> None:
        self._home = home
        self._schema = schema
        self._scrubber = scrubber
        self.on_broken: Callable[[FileError], None] = lambda error: None
        scrubber.register(os.environ.get(name, "") for known in PROVIDERS.values() for name in known.key_variables)
        self._signature = signature(home.settings)
        self._settings = self._read()

    def current(self) -> Settings:
        if (now := signature(self._home.settings)) != self._signature:
            try:
                self._settings = self._read()
            except FileError as error:
                self.on_broken(error)
            self._signature = now
        return self._settings

    def reveal(self, credential: Credential) -> str:
        if (value := credential.lookup()) is None:
            variable = credential.written.removeprefix("env:")
            raise UsageError(f"{SETTINGS_FILE} names the variable {variable}, which is not set. Export it.")
        return value

    def _read(self) -> Settings:
        settings = parse_settings(read_edited(self._home.settings, SETTINGS_FILE).text, self._schema)
        self._scrubber.register(credential.lookup() or "" for credential in settings.credentials())
        return settings
