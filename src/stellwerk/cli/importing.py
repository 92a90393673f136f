"""Bring over another runtime's setup."""

from stellwerk.cli.session import group

commands = group("Bring over another runtime's setup.")
