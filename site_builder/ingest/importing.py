"""Brings saved files into the archive."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from site_builder import ids
from site_builder.config.project import Project
from site_builder.errors import Place, Report, WinnowError
from site_builder.ingest import formats
from site_builder.ingest.batch import BadDocument, Batch, Context
from site_builder.ingest.formats import records
from site_builder.ingest.intake import Intake, Tally
from site_builder.progress import tracked

MAX_BYTES = 64 * 2**20


def import_files(project: Project, paths: Sequence[Path], source: str = "") -> Iterator[str]:
    """Yields a line for each file. One that is bad is reported, and the rest are stored."""
    intake, report = Intake(project), project.report
    for path in paths:
        with report.collecting():
            tally = Tally()
            try:
                for batch in tracked(read_file(path, str(path), intake.context, report), path.name):
                    name = (
                        source
                        or batch.name
                        or ids.slug(path.name.removesuffix(".gz").rsplit(".", 1)[0], True)
                    )
                    asks = any(s.replacements for s in project.sources if s.name == name)
                    tally = tally.plus(intake.take(batch, name, asks))
                    intake.commit()
                    for warning in batch.warnings:
                        report.warn(warning, Place(str(path)))
            except BadDocument as error:
                raise WinnowError(str(error), Place(str(path))) from None
            yield f"{path}: {tally}"


def read_file(path: Path, name: str, context: Context, report: Report) -> Iterator[Batch]:
    try:
        if records.is_records(path):
            yield from records.read(path, name, report)
            return
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadDocument(
            f"it cannot be read ({getattr(error, 'strerror', None) or error})"
        ) from None
    if len(data) > MAX_BYTES:
        raise BadDocument(f"it is over {MAX_BYTES >> 20} MiB")
    yield formats.read(data, context)
