"""Names for things: entry ids, link keys, slugs and feed guids."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from xxhash import xxh3_64_hexdigest

_ARXIV = re.compile(
    r"(?:(?:https?://)?(?:(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/"
    r"|(?:dx\.)?doi\.org/10\.48550/arxiv\.)|10\.48550/arxiv\.|(?:oai:arxiv\.org|arxiv)[:\- ] ?)?"
    r"(?:(?P<new>\d\d(?:0[1-9]|1[0-2])\.\d{4,5})"
    r"|(?P<archive>[a-z]{2,8}(?:-[a-z]{2,4})?|q-[a-z]{3})(?:\.[a-z-]{2,9})?[/-](?P<number>\d{7}))"
    r"(?:v(?P<version>\d{1,3}))?(?:\.pdf)?/?(?:[?#].*| \[[\w.-]+\])?",
    re.IGNORECASE | re.ASCII,
)
_TRACKING = re.compile(
    r"utm_.*|mtm_.*|pk_.*|wt_?mc.*|_hs(enc|mi)|mc_[ce]id|(fb|g|d|ms|y|tw)clid|igshid|mkt_tok"
    r"|ref_src|ncid|cmpid|spm|source=rss.*|(ref|src|from)=(rss|feed|atom).*",
    re.IGNORECASE,
)
_WEB = re.compile(r"https?://[^\s/?#\\<>\"\x00-\x1f]+(?:[/?#][^\x00-\x1f]*)?", re.IGNORECASE)
_UNSAFE = re.compile(r"[^\w.-]+")


def parse_arxiv(text: str) -> tuple[str, int] | None:
    """Our id and the version (0 if none) for an arXiv id or link in any spelling."""
    found = _ARXIV.fullmatch(text.strip())
    if not found:
        return None
    name = found["new"] or f"{found['archive'].lower()}-{found['number']}"
    return f"arxiv-{name}", int(found["version"] or 0)


def arxiv_number(entry_id: str) -> str:
    """arXiv's own spelling of one of our ids, or "" for any other entry."""
    if not entry_id.startswith("arxiv-"):
        return ""
    name = entry_id[6:]
    return name if "." in name else "/".join(name.rsplit("-", 1))


def arxiv_url(entry_id: str) -> str:
    return f"https://arxiv.org/abs/{arxiv_number(entry_id)}"


def web_url(url: str) -> str:
    """The URL if it is http or https, and so safe to link; else ""."""
    return url if _WEB.fullmatch(url) else ""


def link_key(url: str) -> str:
    """What stays of a link without its scheme, "www." and tracking parameters."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    query = sorted(
        pair
        for pair in parts.query.split("&")
        if pair and not _TRACKING.fullmatch(pair) and not _TRACKING.fullmatch(pair.split("=")[0])
    )
    key = parts.netloc.lower().removeprefix("www.") + unquote(parts.path).rstrip("/")
    # A fragment stays: changelogs and microblogs tell their entries apart by it.
    fragment = "" if "=" in parts.fragment else parts.fragment
    return key + "?" * bool(query) + "&".join(query) + "#" * bool(fragment) + fragment


def fingerprint(*parts: str) -> str:
    return xxh3_64_hexdigest("\0".join(parts).encode())


def mint(*parts: str) -> str:
    return f"web-{fingerprint(*parts)}"


def reference_key(reference: str) -> str:
    """The id or link key under which to look up an entry that a person named."""
    if paper := parse_arxiv(reference):
        return paper[0]
    reference = reference.strip()
    if web_url(reference):
        return link_key(reference)
    return reference.lower() if reference[:4].lower() == "web-" else link_key(f"//{reference}")


@lru_cache(maxsize=4096)
def slug(name: str, keep_case: bool = False) -> str:
    """A name as one safe path segment, in any script."""
    text = unicodedata.normalize("NFKC", name if keep_case else name.lower())
    text = _UNSAFE.sub("-", text.replace("+", "-plus").replace("#", "-sharp")).strip("-.")
    if text and len(text) <= 60:
        return text
    return f"{text[:40]}-{fingerprint(name)[:8]}".lstrip("-")


def guid(name: str) -> str:
    """A feed item's guid. The authority is a reserved name, so it outlives the site's address."""
    return f"tag:winnow.invalid,2026:{name}"
