"""Readies a document for an XML parser."""

import re

from feedparser.encodings import convert_to_utf8

_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32)])
_CONTROL_REFERENCE = re.compile(
    rb"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));", re.I
)


def as_utf8(data: bytes, content_type: str = "") -> bytes:
    """The document in UTF-8, less the characters XML forbids, and with no entity defined."""
    text: bytes = convert_to_utf8({"content-type": content_type or "application/xml"}, data, {})
    text = _CONTROL_REFERENCE.sub(b"", text.translate(None, _CONTROLS))
    return text.replace(b"<!ENTITY", b"&lt;!ENTITY")


def root(text: bytes) -> str:
    """The name of the first element, in lower case and without its prefix."""
    found = re.search(
        rb"<(?:\w+:)?([A-Za-z][\w-]*)", re.sub(rb"(?s)<!--.*?-->", b"", text[:20_000])
    )
    return found[1].decode().lower() if found else ""


def escape_ampersands(text: bytes) -> bytes:
    return re.sub(rb"&(?!#\d+;|#x[0-9a-fA-F]+;|(?:amp|lt|gt|quot|apos);)", b"&amp;", text)
