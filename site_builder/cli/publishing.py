"""The commands that take entries from their sources to the site."""

from pathlib import Path

import click

from site_builder.cli.session import Session, say, tell
from site_builder.errors import WinnowError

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
    """Store saved feeds, arXiv replies or JSON Lines records."""
    from site_builder.ingest.importing import import_files

    with session.working() as project:
        project.require_sources()
        for line in import_files(project, files, source):
            say(line)


@click.command()
@click.pass_obj
def fetch(session: Session) -> None:
    """Store what the sources have."""
    if not _fetch(session):
        raise WinnowError("every source failed")


def _fetch(session: Session) -> bool:
    from site_builder.ingest.fetching import Fetcher

    with session.working() as project:
        sources = project.require_sources()
        fetcher = Fetcher(project)
        for line in fetcher.fetch(sources):
            say(line)
    return not sources or len(fetcher.failed) < len(sources)


@click.command()
@click.pass_obj
def release(session: Session) -> None:
    """Record that the selected entries go out now."""
    _release(session)


def _release(session: Session) -> None:
    from site_builder import release

    with session.working():
        due = release.release(session.curation())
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
    """Fetch, release and build."""
    fetched = _fetch(session)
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


COMMANDS = [import_, fetch, release, build, update, serve]
