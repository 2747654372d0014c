"""Keeps an arXiv source whole. Its feed holds one day, so what a run missed is asked for again."""

from collections.abc import Callable
from datetime import date, timedelta

from msgspec.structs import replace

from site_builder import categories
from site_builder.config.sources import Source
from site_builder.ingest import papers
from site_builder.ingest.arxiv import Arxiv
from site_builder.ingest.batch import BadDocument, Batch
from site_builder.ingest.intake import Intake, Tally
from site_builder.net.dial import NetError
from site_builder.progress import tracked

FEED_CAP = 2000  # arXiv cuts a feed here without saying so, and drops new papers first.


class CatchUp:
    def __init__(self, arxiv: Arxiv, intake: Intake, warn: Callable[[str], None]) -> None:
        self._arxiv, self._intake, self._warn = arxiv, intake, warn

    def before(self, source: Source, feed: Batch) -> tuple[Tally, bool]:
        """Get what is missing up to the feed's day. Also returns whether nothing is left to get."""
        state = self._intake.state(source.name)
        if not feed.day:
            return Tally(), True
        yesterday = str(date.fromisoformat(feed.day) - timedelta(1))
        complete = state.complete or yesterday
        missing = str(papers.weekday_from(date.fromisoformat(complete) + timedelta(1)))
        doubt = self._doubt(feed) if missing <= feed.day else ""
        if doubt:
            self._warn(f"{doubt}; asking arXiv's archive for the day")
        tally = Tally()
        if doubt or missing < feed.day:
            try:
                for batch, _ in self._arxiv.harvest(source.arxiv, missing):
                    # The feed, which is stored next, knows its own papers' day better.
                    batch.entries = [e for e in batch.entries if doubt or e.day < feed.day]
                    tally = tally.plus(self._take(source, batch, missing, state.last_id, news=True))
            except (BadDocument, NetError) as error:
                self._warn(
                    f"the days from {missing} could not be fetched, and will be tried again: {error}"
                )
                self._intake.note(source.name, complete=complete)
                return tally, False
        # An empty weekday may be a holiday or a fault; the next run asks for it either way.
        is_known = bool(tally.added if doubt else feed.entries)
        new_ids = [e.id for e in feed.entries if e.id not in feed.replacements and "." in e.id]
        self._intake.note(
            source.name,
            complete=max(complete, feed.day if is_known else yesterday),
            last_id=max([state.last_id, *new_ids]),
        )
        return tally, is_known or not doubt

    def postpone(self, source: Source) -> None:
        """After a failure: a source that never answered is owed every day from this one on."""
        if not self._intake.state(source.name).complete:
            today = date.fromisoformat(papers.feed_day(self._intake.context.now))
            self._intake.note(source.name, complete=str(today - timedelta(1)))

    def backfill(self, source: Source, since: str) -> Tally:
        """Each page is stored as it comes, so a run that stops loses at most that one."""
        begun, *position = self._intake.state(source.name).resume or ("",)
        resume = (position[0], position[1]) if begun == since and len(position) == 2 else None
        tally = Tally()
        for batch, following in tracked(
            self._arxiv.harvest(source.arxiv, since, resume), source.name
        ):
            tally = tally.plus(self._take(source, batch, since, "", news=False))
            self._intake.note(source.name, resume=(since, *following) if following else ())
            self._intake.commit()
        return tally

    def _doubt(self, feed: Batch) -> str:
        if feed.cut or len(feed.entries) >= FEED_CAP:
            return "the feed is not whole"
        days = [
            self._intake.days.get(e.id, e.day)
            for e in feed.entries
            if e.id not in feed.replacements
        ]
        return "the feed holds only papers of earlier days" if days and max(days) < feed.day else ""

    def _take(self, source: Source, batch: Batch, since: str, last_id: str, news: bool) -> Tally:
        """Records come by their last change, so old papers turn up; those count as replacements."""
        entries, query = [], source.arxiv.split("+")
        for entry in batch.entries:
            day = entry.day
            if day < since and last_id and "." in entry.id and entry.id > last_id:
                day = (
                    since  # Ids are given out on announcement: it was held, and is revised already.
                )
            elif day < since:
                batch.replacements.add(entry.id)
            listed_in = tuple(sorted(categories.covered(entry.categories, query)))
            entries.append(replace(entry, day=day, listed_in=listed_in))
        batch.entries = entries
        for warning in batch.warnings:
            self._warn(warning)
        return self._intake.take(batch, source.name, news=news)
