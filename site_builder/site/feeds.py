"""Which entries each stream's feeds hold, and the tasks that write them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import groupby

import msgspec

from site_builder import ids
from site_builder.curate.curated import FEED_DAYS, first_of
from site_builder.engine import keys
from site_builder.engine.cache import Job, Product
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import syndication
from site_builder.site.cards import Cards
from site_builder.site.listing import page_path
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer, href
from site_builder.site.shelf import Packer, Piece, Row
from site_builder.site.streams import Stream, digests
from site_builder.site.syndication import FILES, Channel, Item
from site_builder.text import render

LEAST, MOST = 50, 1000
_NEVER = datetime.fromtimestamp(0, UTC)


class _Stored(msgspec.Struct):
    """Which of a shelf's items are serialized, and where."""

    pieces: set[int]  # By their offsets.
    bounds: msgspec.Raw


def window(stream: Stream) -> list[Piece]:
    """The whole days that its feed draws on."""
    found: list[Piece] = []
    count, first = 0, ""
    for day, own in groupby((p for p in stream.pieces if p.announced), lambda piece: piece.on):
        first = first or first_of(FEED_DAYS, day)
        if count >= MOST or (count >= LEAST and day < first):
            break
        for piece in own:
            found.append(piece)
            count += piece.announced
    return found


def channel(
    renderer: Renderer, title: str, about: str, folder: str, at: datetime | None
) -> Channel:
    return Channel(
        f"{renderer.title}: {title}" if title else renderer.title,
        about,
        renderer.url + href(folder),
        renderer.language.code,
        ids.guid(f"{renderer.look.site_id}/{renderer.language.code}/{href(folder)}"),
        renderer.title,
        at or _NEVER,
    )


class Feeds:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._windows = {path: window(stream) for path, stream in plan.streams.items()}
        self._item_keys: dict[str, str] = {}
        self._indexes: dict[str, dict[str, list[int]]] = {}

    def jobs(self) -> Iterator[Job]:
        """One for each shelf that a feed draws on: it serializes the items."""
        plan, cache, needed = self._plan, self._plan.shelves.cache, defaultdict(list)
        for pieces in self._windows.values():
            for piece in pieces:
                needed[piece.day].append(piece)
        for day, pieces in sorted(needed.items()):
            self._item_keys[day] = key = keys.digest("items", plan.shelves.keys[day])
            # As windows slide on they need less of a day, and what is stored still serves.
            if cache.claim(key) and not self._stored(day).pieces >= {p.offset for p in pieces}:
                cache.forget(key)
            yield Job(key, partial(self._serialize, pieces), sum(p.count for p in pieces) / 2)

    def tasks(self) -> Iterator[Task]:
        for path, pieces in self._windows.items():
            stream = self._plan.streams[path]
            run, weight = partial(self._write, stream), 5 + sum(p.count for p in pieces) / 10
            yield self._plan.task(f"{path} feeds", (stream.label, digests(pieces)), run, weight)
        yield self._plan.task("digest", digests(self._windows["selected"]), self._write_digest, 50)

    @cached_property
    def _cards(self) -> list[Cards]:
        return [Cards(renderer, None, feed=True) for renderer in self._plan.renderers]

    def _serialize(self, pieces: list[Piece]) -> Product:
        packer, index = Packer(), {}
        rows = {row.id + row.at: row for row in self._plan.shelves.rows(pieces) if row.at}
        languages = range(len(self._cards))
        items = {name: [self._item(row, n) for n in languages] for name, row in rows.items()}
        for name, own in items.items():
            index[name] = packer.add(*(form for i in own for form in syndication.serialize(i)))
        stored = _Stored({p.offset for p in pieces}, msgspec.Raw(msgspec.msgpack.encode(index)))
        return Product(msgspec.msgpack.encode(stored), packer.bulk)

    def _stored(self, day: str) -> _Stored:
        result = self._plan.shelves.cache.result(self._item_keys[day])
        return msgspec.msgpack.decode(result, type=_Stored)

    def _item(self, row: Row, language: int) -> Item:
        renderer, curated = self._plan.renderers[language], self._plan.shelves.record(row)
        card, entry = self._cards[language].card(curated, {}), curated.entry
        return Item(
            ids.guid(entry.id),
            render.headline(curated.in_language(renderer.language.code)),
            card.url or card.page or f"{renderer.url}all/{entry.day}/",
            renderer.render("feed_item.html", card=card) or "<p></p>",
            datetime.fromisoformat(row.at),
            entry.authors,
            [*curated.tags, *card.categories.split()],
            card.enclosure,
        )

    def _rows(self, path: str) -> list[Row]:
        rows = [row for row in self._plan.shelves.rows(self._windows[path]) if row.at]
        rows.sort(key=lambda row: (row.on, datetime.fromisoformat(row.at)), reverse=True)
        first = first_of(FEED_DAYS, rows[0].on) if rows else ""
        return rows[: min(max(sum(row.on >= first for row in rows), LEAST), MOST)]

    def _bounds(self, row: Row) -> list[int]:
        if row.day not in self._indexes:
            self._indexes[row.day] = msgspec.msgpack.decode(self._stored(row.day).bounds)
        return self._indexes[row.day][row.id + row.at]

    def _write(self, stream: Stream, files: Files) -> None:
        rows, read = self._rows(stream.path), self._plan.shelves.cache.slice
        places = [(self._item_keys[row.day], self._bounds(row)) for row in rows]
        at = datetime.fromisoformat(rows[0].at) if rows else None
        for language, renderer in enumerate(self._plan.renderers):
            title = stream.title(renderer) if stream.folder else ""
            head = channel(renderer, title, stream.description(renderer), stream.folder, at)
            for form, name in enumerate(FILES if stream.kind in ("selected", "all") else FILES[:2]):
                n = language * len(FILES) + form
                items = [read(key, bounds[n], bounds[n + 1] - bounds[n]) for key, bounds in places]
                feed = syndication.document(form, head, head.page + name, items)
                files.write(renderer.language.prefix + stream.folder + name, feed)

    def _write_digest(self, files: Files) -> None:
        plan = self._plan
        rows = [row for row in plan.shelves.rows(self._windows["selected"]) if row.at]
        days = [(day, list(own)) for day, own in groupby(rows, lambda row: row.on)]
        for renderer, cards in zip(plan.renderers, self._cards, strict=True):
            items = [
                Item(
                    ids.guid(f"{plan.look.site_id}/digest/{day}"),
                    renderer.t.say("digest_title", day=renderer.t.date(day, "full"), n=len(own)),
                    renderer.url + page_path("selected", day[:7], 1).removesuffix("index.html"),
                    renderer.render(
                        "digest_item.html",
                        cards=[cards.card(plan.shelves.record(row), {}) for row in own],
                    ),
                    min(datetime.fromisoformat(row.at) for row in own),
                )
                for day, own in days
            ]
            head = channel(
                renderer, renderer.t.say("digest"), "", "", items[0].at if items else None
            )
            serialized = [syndication.serialize(item)[0] for item in items]
            feed = syndication.document(0, head, renderer.url + "digest.xml", serialized)
            files.write(renderer.language.prefix + "digest.xml", feed)
