"""What the fork server imports once, so that no forked command has to."""

import gc
import re
from importlib import import_module
from pkgutil import walk_packages

import stellwerk

LIBRARIES = """
    aiosmtplib alembic.command cel chardet cryptography.hazmat.primitives.ciphers.aead dateutil.parser filelock keyring
    openai.resources.chat pydantic_ai.models.openai pydantic_ai.providers.openai rich.progress rich.table ruamel.yaml
    sqlalchemy.dialects.sqlite time_machine tomlkit tzlocal uvicorn.protocols.http.h11_impl watchfiles
    tests.support.program
"""
OWN = (each.name for each in walk_packages(stellwerk.__path__, "stellwerk."))

for module in (*LIBRARIES.split(), *OWN):
    if not re.search(r"__main__|migrations\.|engine\.local\.|retrieval\.", module):
        import_module(module)
import_module("genai_prices.data_snapshot").get_snapshot()
import_module("chardet").detect(b"caf\xe9 au lait")
gc.freeze()
