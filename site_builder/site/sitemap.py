"""The sitemap: an index, a file for the streams and pages, and one for each month's entries."""

from collections.abc import Iterator, Sequence
from functools import partial

from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site.plan import Plan
from site_builder.site.renderer import href
from site_builder.site.shelf import Piece
from site_builder.site.streams import digests, total

_MAX_URLS = 50_000  # The protocol's limit for one file.


def tasks(plan: Plan) -> Iterator[Task]:
    per_file = _MAX_URLS // len(plan.renderers)
    names = ["sitemap-pages.xml"]
    for month, pieces in plan.paged.periods():
        own = [f"sitemap-{month}-{n + 1}.xml" for n in range(-(-total(pieces) // per_file))]
        names += own
        run = partial(_write_entries, plan, pieces, own, per_file)
        yield plan.task(own[0], digests(pieces), run, total(pieces) / 50)
    paths = [stream.folder for stream in plan.streams.values()]
    paths += [f"all/{day}/" for day, _ in plan.all.periods()]
    paths += [f"selected/{month}/" for month, _ in plan.selected.periods()]
    paths += sorted({f"{page.slug}/" for page in plan.look.pages})
    paths += ["archive/", "subscribe/", "topics/"] + ["editions/"] * plan.look.has_editions

    def run_index(files: Files) -> None:
        _write(plan, names[0], [href(path) for path in paths], files)
        files.write(
            "sitemap.xml", plan.renderers[0].render("sitemap_index.xml", names=names).encode()
        )

    yield plan.task("sitemap.xml", (names, paths), run_index)


def _write_entries(
    plan: Plan, pieces: list[Piece], names: list[str], per_file: int, files: Files
) -> None:
    paths = sorted(f"entry/{row.id}.html" for row in plan.shelves.rows(pieces))
    for number, name in enumerate(names):
        _write(plan, name, paths[number * per_file : (number + 1) * per_file], files)


def _write(plan: Plan, name: str, paths: Sequence[str], files: Files) -> None:
    urls = [renderer.url + path for renderer in plan.renderers for path in paths]
    files.write(name, plan.renderers[0].render("sitemap.xml", urls=urls).encode())
