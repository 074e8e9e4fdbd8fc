import random
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.dice import notation
from rules.dice.cup import Cup, DiceError
from rules.dice.odds import percent
from rules.dice.terms import Throw

STATS = {"aim": 2, "def": 1, "will": -1}


def total(text, *faces):
    cup = Cup(lambda sides: pytest.fail("An unscripted die"), faces)
    result = notation.read(text, STATS).expression.total(Throw(cup))
    cup.require_all_faces_used()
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
        ("2d6 + -1", (3, 4), 6),
        ("(2d6+1)×2", (3, 4), 16),
        ("2d6\N{NO-BREAK SPACE}＋ 1", (3, 4), 8),
        ("4dF", (1, 2, 3, 3), 1),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("4d6k3", (1, 5, 3, 6), 14),
        ("4D6 KH3", (1, 5, 3, 6), 14),
        ("2d20kh", (4, 17), 17),
        ("2d20kl", (4, 17), 4),
        ("4d6dl1", (2, 5, 2, 6), 13),
        ("4d6dh1", (1, 5, 3, 6), 9),
        ("6d6>=6", (6, 5, 6, 1, 2, 3), 2),
        ("6d6cs6", (6, 5, 6, 1, 2, 3), 2),
        ("6d6cs>=5", (6, 5, 6, 1, 2, 3), 3),
        ("4d6<4", (3, 4, 1, 6), 2),
        ("4d6 > 4", (3, 4, 5, 6), 2),
        ("6d6cf1", (1, 5, 6, 1, 2, 3), 2),
        ("3d6cs>4cf1", (5, 6, 1), 1),
        ("3d6!", (6, 1, 2, 6, 3), 18),
        ("3d6x", (6, 1, 2, 3), 12),
        ("3d6!>=5", (5, 1, 2, 4), 12),
        ("d6!+d4", (6, 4, 5), 15),
        ("2d6r1", (1, 4, 1), 5),
        ("2d6ro<2", (1, 4, 3), 7),
        ("2d6rr1", (1, 4, 1, 1, 2), 6),
        ("5db+2ds", (6, 2, 3, 4, 5, 6, 1), 2),
        ("0db+2ds", (6, 6), 2),
        ("2d6+AIM", (3, 4), 9),
        ("2d6+@aim", (3, 4), 9),
        ("2d6+DEF+WILL", (3, 4), 7),
        ("(@aim)d6", (3, 4), 7),
        ("2d20 kh", (4, 17), 17),
        ("4d6 kh 3 + 1", (1, 5, 3, 6), 15),
        ("5d6 cs>=5", (6, 5, 4, 1, 2), 2),
        ("3d6 ! r1", (6, 1, 2, 3, 4), 15),
        ("2 d 6", (3, 4), 7),
        ("2d6x10", (3, 4), 70),
        ("2d6 x 10", (3, 4), 70),
        ("(2d6+1) X 2", (3, 4), 16),
        ("2d6 x 1d4", (3, 4, 2), 14),
        ("2d6 x aim", (3, 4), 14),
        ("2d6x6", (6, 4, 1), 11),
        ("1d8 fire + 1d6 cold", (3, 4), 7),
        ("1d8 fire-1d4", (3, 1), 2),
        ("2d6 to hit +1", (3, 4), 8),
        ("(1d8 fire + 1d6 cold iron) x 2", (3, 4), 14),
        ("２ｄ６－１", (3, 4), 6),
        ("2d6 攻撃＋１", (3, 4), 8),
        ("2d6 fire \N{NON-BREAKING HYPHEN} 1", (3, 4), 6),
        ("1d20 + 3 dex - 2 cover", (10,), 11),
        ("1d8 fire - d4", (3, 1), 2),
        ("2d6 attack - @aim", (3, 4), 5),
        ("2 W 6 + 1 W 4 Schaden", (3, 4, 1), 8),
        ("2d20 kh advantage", (4, 17), 17),
        ("3d6>=5+1", (5, 6, 1), 3),
        ("d6>=5+d8>=5", (5, 8), 2),
        ("(1d20cs>19)+5", (20,), 6),
        ("2d6[base]+1d6[stress]+1[luck]", (1, 2, 3), 7),
    ],
)
def test_an_expression_adds_up(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    "words",
    [
        *("to open the hatch", "rocket", "x-ray scan", "kick the door!", "for door B-2, needs 10+"),
        *("to hide - quietly", "fire/cold", "vs R2D2", "ké", "to reach decks 3-4 *fast*"),
        *("pour se cacher !", "LV-426", "B-2", "(quietly)", "«тихо»", "¿me ve?", "🎲", "F1 car"),
        *("drop the gun", "keep 2 guards busy", "to re-aim"),
    ],
)
@pytest.mark.parametrize("opening", ["", "# "])
def test_words_after_the_dice_are_a_comment(opening, words):
    read = notation.read(f"2d6 {opening}{words}", STATS)
    assert (str(read.expression), read.comment) == ("2d6", words)


