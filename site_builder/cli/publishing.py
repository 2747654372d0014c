"""The commands that take entries from their sources to the site."""

from pathlib import Path

import click

from site_builder.cli.enriching import run_score, run_translate
from site_builder.cli.session import Session, reading, say, tell
from site_builder.config import values
from site_builder.errors import NOWHERE, WinnowError

_OUTPUT = click.option(
    "--output",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Default: output/.",
)


@click.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--source", metavar="NAME", default="", help="The source to file the entries under.")
@click.pass_obj
def import_(session: Session, files: tuple[Path, ...], source: str) -> None:
    """Store saved feeds, arXiv replies or JSON Lines; follow the feeds of OPML."""
    from site_builder.ingest.importing import import_files

    with session.working() as project:
        project.require_sources()
        for line in import_files(project, files, source):
            say(line)


@click.command()
@click.argument("references", metavar="URL-OR-ID...", nargs=-1, required=True)
@click.pass_obj
def add(session: Session, references: tuple[str, ...]) -> None:
    """Fetch single papers or pages."""
    from site_builder.ingest import adding
    from site_builder.ingest.intake import Intake
    from site_builder.net.client import Client

    with session.working() as project:
        project.require_sources()
        wanted, client = dict.fromkeys(references, NOWHERE), Client.for_site(project.settings)
        for line in adding.add(project, Intake(project), client, wanted, must=True):
            say(line)


@click.command()
@click.option(
    "--since",
    metavar="DATE",
    default="",
    callback=reading(values.day),
    help="Also get arXiv's papers from this day on.",
)
@click.pass_obj
def fetch(session: Session, since: str) -> None:
    """Store what the sources have, and what annotations name."""
    if not _fetch(session, since):
        raise WinnowError("every source failed")


def _fetch(session: Session, since: str = "") -> bool:
    from site_builder.ingest import adding
    from site_builder.ingest.fetching import Fetcher

    with session.working() as project:
        sources = project.require_sources()
        fetcher = Fetcher(project, since)
        for line in fetcher.fetch(sources):
            say(line)
        wanted = adding.named_by_curators(project, fetcher.intake)
        for line in adding.add(project, fetcher.intake, fetcher.client, wanted, must=False):
            say(line)
    return not sources or len(fetcher.failed) < len(sources)


@click.command()
@click.pass_obj
def release(session: Session) -> None:
    """Record that the selected entries go out now."""
    _release(session)


def _release(session: Session) -> None:
    from site_builder import release

    with session.curating() as curation:
        due = release.release(curation)
    announced = sum(record.announced for record in due)
    backlog = f"; {len(due) - announced} from before are on the site but not announced"
    say(f"Released {announced}{backlog * (announced < len(due))}")


@click.command()
@_OUTPUT
@click.option("--clean", is_flag=True, help="Trust nothing from earlier builds.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.pass_obj
def build(session: Session, output: Path | None, clean: bool, strict: bool) -> None:
    """Write the site. Needs no network."""
    _build(session, output, clean, strict)


def _build(
    session: Session, output: Path | None, clean: bool = False, strict: bool = False
) -> None:
    from site_builder.site.build import build

    with session.working() as project:
        built = build(project, output, clean, strict)
    say(
        f"Built {built.entries:,} entries ({built.selected:,} selected), {built.size / 1e6:,.1f} MB, "
        f"in {output or session.root / 'output'}; {built.ran:,} tasks ran, {built.skipped:,} skipped"
    )


@click.command()
@_OUTPUT
@click.pass_obj
def update(session: Session, output: Path | None) -> None:
    """Fetch, score, translate, release and build."""
    fetched = _fetch(session)
    run_score(session)
    run_translate(session, if_changed=True)
    _release(session)
    _build(session, output)
    if not fetched:
        raise WinnowError("every source failed; the site was built from the archive")


@click.command()
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.pass_obj
def serve(session: Session, port: int) -> None:
    """Preview the site, rebuilt as you save."""
    from site_builder.serve.server import serve

    session.project()
    session.report.problems.clear()  # The server shows them, and lives on.
    serve(session.root, port, tell)


COMMANDS = [import_, add, fetch, release, build, update, serve]
