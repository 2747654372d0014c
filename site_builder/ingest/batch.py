"""What every format is read into. Nothing past this point knows what a feed is."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct

from site_builder.model import Entry


class BadDocument(Exception):
    """The document gives no entries. The message says why."""


class Context(NamedTuple):
    """What a document cannot say about itself."""

    now: datetime
    zone: ZoneInfo
    url: str = ""
    content_type: str = ""

    @property
    def today(self) -> str:
        return self.now.astimezone(self.zone).date().isoformat()


class Batch(Struct):
    """An entry that is not an arXiv paper has no id yet."""

    entries: list[Entry] = []
    replacements: set[str] = set()  # Ids that came only as a new version of an older paper.
    warnings: list[str] = []
    name: str = ""  # A source name that suits it.
    day: str = ""  # The day of an arXiv feed.
    cut: bool = False  # The document ended early, so entries may be missing.
    total: int = 0  # How many results an API query has.
    token: str = ""  # Asks OAI-PMH for the next page.
