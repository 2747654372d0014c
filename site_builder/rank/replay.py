"""Replays a site's history, to tell how well scores would have foretold its picks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from site_builder.curate.curation import Curation
from site_builder.errors import counted
from site_builder.progress import tracked
from site_builder.rank.lessons import entries_of, gather, labels_of, size_of

_FEWEST_TO_LEARN = 5
_FEWEST_TO_TEST = 5
_FEWEST_TO_TRUST = 30
_PERIODS = 4
_MOST_ENTRIES = 40_000
_BAR = 40


def replay(curation: Curation) -> Iterator[str]:
    picks = {day: sum(labels_of(curation, day).values()) for day in curation.days}
    days = _test_days(curation, picks)
    if sum(picks[day] for day in days) < _FEWEST_TO_TEST:
        yield (
            f"Too few picks to tell: the site has {sum(picks.values())}. A report needs "
            f"{_FEWEST_TO_LEARN} to learn from, and {_FEWEST_TO_TEST} more among later days' entries."
        )
        return
    cuts = sorted({len(days) * number // _PERIODS for number in range(_PERIODS + 1)})
    periods = [days[start:end] for start, end in pairwise(cuts)]
    results = [_standings(curation, p) for p in tracked(periods, "Replaying", len(periods))]
    standings = [standing for result in results for standing in result]
    if not standings:
        yield "Too few picks to tell: no day has both a pick and an entry that was passed over."
        return
    yield "Each period was ranked by a model that knew only the picks of the days before it."
    yield ""
    for period, result in zip(periods, results, strict=True):
        if result:
            yield (
                f"{period[0]} to {period[-1]}: {_near_top(result)} of "
                f"{counted(len(result), 'pick')} in the top tenth"
            )
    yield ""
    yield from _plot(standings)
    yield ""
    yield from _conclusion(standings)


def _test_days(curation: Curation, picks: dict[str, int]) -> list[str]:
    """The latest days with picks that have enough picks before them."""
    days, before, size = list[str](), sum(picks.values()), 0
    for day in reversed(curation.days):
        before -= picks[day]
        if before < _FEWEST_TO_LEARN or size >= _MOST_ENTRIES:
            break
        if picks[day]:
            days.append(day)
            size += size_of(curation, day)
    return days[::-1]


def _standings(curation: Curation, period: list[str]) -> list[float]:
    """For each pick, the share of its day's unpicked entries that rank above it."""
    from site_builder.rank.taste import Taste

    lessons = gather(curation, [day for day in curation.days if day < period[0]])
    if not lessons.picks:
        return []
    taste, found = Taste(lessons), []
    examples = {entry.id for entry in lessons.examples}
    for day in period:
        labels = labels_of(curation, day)
        entries = [entry for entry in entries_of(curation, day) if entry.id not in examples]
        ranked = list(zip(entries, taste.opinions(entries, explained=False), strict=True))
        others = sorted(opinion.rank for entry, opinion in ranked if not labels.get(entry.id))
        for entry, opinion in ranked if others else ():
            if labels.get(entry.id):
                below = (bisect_left(others, opinion.rank) + bisect_right(others, opinion.rank)) / 2
                found.append((len(others) - below) / len(others))
    return found


def _near_top(standings: list[float]) -> int:
    return sum(standing < 0.1 for standing in standings)


def _plot(standings: list[float]) -> Iterator[str]:
    tenths = [min(int(standing * 10), 9) for standing in standings]
    counts = [tenths.count(tenth) for tenth in range(10)]
    yield "Where the picks stood among the other entries of their day:"
    for tenth, count in enumerate(counts):
        label = {0: "top 10%", 9: "bottom 10%"}.get(tenth, f"{tenth * 10}-{tenth * 10 + 10}%")
        yield f"{label:>10} |{'#' * -(-count * _BAR // max(counts))} {count}"


def _conclusion(standings: list[float]) -> Iterator[str]:
    beaten = 1 - fmean(standings)
    grades = (0.9, "very well"), (0.75, "well"), (0.6, "weakly"), (0, "no better than chance")
    yield f"Scores foretold the picks {next(words for least, words in grades if beaten >= least)}."
    yield f"On average a pick outranked {beaten:.0%} of the unpicked entries; chance gives 50%."
    yield (
        f"The top tenth of each day held {_near_top(standings)} of "
        f"{counted(len(standings), 'pick')}; chance gives one in ten."
    )
    if len(standings) < _FEWEST_TO_TRUST:
        yield "With so few picks, these figures are rough."
