"""Finds whole words and phrases in text, in any letter case and without accents."""

import re
import unicodedata
from collections.abc import Iterable

from ahocorasick_rs import AhoCorasick, Implementation

# Scripts that put no space between words.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_WORD_CHAR = re.compile(rf"[^\W_{UNSPACED}]").match
_NON_ASCII = re.compile(r"[^\0-\x7f]")


class _Folds(dict[str, str]):
    def __missing__(self, char: str) -> str:
        base, *marks = list(unicodedata.normalize("NFKD", char))
        is_accented = base < "\u0530" and all(map(unicodedata.combining, marks))
        self[char] = folded = (base if is_accented else char).lower()[0]
        return folded


_FOLDS = _Folds(zip("øØłŁđĐı‐‑–’", "oollddi---'", strict=True))


def fold(text: str) -> str:
    """Lower case, no accents, a hyphen as a space; every character keeps its position."""
    if not text.isascii():
        text = _NON_ASCII.sub(lambda found: _FOLDS[found[0]], text)
    return text.lower().replace("-", " ")


class Terms:
    """Any number of terms, all found in one pass."""

    def __init__(self, terms: Iterable[str], plurals: bool = False) -> None:
        self.terms = sorted({folded for term in terms if (folded := self.key(term))})
        self._plurals = plurals
        self._automaton = AhoCorasick(self.terms, implementation=Implementation.DFA)
        self._edges = [(bool(_WORD_CHAR(t[0])), bool(_WORD_CHAR(t[-1]))) for t in self.terms]

    @staticmethod
    def key(term: str) -> str:
        """The form in which `find` reports a term."""
        return fold(" ".join(term.split()))

    def find(self, text: str) -> list[tuple[str, int, int]]:
        """Every occurrence as (term, start, end), overlapping ones too."""
        if not self.terms:
            return []
        text, found = fold(text), []
        for number, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True):
            left, right = self._edges[number]
            if left and start and _WORD_CHAR(text, start - 1):
                continue
            if right and _WORD_CHAR(text, end):
                if not (self._plurals and text[end] == "s") or _WORD_CHAR(text, end + 1):
                    continue
                end += 1
            found.append((self.terms[number], start, end))
        return found

    def present(self, text: str) -> set[str]:
        return {term for term, _, _ in self.find(text)}
