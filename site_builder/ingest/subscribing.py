"""Turns subscriptions into the records of sources.yml."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote, unquote

from site_builder import categories, ids
from site_builder.config import schema, writing
from site_builder.config.project import Project
from site_builder.config.sources import Source
from site_builder.errors import Place, Report, quoted
from site_builder.ingest.formats.opml import Subscription

_ARXIV_FEED = re.compile(r"https?://(?:\w+\.)?arxiv\.org/(?:rss|atom)/([^/?]+)")


def as_sources(
    subscriptions: Iterable[Subscription],
    existing: Sequence[Source],
    report: Report,
    file: str = "",
) -> list[dict[str, str]]:
    """Those that are not followed yet, each under a name of its own."""
    followed = {source.arxiv or ids.link_key(source.url) for source in existing}
    names, found = {ids.slug(source.name) for source in existing}, []
    for url, title, folder in subscriptions:
        if not ids.web_url(url):
            report.warn(f"{quoted(url)} is not a web address, and is left out", Place(file))
            continue
        query = _arxiv_query(url)
        if (key := query or ids.link_key(url)) in followed:
            continue
        name = stem = query or ids.slug(title or key.partition("/")[0].rpartition("@")[2])
        serial = 1
        while ids.slug(name) in names:
            serial += 1
            name = f"{stem}-{serial}"
        followed.add(key)
        names.add(ids.slug(name))
        address = (
            {"arxiv": query}
            if query
            else {"url": re.sub(r"\s", lambda m: quote(m[0]), url), "label": title}
        )
        found.append({k: v for k, v in {"name": name, **address, "folder": folder}.items() if v})
    return found


def _arxiv_query(url: str) -> str:
    feed = _ARXIV_FEED.match(url)
    try:
        return categories.parse_query(unquote(feed[1])) if feed else ""
    except ValueError:
        return ""


def subscribe(project: Project, subscriptions: Sequence[Subscription], file: str) -> int:
    """Append to sources.yml, leaving what is there as it was typed. Returns how many were new."""
    path = schema.find(project.content, "sources") or project.content / "sources.yml"
    text = path.read_bytes() if path.exists() else b""
    existing = schema.read(Source, text, project.name(path), project.report)
    records = as_sources(subscriptions, existing, project.report, file)
    # A list in brackets, or an indented one, cannot be continued; it gets a second document.
    for joint in (b"\n", b"\n---\n") if records else ():
        joined = (text.rstrip() + joint if text else b"") + writing.dump(records).encode()
        if len(schema.read(Source, joined, "", Report())) == len(existing) + len(records):
            draft = path.with_name(f".{path.name}")
            draft.write_bytes(joined)
            draft.replace(path)
            return len(records)
    if records:
        project.report.error("cannot add to this file; save it as UTF-8", Place(project.name(path)))
    return 0
