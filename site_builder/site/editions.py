"""Editions as pages, as feed items, and exported for a newsletter."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any

from markupsafe import Markup

from site_builder import ids
from site_builder.curate.curated import Curated
from site_builder.curate.curation import Curation
from site_builder.curate.editions import Edition, EditionWords
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import syndication
from site_builder.site.cards import Cards
from site_builder.site.feeds import LEAST, channel
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer, fill, slot
from site_builder.site.shelf import Piece, Row
from site_builder.site.streams import digests
from site_builder.text import notes, render
from site_builder.text.clean import one_line

Located = Mapping[str, tuple[str, str]]


def _view(edition: Edition, renderer: Renderer, feed: bool) -> dict[str, Any]:
    words = edition.translations.get(renderer.language.code, EditionWords())
    title, introduction = (
        one_line(words.title or edition.title),
        words.introduction or edition.introduction,
    )
    return {
        "number": edition.number,
        "date": edition.date,
        "title": renderer.t.say(
            "edition_titled" if title else "edition", number=edition.number, title=title
        ),
        "introduction": Markup(notes.to_html(introduction, feed, base=renderer.url)),
        "markdown": introduction,
        "url": f"{renderer.url}editions/{edition.number}/",
    }


def _sections(
    edition: Edition, located: Located, shown: Mapping[str, Any]
) -> list[tuple[str, list[Any]]]:
    """Each heading with what `shown` has for its entries: each once, and none that is hidden."""
    left, found = dict(shown), []
    for section in edition.sections:
        names = [
            located[key][1] for key in map(ids.reference_key, section.entries) if key in located
        ]
        if own := [left.pop(name) for name in names if name in left]:
            found.append((one_line(section.title), own))
    return found


def _letter(
    template: str,
    edition: Edition,
    renderer: Renderer,
    located: Located,
    entries: Mapping[str, Curated],
) -> str:
    cards = Cards(renderer, None, feed=True)
    views = {name: (cards.card(c, {}), c) for name, c in entries.items()}
    sections = _sections(edition, located, views)
    code = renderer.language.code
    return renderer.render(
        template,
        edition=_view(edition, renderer, True),
        sections=[(title, [card for card, _ in own]) for title, own in sections],
        headlines={name: render.headline(c.in_language(code)) for name, c in entries.items()},
        as_markdown=notes.safe_markdown,
        as_text=notes.literal,
        as_target=notes.target,
    )


def export(curation: Curation, edition: Edition, renderer: Renderer, form: str) -> str:
    located = curation.locate(set(edition.references()))
    names = {name for _, name in located.values()}
    days = {day for day, _ in located.values()}
    entries = {
        c.entry.id: c
        for day in days
        for c in curation.day(day)
        if c.entry.id in names and c.visible
    }
    template = "edition.md" if form == "markdown" else "edition_email.html"
    return _letter(template, edition, renderer, located, entries)


def tasks(plan: Plan, curation: Curation) -> Iterator[Task]:
    editions, located = curation.editions, curation.edition_entries
    if not editions:
        return
    by_day = {piece.on: piece for piece in plan.all.pieces}

    def pieces(edition: Edition) -> list[Piece]:
        days = sorted({located[key][0] for key in edition.references() if key in located})
        return [by_day[day] for day in days if day in by_day]

    def inputs(edition: Edition) -> object:
        return edition, digests(pieces(edition)), list(map(located.get, edition.references()))

    def rows(edition: Edition) -> dict[str, Row]:
        names = {where[1] for where in map(located.get, edition.references()) if where}
        return {row.id: row for row in plan.shelves.rows(pieces(edition)) if row.id in names}

    for edition in editions:
        run = partial(_write_page, plan, edition, located, rows)
        yield plan.task(f"editions/{edition.number}/", inputs(edition), run)
    yield plan.page(
        "editions", editions, lambda r: {"editions": [_view(e, r, False) for e in editions]}
    )
    recent = editions[:LEAST]
    run = partial(_write_feeds, plan, recent, located, rows)
    yield plan.task("editions feeds", list(map(inputs, recent)), run, 20 * len(recent))


Rows = Callable[[Edition], dict[str, Row]]


def _write_page(plan: Plan, edition: Edition, located: Located, rows: Rows, files: Files) -> None:
    sections, path = (
        _sections(edition, located, rows(edition)),
        f"editions/{edition.number}/index.html",
    )
    for language, renderer in enumerate(plan.renderers):
        view = _view(edition, renderer, False)
        slots = [(title, slot(str(n))) for n, (title, _) in enumerate(sections)]
        cards = {
            b"%d" % n: b"".join(plan.shelves.cards(own, language))
            for n, (_, own) in enumerate(sections)
        }
        main = fill(renderer.parts("edition.html", edition=view, sections=slots), cards)
        page = renderer.page(path, view["title"], main, "editions", feed="editions/")
        files.write(renderer.language.prefix + path, page)


def _write_feeds(
    plan: Plan, editions: list[Edition], located: Located, rows: Rows, files: Files
) -> None:
    for renderer in plan.renderers:
        items = []
        for edition in editions:
            view = _view(edition, renderer, True)
            entries = {name: plan.shelves.record(row) for name, row in rows(edition).items()}
            html = _letter("edition_item.html", edition, renderer, located, entries)
            at = datetime.fromisoformat(edition.date).replace(tzinfo=plan.look.settings.zone)
            guid = ids.guid(f"{plan.look.site_id}/editions/{edition.number}")
            items.append(syndication.Item(guid, view["title"], view["url"], html or "<p></p>", at))
        head = channel(renderer, renderer.t.say("page_editions"), "", "editions/", items[0].at)
        serialized = [syndication.serialize(item) for item in items]
        for form, name in enumerate(syndication.FILES[:2]):
            feed = syndication.document(
                form, head, head.page + name, [item[form] for item in serialized]
            )
            files.write(f"{renderer.language.prefix}editions/{name}", feed)
