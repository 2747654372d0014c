"""Fetches single papers and pages: those given to `add`, and those that curators name."""

from collections.abc import Iterator, Mapping
from urllib.parse import unquote, urlsplit

from site_builder import ids
from site_builder.config.project import Project
from site_builder.curate import annotations
from site_builder.errors import Place, Problem, Report, quoted
from site_builder.ingest import formats
from site_builder.ingest.arxiv import Arxiv
from site_builder.ingest.batch import BadDocument, Batch
from site_builder.ingest.download import check_status
from site_builder.ingest.formats import webpage, xmltext
from site_builder.ingest.intake import Intake
from site_builder.model import Entry
from site_builder.net.client import Client
from site_builder.net.dial import NetError
from site_builder.text.render import headline

MOST_A_RUN = 200
_IDS_A_REQUEST = 50


def named_by_curators(project: Project, intake: Intake) -> dict[str, Place]:
    """References that are still to be fetched. Mistakes are left for the build to tell."""
    found = annotations.load(Project(project.root, Report()))
    links = {annotation.key for annotation in found if annotation.url}
    named = {a.entry: a.place("entry") for a in found if a.entry and not a.hide}
    if interests := project.settings.interests:
        named |= dict.fromkeys(interests.papers, interests.place("papers"))
    wanted = {
        reference: place
        for reference, place in named.items()
        if (ids.parse_arxiv(reference) or ids.web_url(reference))
        and (key := ids.reference_key(reference)) not in links
        and not _fetched(intake, key)
    }
    return dict(list(wanted.items())[:MOST_A_RUN])


def add(
    project: Project, intake: Intake, client: Client, wanted: Mapping[str, Place], must: bool
) -> Iterator[str]:
    """Yields a line for each entry. One that fails is an error if `must`, else a warning."""
    keys = {reference: ids.reference_key(reference) for reference in wanted}
    failures: dict[str, str] = {}
    names = sorted(
        {key for r, key in keys.items() if ids.parse_arxiv(r) and not _fetched(intake, key)}
    )
    arxiv = Arxiv(project.settings.arxiv, client, intake.context)
    for start in range(0, len(names), _IDS_A_REQUEST):
        some = names[start : start + _IDS_A_REQUEST]
        try:
            intake.take(arxiv.papers(some), "arxiv", news=False)
        except (BadDocument, NetError) as error:
            failures |= dict.fromkeys(some, str(error))
    for reference, key in keys.items():
        if not ids.parse_arxiv(reference) and not intake.find(key):
            try:
                host = urlsplit(ids.web_url(reference)).hostname
                if not host:
                    raise BadDocument(
                        "it is neither an arXiv id nor a URL that starts with https://"
                    )
                intake.take(_page(reference, client, intake), host.removeprefix("www."), news=False)
            except (BadDocument, NetError, ValueError) as error:
                failures[key] = str(error)
        if entry := _fetched(intake, key):
            yield f"{entry.id}  {'(taken down)' if entry.removed else headline(entry)}"
        else:
            message = f"{quoted(reference)} was not fetched: {failures.get(key, 'arXiv has no such paper')}"
            project.report.problems.append(Problem(message, wanted[reference], warning=not must))
    intake.commit()


def _fetched(intake: Intake, key: str) -> Entry | None:
    """The stored entry, unless it is a paper of which there is only a post's link."""
    entry = intake.stored(intake.find(key))
    is_link = entry and ids.arxiv_number(entry.id) and not (entry.version or entry.removed)
    return None if is_link else entry


def _page(url: str, client: Client, intake: Intake) -> Batch:
    reply = client.request(url, {"Accept": "text/html, */*;q=0.5"})
    body, kind = reply.read(), reply.headers.get("content-type", "text/html")
    check_status(reply)
    if formats.is_feed(body):
        raise BadDocument("it is a feed; to follow it, give it as a `url` in content/sources.yml")
    text = xmltext.as_utf8(body, kind).decode() if "html" in kind or "xml" in kind else ""
    name = unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]) or url
    return Batch([webpage.entry(text, url, name, intake.context)])
