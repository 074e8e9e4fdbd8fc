"""How a table's rows cover its dice: the gaps, the overlaps, and the rows that cannot come up."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rules.common.binder.random_table import RandomRow
from rules.common.binder.tables.ranges import NO_RANGE, Range
from rules.common.wording import counted, listed
from rules.dice.notation import read
from rules.dice.totals import totals_of

MOST_NAMED = 8


def top_face(dice: str) -> int | None:
    """For a lone d10, d100 or d1000, the face that is printed as `0`, `00` or `000`."""
    return {"1d10": 10, "1d100": 100, "1d1000": 1000}.get(str(read(dice).expression))


def face_read_as_zero(dice: str, rows: Sequence[RandomRow]) -> int | None:
    """The top face, in a table that runs from `00` to `99`."""
    top = top_face(dice)
    has_zero = any(row.low == 0 for row in rows)
    return top if top and has_zero and not any(row.high == top for row in rows) else None


def faults_in(dice: str, rows: Sequence[RandomRow]) -> tuple[str, ...]:
    """Each as a sentence. None of them stops the table from being rolled."""
    return _faults(dice, tuple(map(Range.of, rows)), face_read_as_zero(dice, rows))


def first_gap(dice: str, rows: Sequence[RandomRow]) -> int | None:
    totals, _ = _totals(dice, face_read_as_zero(dice, rows))
    counts = _counts((_places(Range.of(row), totals) for row in rows), len(totals))
    return next((total for total, count in zip(totals, counts, strict=True) if not count), None)


def chances_of(dice: str, rows: Sequence[RandomRow]) -> list[int]:
    """Each row's weight, if it is to have one: how many totals it holds, and at least 1."""
    totals, _ = _totals(dice, face_read_as_zero(dice, rows))
    return [len(_places(Range.of(row), totals)) or 1 for row in rows]


@lru_cache(maxsize=32)
def _totals(dice: str, zero: int | None) -> tuple[Sequence[int], bool]:
    found = totals_of(read(dice).expression)
    return sorted(0 if total == zero else total for total in found.values), found.are_all


@lru_cache(maxsize=64)
def _faults(dice: str, ranges: tuple[Range, ...], zero: int | None) -> tuple[str, ...]:
    totals, are_all = _totals(dice, zero)
    if not are_all:
        totals = sorted({*totals, *(end for each in ranges for end in each if end is not None)})
    places = {each: _places(each, totals) for each in ranges if each != NO_RANGE}
    counts = [*_counts((places[each] for each in ranges if each in places), len(totals))]
    gaps = _runs(totals, (count == 0 for count in counts))
    overlaps = _runs(totals, (count > 1 for count in counts))
    beyond = [str(each) for each in places if are_all and not places[each]]
    unnumbered = sum(each not in places for each in ranges)
    faults = (
        gaps and ranges and f"No row has {listed(gaps, MOST_NAMED)}.",
        overlaps and f"More than one row has {listed(overlaps, MOST_NAMED)}.",
        beyond and f"{dice} cannot roll {listed(beyond, MOST_NAMED)}.",
        unnumbered and f"There is no number on {counted(unnumbered, 'row')}.",
    )
    return tuple(fault for fault in faults if isinstance(fault, str))


def _places(span: Range, totals: Sequence[int]) -> range:
    if span == NO_RANGE:
        return range(0)
    first = 0 if span.low is None else bisect_left(totals, span.low)
    return range(first, len(totals) if span.high is None else bisect_right(totals, span.high))


def _counts(spans: Iterable[range], length: int) -> Iterator[int]:
    """How many of the spans hold each place."""
    steps: Counter[int] = Counter()
    for span in spans:
        steps[span.start] += 1
        steps[span.stop] -= 1
    count = 0
    for place in range(length):
        yield (count := count + steps[place])


def _runs(totals: Sequence[int], chosen: Iterable[bool]) -> list[str]:
    """On a d66, 16 and 21 are in one run."""
    runs: list[Range] = []
    was_chosen = False
    for total, is_chosen in zip(totals, chosen, strict=True):
        if is_chosen:
            runs.append(Range(runs.pop().low if was_chosen else total, total))
        was_chosen = is_chosen
    return [*map(str, runs)]
