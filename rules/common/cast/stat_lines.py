"""Reading a character's numbers from text, as people paste it from books, wikis and spreadsheets.

Every word is either understood or handed back, so that nothing is dropped unseen.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import takewhile

from rules.common.cast.vocabulary import (
    Label,
    Piece,
    Stat,
    Term,
    Thing,
    Vocabulary,
    pieces_of,
    tidied,
)
from rules.engine import LONGEST_NAME

FILLERS = ("and", "with", "a", "an", "the", "on")
DASHES = ("-", "‐", "‑", "–", "—")
MARKUP = ("*", "_", "`", '"')
BRACKETS = {"(": ")", "[": "]"}
MOST_OF_A_THING = 20
MOST_WORDS_IN_A_NAME = 7

DECORATION = " \t\n,;:|/·•▪◦*_#`+-–—"
END_OF_CLAUSE = re.compile(r"[\n\t,;|:()·•]|\s[-–—/]\s")
PAGE_MARKUP = re.compile(r"```\w*|={2,}|'{2,}|\[\[|\]\]")
RULE_OF_A_TABLE = re.compile(r"[\s|:+=-]*")


@dataclass
class StatLine:
    stats: dict[Stat, int] = field(default_factory=dict)
    things: list[Thing] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    """The name, the role and whatever else has a label."""
    not_understood: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Sentences about what was understood, but could not be used as it was written."""

    @property
    def numbers(self) -> dict[str, int]:
        return {stat.key: value for stat, value in self.stats.items()}

    @property
    def problems(self) -> list[str]:
        unknown = ", ".join(f"“{each}”" for each in self.not_understood)
        return [*([f"Not understood: {unknown}."] if unknown else []), *dict.fromkeys(self.remarks)]

    def ids(self, kind: str) -> list[str]:
        return [thing.id for thing in self.things if thing.kind == kind]


def read_stat_line(text: str, vocabulary: Vocabulary) -> StatLine:
    lines = _with_rows_paired(PAGE_MARKUP.sub("", tidied(text)), vocabulary)
    return _Reader("\n".join(lines), vocabulary).read()


