"""Use MCP servers, or be one."""

from stellwerk.cli.session import group

commands = group("Use MCP servers, or be one.")
