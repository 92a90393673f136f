"""Which values of headers and variables in the settings are credentials."""

import re

# A reference may follow the word of an authorisation scheme, as in "Bearer secret:NAME".
REFERENCE = re.compile(r"((?:bearer|basic|token) +)?((?-i:secret|env):.+)", re.IGNORECASE)
_SCHEME = re.compile(r"^(bearer|basic|token) +", re.IGNORECASE)
_SECRET_NAME = re.compile(r"(key|token|secret|passw(or)?d|pass(phrase)?|auth(orization)?|credentials?|cookie|\bpat)\b")
_PLAIN_NAME = re.compile(r"(path|home|dir|file|root|lang|env|level|mode|region|host|port|version|\btz|user(name)?)$")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+=][\w+=.~-]{19,}")


def is_credential(name: str, written: str) -> bool:
    """Masking "production" or a folder's name would shred ordinary text, so a value is judged by its name and look."""
    words = re.sub(r"[\W_]+", " ", name.lower())
    if reference := REFERENCE.fullmatch(written):
        return reference[2].startswith("secret:") or not _PLAIN_NAME.search(words)
    if _PLAIN_NAME.search(words) or written.startswith(("/", "~/", "./")):
        return False
    return bool(_SECRET_NAME.search(words) or _SCHEME.match(written) or _RANDOM.fullmatch(written))


def bare(value: str) -> str:
    """A credential without the word of its scheme."""
    return _SCHEME.sub("", value)
