"""Fetches a site's sources. One that fails costs only its own entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from site_builder.config.project import Project
from site_builder.config.sources import Source
from site_builder.errors import Place, Report, quoted
from site_builder.ingest.address import Address
from site_builder.ingest.batch import BadDocument, Batch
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
    def __init__(self, project: Project) -> None:
        self.project = project
        self.intake = Intake(project)
        self.client = Client.for_site(project.settings)
        self.failed: list[Source] = []
        self._warnings: list[str] = []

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
        self._warnings, now = [], self.intake.context.now.isoformat()
        failure, tally = "", Tally()
        try:
            tally = (
                self._from_reply(source, download.result()) if download else self._from_file(source)
            )
        except (BadDocument, NetError) as error:
            failure = one_line(str(error))
            self.failed.append(source)
        for message in filter(None, [*self._warnings, failure]):
            self.project.report.warn(f"source {quoted(source.name)}: {message}", _place(source))
        self.intake.note(
            source.name,
            checked=now,
            succeeded=self.intake.state(source.name).succeeded if failure else now,
            error=failure,
            warning=one_line("; ".join(self._warnings[:3])),
            found=tally.found,
        )
        return "failed" if failure else str(tally)

    def _from_reply(self, source: Source, reply: Reply) -> Tally:
        address = self._address(source)
        if reply.moved and source.url:
            self._warnings.append(
                f"it has moved for good; change its url to {address.hide(reply.url)}"
            )
        if reply.status == 304:
            reply.body.close()
            return Tally()
        batch = read_reply(reply, self.intake.context, address)
        tally = self._take(source, batch)
        etag, modified = (
            "" if batch.cut else address.hide(one_line(reply.headers.get(name, "")))
            for name in ("etag", "last-modified")
        )
        self.intake.note(source.name, address=address.fingerprint, etag=etag, modified=modified)
        return tally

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
