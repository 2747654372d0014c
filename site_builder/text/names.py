"""Author lists, split into people."""

import re

from site_builder.text import render
from site_builder.text.clean import one_line

_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
_SEPARATOR = re.compile(r"[()]|[,;]|(?<=\s)and\s")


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
