"""Author lists, split into people."""

import re
from collections.abc import Iterable

from site_builder.text import render
from site_builder.text.clean import one_line

_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
_SEPARATOR = re.compile(r"[()]|[,;]|(?<=\s)and\s")
_EMAIL = re.compile(r"[<(]?(?<![\w@.+-])(?:mailto:)?[\w.+-]+@[\w-]+(?:\.[\w-]+)+(?:\?\S*)?[>)]?")
_INITIALS = re.compile(r"(?:[^\W\d][.-][ -]?)*[^\W\d]\.")


def split(authors: str) -> tuple[str, ...]:
    """The names in one string, less the affiliations in parentheses, which hold commas too."""
    authors = one_line(authors)
    balanced = authors.count("(") <= authors.count(")")
    names: list[list[str]] = [[]]
    depth = position = 0
    for mark in _SEPARATOR.finditer(authors):
        if mark[0] in "()" and not (balanced and (depth or mark[0] == "(")):
            continue
        if mark[0] in ",;" and authors[mark.start() - 1 : mark.start()] == "\\":
            continue
        if not depth:
            names[-1].append(authors[position : mark.start()])
        position = mark.end()
        if mark[0] in "()":
            depth += 1 if mark[0] == "(" else -1
        elif not depth:
            names.append([])
    names[-1].append(authors[position:])
    return tidy(["".join(parts) for parts in names])


def from_bylines(bylines: Iterable[str]) -> tuple[str, ...]:
    """The people in a post's author fields, which often say one name twice, or with an address."""
    kept: dict[str, str] = {}
    for byline in bylines:
        name = re.sub(r"^\((.*)\)$", r"\1", one_line(_EMAIL.sub("", byline)))
        key = name.partition(": ")[0].casefold()
        kept[key] = min(kept.get(key, name), name, key=len)
    return tidy([person for name in kept.values() for person in _cited(name)])


def _cited(byline: str) -> list[str]:
    """Journals write "Roe, A., Poe, B. C."; any other comma may be part of one name."""
    parts = byline.split(", ")
    if len(parts) < 2 or not _INITIALS.fullmatch(parts[1]):
        return [byline]
    people: list[str] = []
    for part in parts:
        if people and _INITIALS.fullmatch(part):
            people[-1] = f"{part} {people[-1]}"
        else:
            people.append(part)
    return people


def tidy(names: list[str]) -> tuple[str, ...]:
    """Names with TeX accents composed, "Jr." rejoined and stray punctuation dropped."""
    people: list[list[str]] = []
    for typed in names:
        name = one_line(render.plain(typed) if "\\" in typed else typed)
        if people and _SUFFIX.fullmatch(name):
            people[-1].append(name)
        elif any(map(str.isalnum, name)):
            people.append([name])
    return tuple(map(" ".join, people))
