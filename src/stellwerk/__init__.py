"""Stellwerk: a runtime for LLM agents that work unattended.

The public surface is the `stellwerk` command, the API, the files of a home, and `stellwerk.toolkit` for packages that
add tools. Every other module is internal.
"""
