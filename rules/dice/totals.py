"""The totals that an expression can come to."""

from collections.abc import Set
from typing import NamedTuple

from rules.dice.expression import (
    OPERATIONS,
    Arithmetic,
    Brackets,
    Dice,
    Expression,
    Labelled,
    Negative,
    Number,
)
from rules.dice.terms import Match

MOST_PAIRS = 20_000
"""Past this many sums in one step, the totals are not worked out."""
MOST_STEPS = 100


class Totals(NamedTuple):
    values: Set[int]
    """Each of these can come up."""
    are_all: bool = True
    """Whether no other can. Exploding dice have no end, and some have too many totals to list."""


UNKNOWN = Totals(frozenset(), are_all=False)


def totals_of(expression: Expression) -> Totals:
    match expression:
        case Number(value):
            return Totals({value})
        case Labelled(inner) | Brackets(inner):
            return totals_of(inner)
        case Negative(inner):
            return _combined(Totals({0}), "-", totals_of(inner))
        case Arithmetic(first, rest):
            totals = totals_of(first)
            for sign, operand in rest:
                totals = _combined(totals, sign, totals_of(operand))
            return totals
        case Dice(Number(count)):
            return _of_dice(expression, count)
    return UNKNOWN


def _of_dice(dice: Dice, count: int) -> Totals:
    if keep := dice.modifiers.keep:
        if dice.modifiers.explode:
            return UNKNOWN
        count = min(count, keep.number) if keep.how[0] == "k" else max(0, count - keep.number)
    if count > MOST_STEPS:
        return UNKNOWN
    totals, one = Totals({0}), _of_one_die(dice)
    for _ in range(count):
        totals = _combined(totals, "+", one)
    return totals


def _of_one_die(dice: Dice) -> Totals:
    """An exploding die is followed through one explosion."""
    modifiers = dice.modifiers
    faces = [face for face in dice.kind.values if not _meets(modifiers.keep_rerolling, face)]
    last = Totals({_score(dice, face) for face in faces if not _meets(modifiers.explode, face)})
    if not modifiers.explode:
        return last
    exploding = Totals({_score(dice, face) for face in faces if modifiers.explode.holds(face)})
    return Totals(last.values | _combined(exploding, "+", last).values, are_all=False)


def _score(dice: Dice, face: int) -> int:
    success, failure = dice.modifiers.success, dice.modifiers.failure
    if success:
        return _meets(success, face) - _meets(failure, face)
    if failure:
        return int(failure.holds(face))
    return int(face == 6) if dice.kind.counts_sixes else face


def _meets(match: Match | None, face: int) -> bool:
    return bool(match and match.holds(face))


def _combined(left: Totals, sign: str, right: Totals) -> Totals:
    if len(left.values) * len(right.values) > MOST_PAIRS:
        return UNKNOWN
    operands = right.values - {0} if sign == "/" else right.values
    values = {OPERATIONS[sign](one, other) for one in left.values for other in operands}
    return Totals(values, left.are_all and right.are_all)
