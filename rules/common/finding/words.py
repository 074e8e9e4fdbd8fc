"""Typed words, and how well a text fits them."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum

from rules.common.folding import folded

SPACED_LETTER = r"[a-z0-9\u0370-\u058f]"
"""Of Latin, Greek, Cyrillic or Armenian. After any other character, a word may begin."""
SHORTEST_INSIDE = 4
"""So “lock” finds the airlock, but “air” does not find every chair."""


def words_in(text: str) -> list[str]:
    """It splits at punctuation, since `\\w` would also split at the vowels of Thai or Hindi."""
    return "".join(" " if _is_punctuation(each) else each for each in text).split()


def _is_punctuation(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "PC" or (category[0] == "S" and character.isascii())


class Fit(IntEnum):
    """The best is first."""

    IS_THE_TITLE = 0
    STARTS_THE_TITLE = 1
    IN_THE_TITLE = 2
    INSIDE_THE_TITLES_WORDS = 3
    PARTLY_IN_THE_TITLE = 4
    PHRASE_IN_THE_TEXT = 5
    IN_THE_TEXT = 6
    INSIDE_THE_TEXTS_WORDS = 7


class Word:
    """Its methods take folded text."""

    def __init__(self, letters: str) -> None:
        self.letters = letters
        # Looking behind after the letters, not before them, lets `re` skip ahead to them.
        self.pattern = "{0}(?<!{1}{0})".format(re.escape(letters), SPACED_LETTER)
        self.starts_one_in = re.compile(self.pattern).search
        is_long = len(letters) >= SHORTEST_INSIDE
        self._anywhere = re.compile(re.escape(letters) if is_long else self.pattern)

    def is_in(self, text: str) -> bool:
        return self.letters in text and self._anywhere.search(text) is not None

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        return (found.span() for found in self._anywhere.finditer(text))


class Query:
    """All of its words must be there, in any order, and any may be unfinished."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        letters = words_in(folded(typed))
        self.words = [Word(each) for each in dict.fromkeys(letters)]
        first = self.words[0].pattern if letters else "(?!)"
        phrase = r"\W+".join((first, *map(re.escape, letters[1:])))
        self.phrase_in = re.compile(f"{phrase}(?!{SPACED_LETTER})").search
        self._is_title = re.compile(rf"^\W*{phrase}\W*$", re.MULTILINE).search
        self._starts_title = re.compile(rf"\W*(?:the )?{phrase}").match

    def fit(self, titles: str, text: str, part_of: str = "") -> Fit | None:
        """Of folded texts. `titles` has one on each line."""
        in_title = in_text = 0
        for word in self.words:
            if word.is_in(titles):
                in_title += 1
            elif word.is_in(text):
                in_text += 1
            elif not word.is_in(part_of):
                return None
        if in_title:
            return Fit.PARTLY_IN_THE_TITLE if in_text else self._fit_of_title(titles, part_of)
        return self._fit_of_text(text, part_of) if in_text else None

    def _fit_of_title(self, titles: str, part_of: str) -> Fit:
        if self._is_title(titles):
            return Fit.IS_THE_TITLE
        if self._starts_title(titles):
            return Fit.STARTS_THE_TITLE
        starts_words = self._starts_words_in(titles, part_of)
        return Fit.IN_THE_TITLE if starts_words else Fit.INSIDE_THE_TITLES_WORDS

    def _fit_of_text(self, text: str, part_of: str) -> Fit:
        if self.phrase_in(text):
            return Fit.PHRASE_IN_THE_TEXT
        starts_words = self._starts_words_in(text, part_of)
        return Fit.IN_THE_TEXT if starts_words else Fit.INSIDE_THE_TEXTS_WORDS

    def _starts_words_in(self, text: str, part_of: str) -> bool:
        return all(word.starts_one_in(text) or word.is_in(part_of) for word in self.words)
