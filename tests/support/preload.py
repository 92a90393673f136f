"""What the fork server imports once, so that no forked command has to."""

import gc
from importlib import import_module

MODULES = """
    aiosmtplib alembic.command chardet filelock rich.table ruamel.yaml time_machine tomlkit tzlocal
    openai.resources.chat pydantic_ai.models.openai pydantic_ai.providers.openai sqlalchemy.dialects.sqlite
    stellwerk.app stellwerk.cli.root stellwerk.engine.loop stellwerk.features.files.tools stellwerk.features.mail.tools
    stellwerk.engine.compatible stellwerk.features.files.undo cel keyring
    stellwerk.web.server stellwerk.features.mcp.pool stellwerk.features.memory.tools
    tests.support.program
    stellwerk.cli.local stellwerk.cli.remote
"""

for module in MODULES.split():
    import_module(module)
import_module("genai_prices.data_snapshot").get_snapshot()
import_module("chardet").detect(b"caf\xe9 au lait")
gc.freeze()
