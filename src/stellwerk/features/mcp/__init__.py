"""Tools of MCP servers."""

from stellwerk.features import Feature
from stellwerk.features.mcp.settings import Servers

feature = Feature(settings={"mcp": Servers})
