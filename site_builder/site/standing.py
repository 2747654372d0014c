"""The pages and files that every site has one of: calendar, subscribing, search, 404 and so on."""

import calendar
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from markupsafe import Markup

from site_builder.engine import keys
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import pages
from site_builder.site.forge import Forge
from site_builder.site.listing import describe
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer
from site_builder.site.streams import total
from site_builder.text import notes
from site_builder.text.clean import one_line

_PRIVATE = re.compile(r"\$\{|^[^/]*//[^/]*@|[?&][\w-]*(token|key|secret|auth|password|sig)=", re.I)
_KINDS = ("source", "category", "topic", "tag", "curator")


def tasks(plan: Plan) -> Iterator[Task]:
    static = plan.look.theme.under("static")
    yield Task("static", keys.digest(static), partial(_write_static, static))
    yield plan.task("pages", plan.look.pages, partial(_write_pages, plan))
    yield plan.task("404", None, partial(_write_missing, plan))
    yield plan.task("sources.opml", None, partial(_write_opml, plan))
    yield plan.page("saved", None)
    yield _calendar(plan)
    if plan.look.settings.repository:
        forge = Forge(plan.look.settings)
        links = {"new_file": forge.new_file, "blank": forge.annotate("", "suggestion")}
        yield plan.page("suggest", None, lambda renderer: links)
    labels = [(stream.path, stream.label) for stream in plan.streams.values()]
    for name in ("subscribe", "search") if plan.look.settings.search else ("subscribe",):
        yield plan.page(name, labels, partial(_streams_by_kind, plan))


def _write_static(static: dict[str, bytes], files: Files) -> None:
    for name, data in static.items():
        files.write(f"static/{name}", data)


def _write_pages(plan: Plan, files: Files) -> None:
    for renderer in plan.renderers:
        for page in pages.in_language(plan.look.pages, renderer.language.code):
            main = renderer.render(
                "page.html",
                title=page.title,
                content=Markup(notes.to_html(page.text, page=True)),
                content_language=page.language or plan.look.languages[0].code,
            )
            path = f"{page.slug}/index.html"
            html = renderer.page(path, page.title, main.encode(), "page")
            files.write(renderer.language.prefix + path, html)


def _write_missing(plan: Plan, files: Files) -> None:
    for renderer in plan.renderers:
        main, title = renderer.render("404.html").encode(), renderer.t.say("page_missing")
        files.write(
            f"{renderer.language.prefix}404.html", renderer.page("404.html", title, main, "missing")
        )


def _write_opml(plan: Plan, files: Files) -> None:
    """Every source that has an address to give away: one with a token or a password has none."""
    folders: dict[tuple[str, ...], list[Any]] = {(): []}
    for source in plan.look.sources.values():
        url = f"https://rss.arxiv.org/rss/{source.arxiv}" if source.arxiv else source.url
        if not url or _PRIVATE.search(url):
            continue
        path = tuple(filter(None, one_line(source.folder).split("/")))
        for depth in range(1, len(path) + 1):
            if path[:depth] not in folders:
                folders[path[: depth - 1]].append(
                    (path[depth - 1], folders.setdefault(path[:depth], []))
                )
        folders[path].append((plan.look.source_label(source.name), one_line(url)))
    files.write(
        "sources.opml", plan.renderers[0].render("sources.opml", outlines=folders[()]).encode()
    )


def _streams_by_kind(plan: Plan, renderer: Renderer) -> dict[str, Any]:
    found = {kind: [describe(renderer, stream) for stream in plan.of_kind(kind)] for kind in _KINDS}
    for streams in found.values():
        streams.sort(key=lambda stream: stream["title"].lower())
    return {"streams": found}


def _calendar(plan: Plan) -> Task:
    counts = Counter({day: total(pieces) for day, pieces in plan.all.periods()})
    selected = {month: total(pieces) for month, pieces in plan.selected.periods()}

    def context(renderer: Renderer) -> dict[str, Any]:
        grid = calendar.Calendar(int(renderer.t.say("first_weekday") == "sunday") * calendar.SUNDAY)
        months = []
        for month in sorted({day[:7] for day in counts} | selected.keys(), reverse=True):
            weeks = grid.monthdatescalendar(int(month[:4]), int(month[5:]))
            days = [[day.isoformat() for day in week] for week in weeks]
            months.append({"month": month, "weeks": days, "selected": selected.get(month, 0)})
        return {"months": months, "counts": counts}

    return plan.page("archive", (dict(counts), selected), context)
