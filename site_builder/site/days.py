"""The first stage: a task for each day renders its cards, once, and writes its entry pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property, partial

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from site_builder.curate.curated import Curated
from site_builder.curate.curation import Curation
from site_builder.engine import keys
from site_builder.engine.cache import Cache, Job, Product
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import search
from site_builder.site.cards import Card, Cards, has_page
from site_builder.site.look import Look
from site_builder.site.renderer import LEVEL, Renderer, fill, slot
from site_builder.site.shelf import Contents, Packer, Piece, Row
from site_builder.text import render

# Lists of entries that are kept like streams, but have no pages or feeds of their own.
PINNED, PAGED = "/pinned", "/paged"
_LEVEL_MARK, _LEVEL = Markup(LEVEL), LEVEL.encode()
_encode = msgspec.msgpack.Encoder().encode


class Days:
    def __init__(self, curation: Curation, look: Look, renderers: Sequence[Renderer]) -> None:
        self._curation, self._look, self._renderers = curation, look, renderers

    def tasks(self, cache: Cache) -> Iterator[Task]:
        curation, titles = self._curation, self._pick_titles(cache)
        for day in curation.days:
            survey, expired = curation.survey.days.get(day), curation.is_expired(day)
            picks = {n: titles[n] for n in survey.near if n in titles} if survey else {}
            key = keys.digest(self._look.key, day, curation.key(day), picks, expired)
            run = partial(self._run, day, picks, expired)
            yield Task(day, key, run, survey.count if survey else 1, cached=True)

    def _pick_titles(self, cache: Cache) -> dict[str, str]:
        """Scores name similar picks by id, so that one hidden since leaves no trace."""
        curation = self._curation
        if not any(survey.near for survey in curation.survey.days.values()):
            return {}

        def titles(day: str) -> Product:
            picked = (c for c in curation.day(day, annotated_only=True) if c.picked)
            return Product(_encode({c.entry.id: render.headline(c.entry) for c in picked}))

        jobs = [
            Job(keys.digest("titles", curation.key(day)), partial(titles, day), 20)
            for day in curation.days
            if curation.inputs[day].annotations
        ]
        cache.ensure(jobs, "Reading picks")
        found = (msgspec.msgpack.decode(cache.result(job.key)) for job in jobs)
        return {name: title for titles in found for name, title in titles.items()}

    @cached_property
    def _cards(self) -> list[Cards]:
        return [Cards(renderer, self._curation.judge.glossary) for renderer in self._renderers]

    def _run(self, day: str, picks: dict[str, str], expired: bool, files: Files) -> Product:
        settings, packer = self._look.settings, Packer()
        shown = [c for c in self._curation.day(day) if c.visible and (c.stands_out or not expired)]
        shown.sort(key=_order, reverse=True)
        columns = [list(map(_encode, shown))]
        for cards in self._cards:
            columns += self._render(cards, shown, picks, files)
        edges = [packer.add(*column) for column in columns]
        bounds = zip(*(side for own in edges for side in (own[:-1], own[1:])), strict=True)
        digests = [keys.digest_bytes(b"".join(own))[:16] for own in zip(*columns, strict=True)]
        streams, labels = self._rows(day, zip(shown, digests, bounds, strict=True))
        pieces = [_piece(stream, rows, packer) for (stream, _), rows in streams.items()]
        postings = search.index_day(day, shown, self._look, files) if settings.search else b""
        span = packer.add(postings)[0], len(postings)
        briefs = [(own[0], own[-1] - own[0]) for own in edges[2::2]]
        contents = Contents(pieces, labels, briefs, span, keys.digest_bytes(postings))
        return Product(_encode(contents), packer.bulk)

    def _rows(
        self, day: str, shelved: Iterable[tuple[Curated, str, tuple[int, ...]]]
    ) -> tuple[dict[tuple[str, str], list[Row]], dict[str, str]]:
        """The rows by stream and day there, and the streams' labels."""
        streams: dict[tuple[str, str], list[Row]] = defaultdict(list)
        labels: dict[str, str] = {}
        midnight, entry_pages = self._midnight(day), self._look.settings.entry_pages
        for curated, digest, bounds in shelved:
            entry = curated.entry
            at = entry.published or midnight
            row = Row(entry.id, day, day, _order(curated), at, digest, bounds)
            by_day, by_release = curated.streams_by_day(), curated.streams_by_release()
            for stream in (*by_day, PAGED) if has_page(curated, entry_pages) else by_day:
                streams[stream, day].append(row)
            labels.update(by_day)
            if by_release:
                at = curated.at or (at if curated.on == day else self._midnight(curated.on))
                row = replace(row, on=curated.on, at=at * curated.announced)
                for stream in (*by_release, PINNED) if curated.pinned else by_release:
                    streams[stream, curated.on].append(row)
                labels.update(by_release)
        return streams, labels

    def _render(
        self, cards: Cards, shown: list[Curated], picks: dict[str, str], files: Files
    ) -> tuple[list[bytes], list[bytes]]:
        """The full and the brief cards in one language. Entry pages are written on the way.

        Each step takes the whole day, which keeps its code in the processor's cache.
        """
        renderer = cards.renderer
        views = [cards.card(curated, picks) for curated in shown]
        full = [renderer.render("card.html", card=v, level=_LEVEL_MARK).encode() for v in views]
        brief = [
            b"" if curated.stands_out else renderer.render("card_brief.html", card=view).encode()
            for curated, view in zip(shown, views, strict=True)
        ]
        pages = [
            _page(renderer, curated, view, html)
            for curated, view, html in zip(shown, views, full, strict=True)
            if view.page
        ]
        for path, page in pages:
            files.write(renderer.language.prefix + path, page)
        return [html.replace(_LEVEL, b"3") for html in full], brief

    def _midnight(self, day: str) -> str:
        return datetime.fromisoformat(day).replace(tzinfo=self._look.settings.zone).isoformat()


def _page(renderer: Renderer, curated: Curated, view: Card, html: bytes) -> tuple[str, bytes]:
    parts = renderer.parts("entry.html", card=view, content=slot("card"))
    main = fill(parts, {b"card": html.replace(_LEVEL, b"1")})
    path, entry = f"entry/{view.id}.html", curated.in_language(renderer.language.code)
    about = render.opening(entry.summary, entry.html, 200)
    return path, renderer.page(path, render.headline(entry), main, "entry", about)


def _order(curated: Curated) -> tuple[int, str, str]:
    return -1 if curated.score is None else curated.score, curated.entry.published, curated.entry.id


def _piece(stream: str, rows: list[Row], packer: Packer) -> Piece:
    packed, announced = _encode(rows), len([row for row in rows if row.at])
    digest = keys.digest([row.digest for row in rows])[:16]
    offset = packer.add(packed)[0]
    return Piece(stream, rows[0].on, rows[0].day, len(rows), announced, digest, offset, len(packed))
