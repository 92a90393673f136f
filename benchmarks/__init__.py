"""Measurements. They run from the checkout and are not part of the package."""
