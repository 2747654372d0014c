"""Where each day's rendered cards wait in the cache for the streams that show them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter

import msgspec
from msgspec import Struct

from site_builder.curate.curated import Curated
from site_builder.engine.cache import Cache

PAGE_SIZE = 40
Span = tuple[int, int]  # An offset and a size.


class Row(Struct, array_like=True, gc=False):
    """One entry in one stream."""

    id: str
    day: str  # Its own day, which names its shelf.
    on: str  # Its day in this stream.
    order: tuple[int, str, str]  # Within a day, the greatest comes first.
    at: str  # When this stream's feed dates it; "" if the feed leaves it out.
    digest: str
    # Start and end of its record, then of each language's full and brief card.
    bounds: tuple[int, ...]


class Piece(Struct, array_like=True, gc=False):
    """The rows that one shelf adds to one day of one stream."""

    stream: str
    on: str
    day: str
    count: int
    announced: int
    digest: str
    offset: int
    size: int


class Contents(Struct):
    """What planning needs to know of a shelf without opening it."""

    pieces: list[Piece]
    labels: dict[str, str]
    briefs: list[Span]  # By language: all its brief cards.
    search: Span
    search_digest: str


class Packer:
    """Lays slices end to end."""

    def __init__(self) -> None:
        self.bulk: list[bytes] = []
        self._size = 0

    def add(self, *slices: bytes) -> list[int]:
        """The offsets at which the slices start, and that at which the last ends."""
        bounds = list(accumulate(map(len, slices), initial=self._size))
        self.bulk += slices
        self._size = bounds[-1]
        return bounds


class Shelves:
    _rows = msgspec.msgpack.Decoder(list[Row]).decode
    _record = msgspec.msgpack.Decoder(Curated).decode

    def __init__(self, cache: Cache, keys: dict[str, str]) -> None:
        self.cache, self.keys = cache, keys
        decode = msgspec.msgpack.Decoder(Contents).decode
        self.contents = {day: decode(cache.result(key)) for day, key in keys.items()}
        # Every narrow stream wants a few of them, and one read is quicker than hundreds.
        self._briefs = lru_cache(maxsize=40)(self._read_briefs)

    def read(self, day: str, offset: int, size: int) -> bytes:
        return self.cache.slice(self.keys[day], offset, size)

    def rows(self, pieces: Iterable[Piece]) -> list[Row]:
        """In the order of a page: the newest day first."""
        rows = [row for p in pieces for row in self._rows(self.read(p.day, p.offset, p.size))]
        rows.sort(key=attrgetter("on", "order"), reverse=True)
        return rows

    def record(self, row: Row) -> Curated:
        return self._record(self.read(row.day, row.bounds[0], row.bounds[1] - row.bounds[0]))

    def cards(self, rows: Iterable[Row], language: int, brief_before: str = "") -> Iterator[bytes]:
        for row in rows:
            start, end, brief_start, brief_end = row.bounds[4 * language + 2 : 4 * language + 6]
            if row.day < brief_before and brief_end > brief_start:
                offset, briefs = self._briefs(row.day, language)
                yield briefs[brief_start - offset : brief_end - offset]
            else:
                yield self.read(row.day, start, end - start)

    def _read_briefs(self, day: str, language: int) -> tuple[int, bytes]:
        offset, size = self.contents[day].briefs[language]
        return offset, self.read(day, offset, size)
