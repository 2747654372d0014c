"""Writes annotation files, for `pick`, `hide` and the inbox."""

import os
from collections.abc import Mapping
from pathlib import Path

from site_builder import clock, ids
from site_builder.config import writing
from site_builder.config.project import Project
from site_builder.curate import annotations
from site_builder.errors import Report
from site_builder.review.history import git
from site_builder.text.clean import clean


def default_curator(project: Project) -> str:
    return (
        os.environ.get("WINNOW_CURATOR")
        or (git(project.root, "config", "github.user") or b"").decode().strip()
    )


def write(project: Project, entry: str, by: str, fields: Mapping[str, object]) -> Path:
    """`entry` is one of our ids or a URL. The name rests on the text, so branches never conflict."""
    today = clock.now().astimezone(project.settings.zone).date()
    record = {"entry": ids.arxiv_number(entry) or entry, "by": clean(by), "date": today, **fields}
    if note := clean(str(record.pop("note", "")).expandtabs(4)).strip():
        record["note"] = "".join(line.rstrip() + "\n" for line in note.splitlines())
    text = writing.dump({key: value for key, value in record.items() if value})
    stem = ids.slug(entry.partition("://")[2] or entry)[:40]
    path = project.content / f"annotations/{stem}-{ids.fingerprint(text)[:6]}.yml"
    report = Report()
    annotations.parse(text.encode(), project.name(path), report)
    report.stop_on_errors()
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path
