"""Stories that have been seen."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Table, Text

from stellwerk.store.columns import Moment, Serial, metadata, needed
from stellwerk.store.words import Words

stories = Table(
    "stories",
    metadata,
    Column("id", Serial, primary_key=True),
    needed("run", Text),  # to which it was new. It counts for other runs only while this one does
    needed("first_seen", Moment),
    needed("last_listed", Moment, index=True),  # when it was new, or a feed last repeated one of its entries
    Column("feed", Text),  # a digest of the address, if it came from one
    needed("shown", Boolean),  # false while it is on a page of the feed that nobody has read
    needed("asked", Boolean),  # news_seen has called it new
    sqlite_autoincrement=True,
)

headlines = Table(
    "headlines",
    metadata,
    Column("id", Serial, primary_key=True),
    needed("story", BigInteger, ForeignKey("stories.id"), index=True),
    needed("agent", Text),
    needed("text", Text),
    needed("terms", Text),
    needed("checksum", Text, index=True),
    needed("outlet", Text),  # empty if unknown
    needed("is_attributed", Boolean),
    Column("entry", Text),  # a digest of a feed's entry
    Column("published", Moment),
    needed("tainted", Boolean),
    sqlite_autoincrement=True,
)

words = Words(headlines, stemmed=False)
