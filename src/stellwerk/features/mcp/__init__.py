"""Tools of MCP servers."""

from stellwerk.features import Feature

feature = Feature()
