"""What the templates see of an entry, in one language."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from site_builder import categories, ids
from site_builder.curate.curated import Curated, Note
from site_builder.model import Enclosure, Entry, Score
from site_builder.site import bibtex
from site_builder.site.forge import Forge
from site_builder.site.renderer import Renderer, href
from site_builder.text import notes, render, tex
from site_builder.text.clean import clean
from site_builder.text.glossary import Glossary

FOLD_FROM = 520  # Bytes of text from which an abstract is folded: about six lines.
_AUTHORS_SHOWN = 3
_HOSTS = r"github\.com|gitlab\.com|codeberg\.org|bitbucket\.org|anonymous\.4open\.science"
_CODE_HOST = re.compile(rf"(?<![\w.-])(?:https?://)?(?:www\.)?(?:{_HOSTS})/(?:[\w./~-]|\\_)+")
_CODE_NAMED = re.compile(rf"\b[Cc]ode(?:s|base)?\b[^.]{{0,80}}?({tex.URL})")


class Link(NamedTuple):
    label: str
    href: str


class Text(NamedTuple):
    title: Markup
    summary: Markup
    title_language: str
    summary_language: str


class NoteView(NamedTuple):
    html: Markup
    markdown: str
    by: Link | None
    date: str
    edit: str
    original: Markup  # Set when `html` is a translation.


class Why(NamedTuple):
    """What made the score."""

    by: str
    percentile: int
    terms: tuple[str, ...]
    authors: tuple[str, ...]
    boosts: tuple[tuple[str, int], ...]
    reason: str


class Card(Struct, gc=False):
    id: str
    day: str
    url: str
    host: str
    page: str
    text: Text
    original: Text | None  # Set when `text` is a translation.
    machine: bool
    folded: bool
    source: Link | None
    category: Link | None
    cross_listed_from: str
    categories: str
    byline: str
    authors: str  # All of them, where the byline leaves some out.
    selected: bool
    pinned: bool
    score: int | None
    why: Why | None
    related: list[Link]
    notes: list[NoteView]
    tags: list[Link]
    arxiv: str
    code: str
    doi: str
    enclosure: Enclosure | None
    bibtex: str
    annotate: str


def has_page(curated: Curated, entry_pages: str) -> bool:
    return entry_pages == "all" or curated.stands_out


class Cards:
    """For a feed, links are absolute and formulas need no MathML."""

    def __init__(self, renderer: Renderer, glossary: Glossary | None, feed: bool = False) -> None:
        self.renderer, self._glossary, self._feed = renderer, glossary, feed
        self._home = renderer.url if feed else renderer.home
        self._forge = Forge(renderer.settings) if renderer.settings.repository else None
        self._shelves: dict[object, tuple[Link | None, Link | None, str, str]] = {}

    def card(self, curated: Curated, picks: Mapping[str, str]) -> Card:
        """`picks` has the titles of the picks that its score may name."""
        entry, settings, scored = curated.entry, self.renderer.settings, curated.scored
        arxiv, url = ids.arxiv_number(entry.id), ids.web_url(entry.url)
        source, category, primary, codes = self._shelving(entry)
        text, original, machine = self._texts(curated)
        shown = curated.in_language(self.renderer.language.code)
        return Card(
            id=entry.id,
            day=entry.day,
            url=url,
            host="" if arxiv else _host(url),
            page=self._page(entry.id) if has_page(curated, settings.entry_pages) else "",
            text=text,
            original=original,
            machine=machine,
            folded=settings.abstracts == "folded" and _is_long(shown.summary, shown.html),
            source=source,
            category=category,
            cross_listed_from=primary,
            categories=codes,
            byline=clean(self._byline(entry.authors)),
            authors=clean(", ".join(entry.authors)) if len(entry.authors) > _AUTHORS_SHOWN else "",
            selected=curated.verdict == "select",
            pinned=curated.pinned,
            score=curated.score,
            why=_why(scored, curated.boosts) if scored else None,
            related=[Link(picks[n], self._page(n)) for n in scored.near if n in picks]
            if scored
            else [],
            notes=[self._note(note) for note in curated.notes],
            tags=[self._link(tag, f"tag/{ids.slug(tag)}") for tag in curated.tags],
            arxiv=arxiv,
            code=_code(f"{entry.summary} {entry.comment}") if codes or arxiv else "",
            doi=href(entry.doi.split()[0]) if entry.doi.strip() else "",
            enclosure=entry.enclosure
            if entry.enclosure and ids.web_url(entry.enclosure.url)
            else None,
            bibtex=bibtex.cite(entry) if codes or arxiv else "",
            annotate=self._forge.annotate(entry.id, _suffix(curated)) if self._forge else "",
        )

    def _page(self, name: str) -> str:
        return f"{self._home}entry/{name}.html"

    def _link(self, label: str, stream: str) -> Link:
        return Link(label, f"{self._home}{href(stream)}/index.html")

    def _shelving(self, entry: Entry) -> tuple[Link | None, Link | None, str, str]:
        """Its source, its category here, its primary one if that is another, and all of them."""
        key = entry.sources, entry.categories, entry.listed_in
        if key not in self._shelves:
            look, codes = self.renderer.look, categories.canonical(entry.categories)
            listed = entry.listed_in or categories.covered(codes, look.followed)
            here = next((code for code in codes if code in listed), codes[0] if codes else "")
            name = here if here in entry.sources else "".join(entry.sources[:1])
            self._shelves[key] = (
                self._link(look.source_label(name), f"source/{ids.slug(name, True)}")
                if name
                else None,
                self._link(self.renderer.t.category_name(here), f"category/{here}")
                if here
                else None,
                codes[0] if codes and codes[0] != here else "",
                " ".join(codes),
            )
        return self._shelves[key]

    def _byline(self, authors: tuple[str, ...]) -> str:
        say, more = self.renderer.t.say, len(authors) - _AUTHORS_SHOWN
        if more > 0:
            return say("authors_more", n=more, names=", ".join(authors[:_AUTHORS_SHOWN]))
        if len(authors) > 1:
            return say("authors_last", names=", ".join(authors[:-1]), last=authors[-1])
        return "".join(authors)

    def _texts(self, curated: Curated) -> tuple[Text, Text | None, bool]:
        entry, code = curated.entry, self.renderer.language.code
        own = "en" if entry.version else entry.language
        title = render.inline(entry.title, self._feed) or render.escaped(render.headline(entry))
        summary = self._summary(entry.summary, entry.html)
        if not self._feed and summary in (title, f"<p>{title}</p>"):
            summary = Markup()  # A short post is its own title.
        original = Text(Markup(title), summary, own, own)
        words = curated.translations and curated.translations.get(code)
        if not words:
            return original, None, False
        translated = Text(
            Markup(render.inline(words.title, self._feed)) or original.title,
            self._summary(words.summary, False) or original.summary,
            code if words.title else own,
            code if words.summary else own,
        )
        return translated, original, words.machine

    def _summary(self, text: str, html: bool) -> Markup:
        prose = self._glossary.linker(self._topic_link) if self._glossary else render.escaped
        return Markup(render.summary(text, html, self._feed, prose))

    def _topic_link(self, slug: str, html: str) -> str:
        return f'<a class="term" href="{self._home}topic/{href(slug)}/index.html">{html}</a>'

    def _note(self, note: Note) -> NoteView:
        def html(text: str) -> Markup:
            return Markup(notes.to_html(text, self._feed, base=self.renderer.url))

        text = note.translations.get(self.renderer.language.code, note.text)
        return NoteView(
            html(text),
            text,
            self._link(note.by, f"curator/{ids.slug(note.by)}") if note.by else None,
            note.date,
            self._forge.edit(note.file) if self._forge else "",
            html(note.text) if text != note.text else Markup(),
        )


def _host(url: str) -> str:
    return clean(url and re.split("[/?#]", url)[2].rpartition("@")[2].lower().removeprefix("www."))


def _suffix(curated: Curated) -> str:
    return "-" + ids.fingerprint(repr(curated))[:4] if curated.annotated else ""


def _why(scored: Score, boosts: tuple[tuple[str, int], ...]) -> Why:
    terms, authors = tuple(map(clean, scored.terms)), tuple(map(clean, scored.authors))
    boosts = tuple((clean(rule), boost) for rule, boost in boosts)
    return Why(scored.by, scored.score, terms, authors, boosts, clean(scored.reason))


def _is_long(summary: str, html: bool) -> bool:
    text = render.plain(summary, True) if html else summary
    return len(text) > FOLD_FROM or len(text.encode()) > FOLD_FROM * 1.4 or text.count("\n\n") > 3


def _code(text: str) -> str:
    """The address of the code that an abstract names."""
    slash = text.find("/")
    if slash < 0:
        return ""
    if found := _CODE_HOST.search(text, max(slash - 30, 0)):
        url = tex.split_url(found[0])[0]
        return url if "://" in url else f"https://{url}"
    scheme = text.find("://", slash - 1)
    if scheme > 0 and (found := _CODE_NAMED.search(text, max(scheme - 100, 0))):
        return ids.web_url(tex.split_url(found[1])[0])
    return ""
