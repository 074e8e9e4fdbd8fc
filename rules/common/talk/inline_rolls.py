"""The `[[2d6]]` rolls within some words, and which of them an edit has kept."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.engine import Event, FirstRoll, Malformed

INLINE_ROLL = re.compile(r"\[\[((?:[^][\n]|\[[^][\n]*\])+)\]\]")
CODE_OR_ROLL = re.compile(rf"`[^`]*`|{INLINE_ROLL.pattern}")
ROLL_IN_A_ROLL = re.compile(r"`[^`]*`|(\[\[(?:[^][\n]|\[[^][\n]*\])*+\[\[)")

NEAREST_WORDS = 8
LONGEST_CONTEXT = 80


class Written(NamedTuple):
    """A roll, with the nearest words on each side of it, as far as the next roll."""

    before: str
    notation: str
    after: str


def rolls_in(text: str) -> list[re.Match[str]]:
    return [match for match in CODE_OR_ROLL.finditer(text) if match[1]]


def notations_in(text: str) -> list[str]:
    """What a new post rolls. Nested rolls, such as Roll20's `[[2d6+[[1d4]]]]`, are refused."""
    if any(match[1] for match in ROLL_IN_A_ROLL.finditer(text)):
        raise Malformed("Close each [[ before the next. Within a roll, use round brackets.")
    return [roll[1] for roll in rolls_in(text)]


def first_rolls(text: str, results: Sequence[tuple[str, int]]) -> tuple[FirstRoll, ...]:
    """The rolls of a post that has not been edited yet."""
    return tuple(
        FirstRoll(before=each.before, notation=each.notation, after=each.after, total=total)
        for each, (_, total) in zip(_written(text), results, strict=False)
    )


def placed_in(text: str, rolls: Sequence[FirstRoll]) -> tuple[FirstRoll, ...]:
    """Find each roll in an edited text, by its notation and the words that first surrounded it.

    A roll that matches two places is given neither, so that no place shows the wrong result.
    """
    old = [Written(each.before, each.notation, each.after) for each in rolls]
    new = _written(text)
    same = _pairs(old, new, Written.__eq__)
    trimmed = _pairs(old, new, _agree)
    places = {index: place for index, place in trimmed.items() if place not in same.values()} | same
    return tuple(
        roll.but(place=places.get(index), reworded=index not in same)
        for index, roll in enumerate(rolls)
    )


def with_first_words(events: Iterable[Event]) -> Iterator[tuple[Event, str]]:
    """Pair each event with its roll's original wording, if an edit has changed that, or with "".

    Showing it keeps an edit from passing a roll off as one made for something else.
    """
    rolls: Iterator[FirstRoll] = iter(())
    for event in events:
        if event.post:
            rolls = iter(event.post.first_rolls)
        roll = next(rolls, None) if event.roll else None
        words = f"{roll.before} [[{roll.notation}]] {roll.after}" if roll and roll.reworded else ""
        yield event, words.strip()


def _written(text: str) -> list[Written]:
    rolls = rolls_in(text)
    starts = [0, *(roll.end() for roll in rolls)]
    ends = [*(roll.start() for roll in rolls), len(text)]
    gaps = [text[start:end].split() for start, end in zip(starts, ends, strict=True)]
    return [
        Written(
            " ".join(before[-NEAREST_WORDS:])[-LONGEST_CONTEXT:],
            roll[1],
            " ".join(after[:NEAREST_WORDS])[:LONGEST_CONTEXT],
        )
        for before, roll, after in zip(gaps, rolls, gaps[1:], strict=False)
    ]


def _pairs(
    old: list[Written], new: list[Written], fits: Callable[[Written, Written], bool]
) -> dict[int, int]:
    """Map the index of each old roll to that of a new one, where the match is one to one."""
    fitting = [
        [place for place, candidate in enumerate(new) if fits(roll, candidate)] for roll in old
    ]
    return {
        index: places[0]
        for index, places in enumerate(fitting)
        if len(places) == 1 and sum(places[0] in others for others in fitting) == 1
    }


def _agree(old: Written, new: Written) -> bool:
    """Whether two rolls have the same notation, and the same words as far as both have any."""
    before = zip(old.before.split()[::-1], new.before.split()[::-1], strict=False)
    after = zip(old.after.split(), new.after.split(), strict=False)
    shared = [was == now for was, now in (*before, *after)]
    is_told_apart = bool(shared) or not (old.before or old.after)
    return old.notation == new.notation and is_told_apart and all(shared)
