"""Tasks, and the build that skips those whose keys are unchanged."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec import Raw

from site_builder.engine import workers
from site_builder.engine.cache import Cache, Product
from site_builder.engine.output import Files, Made, Output


class Task(NamedTuple):
    name: str
    key: str  # A digest of everything that `run` reads.
    run: Callable[[Files], Product | None]
    weight: float = 1  # Its rough cost, in entries rendered.
    cached: bool = False  # It returns a product, which later tasks read from the cache.


class Engine:
    def __init__(self, output: Output, cache: Cache, clean: bool = False) -> None:
        self.output, self.cache, self._clean = output, cache, clean
        self._made: dict[str, Made] = {}
        self.ran = self.skipped = 0

    def run(self, tasks: Iterable[Task], label: str) -> None:
        due = []
        for task in tasks:
            stored = not task.cached or self.cache.claim(task.key)
            if stored and not self._clean and self.output.is_current(task.name, task.key):
                self._made[task.name] = self.output.made[task.name]
                self.skipped += 1
            else:
                due.append(task)
        runs = [partial(self._run, task) for task in due]
        results = workers.run(runs, [task.weight for task in due], label)
        for task, (size, checksum, files) in zip(due, results, strict=True):
            self._made[task.name] = Made(task.key, size, checksum, Raw(files))
        self.ran += len(due)

    def _run(self, task: Task) -> tuple[int, int, bytes]:
        files = Files(self.output, task.name, reuse=not self._clean)
        if product := task.run(files):
            self.cache.put(task.key, product)
        return files.summary()

    @property
    def size(self) -> int:
        return sum(made.size for made in self._made.values())

    def publish(self) -> None:
        self.output.publish(self._made)
        self.cache.sweep()
