"""Forecasts and their outcomes."""

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import refuse

revision = "0021"
down_revision = "0020"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.String(32)


def _texts(names: str, *, nullable: bool) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names.split()]


def _one_per_forecast(table: str) -> tuple[sa.Column[int], sa.PrimaryKeyConstraint, sa.ForeignKeyConstraint]:
    return (
        sa.Column("forecast", SERIAL, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("forecast", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["forecast"], ["forecasts.id"], name=f"fk_{table}_forecast"),
    )


def upgrade() -> None:
    op.create_table(
        "forecasts",
        sa.Column("id", SERIAL, nullable=False, autoincrement=False),
        sa.Column("entry", SERIAL, nullable=False),
        sa.Column("made_at", MOMENT, nullable=False),
        *_texts("agent symbol", nullable=False),
        sa.Column("confidence", sa.Float, nullable=False),
        sa.Column("base_rate", sa.Float),
        *_texts("run statement horizon exchange start_day start_price", nullable=False),
        *_texts("model task level percent other taint reason", nullable=True),
        sa.Column("starts", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_forecasts"),
        sa.UniqueConstraint("entry", name="uq_forecasts_entry"),
        sa.UniqueConstraint("agent", "symbol", "start_day", name="uq_forecasts_agent_symbol_start_day"),
        sa.UniqueConstraint("agent", "symbol", "horizon", name="uq_forecasts_agent_symbol_horizon"),
    )
    op.create_index("ix_forecasts_run", "forecasts", ["run"])
    op.create_table(
        "forecast_outcomes",
        *_one_per_forecast("forecast_outcomes"),
        sa.Column("entry", SERIAL, nullable=False),
        sa.Column("resolved_at", MOMENT, nullable=False),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("came_true", "hit")),
        *_texts("day end_price adjustment source", nullable=False),
        sa.Column("other_end_price", sa.Text),
        sa.UniqueConstraint("entry", name="uq_forecast_outcomes_entry"),
    )
    op.create_table(
        "forecasts_unresolved",
        *_one_per_forecast("forecasts_unresolved"),
        *(sa.Column(name, MOMENT, nullable=False) for name in ("due_at", "try_at")),
        sa.Column("tries", sa.Integer, nullable=False),
        *_texts("cause provider_said", nullable=True),
        sa.Column("doubted_at", MOMENT),
    )
    op.create_index("ix_forecasts_unresolved_try_at", "forecasts_unresolved", ["try_at"])

    keys = ["id", "entry", "agent symbol start_day", "agent symbol horizon"]
    _write_once("forecasts", keys, "forecast.made", "made_at")
    _write_once("forecast_outcomes", ["forecast", "entry"], "forecast.resolved", "resolved_at")


def _write_once(table: str, keys: list[str], kind: str, time: str) -> None:
    """A new row must have the time of its own audit entry. REPLACE would delete by any key, and fire no trigger."""
    why = "a forecast and its outcome cannot be changed, backdated or withdrawn"
    same = (" AND ".join(f"{name} = NEW.{name}" for name in key.split()) for key in keys)
    taken = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {each})" for each in same)
    recorded = f"EXISTS (SELECT 1 FROM audit_log WHERE seq = NEW.entry AND kind = '{kind}' AND at = NEW.{time})"
    refuse(f"{table}_no_delete", "DELETE", table, why)
    refuse(f"{table}_no_update", "UPDATE", table, why)
    refuse(f"{table}_only_new", "INSERT", table, why, f"{taken} OR NOT {recorded}")
