"""See and install skills."""

from stellwerk.cli.session import group

commands = group("See and install skills.")
