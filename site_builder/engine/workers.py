"""Spreads jobs across cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from site_builder.errors import WinnowError
from site_builder.progress import tracked

T = TypeVar("T")
MAX_WORKERS = 8
_WORTH_FORKING = 1500  # In entries rendered: less is done before workers would have started.
_jobs: Sequence[Callable[[], Any]] = ()


def run(jobs: Sequence[Callable[[], T]], weights: Sequence[float], label: str) -> list[T]:
    """The jobs' results in order. Workers are forked, so a job is any closure, and is not copied."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, MAX_WORKERS, len(jobs))
    if count < 2 or sum(weights) < _WORTH_FORKING:
        return [job() for job in tracked(jobs, label, len(jobs))]
    return list(tracked(_forked(jobs, weights, count), label, len(jobs)))


def _forked(jobs: Sequence[Callable[[], T]], weights: Sequence[float], count: int) -> Iterator[T]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    global _jobs
    _jobs = jobs
    gc.freeze()  # A collection in a worker would touch, and so copy, every inherited page.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _die_with_parent)
    try:
        for results in pool.map(_run_batch, _batches(weights, count)):
            yield from results
    except BrokenProcessPool:
        raise WinnowError("a worker process was killed; is the machine out of memory?") from None
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()
        _jobs = ()


def _batches(weights: Sequence[float], count: int) -> Iterator[range]:
    """Runs of neighbouring jobs, shrinking so that all workers end together."""
    left, start, carried = sum(weights), 0, 0.0
    for index, weight in enumerate(weights):
        carried += weight
        if carried >= min(max(left / (count * 4), 50), 2000) or index == len(weights) - 1:
            yield range(start, index + 1)
            left, start, carried = left - carried, index + 1, 0


def _run_batch(batch: range) -> list[Any]:
    return [_jobs[index]() for index in batch]


def _die_with_parent() -> None:
    """A worker that outlived a killed build would hold the site's lock for good."""
    import multiprocessing
    import signal
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