@pytest.mark.parametrize(
    ("text", "expression", "comment"),
    [
        ("1d8 fire + 1d6 cold", "1d8[fire] + 1d6[cold]", ""),
        ("1d8 holy fire + 3 to the head", "1d8[holy fire] + 3", "to the head"),
        ("2d6+1, to hide", "2d6 + 1", "to hide"),
        ("2d6 — to hide", "2d6", "to hide"),
        ("2d6 # or 1d4 + 2 kh", "2d6", "or 1d4 + 2 kh"),
    ],
)
def test_words_within_a_sum_are_labels(text, expression, comment):
    read = notation.read(text)
    assert (str(read.expression), read.comment) == (expression, comment)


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
        ("d1!", "could not end"),
        ("1d6rr<7", "could not end"),
        ("9999d6", "at most 1,000 dice"),
        ("1000d6!1", "at most 1,000 dice"),
        ("4d6kh3kl1", "repeats"),
        ("2d6>", "not dice notation"),
        ("6d6>6", "No face of a d6 is >6. For 6 or more, type >=6"),
        ("2d6>7", "Each die is tested alone"),
        ("2d6r0", "name a face from 1 to 6"),
        ("1d20cs>19+5", r"gives 0 or 1.*\(1d20cs>19\)"),
        ("2d20kh1cs>19 + 5", "gives 0 or 1"),
        ("2d6 x 5", r"Type \*5 to multiply"),
        ("2d6 and 1d4", "“1d4” looks like part of the roll"),
        ("2d20 stealth kh", "“kh” looks like part"),
        ("2d6 plus 2", "looks like part"),
        ("2d6 to hide - 2 guards are near", "start the comment with #"),
        ("1d100x10", r"Type \*10 to multiply"),
        ("2d6x2", r"Type \*2 to multiply"),
        ("1d20+5 adv", "type 2d20kh"),
        ("3#1d20+5", "To repeat a roll"),
        ("1d20 ! attack", "not dice notation"),
        ("2d6+LUCK", "nor a stat"),
        ("2d6+?{Bonus}", "Roll20"),
        ("&{template:default}", "Roll20"),
        ("(0-1)d6", "negative number of dice"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        notation.read(text).expression.total(Throw(Cup(lambda sides: 1)))


@pytest.mark.parametrize(
    "words",
    [
        *("attack - aim for the head", "Ruth / Will", "hide - 2 guards are near", "plus AIM"),
        *("K9 unit", "CS gas", "+1 w 2 hands", "to hit-1", "fire damage/2", "fire,-1", "fire (x2)"),
        *("to hit (-1 cover)", "(d4)", "hits ≥5", "火と1d6", "\N{CYRILLIC SMALL LETTER HA} 10"),
        *("t5", "e6", "min2", "keep 1", "drop lowest"),
    ],
)
def test_what_could_be_words_or_a_part_of_the_sum_is_never_guessed_at(words):
    with pytest.raises(DiceError, match="#"):
        notation.read(f"2d6 {words}", STATS)
    assert notation.read(f"2d6 # {words}", STATS).comment == words


@pytest.mark.parametrize(
    ("text", "faces", "shown", "note"),
    [
        ("2d6<4", (3, 4), [(3, "", "hit"), (4, "", "plain")], "Counts 1–3."),
        ("d6r1", (1, 5), [(1, "", "dropped"), (5, "", "plain")], "Re-rolls 1 once."),
        ("db+ds+aim", (6, 1), [(6, "base", "hit"), (1, "stress", "bad")], "@aim is 2."),
        ("2d6kl[fire]", (2, 5), [(2, "fire", "plain"), (5, "fire", "dropped")], ""),
    ],
)
def test_every_die_is_shown_with_how_it_was_read(text, faces, shown, note):
    throw = Throw(Cup(None, faces))
    notation.read(text, STATS).expression.total(throw)
    assert [(die.face, die.label, die.reading) for die in throw.dice] == shown
    assert " ".join(throw.notes) == note


PIECES = (
    "1 2 6 66 999 d d6 dF db ds d% w + - * / ( ) ! x r ro rr k kh dl cs cf < >= = @aim [a] # fire"
)
NOTATIONS = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join)


@example("dFr")
@given(NOTATIONS | NOTATIONS.map("3d6".__add__) | st.text(max_size=30))
def test_any_text_is_refused_or_reads_back_as_the_same_expression(text):
    luck = random.Random(text)
    try:
        expression = notation.read(text, STATS).expression
        expression.total(Throw(Cup(lambda sides: luck.randint(1, sides))))
    except DiceError:
        return
    assert notation.read(str(expression), STATS).expression == expression


GAPS = st.sampled_from(["", " ", "  ", " fire ", " to hit ", " door 3 "])
PARTS = "+2|- 1|* 3|x 10|/ 2|+1d4|- d8|1d12|2 d 8|+ aim|kh|kl1|dl 1|r1|rr<2|!6|cs>=5|cf1|>=4"


@given(st.lists(st.tuples(GAPS, st.sampled_from(PARTS.split("|"))), min_size=1, max_size=4), GAPS)
def test_no_die_operator_or_modifier_ever_ends_up_in_a_comment(parts, last):
    text = "4d6" + "".join(f" {gap}{part}" for gap, part in parts) + last
    try:
        comment = notation.read(text, STATS).comment
    except DiceError:
        return
    assert comment in ("", last.strip())


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.001, "<1%"), (Fraction(1, 6), "17%"), (0.999, ">99%"), (1, "100%")],
)
def test_a_percentage_never_rounds_to_certainty(chance, shown):
    assert percent(chance) == shown
