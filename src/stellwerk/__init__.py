"""Stellwerk: a runtime for LLM agents that work unattended.

The public surface is the `stellwerk` command and the files of a home. Every module below this one is internal.
"""
