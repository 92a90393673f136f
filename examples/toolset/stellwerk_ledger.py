"""Two tools: one that only reads, and one that has to be approved."""

import csv
import json
import os
from decimal import Decimal, InvalidOperation
from pathlib import Path

from stellwerk.toolkit import Call, Effect, ToolError, Toolset

toolset = Toolset("Add up bills, and book them.")


@toolset.tool(effect=Effect.READ, own_words=True)
def ledger_total(call: Call, path: str, column: str = "amount") -> str:
    """Add up a column of a CSV file in your workspace."""
    rows = csv.DictReader(call.read(path).decode("utf-8-sig").splitlines())
    try:
        return str(sum(Decimal(row[column]) for row in rows))
    except (KeyError, TypeError, InvalidOperation):
        raise ToolError("That is not a column of numbers.", outside=f"The columns are: {rows.fieldnames}") from None


@toolset.tool(aims=["item"])
def ledger_book(call: Call, item: str, amount: float) -> str:
    """Book an expense. It cannot be taken back."""
    with Path(os.environ.get("LEDGER_FILE", "~/ledger.jsonl")).expanduser().open("a") as book:
        book.write(json.dumps({"item": item, "amount": amount, "by": call.agent}) + "\n")
    return "Booked."
