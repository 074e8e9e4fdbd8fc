"""A row's range or weight, as books print it and as spreadsheets save it."""

import re
import unicodedata
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from rules.common.binder.random_table import RandomRow

DASHES = str.maketrans("−–—‐‑‒―~", "--------")
NUMBER = r"([-+]?\d{1,8})"
ONE = re.compile(rf"{NUMBER}(?:[.,]0+)?")
BETWEEN = re.compile(rf"{NUMBER} ?(?:-|to|bis|\.{{2,3}}) ?{NUMBER}")
SEVERAL = re.compile(r"\d{1,8}(?:(?:, ?| or |, or )\d{1,8})+")
UPWARDS = re.compile(rf"{NUMBER} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|greater|up))")
DOWNWARDS = re.compile(rf"{NUMBER} ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))")
COMPARED = re.compile(rf"(≥|>=|≤|<=|up to|>|over|<|under) ?{NUMBER}")
WEIGHT = re.compile(r"[x×]? ?(\d{1,8}(?:[.,]\d{1,9})?(?:e[-+]?0?\d)?) ?[x×%]?")

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAMED_MONTH = re.compile(
    r"(?:(\d{1,2})[-. /]+)?([a-z]{3})[a-z]*\.?(?:[-. /]+(\d{1,2}))?(?:[-, /]+(\d{2}|\d{4}))?"
)
FULL_DATE = re.compile(r"(\d{1,4})[-./](\d{1,2})[-./](\d{1,4})(?:[ t]0?0:00(?::00)?)?")
SPREADSHEET_DAYS = range(36_526, 55_000)
"""The years 2000 to 2050, as a date shows once its cell is formatted as a number."""
DAY_ZERO = date(1899, 12, 30)


class Range(NamedTuple):
    low: int | None
    high: int | None

    @classmethod
    def of(cls, row: RandomRow) -> "Range":
        return cls(row.low, row.high)

    def __str__(self) -> str:
        """A spreadsheet takes none of these dashes and signs for a date or a formula."""
        low, high = (str(bound).replace("-", "−") for bound in self)
        if self.low is None:
            return "" if self.high is None else f"{high} or less"
        if self.high is None:
            return f"{low}+"
        if self.low == self.high:
            return low
        return f"{low} to {high}" if self.low < 0 else f"{low}–{high}"


NO_RANGE = Range(None, None)


def range_in(cell: str) -> Range | None:
    """Such as `7`, `7-9`, `96–00`, `15+` or `2 or less`."""
    text = bare(cell).removeprefix("(").rstrip(".:)")
    if found := ONE.fullmatch(text):
        return Range(int(found[1]), int(found[1]))
    if found := BETWEEN.fullmatch(text):
        low, high = int(found[1]), int(found[2])
        if high == 0 < low:
            high = 10 ** len(found[2])
        return Range(low, high) if low <= high else None
    if found := UPWARDS.fullmatch(text):
        return Range(int(found[1]), None)
    if found := DOWNWARDS.fullmatch(text):
        return Range(None, int(found[1]))
    if found := COMPARED.fullmatch(text):
        number = int(found[2])
        if found[1] in ("≥", ">=", ">", "over"):
            return Range(number + (found[1] in (">", "over")), None)
        return Range(None, number - (found[1] in ("<", "under")))
    if SEVERAL.fullmatch(text):
        numbers = [int(each) for each in re.findall(r"\d+", text)]
        if numbers == [numbers[0] + place for place in range(len(numbers))]:
            return Range(numbers[0], numbers[-1])
    return None


def ranges_in_date(cell: str) -> list[Range]:
    """What was typed, if a spreadsheet has made a date of it: a day and a month, or else a year."""
    text, pairs = bare(cell), []
    if (found := NAMED_MONTH.fullmatch(text)) and found[2] in MONTHS and any(found.group(1, 3, 4)):
        month = MONTHS.index(found[2]) + 1
        pairs = [(month, int(each) % 100) for each in found.group(1, 3, 4) if each]
    elif found := FULL_DATE.fullmatch(text):
        one, other, year = found.group(2, 3, 1) if len(found[1]) == 4 else found.groups()
        pairs = _day_or_year(int(one), int(other), int(year))
    elif text.isdecimal() and len(text) == 5 and int(text) in SPREADSHEET_DAYS:
        day = DAY_ZERO + timedelta(int(text))
        pairs = _day_or_year(day.day, day.month, day.year)
    return [Range(min(pair), max(pair)) for pair in pairs]


def _day_or_year(one: int, other: int, year: int) -> list[tuple[int, int]]:
    """“11-15” can become the first of November 2015."""
    return [(one, other), *([(one * other, year % 100)] if 1 in (one, other) else ())]


def weight_in(cell: str) -> Decimal | None:
    """Such as `3`, `x3` or `12.5%`."""
    found = WEIGHT.fullmatch(bare(cell))
    return Decimal(found[1].replace(",", ".")) if found else None


def bare(cell: str) -> str:
    """Without its Markdown, or the marks that keep a spreadsheet from reading it as a number."""
    text = unicodedata.normalize("NFKC", cell).translate(DASHES).casefold().replace("\\", "")
    return " ".join(text.split()).strip("*_`'\"=[] ")
