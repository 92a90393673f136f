"""PostgreSQL, made to answer a query as SQLite does, so that the layers above need not know which they have.

Text compares by code point, LIKE ignores the case of ASCII letters, null sorts first, integers have 64 bits, sums are
plain numbers, and text may hold the character NUL.
"""

import json
import re
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy import Column, ColumnElement, Integer, Select, String, TextClause, UnaryExpression
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg
from sqlalchemy.engine.interfaces import BindTyping
from sqlalchemy.sql import operators

NAME = "postgresql+stellwerk"
_ESCAPE = "\ufdd0"  # one of the code points that Unicode keeps free for a program's own use
_ESCAPED = re.compile(f"{_ESCAPE}([0{_ESCAPE}])")
_NUL_IN_JSON = re.compile(r"(\\\\)|\\u0000")


def _escaped(text: str) -> str:
    return text.replace(_ESCAPE, 2 * _ESCAPE).replace("\0", f"{_ESCAPE}0")


def _plain(data: Buffer | str) -> str:
    text = data if isinstance(data, str) else str(data, "utf-8")
    return _ESCAPED.sub(lambda found: found[1].replace("0", "\0"), text) if _ESCAPE in text else text


def dump_json(value: Any) -> str:
    """PostgreSQL stores a NUL in JSON, but then refuses to look into the value."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _escaped(_NUL_IN_JSON.sub(lambda found: found[1] or "\0", text) if "\\u0000" in text else text)


def load_json(data: Buffer | str) -> Any:
    return json.loads(_plain(data), strict=False)


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        return _escaped(obj).encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return _plain(data)


class _NumberLoader(Loader):
    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return int(text) if text.lstrip(b"-").isdigit() else float(text)


def adapt(connection: psycopg.Connection[Any]) -> None:
    connection.adapters.register_dumper(str, _TextDumper)
    connection.adapters.register_loader("numeric", _NumberLoader)
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _TextLoader)


def _with_null_least(key: ColumnElement[Any]) -> ColumnElement[Any]:
    """A column that is never null is left alone, since its index is in PostgreSQL's own order."""
    inner = getattr(key, "element", key) if key.__visit_name__ == "label_reference" else key
    way = inner.modifier if isinstance(inner, UnaryExpression) else None
    sorted_by = inner.element if isinstance(inner, UnaryExpression) and way else inner
    settled = way in (operators.nulls_first_op, operators.nulls_last_op) or isinstance(sorted_by, TextClause)
    if settled or not getattr(sorted_by, "nullable", True):
        return key
    return key.nulls_last() if way is operators.desc_op else key.nulls_first()


class _Statements(PGCompiler_psycopg):
    def order_by_clause(self, select: Select[Any], **options: Any) -> str:
        keys = [self.process(_with_null_least(key), **options) for key in select._order_by_clauses]
        return f" ORDER BY {', '.join(keys)}" if keys else ""

    def visit_like_op_binary(self, binary: Any, operator: Any, **options: Any) -> Any:
        return self.visit_ilike_op_binary(binary, operator, **options)  # type: ignore[no-untyped-call]

    def visit_not_like_op_binary(self, binary: Any, operator: Any, **options: Any) -> Any:
        return self.visit_not_ilike_op_binary(binary, operator, **options)  # type: ignore[no-untyped-call]


class _Definitions(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        kind = getattr(column.type, "impl_instance", column.type)
        if isinstance(kind, Integer):
            return written.replace(" INTEGER", " BIGINT").replace(" SERIAL", " BIGSERIAL")
        return f'{written} COLLATE "C"' if isinstance(kind, String) else written


class Dialect(PGDialect_psycopg):
    supports_statement_cache = True
    bind_typing = BindTyping.NONE  # a cast to the column's type would refuse a number that is merely not found
    statement_compiler = _Statements
    ddl_compiler = _Definitions


registry.register(NAME.replace("+", "."), __name__, Dialect.__name__)
