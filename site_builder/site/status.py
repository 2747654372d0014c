"""The status page, which tells a quiet day from a failing source from a stopped schedule."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from site_builder import ids
from site_builder.engine.tasks import Task
from site_builder.model import SourceState
from site_builder.site import charts
from site_builder.site.cards import Link
from site_builder.site.plan import Plan
from site_builder.site.renderer import Renderer, href
from site_builder.text.clean import clean

DAYS = 30


def condition(state: SourceState) -> str:
    if not state.checked:
        return "waiting"
    if state.error:
        return "failing"
    if state.newest >= state.checked[:10]:
        return "fresh"
    return "seen" if state.found else "empty"


def task(plan: Plan, states: Mapping[str, SourceState]) -> Task:
    own = {name: states.get(name, SourceState()) for name in plan.look.sources}
    checked = max((state.checked for state in own.values()), default="")
    last = max(checked[:10], plan.newest_day)
    days = [str(date.fromisoformat(last) - timedelta(n)) for n in reversed(range(DAYS)) if last]
    found = []
    for name, state in own.items():
        stream = plan.streams[f"source/{ids.slug(name, True)}"]
        counts = {piece.on: piece.count for piece in stream.pieces[:DAYS]}
        found.append((name, stream.path, state, [(day, counts.get(day, 0)) for day in days]))

    def context(renderer: Renderer) -> dict[str, Any]:
        sources = [
            {
                "link": Link(
                    plan.look.source_label(name), f"{renderer.home}{href(path)}/index.html"
                ),
                "condition": condition(state),
                "message": clean(state.error or state.warning),
                "succeeded": clean(state.succeeded),
                "chart": charts.bars(counts),
            }
            for name, path, state, counts in found
        ]
        sources.sort(key=lambda source: source["condition"] != "failing")
        return {"sources": sources, "checked": clean(checked)}

    return plan.page("status", found, context)
