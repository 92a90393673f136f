"""Passwords, hashed with Argon2id."""

import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from stellwerk.base.errors import UsageError

SHORTEST, LONGEST = 10, 1000
_HASHER = PasswordHasher()
_AT_ONCE = threading.Semaphore(2)  # each takes 64 MB


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise UsageError(f"A password has {SHORTEST} to {LONGEST:,} characters.")
    with _AT_ONCE:
        return _HASHER.hash(unicodedata.normalize("NFKC", password))


def fits(stored: str | None, password: str) -> bool:
    """Takes as long if there is no password, so that the time does not tell which users exist."""
    if stored is None:
        hashed("-" * SHORTEST)
        return False
    try:
        with _AT_ONCE:
            return _HASHER.verify(stored, unicodedata.normalize("NFKC", password))
    except VerificationError:
        return False
