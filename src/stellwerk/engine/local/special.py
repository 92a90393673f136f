"""Keeping a chat template's special tokens out of what is said inside it."""

from collections.abc import Sequence

_JOINER = "\u200d"


class SpecialTokens:
    """llama.cpp tokenizes the filled template as one text, so a literal `<|im_start|>` would open a real turn."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens

    def defuse(self, text: str) -> str:
        for token in self._tokens:
            while token in text:
                text = text.replace(token, _broken(token) if len(token) > 1 else "\ufffd")
        return text

    def restore(self, text: str) -> str:
        """For text that the model has copied."""
        for token in self._tokens:
            if len(token) > 1:
                text = text.replace(_broken(token), token)
        return text


def _broken(token: str) -> str:
    return token[0] + _JOINER + token[1:]
