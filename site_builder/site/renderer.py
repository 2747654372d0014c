"""Runs the theme's templates for one language, and frames pages with the layout.

Cards and the layout are rendered once and shown on many pages, so they leave marks that are
filled in later. The marks are control characters, which no entry's text can hold.
"""

import traceback
from collections.abc import Mapping
from functools import cached_property, lru_cache
from html import escape
from typing import Any
from urllib.parse import quote, urlsplit

import jinja2
from markupsafe import Markup

from site_builder import __version__
from site_builder.config.settings import SiteWords
from site_builder.engine.cache import Cache
from site_builder.errors import Place, WinnowError
from site_builder.site import pages
from site_builder.site.catalogue import Catalogue
from site_builder.site.look import Language, Look
from site_builder.site.templating import Compiled, Environment
from site_builder.text.clean import clean, one_line

ROOT = "\x01"  # Becomes the way from the page back to the site's root, such as "../../".
LEVEL = "\x03"  # Becomes the level of a card's heading.
_SLOT = "\x02"
_ROOT = ROOT.encode()


def slot(name: str) -> Markup:
    """Stands in a template for bytes that are put in after it has run."""
    return Markup(f"{_SLOT}{name}{_SLOT}")


def fill(parts: list[bytes], slots: Mapping[bytes, bytes]) -> bytes:
    filled = parts.copy()
    filled[1::2] = map(slots.__getitem__, parts[1::2])
    return b"".join(filled)


@lru_cache(maxsize=4096)
def href(path: str) -> str:
    return quote(path)


class Renderer:
    def __init__(self, look: Look, language: Language, cache: Cache | None = None) -> None:
        self.look, self.language, self.settings = look, language, look.settings
        self.t = Catalogue(language.code, look.texts[language.code], look.texts["en"])
        words = self.settings.translations.get(language.code, SiteWords())
        self.title = one_line(words.title or self.settings.title)
        self.description = one_line(words.description or self.settings.description)
        self.home = ROOT + language.prefix
        self.url = self.settings.url + language.prefix
        self._compiled = Compiled(cache, look.key + language.code, look.theme) if cache else None
        self._layout = lru_cache(self._frame)
        self._templates: dict[str, jinja2.Template] = {}

    @cached_property
    def _environment(self) -> jinja2.Environment:
        site = {
            "title": self.title,
            "description": self.description,
            "url": self.settings.url,
            "repository": self.settings.repository,
            "search": self.settings.search,
            "languages": self.look.languages,
            "pages": pages.in_language(self.look.pages, self.language.code),
            "has_topics": bool(self.look.topics),
            "has_editions": self.look.has_editions,
            "version": __version__,
        }
        marks = {"root": Markup(ROOT), "home": Markup(self.home)}
        return Environment(
            self.look.theme, self._compiled, site=site, language=self.language, t=self.t, **marks
        )

    def template(self, name: str) -> jinja2.Template:
        if name not in self._templates:
            try:
                self._templates[name] = self._environment.get_template(name)
            except jinja2.TemplateError as error:
                raise _explain(error) from None
        return self._templates[name]

    def render(self, name: str, /, **context: Any) -> str:
        template = self._templates.get(name) or self.template(name)
        try:
            return template.render(context)
        except Exception as error:  # A site's own template can raise anything.
            raise _explain(error) from None

    def parts(self, name: str, /, **context: Any) -> list[bytes]:
        """A template's output, cut at its slots for `fill`."""
        return self.render(name, **context).encode().split(_SLOT.encode())

    def page(
        self,
        path: str,
        title: str,
        main: bytes,
        section: str = "",
        description: str = "",
        feed: str = "",
    ) -> bytes:
        """A whole page. `path` and `feed`, the folder of its own feeds, are below the language's root."""
        root, parts = self._layout(section, bool(feed), path.count("/"))
        link = (path if section == "entry" else quote(path)).encode()
        slots = {
            b"title": _text(title),
            b"description": _text(description or self.description or title),
            b"link": link,
            b"address": link.removesuffix(b"index.html"),
            b"feed": href(feed).encode(),
            b"main": main.replace(_ROOT, root),
        }
        return fill(parts, slots)

    def _frame(self, section: str, has_feed: bool, depth: int) -> tuple[bytes, list[bytes]]:
        """The way to the root from that depth, and the layout there."""
        root = b"../" * (depth + bool(self.language.prefix))
        if section == "missing":  # Served at any depth.
            root = escape(urlsplit(self.settings.url).path).encode()
        page = {name: slot(name) for name in ("title", "description", "link", "address", "main")}
        page["feed"] = slot("feed") if has_feed else Markup()
        parts = self.parts("layout.html", page=page, section=section)
        return root, [part.replace(_ROOT, root) for part in parts]


def _text(text: str) -> bytes:
    return escape(clean(text)).encode()


def _explain(error: Exception) -> WinnowError:
    place = Place()
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename.startswith("themes/"):
            place = Place(frame.filename, frame.lineno or 0)
    if isinstance(error, jinja2.TemplateSyntaxError):
        return WinnowError(error.message or "", Place(error.filename or "", error.lineno))
    return WinnowError(f"{type(error).__name__}: {error}", place)
