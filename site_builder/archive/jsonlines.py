"""JSON Lines that other tools made for the archive, plain or gzipped."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

import msgspec

from site_builder.errors import Place, Report

MAX_LINE = 2**20


def lines(path: Path, name: str, report: Report) -> Iterator[tuple[Place, bytes]]:
    """Each line that is not blank."""
    number = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while line := file.readline(MAX_LINE + 1):
                number += 1
                if len(line) > MAX_LINE:
                    report.error(
                        "the line is over 1 MiB; write one record a line", Place(name, number)
                    )
                    return
                if line := line.removeprefix(BOM_UTF8).strip():
                    if line.startswith(b"["):
                        report.error(
                            "this is a JSON list; write one record a line", Place(name, number)
                        )
                        return
                    if number == 1 and (b"\0" in line or b"{" not in line):
                        message = "this is not JSON Lines in UTF-8; save it with one {…} a line"
                        report.error(message, Place(name, number))
                        return
                    yield Place(name, number), line
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        report.error(f"the gzip data is damaged ({error})", Place(name, number + 1))


def as_typed(value: msgspec.Raw) -> str:
    """An id as it stands in its line: read as a number, 2610.12190 would lose its zero."""
    typed = bytes(value).decode("utf-8", "replace")
    return str(msgspec.json.decode(typed)) if typed.startswith('"') else typed
