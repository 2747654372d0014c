"""Sample papers and feeds, all invented."""

from datetime import datetime
from email.utils import format_datetime
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo


def paper(number, day="2026-10-09", **fields):
    return {
        "id": number if isinstance(number, str) else f"{day[2:4]}{day[5:7]}.{number:05}",
        "title": f"Sample paper {number}",
        "abstract": "A sample abstract.",
        "authors": ["A. Sample"],
        "categories": ["cs.LG"],
        "date": day,
        **fields,
    }


def arxiv_rss(day, papers, query="cs.LG"):
    midnight = format_datetime(
        datetime.fromisoformat(day).replace(tzinfo=ZoneInfo("America/New_York"))
    )
    items = []
    for p in papers:
        versioned, kind = f"{p['id']}v{p.get('version', 1)}", p.get("kind", "new")
        items.append(
            f"<item><title>{escape(p['title'])}</title><link>https://arxiv.org/abs/{p['id']}</link>"
            f"<description>arXiv:{versioned} Announce Type: {kind} \nAbstract: {escape(p['abstract'])}"
            f'</description><guid isPermaLink="false">oai:arXiv.org:{versioned}</guid>'
            + "".join(f"<category>{code}</category>" for code in p["categories"])
            + f"<pubDate>{midnight}</pubDate>"
            f"<dc:creator>{escape(', '.join(p['authors']))}</dc:creator></item>"
        )
    return rss(
        *items, head=f"<title>{query} updates on arXiv.org</title><pubDate>{midnight}</pubDate>"
    )


def post(title="A sample post", link="https://example.org/post", **elements):
    elements = {"title": title, "link": link, **elements}
    inner = "".join(f"<{name}>{escape(text)}</{name}>" for name, text in elements.items() if text)
    return f"<item>{inner}</item>"


def rss(*items, head="<title>Sample blog</title><link>https://example.org/</link>"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>'
        '<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<channel>{head}{''.join(items)}</channel></rss>"
    )
