"""Fetches a site's sources. One that fails costs only its own entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import reduce

from site_builder.config.project import Project
from site_builder.config.sources import Source
from site_builder.errors import Place, Report, quoted
from site_builder.ingest.address import Address
from site_builder.ingest.arxiv import Arxiv
from site_builder.ingest.batch import BadDocument, Batch
from site_builder.ingest.catchup import CatchUp
from site_builder.ingest.download import read_reply
from site_builder.ingest.importing import read_file
from site_builder.ingest.intake import Intake, Tally
from site_builder.net.client import Client
from site_builder.net.dial import NetError
from site_builder.net.exchange import Reply
from site_builder.progress import tracked
from site_builder.text.clean import one_line

HOSTS_AT_ONCE = 32
_Download = Future[Reply]


class Fetcher:
    def __init__(self, project: Project, since: str = "") -> None:
        self.project, self._since = project, since
        self.intake = Intake(project)
        self.client = Client.for_site(project.settings)
        self.failed: list[Source] = []
        self._warnings: list[str] = []
        self._arxiv = Arxiv(project.settings.arxiv, self.client, self.intake.context)
        self._catch_up = CatchUp(self._arxiv, self.intake, self._warnings.append)

    def fetch(self, sources: Sequence[Source]) -> Iterator[str]:
        """Yields a line for each source. They are stored in order, whichever answers first."""
        pool = ThreadPoolExecutor(HOSTS_AT_ONCE)
        try:
            downloads = self._start(pool, sources)
            for source in tracked(sources, "Fetching", len(sources)):
                yield f"{source.name}: {self._one(source, downloads.pop(source.name, None))}"
        finally:
            pool.shutdown(cancel_futures=True)
        self.intake.commit()

    def _address(self, source: Source) -> Address:
        return Address(source.url or self.project.settings.arxiv.feed_url + source.arxiv)

    def _start(self, pool: ThreadPoolExecutor, sources: Sequence[Source]) -> dict[str, _Download]:
        # Interleaved by host, so that threads do not all queue behind one of them.
        turns: dict[str, int] = defaultdict(int)
        queue = []
        for source in (source for source in sources if source.url or source.arxiv):
            lane = ""
            with suppress(BadDocument, NetError):  # The download meets it again, and reports it.
                lane = self.client.lane(self._address(source).url)
            turns[lane] += 1
            queue.append((turns[lane], source))
        queue.sort(key=lambda item: item[0])
        return {source.name: pool.submit(self._download, source) for _, source in queue}

    def _download(self, source: Source) -> Reply:
        address, state = self._address(source), self.intake.state(source.name)
        validators = {"If-None-Match": state.etag, "If-Modified-Since": state.modified}
        valid = state.address == address.fingerprint
        return self.client.request(
            address.url, {k: v for k, v in validators.items() if v and valid}
        )

    def _one(self, source: Source, download: _Download | None) -> str:
        self._warnings.clear()
        now, failure, said = self.intake.context.now.isoformat(), "", "not modified"
        try:
            if tally := self._read(source, download):
                said = str(tally)
                self.intake.note(source.name, warning=one_line("; ".join(self._warnings[:3])))
            if source.arxiv and self._since:
                said += f"; since {self._since}, {self._catch_up.backfill(source, self._since)}"
            self.intake.note(source.name, succeeded=now)
        except (BadDocument, NetError) as error:
            failure, said = one_line(str(error)), "failed"
            self.failed.append(source)
            if source.arxiv:
                self._catch_up.postpone(source)
        for message in filter(None, [*self._warnings, failure]):
            self.project.report.warn(f"source {quoted(source.name)}: {message}", _place(source))
        self.intake.note(source.name, checked=now, error=failure)
        return said

    def _read(self, source: Source, download: _Download | None) -> Tally | None:
        """None if the source says that nothing has changed."""
        if download:
            return self._from_reply(source, download.result())
        tally = self._from_file(source) if source.file else self._from_query(source)
        self.intake.note(source.name, found=tally.found)
        return tally

    def _from_reply(self, source: Source, reply: Reply) -> Tally | None:
        address = self._address(source)
        if reply.moved and source.url:
            moved = address.hide(reply.url)
            self._warnings.append(f"it has moved for good; change its url to {moved}")
        if reply.status == 304:
            reply.body.close()
            return None
        batch = read_reply(reply, self.intake.context, address)
        tally, is_whole = Tally(), not batch.cut
        if source.arxiv:
            tally, is_whole = self._catch_up.before(source, batch)
        tally = tally.plus(self._take(source, batch))
        # A validator would turn the next try at what is missing into "not modified".
        etag, modified = (
            address.hide(one_line(reply.headers.get(name, ""))) * is_whole
            for name in ("etag", "last-modified")
        )
        self.intake.note(
            source.name,
            address=address.fingerprint,
            etag=etag,
            modified=modified,
            found=len(batch.entries),
        )
        return tally

    def _from_query(self, source: Source) -> Tally:
        """Pages until one holds nothing from the day that is wanted on: at first, just one."""
        wanted = self._since or self.intake.state(source.name).newest
        batches = []
        for batch in self._arxiv.search(source.query):
            batches.append(batch)
            if not wanted or all(entry.day <= wanted for entry in batch.entries):
                break
        return reduce(Tally.plus, (self._take(source, batch) for batch in batches), Tally())

    def _from_file(self, source: Source) -> Tally:
        path = (self.project.content / source.file.replace("\\", "/")).resolve()
        if not path.is_relative_to(self.project.content.resolve()):
            raise BadDocument("its file is outside content/; move it there")
        report, tally = Report(), Tally()
        for batch in read_file(path, self.project.name(path), self.intake.context, report):
            tally = tally.plus(self._take(source, batch))
        self._warnings += map(str, report.problems)
        return tally

    def _take(self, source: Source, batch: Batch) -> Tally:
        self._warnings += batch.warnings
        return self.intake.take(batch, source.name, source.replacements)


def _place(source: Source) -> Place:
    return source.place(
        next(key for key in ("url", "arxiv", "file", "query") if key in source.lines)
    )
