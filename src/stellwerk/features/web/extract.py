"""A page, feed or text as Markdown, with the date that it gives itself. This runs apart, in a process of its own."""

import re
import sys
from calendar import timegm
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin

About = dict[str, str | None]  # any of title, author, and date in ISO 8601
# What stands before the entries, the entries with the fields of news.Entry, and what follows them.
Feed = tuple[str, list[dict[str, Any]], list[str]]

MAX_ENTRIES = 200
MAX_SUMMARY_CHARS = 1500
_FEED = re.compile(r"\s*(<\?.*?\?>\s*|<!--.*?-->\s*){0,9}<(rss|feed|rdf:RDF)[\s>]", re.DOTALL)
# Escaping changes the spelling of a secret, which the scrubber then would not find. Code is not escaped.
_ESCAPE_OR_CODE = re.compile(r"(?P<own>(?:\\\\)*)\\(?P<sign>[*_`~\[\]<|])|(?P<fence>`+).+?(?P=fence)", re.DOTALL)
_HTML = re.compile(r"\s*(<\?xml.*?\?>\s*)?<(!doctype html|html|head|body)[\s>]", re.IGNORECASE)
# Browsers read these labels as a larger charset, and pages rely on that.
_MEANT = {"iso-8859-1": "cp1252", "latin1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}


def decoded(data: bytes, charset: str | None, is_html: bool = False) -> str:
    """UTF-8 goes before the declared charset, because servers mislabel it, and other text is seldom valid UTF-8."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    text = data.decode("utf-8-sig", errors="replace")
    if text.count("\ufffd") * 5 <= len(text) - len(text.encode("ascii", errors="ignore")):  # a stray byte may be there
        return text
    labels = filter(None, (charset, EncodingDetector.find_declared_encoding(data, is_html), "cp1252"))
    meant = [_MEANT.get(label.lower(), label) for label in labels]
    return UnicodeDammit(data, user_encodings=meant).unicode_markup or ""


def markdown(data: bytes, kind: str, charset: str | None, url: str, whole: bool) -> tuple[str | Feed, About, bool]:
    """The text or a feed's parts, what it says about itself, and whether it is a page with scripts."""
    text = decoded(data, charset, "html" in kind)
    if "\0" in text:
        sys.exit("it is not text")
    if _FEED.match(text[:2000]):
        return *_feed(text, url), False
    if "html" in kind or (kind != "text/plain" and _HTML.match(text[:2000])):
        return *_page(text, url, whole), "<script" in text.lower()
    return text.replace("\r\n", "\n"), {}, False


def _page(html: str, url: str, whole: bool) -> tuple[str, About]:
    import trafilatura
    from lxml.etree import strip_tags
    from lxml.html import HTMLParser, document_fromstring, tostring

    if not html.strip():
        return "", {}
    sys.setrecursionlimit(20_000)  # tags that are never closed nest deeply
    tree = document_fromstring(html.encode(errors="replace"), HTMLParser(encoding="utf-8", huge_tree=True))
    with suppress(ValueError):  # the library's own handling of <base> fails on any malformed link
        url = urljoin(url, tree.xpath("string(//base/@href)").strip())
    strip_tags(tree, "base")
    tree.make_links_absolute(url, handle_failures="discard")
    about = trafilatura.extract_metadata(tree, date_config={"extensive_search": False, "original_date": False})
    main = None if whole else trafilatura.extract(tree, output_format="markdown", include_links=True)
    if main:
        main = _ESCAPE_OR_CODE.sub(lambda found: found["own"][::2] + found["sign"] if found["sign"] else found[0], main)
    else:
        for unseen in tree.xpath("//head | //script | //style | //template | //svg"):
            unseen.drop_tree()
        main = _as_markdown(tostring(tree, encoding="unicode"))
    text = f"# {about.title}\n\n{main}" if about.title and about.title not in main[:300] else main
    return text, {"title": about.title, "author": about.author, "date": about.date}


def _feed(xml: str, url: str) -> tuple[Feed, About]:
    import io

    import feedparser

    # Given anything but a stream, the library takes it for a path or an address.
    told = {"content-location": url, "content-type": "application/xml; charset=utf-8"}
    feed = feedparser.parse(io.BytesIO(xml.strip().encode(errors="replace")), response_headers=told)
    if feed.bozo and not feed.entries:
        sys.exit(f"the feed is damaged: {feed.bozo_exception}")
    notes = []
    if len(feed.entries) > MAX_ENTRIES:
        notes.append(f"[{len(feed.entries) - MAX_ENTRIES} more entries are left out.]")
    if feed.bozo:
        notes.append("[The feed is damaged, so entries may be missing.]")
    parts = f"# {feed.feed.get('title', 'Feed')}", [_entry(each) for each in feed.entries[:MAX_ENTRIES]], notes
    return parts, {"date": max(filter(None, map(_time, feed.entries)), default=_time(feed.feed))}


def _entry(entry: Any) -> dict[str, Any]:
    summary = _as_markdown(entry.get("summary", ""))
    if len(summary) > MAX_SUMMARY_CHARS:
        summary = summary[:MAX_SUMMARY_CHARS].rpartition(" ")[0] + " …"
    return {
        "title": str(entry.get("title", "Untitled")),
        "link": str(entry.get("link") or ""),
        "time": _time(entry),
        "summary": summary,
        "source": str(entry.get("source", {}).get("title") or ""),
        "is_episode": any(
            each.get("type", "").startswith(("audio/", "video/")) for each in entry.get("enclosures", ())
        ),
    }


def _time(entry: Any) -> str | None:
    found = entry.get("published_parsed") or entry.get("updated_parsed")
    with suppress(ValueError, OSError):  # such as 0000-00-00, or on Windows any day before 1970
        return found and datetime.fromtimestamp(timegm(found), UTC).isoformat()
    return None


def _as_markdown(html: str) -> str:
    from markdownify import markdownify

    return markdownify(
        html, heading_style="ATX", escape_underscores=False, escape_asterisks=False, strip=["img"]
    ).strip()
