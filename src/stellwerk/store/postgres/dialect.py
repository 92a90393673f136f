"""PostgreSQL, made to answer a query as SQLite does, so that the layers above need not know which they have.

Text compares by code point, LIKE and `lower` know only ASCII letters, null sorts first, rows keep their order when
they change, integers have 64 bits, sums are plain numbers, JSON is text, and text may hold the character NUL.
"""

import re
from itertools import chain
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy import JSON, Column, ColumnElement, Integer, Join, Select, String, TextClause, UnaryExpression, literal
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler, PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg
from sqlalchemy.engine.interfaces import BindTyping
from sqlalchemy.sql import operators
from sqlalchemy.sql.expression import ClauseList

NAME = "postgresql+stellwerk"
_ESCAPE, _NUL = "\ufdd0", "\ufdd1"  # code points that Unicode keeps free for a program's own use
_ESCAPED = re.compile(f"{_ESCAPE}([{_ESCAPE}{_NUL}])|{_NUL}")


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        return obj.replace(_ESCAPE, 2 * _ESCAPE).replace(_NUL, _ESCAPE + _NUL).replace("\0", _NUL).encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return _ESCAPED.sub(lambda found: found[1] or "\0", text) if _ESCAPE in text or _NUL in text else text


class _NumberLoader(Loader):
    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return int(text) if text.lstrip(b"-").isdigit() else float(text)


def adapt(connection: psycopg.Connection[Any]) -> None:
    connection.adapters.register_dumper(str, _TextDumper)
    connection.adapters.register_loader("numeric", _NumberLoader)
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _TextLoader)


def _with_null_least(key: ColumnElement[Any], optional: set[Any]) -> ColumnElement[Any]:
    """A column that is never null is left alone, since its index is in PostgreSQL's own order."""
    inner = getattr(key, "element", key) if key.__visit_name__ == "label_reference" else key
    way = inner.modifier if isinstance(inner, UnaryExpression) else None
    sorted_by = inner.element if isinstance(inner, UnaryExpression) and way else inner
    settled = way in (operators.nulls_first_op, operators.nulls_last_op) or isinstance(sorted_by, TextClause)
    if settled or not (getattr(sorted_by, "nullable", True) or sorted_by in optional):
        return key
    return key.nulls_last() if way is operators.desc_op else key.nulls_first()


class _Statements(PGCompiler_psycopg):
    def translate_select_structure(self, select: Select[Any], **_: Any) -> Select[Any]:
        """What the query leaves open, the key of its groups or rows decides. For a bare LIMIT that costs too much."""
        if self.stack or select._distinct:
            return select
        if select._group_by_clauses:
            groups = ([*each] if isinstance(each, ClauseList) else [each] for each in select._group_by_clauses)
            return select.order_by(*chain.from_iterable(groups))
        first = next(iter(select.selected_columns), None)
        if not isinstance(first, Column) or (select._has_row_limiting_clause and not select._order_by_clauses):
            return select
        return select.order_by(*first.table.primary_key)

    def order_by_clause(self, select: Select[Any], **options: Any) -> str:
        joins = (each for each in self.stack[-1]["asfrom_froms"] if isinstance(each, Join) and each.isouter)
        optional = {column for join in joins for column in join.right.c}
        keys = [self.process(_with_null_least(key, optional), **options) for key in select._order_by_clauses]
        return f" ORDER BY {', '.join(keys)}" if keys else ""

    def visit_like_op_binary(self, binary: Any, operator: Any, **options: Any) -> str:
        text, pattern = (self.process(side, **options) for side in (binary.left, binary.right))
        escape = self.process(literal(binary.modifiers.get("escape") or ""), literal_binds=True)
        return f'({text}) COLLATE "C" ILIKE {pattern} ESCAPE {escape}'

    def visit_not_like_op_binary(self, binary: Any, operator: Any, **options: Any) -> str:
        return f"NOT ({self.visit_like_op_binary(binary, operator, **options)})"

    def visit_lower_func(self, function: Any, **options: Any) -> str:
        return f'lower({self.function_argspec(function, **options)} COLLATE "C")'

    def visit_json_getitem_op_binary(self, binary: Any, operator: Any, *_: Any, **options: Any) -> str:
        """PostgreSQL refuses to look into a value that holds a NUL anywhere."""
        text, key = (self.process(side, **options) for side in (binary.left, binary.right))
        document = rf"replace(replace({text}, E'\\\\', E'\\u005c'), E'\\u0000', '{_NUL}')::json"
        arrow = "->" if isinstance(binary.type, JSON) else "->>"
        return f"CAST({document} {arrow} {key} AS {self.dialect.type_compiler_instance.process(binary.type)})"


class _Types(PGTypeCompiler):
    def visit_JSON(self, type_: Any, **options: Any) -> str:
        """The first migration makes it. PostgreSQL's own type refuses NaN, and cannot be compared."""
        return "JSON_TEXT"


class _Definitions(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        kind = getattr(column.type, "impl_instance", column.type)
        if isinstance(kind, Integer):
            return written.replace(" INTEGER", " BIGINT").replace(" SERIAL", " BIGSERIAL")
        return f'{written} COLLATE "C"' if isinstance(kind, String) else written


class Dialect(PGDialect_psycopg):
    supports_statement_cache = True
    supports_native_json_serialization = supports_native_json_deserialization = False
    colspecs = PGDialect_psycopg.colspecs | {JSON: JSON}
    bind_typing = BindTyping.NONE  # a cast to the column's type would refuse a number that is merely not found
    statement_compiler = _Statements
    type_compiler_cls = _Types
    ddl_compiler = _Definitions


registry.register(NAME.replace("+", "."), __name__, Dialect.__name__)
