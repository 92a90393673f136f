"""Runs: the loop, the prompt, history and models."""
