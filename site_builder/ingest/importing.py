"""Brings saved files into the archive."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from site_builder import ids
from site_builder.config.project import Project
from site_builder.errors import Place, Report
from site_builder.ingest import formats
from site_builder.ingest.batch import BadDocument, Batch, Context
from site_builder.ingest.formats import opml, records
from site_builder.ingest.intake import Intake, Tally
from site_builder.ingest.subscribing import subscribe
from site_builder.progress import tracked
from site_builder.text.clean import one_line

MAX_BYTES = 64 * 2**20


def import_files(project: Project, paths: Sequence[Path], source: str = "") -> Iterator[str]:
    """Yields a line for each file. One that is bad is reported, and the rest are stored."""
    intake = Intake(project)
    for path in paths:
        try:
            if not records.is_records(path) and opml.is_opml(data := _bytes(path)):
                found = opml.read(data)
                added = subscribe(project, found, str(path))
                yield f"{path}: {len(found)} feeds, {added} added to sources.yml"
            else:
                yield f"{path}: {_store(project, intake, path, source)}"
        except BadDocument as error:
            project.report.error(str(error), Place(str(path)))


def _store(project: Project, intake: Intake, path: Path, source: str) -> Tally:
    tally, stem = Tally(), Path(path.name.removesuffix(".gz")).stem
    for batch in tracked(read_file(path, str(path), intake.context, project.report), path.name):
        name = one_line(source) or batch.name or ids.slug(stem, True)
        asks = any(known.replacements for known in project.sources if known.name == name)
        tally = tally.plus(intake.take(batch, name, asks))
        intake.commit()
        for warning in batch.warnings:
            project.report.warn(warning, Place(str(path)))
    return tally


def read_file(path: Path, name: str, context: Context, report: Report) -> Iterator[Batch]:
    if not records.is_records(path):
        yield formats.read(_bytes(path), context)
    elif path.is_file():
        yield from records.read(path, name, report)
    else:
        raise BadDocument("there is no such file")


def _bytes(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadDocument(f"it cannot be read ({reason})") from None
    if len(data) > MAX_BYTES:
        raise BadDocument(f"it is over {MAX_BYTES >> 20} MiB")
    return data
