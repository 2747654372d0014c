"""The search index, which static/search.js reads. docs/architecture.md gives its format."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from zlib import crc32

import msgspec

from site_builder import categories, ids
from site_builder.curate.curated import Curated
from site_builder.engine import keys
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site.cards import has_page
from site_builder.site.look import Look
from site_builder.site.shelf import PAGE_SIZE, Shelves
from site_builder.text import render

FOLDER = "search/index"
BUCKETS = 1024
SHARD_BYTES = 4000
CHUNK = 20  # Results in one file.
_FIRST_CODE = 0xA1
_STOP = (
    "a an and are as at be by can for from has have in into is it its not of on or our that the "
    "their these this to via we which while with"
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+")
_MARKS = re.compile("[\u0300-\u036f]")
_SPACES = bytes(c if chr(c).isalnum() else 32 for c in range(256))


class _Hashes(dict[str, str]):
    """A term's CRC-32 in hex: its low ten bits, which are its bucket, then the others."""

    def __missing__(self, term: str) -> str:
        if len(self) > 300_000:
            self.clear()
        is_plural = len(term) > 3 and term[-1] == "s" and term[-2] != "s" and term.isalnum()
        crc = crc32((term[:-1] if is_plural else term).encode())
        self[term] = found = "" if term in _STOPS else f"{crc % BUCKETS:03x}{crc // BUCKETS:06x}"
        return found


_STOPS = frozenset(_STOP.split())
_HASHES = _Hashes()


def words(text: str) -> list[str]:
    if text.isascii():
        return text.encode().translate(_SPACES).decode().lower().split()
    return _WORD.findall(_MARKS.sub("", unicodedata.normalize("NFKD", text)).lower())


def _terms(text: str) -> list[str]:
    """Words; and for Chinese and Japanese, which have no spaces, characters and their pairs."""
    found = words(text)
    if not text.isascii():
        for run in re.findall(f"[{_UNSPACED}]+", " ".join(found)):
            found += [*run, *(run[n : n + 2] for n in range(len(run) - 1))]
    return found


_name_terms = cache(_terms)


def _entry_terms(curated: Curated, look: Look) -> tuple[set[str], set[str]]:
    """Hashes of the terms in its title or authors, and of the rest."""
    entry, translated = curated.entry, (curated.translations or {}).values()
    titles = {entry.title, render.headline(entry), *(render.plain(w.title) for w in translated)}
    strong = _terms(" ".join([*titles, *entry.authors, ids.arxiv_number(entry.id)]))
    strong += ["=" + " ".join(words(title)) for title in titles]
    texts = [render.plain(entry.summary, entry.html), *curated.tags]
    texts += [render.plain(w.summary) for w in translated]
    texts += [text for note in curated.notes for text in (note.text, *note.translations.values())]
    weak = _terms(" ".join(texts))
    for slug in curated.topics:  # So that a topic's Chinese name finds papers in English.
        for named in look.topics[slug].translations.values():
            weak += _name_terms(named.name)
    weak += ["/" + stream for stream in curated.streams_by_day()]
    return set(map(_HASHES.__getitem__, strong)), set(map(_HASHES.__getitem__, weak))


def _code(number: int) -> str:
    code = _FIRST_CODE + number
    return chr(code if code < 0xD800 else code + 0x800)


def _script(name: str, value: bytes) -> bytes:
    # A script and not JSON, because a page opened from disk may load scripts but fetch nothing.
    return b'winnowIndex("%s",%s)\n' % (name.encode(), value)


def index_day(day: str, shown: Sequence[Curated], look: Look, files: Files) -> bytes:
    """Write the day's results, and return its postings by bucket. `shown` is in page order."""
    postings: dict[str, list[str]] = defaultdict(list)
    for number, curated in enumerate(shown):
        strong, weak = _entry_terms(curated, look)
        for terms, code in (strong, _code(2 * number + 1)), (weak - strong, _code(2 * number)):
            for term in terms:
                postings[term].append(code)
    postings.pop("", None)
    buckets = [b""] * BUCKETS
    for bucket, own in groupby(sorted(postings), lambda term: term[:3]):
        line = "".join([f" {term[3:]}{''.join(postings[term])}" for term in own])
        buckets[int(bucket, 16)] = f"|{day[8:]}{line}".encode()
    for start in range(0, len(shown), CHUNK):
        results = [
            _result(c, day, start + n, look) for n, c in enumerate(shown[start : start + CHUNK])
        ]
        name = f"{day[:7]}/{day[8:]}-{start // CHUNK}"
        files.write(f"{FOLDER}/{name}.js", _script(name, msgspec.json.encode(results)))
    return msgspec.msgpack.encode(buckets) if shown else b""


def _result(curated: Curated, day: str, number: int, look: Look) -> list[object]:
    entry, page = curated.entry, number // PAGE_SIZE + 1
    link = f"all/{day}/{page if page > 1 else 'index'}.html#{entry.id}"
    if has_page(curated, look.settings.entry_pages):
        link = f"entry/{entry.id}.html"
    authors = ", ".join(entry.authors[:3]) + " …" * (len(entry.authors) > 3)
    shelf = categories.canonical(entry.categories)[:1] or map(look.source_label, entry.sources[:1])
    titles = {code: render.plain(w.title) for code, w in (curated.translations or {}).items()}
    return [link, render.headline(entry), authors, "".join(shelf), titles]


def _segments(days: list[str]) -> dict[str, list[str]]:
    """Days by month. The newest week stands apart, so that a new day rewrites only that."""
    found: dict[str, list[str]] = defaultdict(list)
    for day in days:
        is_newest_week = day[:7] == days[-1][:7] and int(day[8:]) // 7 == int(days[-1][8:]) // 7
        found[day[:7] + "-new" * is_newest_week].append(day)
    return found


def tasks(shelves: Shelves) -> Iterator[Task]:
    """A segment's shards are its days' postings laid end to end, so no entry is read again."""
    contents, shards = shelves.contents, {}
    for name, days in _segments([day for day in contents if contents[day].search[1]]).items():
        size = sum(contents[day].search[1] - 2 * BUCKETS for day in days)
        shards[name] = count = min(1 << (max(size, 0) // SHARD_BYTES).bit_length(), BUCKETS)
        key = keys.digest(keys.program(), [contents[day].search_digest for day in days])
        run = partial(_write_segment, shelves, name, days, count)
        yield Task(f"{FOLDER}/{name}", key, run, count / 2)
    about = {"segments": shards, "stop": _STOP.split(), "chunk": CHUNK, "first": _FIRST_CODE}
    script = _script("about", msgspec.json.encode(about))
    yield Task(FOLDER, keys.digest(script), lambda files: files.write(f"{FOLDER}/about.js", script))


def _write_segment(shelves: Shelves, name: str, days: list[str], count: int, files: Files) -> None:
    by_day = [msgspec.msgpack.decode(shelves.read(d, *shelves.contents[d].search)) for d in days]
    for shard in range(count):
        lines = b"".join([line for buckets in by_day for line in buckets[shard::count]])
        files.write(f"{FOLDER}/{name}/{shard}.js", _script(f"{name}/{shard}", b'"%s"' % lines))
