"""The commands that write a site's own files."""

from pathlib import Path
from typing import Any

import click

from site_builder import categories, ids
from site_builder.cli.session import Session, reading, say, tell
from site_builder.config import values
from site_builder.errors import Place, WinnowError, quoted
from site_builder.text.clean import one_line


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--title", default="", help="Default: the folder's name.")
@click.option(
    "--url", default="", callback=reading(values.base_url), help="The site's public address."
)
@click.option(
    "--language", multiple=True, callback=reading(values.language), help="May be repeated."
)
@click.option(
    "--arxiv",
    metavar="CATEGORY",
    multiple=True,
    callback=reading(categories.parse_query),
    help="May be repeated.",
)
@click.option(
    "--feed", metavar="URL", multiple=True, callback=reading(values.url), help="May be repeated."
)
@click.option(
    "--opml",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A feed reader's export.",
)
@click.option(
    "--repository",
    metavar="URL",
    default="",
    callback=reading(values.url),
    help="Default: told from a github.io address.",
)
@click.option("--install-from", metavar="SPEC", default="", help="What the workflows give to pip.")
@click.option(
    "--archive-branch", metavar="NAME", default="", help="Keep the archive off a protected main."
)
@click.pass_obj
def init(session: Session, /, folder: Path, opml: Path | None, **given: Any) -> None:
    """Make a new site, with its workflows. Overwrites nothing."""
    from site_builder.ingest import subscribing
    from site_builder.ingest.batch import BadDocument
    from site_builder.ingest.formats.opml import Subscription, read
    from site_builder.starter import scaffold

    if "${{" in given["install_from"] + given["archive_branch"]:
        raise click.UsageError("a workflow would run ${{ ... }}; leave it out")
    wanted = [Subscription(f"https://rss.arxiv.org/rss/{query}") for query in given["arxiv"]]
    wanted += map(Subscription, given["feed"])
    try:
        wanted += read(opml.read_bytes()) if opml else []
    except BadDocument as error:
        raise WinnowError(str(error), Place(str(opml))) from None
    folder, spec = session.root / folder, given["install_from"] or scaffold.installed_from()
    choices = scaffold.Choices(
        one_line(given["title"]) or folder.resolve().name,
        given["url"],
        list(dict.fromkeys(given["language"])) or ["en"],
        subscribing.as_sources(wanted, [], session.report, str(opml or "")),
        given["repository"] or scaffold.repository_of(given["url"]),
        f"git+{spec}"
        if spec.startswith(("https://", "ssh://")) and not spec.endswith((".whl", ".gz", ".zip"))
        else spec,
        given["archive_branch"],
    )
    made, kept = scaffold.write(folder, choices)
    if "content/site.yml" in kept:
        done = f"Added only what it lacked: {', '.join(made)}" if made else "Nothing was changed"
        say(f"{folder} already holds a site; its settings are in content/site.yml. {done}.")
        return
    for name in kept:
        tell(f"{folder / name} exists, and was kept")
    say(f"Made a site in {folder}. Next:")
    for number, step in enumerate(scaffold.next_steps(choices), 1):
        say(f"  {number}. {step}")


def _annotating(name: str, about: str) -> click.Command:
    @click.command(name, help=about)
    @click.argument("entry")
    @click.option("--note", default="", help="Markdown.")
    @click.option("--tag", "tags", multiple=True, help="May be repeated, or hold commas.")
    @click.option("--by", metavar="HANDLE", help="Default: $WINNOW_CURATOR, or git's github.user.")
    @click.pass_obj
    def command(
        session: Session, entry: str, note: str, tags: tuple[str, ...], by: str | None
    ) -> None:
        from site_builder.review import annotating

        curation = session.curation()
        project, key = curation.project, ids.reference_key(entry)
        if curation.locate({key}):
            curated = curation.find(entry)
            entry = curated.entry.id
            if name == "pick" and curated.verdict == "hide" and curated.annotated:
                session.report.warn(f"a hide beats a pick, and it is {curated.reason}")
        elif ids.parse_arxiv(entry) or ids.web_url(entry):
            session.report.warn(f"no stored entry is {quoted(entry)}; {curation.remedy(entry)}")
            entry = key if ids.parse_arxiv(entry) else entry
        else:
            curation.find(entry)  # Raises, with the nearest entry.
        fields = {name: True, "tags": values.listed(one_line(",".join(tags))), "note": note}
        path = annotating.write(project, entry, by or annotating.default_curator(project), fields)
        say(project.name(path))

    return command


@click.command()
@click.argument("number", required=False, type=int)
@click.option(
    "--export",
    "form",
    type=click.Choice(["markdown", "html"]),
    help="Print an edition; the newest by default.",
)
@click.option("--language", metavar="CODE", help="Of the export; the site's first by default.")
@click.pass_obj
def edition(session: Session, number: int | None, form: str | None, language: str | None) -> None:
    """Draft the next edition, or export one."""
    from site_builder.review.drafting import draft
    from site_builder.site import build, editions
    from site_builder.site.renderer import Renderer

    if not form and (number or language):
        raise click.UsageError("NUMBER and --language go with --export")
    curation = session.curation()
    if not form:
        say(curation.project.name(draft(curation)))
        return
    look = build.prepare(curation)
    chosen = next((e for e in curation.editions if number in (None, e.number)), None)
    spoken = next((own for own in look.languages if language in (None, own.code)), None)
    if chosen is None or spoken is None:
        raise WinnowError(
            f"the site has no such {'language' if chosen else 'edition; `winnow edition` drafts one'}"
        )
    say(editions.export(curation, chosen, Renderer(look, spoken), form))


@click.command()
@click.argument("entry")
@click.pass_obj
def takedown(session: Session, entry: str) -> None:
    """Remove an entry's text from the archive, for good."""
    from site_builder.ingest.takedown import take_down
    from site_builder.review.listings import mentions

    with session.curating() as curation:
        places = mentions(curation, curation.find(entry))
        removed = take_down(curation, entry)
    for place in places:
        session.report.warn("this line of an edition names the entry; remove it", place)
    say(f"Took down {removed.id}. Commit the archive; git's history still has the text.")


COMMANDS = [
    init,
    _annotating("pick", "Write an annotation that selects an entry."),
    _annotating("hide", "Write an annotation that keeps an entry off the site."),
    edition,
    takedown,
]
