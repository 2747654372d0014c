"""A first look at each day of the archive: is it sound, and which entries does it hold?"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct

from site_builder import ids
from site_builder.archive import tables
from site_builder.archive.store import Archive
from site_builder.engine import keys
from site_builder.engine.cache import Cache, Job, Product
from site_builder.errors import Problem, Report
from site_builder.model import Entry, Score, Translation


class DayFiles(NamedTuple):
    entries: dict[str, Entry]
    scores: dict[str, Score]
    translations: dict[str, dict[str, Translation]]


class DaySurvey(Struct, frozen=True):
    key: str  # Of the day's files.
    count: int = 0
    ids: str = ""  # Joined by spaces: a million short strings would cost more than the rest.
    links: dict[str, str] = {}  # Ids by link key.
    near: tuple[str, ...] = ()  # The picks that its scores name.
    unscored: int = 0
    problems: list[Problem] = []


class Survey:
    """With a cache, a day whose bytes are unchanged is not parsed."""

    def __init__(self, archive: Archive, languages: Sequence[str], cache: Cache | None) -> None:
        self._archive, self._languages, self._cache = archive, languages, cache
        day_keys = {day: self._key(day) for day in archive.days()}
        if cache is None:
            self.days = {day: self._look(day, key) for day, key in day_keys.items()}
            return
        jobs = [Job(key, partial(self._product, day, key), 10) for day, key in day_keys.items()]
        cache.ensure(jobs, "Reading the archive")
        decode = msgspec.msgpack.Decoder(DaySurvey).decode
        self.days = {day: decode(cache.result(key)) for day, key in day_keys.items()}

    def read(self, day: str, only: Collection[str] = ()) -> DayFiles:
        read = partial(self._archive.read, only=only)
        translations = {code: read(tables.translations(code), day) for code in self._languages}
        used = {code: found for code, found in translations.items() if found}
        return DayFiles(read(tables.ENTRIES, day), read(tables.SCORES, day), used)

    def locate(self, wanted: Collection[str]) -> dict[str, tuple[str, str]]:
        """(day, id) for each of the ids and link keys that is stored."""
        wanted = set(wanted)
        found: dict[str, tuple[str, str]] = {}
        for day, survey in self.days.items() if wanted else ():
            found |= {name: (day, name) for name in wanted.intersection(survey.ids.split())}
            found |= {key: (day, survey.links[key]) for key in survey.links.keys() & wanted}
        return found

    def problems(self) -> list[Problem]:
        if self._cache is None:
            return self._check()
        key = keys.digest("problems", [survey.key for survey in self.days.values()])
        job = Job(key, lambda: Product(msgspec.msgpack.encode(self._check())))
        self._cache.ensure([job], "Checking the archive")
        return msgspec.msgpack.decode(self._cache.result(key), type=list[Problem])

    def _check(self) -> list[Problem]:
        report, seen = Report(), set[int]()
        for day, survey in self.days.items():
            report.problems += survey.problems
            before = len(seen)
            seen.update(map(hash, survey.ids.split()))
            if len(seen) - before < survey.count:
                self._name_twins(day, report)
        return report.problems

    def _name_twins(self, day: str, report: Report) -> None:
        own = self.days[day].ids.split()
        for other in (earlier for earlier in self.days if earlier < day):
            for name in sorted(set(own).intersection(self.days[other].ids.split())):
                place = self._archive.place(tables.ENTRIES.path(day), own.index(name) + 1)
                report.error(f"{name} is also stored under {other}; delete this line", place)

    def _key(self, day: str) -> str:
        paths = [tables.ENTRIES.path(day), tables.SCORES.path(day)]
        paths += [tables.translations(code).path(day) for code in self._languages]
        files = [(self._archive.place(p), keys.digest_bytes(self._archive.raw(p))) for p in paths]
        return keys.digest("survey", keys.program(), files)

    def _product(self, day: str, key: str) -> Product:
        return Product(msgspec.msgpack.encode(self._look(day, key)))

    def _look(self, day: str, key: str) -> DaySurvey:
        report = Report()
        with report.collecting():
            entries, scores, _ = self.read(day)
            for line, entry in enumerate(entries.values(), 1):
                if entry.day != day:
                    place = self._archive.place(tables.ENTRIES.path(day), line)
                    report.error(f"this entry belongs in the file of {entry.day}; move it", place)
            links = {
                ids.link_key(entry.url): entry.id
                for entry in entries.values()
                if entry.url and not entry.id.startswith("arxiv-")
            }
            near = tuple(sorted({name for score in scores.values() for name in score.near}))
            names, unscored = " ".join(entries), len(entries.keys() - scores.keys())
            return DaySurvey(key, len(entries), names, links, near, unscored, report.problems)
        return DaySurvey(key, problems=report.problems)
