"""Skills in the Agent Skills format."""

from stellwerk.features import Feature

feature = Feature()
