"""Gathers the shelves' pieces into streams."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from site_builder import ids
from site_builder.site.look import Look
from site_builder.site.renderer import Renderer
from site_builder.site.shelf import Piece, Shelves

_ON, _COUNT, _DIGEST = map(attrgetter, ("on", "count", "digest"))


class Stream:
    def __init__(self, path: str, label: str, pieces: list[Piece]) -> None:
        self.path, self.label = path, label
        self.kind, _, self.name = path.partition("/")
        self.pieces = sorted(pieces, key=_ON, reverse=True)
        self.count = total(pieces)

    @property
    def folder(self) -> str:
        """Of its index and its feeds."""
        return "" if self.path == "selected" else f"{self.path}/"

    def title(self, renderer: Renderer) -> str:
        match self.kind:
            case "selected" | "all":
                return renderer.t.say(f"stream_{self.kind}")
            case "source":
                return renderer.look.source_label(self.label)
            case "category":
                return f"{renderer.t.category_name(self.name)} ({self.name})"
            case "topic":
                return renderer.look.topics[self.name].words(renderer.language.code).name
        return self.label

    def description(self, renderer: Renderer) -> str:
        if self.kind == "topic":
            return renderer.look.topics[self.name].words(renderer.language.code).description
        return renderer.description if self.kind == "selected" else ""

    def periods(self) -> list[tuple[str, list[Piece]]]:
        """Its pieces by the date that anchors their pages, newest first."""
        found, start = [], 0
        while start < len(self.pieces):
            period = self.pieces[start].on[: 10 if self.path == "all" else 7]
            end = count_since(self.pieces, period)
            found.append((period, self.pieces[start:end]))
            start = end
        return found

    def newest(self, count: int) -> list[Piece]:
        """Whole days, as many as hold its newest entries."""
        found: list[Piece] = []
        for _, own in groupby(self.pieces, _ON):
            if total(found) >= count:
                break
            found += own
        return found


def count_since(pieces: Sequence[Piece], date: str) -> int:
    """How many of the pieces, which stand newest first, are of that day or month or a later one."""
    return bisect_left(pieces, True, key=lambda piece: piece.on < date)


def total(pieces: Iterable[Piece]) -> int:
    return sum(map(_COUNT, pieces))


def digests(pieces: Iterable[Piece]) -> list[str]:
    return list(map(_DIGEST, pieces))


def gather(shelves: Shelves, look: Look) -> dict[str, Stream]:
    """Every stream with an entry, and those that should be there to subscribe to without one."""
    labels = {"selected": "", "all": ""}
    labels |= {f"source/{ids.slug(name, True)}": name for name in look.sources}
    labels |= {f"topic/{slug}": slug for slug in look.topics}
    pieces: dict[str, list[Piece]] = defaultdict(list, {path: [] for path in labels})
    for contents in shelves.contents.values():
        labels.update(contents.labels)
        for piece in contents.pieces:
            pieces[piece.stream].append(piece)
    return {path: Stream(path, labels.get(path, ""), pieces[path]) for path in sorted(pieces)}
