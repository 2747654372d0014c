"""One module for each format, and the choice among them."""

import re
from codecs import BOM_UTF8

import msgspec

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
        text = xmltext.as_utf8(data, context.content_type)
        if not re.search(rb"<\w", text[:100_000]):
            raise BadDocument(
                f"it is not a feed; it says {quoted(text[39:300].decode(errors='replace'))}"
            )
        if xmltext.root(text) == "opml":
            raise BadDocument("it is a list of feeds; `winnow import FILE` follows them")
        return (
            oai.read(text) if xmltext.root(text) == "oai-pmh" else syndication.read(text, context)
        )
    except BadDocument:
        raise
    except Exception as error:  # The parsers raise anything at all on odd enough input.
        raise BadDocument(f"it cannot be parsed ({type(error).__name__})") from error


def _read_json(data: bytes, context: Context) -> Batch:
    try:
        document = msgspec.json.decode(data)
    except msgspec.DecodeError as error:
        raise BadDocument(f"it is not valid JSON ({error})") from None
    if "status_code" in document and isinstance(document.get("body"), str):  # A recorded reply.
        return read(document["body"].encode(), context)
    return json_feed.read(document, context)
