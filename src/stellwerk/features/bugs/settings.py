"""The [bugs] section."""

from stellwerk.base.schema import Section


class BugsSettings(Section):
    announce_claims: bool = False  # in a comment, which people and other instances see
