"""Toolsets on demand: their tools cost no prompt tokens until an agent loads them."""

from stellwerk.brakes.gate import LOADER
from stellwerk.features import Feature

feature = Feature(toolsets={LOADER: f"{__name__}.tools:loader"})
