"""Checking arguments against a JSON Schema that someone else wrote. No other document is ever fetched for it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache, reduce
from operator import getitem
from typing import Any
from urllib.parse import unquote

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from jsonschema.exceptions import best_match
from pydantic_core import from_json
from referencing import Registry
from referencing.exceptions import Unresolvable

from stellwerk.base.text import shorten

_OPENS = ("additionalProperties", "patternProperties", "unevaluatedProperties", "$ref", "allOf", "anyOf", "oneOf")
_DEEPEST_MENDING = 4


def defect(schema: Mapping[str, Any]) -> str | None:
    """Why a schema cannot be used. A provider would refuse a whole request that holds such a one."""
    try:
        _dialect(schema).check_schema(schema, format_checker=None)
    except SchemaError as error:
        return f"its schema is invalid: {shorten(error.message, 120)}"
    for reference in _references(schema):
        if not _resolves(schema, reference):
            return f"its schema refers to {shorten(reference, 120)}, which is not part of it"
    return None


def fit(schema: Mapping[str, Any], given: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The arguments as the schema wants them, and what is still wrong with them.

    A name that the schema does not list is wrong unless the schema says otherwise: a server that ignores case
    would take `Path` for the `path` that a grant has fixed.
    """
    values, validator = deepcopy(dict(given)), _lenient(_dialect(schema))(schema, registry=Registry())
    closed = "properties" in schema and not any(schema.get(key, False) is not False for key in _OPENS)
    if closed and (unknown := [name for name in values if name not in schema["properties"]]):
        return values, [f"{shorten(name, 60)}: there is no such argument" for name in unknown]
    try:
        errors = list(validator.iter_errors(values))
        for _ in range(_DEEPEST_MENDING):
            if not sum(_mend(values, error) for error in errors):
                break
            errors = list(validator.iter_errors(values))
    except (Unresolvable, RecursionError, re.error):
        return values, ["the tool's schema cannot be evaluated"]
    return values, [_explain(best_match([error]) or error) for error in errors]


def _mend(values: dict[str, Any], error: ValidationError) -> bool:
    """Models send null for what they mean to leave out, and front matter has only text."""
    if not error.absolute_path:
        return False
    *above, key = error.absolute_path
    with suppress(LookupError, TypeError, ValueError):
        holder: Any = reduce(getitem, above, values)  # type: ignore[arg-type]
        if holder[key] is None and isinstance(holder, dict):
            del holder[key]
            return True
        if isinstance(holder[key], str) and error.validator in ("type", "anyOf", "oneOf"):
            holder[key] = from_json(holder[key], allow_inf_nan=False)
            return True
    return any(_mend(values, inner) for inner in error.context or ())


def _explain(error: ValidationError) -> str:
    message = error.message.replace(repr(error.instance), shorten(repr(error.instance), 60), 1)
    place = ".".join(map(str, error.absolute_path))
    return f"{shorten(place, 60)}: " * bool(place) + shorten(message, 300)


def _dialect(schema: Mapping[str, Any]) -> Any:
    named = schema if isinstance(schema.get("$schema"), str) else {}
    return validators.validator_for(named, default=Draft202012Validator)


@cache
def _lenient(dialect: Any) -> Any:
    """Patterns are JavaScript's. One that Python cannot read is left to the server."""

    def pattern(*args: Any) -> Iterator[ValidationError]:
        with suppress(re.error):
            yield from dialect.VALIDATORS["pattern"](*args)

    return validators.extend(dialect, {"pattern": pattern})  # type: ignore[no-untyped-call]


def _references(part: Any) -> Iterator[str]:
    for key, value in part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ():
        if key == "$ref" and isinstance(value, str):
            yield value
        yield from _references(value)


def _resolves(schema: Any, reference: str) -> bool:
    start, *steps = unquote(reference).split("/")
    try:
        for step in steps:
            schema = schema[int(step) if isinstance(schema, list) else step.replace("~1", "/").replace("~0", "~")]
    except (LookupError, TypeError, ValueError):
        return False
    return start == "#"