class _Reader:
    """Goes from left to right. A method that reads something returns the place after it, or 0."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.pieces = pieces_of(text)
        self.line = StatLine()
        self.read_to = 0
        """How much of the text has been understood or handed back."""
        self.expected = list(takewhile(lambda each: not self._has_label(each), ("name", "role")))
        """The fields that the next unknown words fill. At the start, that is only a guess."""
        self.last: Term | None = None

    def read(self) -> StatLine:
        place, starts_item = 0, True
        while place < len(self.pieces):
            piece = self.pieces[place]
            if end := self._read_at(place, starts_item):
                self._hand_back(piece.start)
                self.read_to = self.pieces[end - 1].end
                self.expected = [self.last.field] if isinstance(self.last, Label) else []
                place, starts_item = end, True
            else:
                is_filler = starts_item and piece.text.casefold() in FILLERS
                starts_item = is_filler or self._separates(place)
                place = self._after_aside(place) or place + 1
        self._hand_back(len(self.text))
        return self.line

    def _has_label(self, field: str) -> bool:
        return any(
            isinstance(term, Label) and term.field == field and self._at(after).text == ":"
            for place in range(len(self.pieces))
            for term, after in self.vocabulary.terms_at(self.pieces, place)
        )

    def _read_at(self, place: int, starts_item: bool) -> int:
        # In the middle of other words, "take command 2 days later" is only prose.
        stands_out = self._at(place).text[0].isupper() or self._at(place - 1).kind == "number"
        terms = self.vocabulary.terms_at(self.pieces, place)
        for term, after in terms:
            if isinstance(term, Stat):
                end = (starts_item or stands_out) and self._read_value(term, after)
            elif isinstance(term, Label):
                end = starts_item and self._read_label(term, place, after)
            else:
                is_label = self._at(after).text == ":" and any(type(t) is Label for t, _ in terms)
                end = starts_item and not is_label and self._read_thing(term, after)
            if end:
                self.last = term
                return end
        is_number = starts_item and self._at(place).kind == "number"
        return self._read_after_number(place) if is_number else 0

    def _read_value(self, stat: Stat, after: int) -> int:
        place = self._skip(after, "mark", "newline")
        gap = {piece.text for piece in self.pieces[after:place]}
        value = self._value(stat, place)
        # Past a comma or the end of a line, the number may belong to something else.
        is_far = not gap.isdisjoint(",;\n")
        is_column = self._at(self._skip(place + 1, "newline")).kind == "number"
        if value is None or (is_far and (is_column or not self._ends_item(place + 1))):
            return 0
        self._set(stat, value)
        return place + 1

    def _read_after_number(self, place: int) -> int:
        """As in "4 Strength", or "2 × Flare pistol"."""
        start = place + 1 + (self._at(place + 1).text in ("x", "X", "×"))
        for term, after in self.vocabulary.terms_at(self.pieces, start):
            if isinstance(term, Stat) and (value := self._value(term, place)) is not None:
                self._set(term, value)
            elif isinstance(term, Thing) and self._count(place) and self._ends_item(after):
                self.line.things += [term] * self._count(place)
            else:
                continue
            self.last = term
            return after
        return 0

    def _read_label(self, label: Label, place: int, after: int) -> int:
        while self._at(after).text in MARKUP:
            after += 1
        following = self._at(after)
        if following.text in (":", "=", "\t", "|", *DASHES):
            return after + 1
        line_start = self.text.rfind("\n", 0, self.pieces[place].start) + 1
        opens_line = not self.text[line_start : self.pieces[place].start].strip(DECORATION)
        is_heading = opens_line and following.kind == "newline"
        return after if is_heading or (not label.field and self._starts_term(after)) else 0

    def _read_thing(self, thing: Thing, after: int) -> int:
        count = self._count(after + 1) if self._at(after).text in ("x", "X", "×") else 0
        end = after + 2 if count else after
        if not self._ends_item(end):
            return 0
        self.line.things += [thing] * (count or 1)
        return end

    def _value(self, stat: Stat, place: int) -> int | None:
        piece, before = self._at(place), self._at(place - 1)
        pattern = r"1?[dD](\d{1,9})" if stat.is_die else r"(\d{1,9})(?:\.0+)?"
        runs_on = self._at(place + 1).kind == "word" and self._at(place + 1).start == piece.end
        found = re.fullmatch(pattern, piece.text)
        if not found or (runs_on and not self._starts_term(place + 1)):
            return None
        # In "Strength-4" the dash only joins the two, but in "DEF-1" it is a sign.
        only_joins = self._at(place - 2).end == before.start and stat.least >= 0
        is_sign = before.text == "−" or (before.text in DASHES and not only_joins)
        return -int(found[1]) if is_sign and before.end == piece.start else int(found[1])

    def _count(self, place: int) -> int:
        text = self._at(place).text
        return int(text) if text.isdecimal() and 1 <= float(text) <= MOST_OF_A_THING else 0

    def _set(self, stat: Stat, value: int) -> None:
        given, held = f"{stat.name} {stat.written(value)}", min(max(value, stat.least), stat.most)
        if stat.unused:
            if value:
                self.line.remarks.append(f"{given} is left out: {stat.unused}.")
        elif (first := self.line.stats.setdefault(stat, held)) != held:
            self.line.remarks.append(
                f"{given} is left out, since {stat.name} {stat.written(first)} comes before it."
            )
        elif held != value:
            limits = f"{stat.written(stat.least)} to {stat.written(stat.most)}"
            self.line.remarks.append(f"{given} is outside {limits}, so it is {stat.written(held)}.")

    def _after_aside(self, place: int) -> int:
        """The brackets in "Riot shell (Armor 5)" describe the shell, and are not read."""
        closing = BRACKETS.get(self._at(place).text)
        if closing is None or self.last is None:
            return 0
        follows_term = self._at(place - 1).end == self.read_to
        is_open = not isinstance(self.last, Thing) or self.last.has_details
        if self._at(place - 1).kind != "word" or (follows_term and is_open):
            return 0
        ends = (end for end in range(place, len(self.pieces)) if self.pieces[end].text == closing)
        return next(ends, -1) + 1

    def _hand_back(self, end: int) -> None:
        """Deal with the unknown words since the last that were understood."""
        rest = self.text[self.read_to : end]
        for name in filter(None, self.expected):
            text, rest = self._first_clause(rest)
            if not text or self.line.texts.setdefault(name, text) != text:
                rest = f"{text} {rest}"
                break
        words = re.findall(r"[^\W_]+", rest.casefold())
        if not set(words) <= set(FILLERS):
            self.line.not_understood.append(_trimmed(rest))

    def _first_clause(self, text: str) -> tuple[str, str]:
        """The words that begin some text and could be a name, and what is left."""
        text = text.lstrip(DECORATION + "(")
        found = END_OF_CLAUSE.search(text)
        head, rest = (text[: found.start()], text[found.start() :]) if found else (text, "")
        name = _trimmed(head)
        is_label = bool(re.match(r":[ \t*]*\w", rest))
        is_short = len(name) <= LONGEST_NAME and len(name.split()) <= MOST_WORDS_IN_A_NAME
        if is_label or not is_short or not any(map(str.isalpha, name)) or self._is_misspelt(name):
            return "", text
        return name, rest

    def _is_misspelt(self, clause: str) -> bool:
        """Whether it is more likely a stat, such as "Strenght 4", than somebody's name."""
        stat, _, value = clause.rpartition(" ")
        names = [each.name.casefold() for each in self.vocabulary.stats]
        is_close = self.vocabulary.is_stat(stat) or get_close_matches(
            stat.casefold(), names, 1, 0.8
        )
        return bool(is_close) and not value[0].isupper()

    def _at(self, place: int) -> Piece:
        """Either end of the text counts as the end of a line."""
        if 0 <= place < len(self.pieces):
            return self.pieces[place]
        return Piece("newline", "\n", -1, -1)

    def _skip(self, place: int, *kinds: str) -> int:
        while place < len(self.pieces) and self.pieces[place].kind in kinds:
            place += 1
        return place

    def _separates(self, place: int) -> bool:
        """A hyphen or an apostrophe in the middle of a word does not."""
        before, piece, after = (self._at(place + step) for step in (-1, 0, 1))
        is_inside = before.end == piece.start and piece.end == after.start
        is_joint = (
            is_inside and piece.text in ("-", "'", "’") and before.kind == after.kind == "word"
        )
        return piece.kind in ("mark", "newline") and not is_joint

    def _starts_term(self, place: int) -> bool:
        return bool(self.vocabulary.terms_at(self.pieces, place))

    def _ends_item(self, place: int) -> bool:
        is_filler = self._at(place).text.casefold() in ("and", "on")
        return is_filler or self._separates(place) or self._starts_term(place)


