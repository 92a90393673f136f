"""The tables in the mirror, format 1. They are made from the local schema, and only ever gain columns."""

from collections import defaultdict
from collections.abc import Iterable

from stellwerk.features.mirror import MARK, values, withheld
from stellwerk.features.mirror.server import MirrorError, Server, quoted
from stellwerk.store.shapes import Shape

FORMAT = 1
Layout = dict[str, dict[str, str]]  # the kind of each column, by table

_INSTANCE = "instance_id VARCHAR(64) NOT NULL"
_KEY = f"{MARK} VARBINARY(32) NOT NULL"
_OWN = {
    "mirror_instances": (
        f"{_INSTANCE} PRIMARY KEY, name TEXT, format INT NOT NULL, schema_version VARCHAR(32) NOT NULL, "
        "watermark BIGINT NOT NULL, stamp VARCHAR(64) NOT NULL, synced_at DATETIME(6), audit_entries BIGINT NOT NULL, "
        "filling LONGTEXT, holding LONGTEXT, counters LONGTEXT"
    ),
    "mirror_pieces": (
        f"{_INSTANCE}, source VARCHAR(64) NOT NULL, {_KEY}, number INT NOT NULL, piece LONGTEXT NOT NULL, "
        f"PRIMARY KEY (instance_id, source, {MARK}, number)"
    ),
}


def present(server: Server) -> Layout:
    found: Layout = defaultdict(dict)
    columns = (
        "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = DATABASE()"
    )
    for row in server.ask(columns):
        table, column, kind = (each.decode() if isinstance(each, bytes) else each for each in row)
        found[table][column] = kind.lower()
    return dict(found)


def fit(server: Server, shapes: Iterable[Shape]) -> Layout:
    """Add what is missing. Each statement commits, so this comes before any row is written."""
    shapes = list(shapes)
    if _statements(server, shapes, layout := present(server)):
        release = server.lock("the tables")  # against other instances
        for statement in _statements(server, shapes, present(server)):
            server.ask(statement)
        server.ask(release)
        return present(server)
    return layout


def _statements(server: Server, shapes: list[Shape], layout: Layout) -> list[str]:
    statements = [_create(name, body) for name, body in _OWN.items() if name not in layout]
    for shape in shapes:
        known = layout.get(shape.name)
        if known is None:
            statements.append(_create(shape.name, _body(shape)))
        elif MARK not in known:
            raise MirrorError(
                f'{server.address} has a table "{shape.name}" that is not the mirror\'s. Nothing was changed. '
                "Give the mirror a database of its own."
            )
        elif new := [f"ADD COLUMN {_column(shape, name)}" for name in withheld.columns(shape) if name not in known]:
            statements.append(f"ALTER TABLE {quoted(shape.name)} {', '.join(new)}")
    return statements


def _create(name: str, body: str) -> str:
    return f"CREATE TABLE {quoted(name)} ({body}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin"


def _column(shape: Shape, name: str) -> str:
    kind = values.kind_of(shape, name)
    return f"{quoted(name)} { {values.TIME: 'DATETIME(6)', values.FLAG: 'BOOLEAN'}.get(kind, kind) }"


def _body(shape: Shape) -> str:
    """Beside the primary key there are indexes for joins, for time ranges, and for finding what has expired."""
    names = withheld.columns(shape)
    kinds = {name: values.kind_of(shape, name) for name in names}
    indexed = [shape.key[:5], *[[name] for name in names if kinds[name] == values.TIME][:1]]
    indexes = [[quoted(name) + "(64)" * (kinds[name] == values.TEXT) for name in each] for each in indexed]
    parts = [_INSTANCE, *(_column(shape, name) for name in names), "expired_at DATETIME(6)", _KEY]
    parts += ["mirror_exact LONGTEXT", f"PRIMARY KEY (instance_id, {MARK})", "INDEX (instance_id, expired_at)"]
    return ", ".join(parts + [f"INDEX (instance_id, {', '.join(each)})" for each in indexes])
