"""A stream's pages: its index, and older pages that are anchored to a date."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup

from site_builder import ids
from site_builder.engine import keys
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import topics
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer, fill, href, slot
from site_builder.site.shelf import PAGE_SIZE, Piece, Row
from site_builder.site.streams import Stream, count_since, digests, total
from site_builder.text.clean import clean


class Pager(NamedTuple):
    """Paths below the language's root; "" where there is no such page."""

    period: str = ""  # The day or month of a page that is not the index.
    newer: str = ""
    older: str = ""
    number: int = 1
    pages: tuple[str, ...] = ()  # All pages of a day.


class Group(NamedTuple):
    day: str  # "" for the pinned entries.
    cards: Markup


def page_path(stream: str, period: str, number: int) -> str:
    return f"{stream}/{period}/{number if number > 1 else 'index'}.html"


def page_count(entries: int) -> int:
    return -(-entries // PAGE_SIZE)


def tasks(plan: Plan) -> Iterator[Task]:
    older: list[tuple[str, Task]] = []
    for stream in plan.streams.values():
        periods, cutoff = stream.periods(), plan.brief_before(stream)
        yield _index_task(plan, stream, periods)
        for number, (period, pieces) in enumerate(periods):
            after = page_path(stream.path, periods[number - 1][0], 1) if number else ""
            before = ""
            for earlier, own in periods[number + 1 : number + 2]:
                last = 1 if stream.path == "all" else page_count(total(own))
                before = page_path(stream.path, earlier, last)
            run = partial(_write_period, plan, stream, pieces, Pager(period, after, before))
            inputs = stream.label, digests(pieces), after, before, count_since(pieces, cutoff)
            weight = 2 + total(pieces) / 10
            older.append((period, plan.task(f"{stream.path}/{period}/", inputs, run, weight)))
    # By date, so that neighbouring tasks read the same shelves.
    yield from (task for _, task in sorted(older, key=lambda item: item[0]))


def _index_task(plan: Plan, stream: Stream, periods: list[tuple[str, list[Piece]]]) -> Task:
    pieces = stream.newest(topics.SAMPLE if stream.kind == "topic" else PAGE_SIZE + 1)
    pinned = plan.pinned.pieces if stream is plan.selected else []
    sizes = [(period, total(own)) for period, own in periods[: PAGE_SIZE + 1]]
    weeks = topics.weekly(stream, plan.newest_day) if stream.kind == "topic" else []

    def run(files: Files) -> None:
        rows, top = plan.shelves.rows(pieces), plan.shelves.rows(pinned)
        older = f"{_page_of(stream, sizes)}#{rows[PAGE_SIZE].id}" if len(rows) > PAGE_SIZE else ""
        names = {row.id for row in top}
        shown = [row for row in rows[:PAGE_SIZE] if row.id not in names]
        related = topics.related(plan, stream, rows) if stream.kind == "topic" else []
        for number, renderer in enumerate(plan.renderers):
            topic = topics.view(renderer, weeks, related) if stream.kind == "topic" else None
            path = stream.folder + "index.html"
            page = _page(plan, number, stream, path, shown, Pager(older=older), top, topic)
            files.write(renderer.language.prefix + path, page)

    inputs = stream.label, digests(pieces), digests(pinned), sizes, weeks, plan.newest_day[:4]
    return plan.task(f"{stream.path}/", inputs, run, 10)


def _page_of(stream: Stream, sizes: list[tuple[str, int]]) -> str:
    """The older page that holds the first entry which the index leaves out."""
    position = PAGE_SIZE
    for period, size in sizes:
        if position < size:
            counted = position if stream.path == "all" else size - 1 - position
            return href(page_path(stream.path, period, counted // PAGE_SIZE + 1))
        position -= size
    raise AssertionError("the stream ends on its index")


def _write_period(
    plan: Plan, stream: Stream, pieces: list[Piece], around: Pager, files: Files
) -> None:
    rows, cutoff = plan.shelves.rows(pieces), plan.brief_before(stream)
    paths = [page_path(stream.path, around.period, n + 1) for n in range(page_count(len(rows)))]
    for n, path in enumerate(paths):
        if stream.path == "all":
            shown = rows[n * PAGE_SIZE : (n + 1) * PAGE_SIZE]
            pager = around._replace(number=n + 1, pages=tuple(paths))
        else:
            # A month fills from its oldest entry, so a page that is full stays as it is.
            shown = rows[max(len(rows) - (n + 1) * PAGE_SIZE, 0) : len(rows) - n * PAGE_SIZE]
            newer = (
                paths[n + 1] if n + 1 < len(paths) else around.newer or stream.folder + "index.html"
            )
            pager = Pager(
                around.period, href(newer), href(paths[n - 1] if n else around.older), n + 1
            )
        cards = [row.digest for row in shown], sum(row.day < cutoff for row in shown)
        key = keys.digest(plan.look.key, stream.label, cards, pager)[:16]
        for number, renderer in enumerate(plan.renderers):
            render = partial(_page, plan, number, stream, path, shown, pager)
            files.write_keyed(renderer.language.prefix + path, key, render)


def _page(
    plan: Plan,
    language: int,
    stream: Stream,
    path: str,
    rows: Sequence[Row],
    pager: Pager,
    pinned: Sequence[Row] = (),
    topic: topics.TopicView | None = None,
) -> bytes:
    renderer = plan.renderers[language]
    by_day = [("", list(pinned))] if pinned else []
    by_day += [(day, list(own)) for day, own in groupby(rows, lambda row: row.on)]
    view, cutoff = describe(renderer, stream), plan.brief_before(stream) if pager.period else ""
    parts = renderer.parts(
        "stream.html",
        stream=view,
        groups=[Group(day, slot(f"on{day}")) for day, _ in by_day],
        count=len(rows) + len(pinned),
        has_scores=any(row.order[0] >= 0 for row in (*pinned, *rows)),
        has_categories=any(ids.arxiv_number(row.id) for row in (*pinned, *rows)),
        year=(pager.period or plan.newest_day)[:4],
        pager=pager,
        topic=topic,
    )
    cards = {
        f"on{day}".encode(): b"".join(plan.shelves.cards(own, language, cutoff))
        for day, own in by_day
    }
    title = " · ".join(
        filter(None, [view["title"], pager.period, f"{pager.number}" * (pager.number > 1)])
    )
    section = "home" if path == "index.html" else stream.kind
    return renderer.page(
        path, title, fill(parts, cards), section, view["description"], stream.folder
    )


def describe(renderer: Renderer, stream: Stream) -> dict[str, Any]:
    """What templates see of a stream."""
    return {
        "kind": stream.kind,
        "name": stream.name,
        "title": clean(stream.title(renderer)),
        "description": clean(stream.description(renderer)),
        "folder": href(stream.folder),
    }
