"""One module for each format, and the choice among them."""

import json
import re
from codecs import BOM_UTF8

from site_builder.errors import quoted
from site_builder.ingest.batch import BadDocument, Batch, Context
from site_builder.ingest.formats import json_feed, oai, syndication, xmltext


def read(data: bytes, context: Context) -> Batch:
    """The entries of one feed or arXiv reply. Whatever goes wrong is a BadDocument."""
    data = data.removeprefix(BOM_UTF8).lstrip()
    if not data:
        raise BadDocument("it is empty")
    try:
        if data.startswith(b"{"):
            return _read_json(data, context)
        if re.match(rb"\[\s*\{", data):
            raise BadDocument("it is a JSON list; save it as .jsonl, with one record a line")
        warnings: list[str] = []
        text = xmltext.as_utf8(data, context.content_type, warnings.append)
        if not re.search(rb"<\w", text[:100_000]):
            raise BadDocument(
                f"it is not a feed; it says {quoted(text[39:300].decode(errors='replace'))}"
            )
        if xmltext.root(text) == "opml":
            raise BadDocument("it is a list of feeds; `winnow import FILE` follows them")
        is_oai = xmltext.root(text) == "oai-pmh"
        batch = oai.read(text) if is_oai else syndication.read(text, context)
        batch.warnings[:0] = warnings
        return batch
    except BadDocument:
        raise
    except Exception as error:  # The parsers raise anything at all on odd enough input.
        raise BadDocument(f"it cannot be parsed ({type(error).__name__})") from error


def is_feed(data: bytes) -> bool:
    start = data.removeprefix(BOM_UTF8).lstrip()[:20_000]
    if start.startswith(b"{"):
        return b"jsonfeed.org" in start
    return start.startswith(b"<") and xmltext.root(start) in syndication.ENDINGS


def _read_json(data: bytes, context: Context) -> Batch:
    try:
        # Unlike msgspec, this takes a lone surrogate, which is then cleaned out of its entry.
        document = json.loads(data.decode(errors="replace"))
    except ValueError as error:
        raise BadDocument(f"it is not valid JSON ({error})") from None
    if "status_code" in document and isinstance(document.get("body"), str):  # A recorded reply.
        return read(document["body"].encode(), context)
    return json_feed.read(document, context)
