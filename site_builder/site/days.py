"""The first stage: a task for each day renders its cards, once, and writes its entry pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property, partial

import msgspec
from markupsafe import Markup

from site_builder.curate.curated import Curated
from site_builder.curate.curation import Curation
from site_builder.engine import keys
from site_builder.engine.cache import Cache, Job, Product
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import search
from site_builder.site.cards import Cards, has_page
from site_builder.site.look import Look
from site_builder.site.renderer import LEVEL, Renderer, slot
from site_builder.site.shelf import Contents, Packer, Piece, Row
from site_builder.text import render

# Lists of entries that are kept like streams, but have no pages or feeds of their own.
PINNED, PAGED = "/pinned", "/paged"
_LEVEL_MARK, _CARD_MARK = Markup(LEVEL), slot("card")
_LEVEL, _CARD = _LEVEL_MARK.encode(), _CARD_MARK.encode()
_encode = msgspec.msgpack.Encoder().encode


class Days:
    def __init__(self, curation: Curation, look: Look, renderers: Sequence[Renderer]) -> None:
        self._curation, self._look, self._renderers = curation, look, renderers

    def tasks(self, cache: Cache) -> Iterator[Task]:
        curation, titles = self._curation, self._pick_titles(cache)
        keep = self._look.settings.keep_days
        first = curation.first_of(keep) if keep else ""
        for day in curation.days:
            survey = curation.survey.days.get(day)
            picks = {n: titles[n] for n in survey.near if n in titles} if survey else {}
            key = keys.digest(self._look.key, day, curation.key(day), picks, day < first)
            run = partial(self._run, day, picks, day < first)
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
        streams: dict[tuple[str, str], list[Row]] = defaultdict(list)
        labels: dict[str, str] = {}
        midnight = self._midnight(day)
        for curated in shown:
            entry, paged = curated.entry, has_page(curated, settings.entry_pages)
            record, cards = _encode(curated), self._render(curated, picks, files)
            digest = keys.digest_bytes(b"".join([record, *cards]))[:16]
            bounds = packer.add(record, *cards)
            row = Row(
                entry.id, day, day, _order(curated), entry.published or midnight, digest, bounds
            )
            by_day, by_release = curated.streams_by_day(), curated.streams_by_release()
            for stream in (*by_day, PAGED) if paged else by_day:
                streams[stream, day].append(row)
            if by_release:
                at = curated.at or (row.at if curated.on == day else self._midnight(curated.on))
                row = Row(
                    entry.id, day, curated.on, row.order, at * curated.announced, digest, bounds
                )
                for stream in (*by_release, PINNED) if curated.pinned else by_release:
                    streams[stream, curated.on].append(row)
            labels.update(by_day)
            labels.update(by_release)
        pieces = [_piece(stream, rows, packer) for (stream, _), rows in streams.items()]
        postings = search.index_day(day, shown, self._look, files) if settings.search else b""
        span = packer.add(postings)[0], len(postings)
        contents = Contents(pieces, labels, span, keys.digest_bytes(postings))
        return Product(_encode(contents), packer.bulk)

    def _render(self, curated: Curated, picks: dict[str, str], files: Files) -> list[bytes]:
        """Its full and brief card in each language. Its page, if it has one, is written on the way."""
        rendered: list[bytes] = []
        for renderer, cards in zip(self._renderers, self._cards, strict=True):
            card = cards.card(curated, picks)
            html = renderer.render("card.html", card=card, level=_LEVEL_MARK).encode()
            brief = "" if curated.stands_out else renderer.render("card_brief.html", card=card)
            rendered += html.replace(_LEVEL, b"3"), brief.encode()
            if card.page:
                path = f"entry/{card.id}.html"
                main = renderer.render("entry.html", card=card, content=_CARD_MARK).encode()
                main = main.replace(_CARD, html.replace(_LEVEL, b"1"))
                entry = curated.in_language(renderer.language.code)
                about = render.opening(entry.summary, entry.html, 200)
                page = renderer.page(path, render.headline(entry), main, "entry", about)
                files.write(renderer.language.prefix + path, page)
        return rendered

    def _midnight(self, day: str) -> str:
        return datetime.fromisoformat(day).replace(tzinfo=self._look.settings.zone).isoformat()


def _order(curated: Curated) -> tuple[int, str, str]:
    return -1 if curated.score is None else curated.score, curated.entry.published, curated.entry.id


def _piece(stream: str, rows: list[Row], packer: Packer) -> Piece:
    packed, announced = _encode(rows), sum(bool(row.at) for row in rows)
    digest = keys.digest([row.digest for row in rows])[:16]
    offset = packer.add(packed)[0]
    return Piece(stream, rows[0].on, rows[0].day, len(rows), announced, digest, offset, len(packed))
