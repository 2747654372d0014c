"""Finds the stored entry that a mistyped reference probably meant."""

from bisect import bisect
from difflib import get_close_matches

from site_builder import ids
from site_builder.curate.survey import Survey


def nearest(reference: str, survey: Survey) -> str:
    """An arXiv id, one of our ids or a URL that is close to the reference, or ""."""
    key = ids.reference_key(reference)[:200]
    if not ids.web_url(reference):
        typed = key if key.startswith(("arxiv-", "web-")) else f"arxiv-{key}"
        # One slip away: a character lost, changed or added, or two of them swapped.
        cuts = [(typed[:n], typed[n:]) for n in range(len(typed), 5, -1)]
        slips = [typed + "0", typed + "00"]
        slips += [head + tail[1::-1] + tail[2:] for head, tail in cuts]
        for head, tail in cuts:
            slips += [head + d + rest for d in ("", *"0123456789.") for rest in (tail[1:], tail)]
        text = " ".join(day.ids for day in survey.days.values() if typed[:8] in day.ids)
        stored = set(text.split())
        name = next((slip for slip in slips if slip in stored), "")
        return ids.arxiv_number(name) or name
    links = sorted(link for day in survey.days.values() for link in day.links)
    at = bisect(links, key)
    near = get_close_matches(key, links[max(at - 50, 0) : at + 50], n=1, cutoff=0.85)
    return f"https://{near[0]}" if near else ""
