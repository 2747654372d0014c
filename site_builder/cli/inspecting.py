"""The commands that look at a site and change nothing."""

from pathlib import Path

import click
import msgspec

from site_builder.cli.session import Session, on_github, say
from site_builder.errors import counted


def say_json(value: object) -> None:
    # Escaped, since a CI runner takes "##[" anywhere in a line for a command.
    click.echo(msgspec.json.encode(value).replace(b"##[", b"#\\u0023["))


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@click.pass_obj
def list_(session: Session, as_json: bool) -> None:
    """Show every stored entry with its verdict, oldest first."""
    from site_builder.text.render import headline

    for curated in session.curation():
        entry = curated.entry
        if not as_json:
            score = "" if curated.score is None else curated.score
            say(f"{entry.day}  {curated.verdict:6} {score:3}  {entry.id}  {headline(entry)}")
            continue
        own = [name for name in entry.sources if name in entry.categories[:1]] or entry.sources
        fields = {
            name: getattr(entry, name)
            for name in ("id", "title", "url", "authors", "summary", "html", "categories")
        }
        fields |= {"source": own[0] if own else None, "sources": entry.sources, "day": entry.day}
        fields |= {
            "verdict": curated.verdict,
            "reason": str(curated.reason),
            "score": curated.score,
        }
        fields |= {"rank": curated.scored and curated.scored.rank, "tags": curated.tags}
        say_json(fields)


@click.command()
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.pass_obj
def check(session: Session, strict: bool) -> None:
    """Report every mistake in the content."""
    from site_builder.curate.curation import Curation
    from site_builder.review import overrides
    from site_builder.review.lint import lint
    from site_builder.site.build import prepare

    session.annotate = on_github()
    curation = Curation(session.project())
    theme = prepare(curation).theme
    overrides.lint(theme.own, theme.shipped, session.report)
    with session.report.collecting():
        lint(curation)
        if any(p.startswith("templates/") for p, _ in theme.own.items() - theme.shipped.items()):
            _try_build(session)
    session.report.stop_on_errors(strict)
    say(f"No mistakes; {counted(len(set(session.report.problems)), 'warning')}")


def _try_build(session: Session) -> None:
    """Only running a template, on the site's own entries, shows whether its names exist."""
    from tempfile import TemporaryDirectory

    from site_builder.site.build import build

    session.report.stop_on_errors()
    with TemporaryDirectory() as scratch:
        project = session.project()
        project.cache_folder = Path(scratch, "cache")
        build(project, Path(scratch, "output"))


@click.command()
@click.argument("entry")
@click.pass_obj
def why(session: Session, entry: str) -> None:
    """Explain why an entry is, or is not, on the page."""
    from site_builder.review.why import explain

    for line in explain(session.curation(), entry):
        say(line)


@click.command()
@click.argument("ref")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text")
@click.pass_obj
def diff(session: Session, ref: str, form: str) -> None:
    """Show what readers would see change since a git ref."""
    from site_builder.curate.curation import Curation
    from site_builder.review import documents, history
    from site_builder.review.diff import compare

    new = session.curation()
    with history.project_at(new.project, ref) as old:
        found = compare(Curation(old), new)
    if form == "json":
        say_json(found)
    else:
        say(documents.render("diff.md" if form == "markdown" else "diff.txt", diff=found))


COMMANDS = [list_, check, why, diff]