def _trimmed(text: str) -> str:
    """On one line, without the punctuation that led up to it or away from it."""
    text = " ".join(text.split()).lstrip(DECORATION + ".)]").rstrip(DECORATION + ".([")
    return re.sub(r"^and | and$", "", text).strip(DECORATION)


def _with_rows_paired(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The lines, but with "Strength: 4" for each column of a table that has stats as headings."""
    lines = [line for line in text.split("\n") if not RULE_OF_A_TABLE.fullmatch(line)]
    while lines:
        line = lines.pop(0)
        if pairs := lines and _paired(line, lines[0], vocabulary):
            del lines[0]
            yield from pairs
        else:
            yield line


def _paired(upper: str, lower: str, vocabulary: Vocabulary) -> list[str]:
    if any(map(str.isdigit, upper)):
        return []
    for delimiter in "\t|;, ":
        rows = [line.strip() if delimiter == " " else line for line in (upper, lower)]
        headings, cells = (
            next(csv.reader([row], delimiter=delimiter, skipinitialspace=True)) for row in rows
        )
        if len(headings) == len(cells) and sum(map(vocabulary.is_stat, headings)) > 1:
            columns = zip(headings, cells, strict=True)
            return [
                f"{heading.strip()}: {cell.strip()}" for heading, cell in columns if cell.strip()
            ]
    return []
