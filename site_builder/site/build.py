"""One build, stage by stage: from the checkout to the output folder."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from site_builder.config.project import Project
from site_builder.curate.curation import Curation
from site_builder.engine.cache import Cache
from site_builder.engine.output import Output
from site_builder.engine.tasks import Engine
from site_builder.errors import WinnowError
from site_builder.site import editions, listing, search, sitemap, standing, status, topics
from site_builder.site.days import Days
from site_builder.site.feeds import Feeds
from site_builder.site.look import Look
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer
from site_builder.site.shelf import Shelves

_HEADROOM = 0.8  # The share of a size limit that the advice on keep_days aims at.


class Built(NamedTuple):
    entries: int
    selected: int
    size: int
    ran: int
    skipped: int


def build(
    project: Project, folder: Path | None = None, clean: bool = False, strict: bool = False
) -> Built:
    """The output changes only if the whole build passes. The caller holds the project's lock."""
    folder = (folder or project.root / "output").resolve()
    if project.root.is_relative_to(folder) or folder.is_relative_to(project.content):
        raise WinnowError(f"the output cannot go to {folder}; choose a folder apart from content/")
    cache = Cache(project.cache_folder, clean)
    try:
        curation = Curation(project, cache)
        look = prepare(curation)
        project.report.stop_on_errors(strict)
        engine = Engine(Output(folder), cache, clean)
        try:
            plan = _run(engine, curation, look)
            _weigh(curation, engine.size)
            project.report.stop_on_errors(strict)
            engine.publish()
        finally:
            engine.output.abandon()
    finally:
        cache.close()
    return Built(plan.all.count, plan.selected.count, engine.size, engine.ran, engine.skipped)


def prepare(curation: Curation) -> Look:
    """Read the theme and the pages; their mistakes go to the project's report."""
    first = curation.first_release
    look = Look(curation.project, first.url if first else "", bool(curation.editions))
    renderer = Renderer(look, look.languages[0])
    for path, data in look.theme.own.items():
        if path.startswith("templates/") and data != look.theme.shipped.get(path):
            with curation.project.report.collecting():
                renderer.template(path.removeprefix("templates/"))
    return look


def _weigh(curation: Curation, size: int) -> None:
    project, settings = curation.project, curation.project.settings
    for key, say in ("max_size_mb", project.report.error), ("warn_size_mb", project.report.warn):
        if size >= (limit := getattr(settings, key)) * 10**6:
            days = max(1, int(_days_kept(curation) * _HEADROOM * limit * 10**6 / size))
            say(
                f"the site takes {size / 1e6:,.1f} MB, and {key} is {limit}; set "
                f'"keep_days: {days}" to drop old '
                f"entries that are not selected, or raise {key} if your host takes more",
                settings.place(key),
            )
            break


def _days_kept(curation: Curation) -> int:
    kept = [date.fromisoformat(day) for day in curation.days if not curation.is_expired(day)]
    return (kept[-1] - kept[0]).days + 1 if kept else 1


def _run(engine: Engine, curation: Curation, look: Look) -> Plan:
    renderers = [Renderer(look, language, engine.cache) for language in look.languages]
    days = list(Days(curation, look, renderers).tasks(engine.cache))
    engine.run(days, "Rendering entries")
    plan = Plan(look, renderers, Shelves(engine.cache, {task.name: task.key for task in days}))
    feeds = Feeds(plan)
    engine.cache.ensure(list(feeds.jobs()), "Rendering feed items")
    tasks = [*feeds.tasks(), *standing.tasks(plan), topics.overview(plan), *sitemap.tasks(plan)]
    tasks += [*editions.tasks(plan, curation), status.task(plan, curation.archive.states())]
    if look.settings.search:
        tasks += search.tasks(plan.shelves)
    engine.run([*tasks, *listing.tasks(plan)], "Writing pages")
    return plan
