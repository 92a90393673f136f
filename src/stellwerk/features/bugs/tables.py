"""Leases on the tracker's issues, and reports of problems. A tracker is named by the address of its repository."""

from sqlalchemy import Column, Integer, Table, Text

from stellwerk.store.columns import Moment, metadata, needed

leases = Table(
    "bug_leases",
    metadata,
    Column("tracker", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    needed("title", Text),  # as last seen, for whoever approves. It is outside text
    Column("holder", Text),  # see leases.holder_of. These three are null while nobody has claimed it
    Column("agent", Text),
    Column("expires_at", Moment),
)

reports = Table(
    "bug_reports",
    metadata,
    Column("id", Text, primary_key=True),  # a digest of the next three, so that the same words are one report
    Column("tracker", Text),
    needed("title", Text),
    needed("body", Text),
    needed("previewed_at", Moment),
    Column("run", Text),  # of the latest attempt to file it
    Column("number", Integer),  # of its issue
)
