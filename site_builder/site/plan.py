"""What the later stages of a build start from."""

from collections.abc import Callable, Sequence
from typing import Any

from site_builder.curate.curated import first_of
from site_builder.engine import keys
from site_builder.engine.output import Files
from site_builder.engine.tasks import Task
from site_builder.site import streams
from site_builder.site.days import PAGED, PINNED
from site_builder.site.look import Look
from site_builder.site.renderer import Renderer
from site_builder.site.shelf import Shelves
from site_builder.site.streams import Stream


class Plan:
    def __init__(self, look: Look, renderers: Sequence[Renderer], shelves: Shelves) -> None:
        self.look, self.renderers, self.shelves = look, renderers, shelves
        self.streams = streams.gather(shelves, look)
        self.pinned = self.streams.pop(PINNED, Stream(PINNED, "", []))
        self.paged = self.streams.pop(PAGED, Stream(PAGED, "", []))
        self.all, self.selected = self.streams["all"], self.streams["selected"]
        # The site's "today": a build has no clock.
        self.newest_day = self.all.pieces[0].on if self.all.pieces else ""

    def brief_before(self, stream: Stream) -> str:
        """An entry is in many streams, and its abstract in each would fill a host within months."""
        is_narrow = stream.kind in ("source", "category", "topic")
        return first_of(self.look.settings.brief_after, self.newest_day) if is_narrow else ""

    def of_kind(self, kind: str) -> list[Stream]:
        return [stream for stream in self.streams.values() if stream.kind == kind]

    def task(
        self, name: str, inputs: object, run: Callable[[Files], None], weight: float = 5
    ) -> Task:
        return Task(name, keys.digest(self.look.key, name, inputs), run, weight)

    def page(
        self, name: str, inputs: object, context: Callable[[Renderer], dict[str, Any]] | None = None
    ) -> Task:
        """A page that stands alone: NAME/index.html, from NAME.html, titled `page_NAME`."""

        def run(files: Files) -> None:
            for renderer in self.renderers:
                main = renderer.render(f"{name}.html", **(context(renderer) if context else {}))
                path, title = f"{name}/index.html", renderer.t.say(f"page_{name}")
                files.write(
                    renderer.language.prefix + path,
                    renderer.page(
                        path, title, main.encode(), name, feed="editions/" * (name == "editions")
                    ),
                )

        return self.task(name, inputs, run)
