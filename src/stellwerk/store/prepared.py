"""Statements that run at every step. SQLAlchemy writes their SQL once, and the driver then runs it directly."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table
from sqlalchemy.sql.compiler import SQLCompiler

_Parameter = tuple[str, Any, Callable[[Any], Any] | None]  # name, default, conversion


class Prepared:
    """Rows come back as plain tuples without conversion, so select only text and numbers."""

    def __init__(self, statement: ClauseElement, columns: Sequence[str] | None = None) -> None:
        self._statement = statement
        self._columns = columns
        self._compiled: dict[str, tuple[str, list[_Parameter], bool]] = {}

    @classmethod
    def insert(cls, table: Table, columns: str, *, giving_id: bool = False) -> "Prepared":
        """A column that is given no value is null."""
        statement = table.insert().inline()
        return cls(statement.returning(table.c.id) if giving_id else statement, columns.split())

    def __call__(self, connection: Connection, values: Mapping[str, Any] = {}) -> Any:
        """Returns the driver's cursor."""
        sql, parameters, positional = self._compiled.get(connection.dialect.name) or self._compile(connection)
        given = [
            convert(values.get(name, default)) if convert else values.get(name, default)
            for name, default, convert in parameters
        ]
        bound = given if positional else {name: value for (name, _, _), value in zip(parameters, given, strict=True)}
        driver: Any = connection.connection.driver_connection
        return driver.execute(sql, bound)

    def _compile(self, connection: Connection) -> tuple[str, list[_Parameter], bool]:
        dialect = connection.dialect
        compiled = self._statement.compile(dialect=dialect, column_keys=self._columns)
        assert isinstance(compiled, SQLCompiler)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        parameters: list[_Parameter] = [
            (
                name,
                None if binds[name].required or name in (self._columns or ()) else binds[name].value,
                binds[name].type.dialect_impl(dialect).bind_processor(dialect),
            )
            for name in compiled.positiontup or binds
        ]
        self._compiled[dialect.name] = compiled.string, parameters, compiled.positional
        return self._compiled[dialect.name]
