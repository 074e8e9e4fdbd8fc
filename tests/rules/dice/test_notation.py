import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import notation
from rules.dice.cup import Cup, DiceError
from rules.dice.expression import Throw
from rules.dice.odds import percent


def total(text, *faces):
    cup = Cup(lambda sides: pytest.fail("An unscripted die"), faces)
    result = notation.read(text).expression.total(Throw(cup))
    cup.put_down()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+1", (3, 4), 8),
        ("2D6", (3, 4), 7),
        ("d20", (17,), 17),
        ("1d4 − 1", (3,), 2),
        ("2 + (1d6)", (5,), 7),
        ("2+3*4", (), 14),
        ("7/2", (), 3),
        ("10-2-3", (), 5),
        ("-d6", (2,), -2),
        ("d%", (100,), 100),
        ("d66", (4, 2), 42),
        ("(1d2)d6", (2, 5, 6), 11),
        ("3W6", (1, 2, 3), 6),
    ],
)
def test_an_expression_adds_up(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize("text", ["2d6 to open the hatch", "2d6 # to open the hatch"])
def test_words_after_the_dice_are_a_comment(text):
    assert notation.read(text).comment == "to open the hatch"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "which dice"),
        ("2d", "not dice notation"),
        ("2d6+", "stops too early"),
        ("d0", "from 1 to 10,000 sides"),
        ("d10001", "from 1 to 10,000 sides"),
        ("1001d6", "at most 1,000 dice"),
        ("600d6+600d6", "at most 1,000 dice"),
        ("1/0", "divides by zero"),
        ("(" * 21 + "1" + ")" * 21, "at most 20 deep"),
        ("1+" * 250 + "1", "at most 500 characters"),
        ("(0-1)d6", "negative number of dice"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        notation.read(text).expression.total(Throw(Cup(lambda sides: 1)))


@given(st.text("0123456789dD+-*/()% #!kh", max_size=30) | st.text(max_size=30))
def test_any_text_is_refused_or_reads_back_as_the_same_expression(text):
    try:
        expression = notation.read(text).expression
        expression.total(Throw(Cup(lambda sides: random.randint(1, sides))))
    except DiceError:
        return
    assert notation.read(str(expression)).expression == expression


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.001, "<1%"), (Fraction(1, 6), "17%"), (0.999, ">99%"), (1, "100%")],
)
def test_a_percentage_never_rounds_to_certainty(chance, shown):
    assert percent(chance) == shown
