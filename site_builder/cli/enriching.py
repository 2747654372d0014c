"""The commands that write scores and translations."""

from pathlib import Path

import click

from site_builder.cli.session import Session, reading, say
from site_builder.config import values
from site_builder.errors import counted

_FROM = click.option(
    "--from",
    "file",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Store what another tool made, as JSON Lines.",
)


@click.command()
@click.option(
    "--since",
    metavar="DATE",
    default="",
    callback=reading(values.day),
    help="Only from this day on.",
)
@click.option("--again", is_flag=True, help="Also redo the entries that have a score.")
@click.option("--report", is_flag=True, help="Tell how well scores would have foretold the picks.")
@_FROM
@click.pass_obj
def score(session: Session, since: str, again: bool, report: bool, file: Path | None) -> None:
    """Score the entries that have no score."""
    if (report and file) or ((report or file) and (since or again)):
        raise click.UsageError("--report and --from each stand alone")
    if report:
        from site_builder.rank.replay import replay

        with session.curating() as curation:
            for line in replay(curation):
                say(line)
    elif file:
        from site_builder.rank.outside import import_scores

        with session.curating() as curation:
            say(f"Stored {counted(import_scores(curation, file), 'score')}")
    else:
        run_score(session, since, again)


def run_score(session: Session, since: str = "", again: bool = False) -> None:
    from site_builder.rank import judging, scoring

    with session.curating() as curation:
        say(scoring.score(curation, since, again))
        if curation.project.settings.judge:
            judged = judging.judge(curation, since, again)
            say(f"The model judged {counted(judged, 'entry', 'entries')}")


@click.command()
@click.option(
    "--language",
    metavar="CODE",
    default="",
    callback=reading(values.language),
    help="Only into this one.",
)
@_FROM
@click.pass_obj
def translate(session: Session, language: str, file: Path | None) -> None:
    """Translate titles and summaries into the site's languages."""
    if file:
        from site_builder.translate.outside import import_translations

        with session.curating() as curation:
            say(f"Stored {counted(import_translations(curation, file, language), 'translation')}")
    elif not run_translate(session, language):
        say("Nothing translates: site.yml names no model")


def run_translate(session: Session, language: str = "", if_changed: bool = False) -> bool:
    if not session.project().settings.model:
        return False
    from site_builder.translate.translating import translate

    with session.curating() as curation:
        say(f"Translated {counted(translate(curation, language, if_changed), 'entry', 'entries')}")
    return True


COMMANDS = [score, translate]
