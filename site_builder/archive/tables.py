"""The kinds of file in the archive, and their lines as records."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

import msgspec

from site_builder.errors import Place, Report, WinnowError
from site_builder.model import Arrival, Entry, Release, Score, Translation

R = TypeVar("R", Entry, Score, Translation, Release, Arrival)


class Table(Generic[R]):
    """Files of one kind of record, each named for a period: a day, or a month."""

    def __init__(self, kind: type[R], folder: str, by_year: bool = True) -> None:
        self.folder, self.by_year = folder, by_year
        self._decoder: msgspec.json.Decoder[R] = msgspec.json.Decoder(kind)

    def path(self, period: str) -> str:
        year = f"{period[:4]}/" if self.by_year else ""
        return f"{self.folder}/{year}{period}.jsonl"

    def encode(self, records: Iterable[R]) -> bytes:
        return msgspec.json.Encoder().encode_lines(sorted(records, key=lambda record: record.id))

    def decode(self, data: bytes, file: str) -> dict[str, R]:
        """A file's records by id. No line is ever skipped: a damaged one is an error."""
        data = data.removeprefix(BOM_UTF8)
        try:
            records = self._decoder.decode_lines(data)
            by_id = {record.id: record for record in records}
            if len(by_id) == len(records):
                return by_id
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            pass
        raise self._damage(data, file)

    def _damage(self, data: bytes, file: str) -> WinnowError:
        report, seen = Report(), dict[str, int]()
        for number, line in enumerate(data.split(b"\n"), 1):
            place = Place(file, number)
            if line.startswith((b"<<<<<<<", b"=======", b">>>>>>>")):
                report.error("a merge conflict marker; delete it, and keep each id once", place)
            elif line.strip():
                try:
                    name = self._decoder.decode(line).id
                except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                    report.error(f"damaged line ({error}); restore it from git", place)
                    continue
                if seen.setdefault(name, number) != number:
                    report.error(f"{name} is also on line {seen[name]}; keep one of the two", place)
        return WinnowError(report.problems[:20])


ENTRIES = Table(Entry, "entries")
SCORES = Table(Score, "scores")
RELEASES = Table(Release, "released", by_year=False)
ARRIVALS = Table(Arrival, "arrivals", by_year=False)


@cache
def translations(language: str) -> Table[Translation]:
    return Table(Translation, f"translations/{language}")
