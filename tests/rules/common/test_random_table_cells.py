import pytest

from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.ranges import range_in
from rules.common.binder.tables.reading import as_cells, die_in, read_cells
from rules.engine import Malformed


def read(heading, *lines):
    return read_cells(heading.split("|") if heading else [], [line.split("|") for line in lines])


def rows(reading):
    return [(row.low, row.high, row.text) for row in reading.rows]


@pytest.mark.parametrize(
    ("heading", "dice"),
    [
        *(("d6", "d6"), ("D66", "d66"), ("**2d6**", "2d6"), ("d%", "d%"), ("1W6", "1w6")),
        *(("Roll (d100)", "d100"), ("d20 roll", "d20"), ("`dice: 1d8`", "1d8"), ("[[d4]]", "d4")),
        *(("2d6 + 1", "2d6 + 1"), ("Deck", None), ("D4 airlock", None), ("12", None), ("", None)),
    ],
)
def test_a_heading_is_a_die_or_is_not(heading, dice):
    assert die_in(heading) == dice


@pytest.mark.parametrize(
    ("cells", "span"),
    [
        (("7", "07", "7.", "7)", "**7**", "7.0", "７"), (7, 7)),
        (("7-9", "7–9", "7 — 9", "7 to 9", "7..9", "7, 8, 9", "'7-9", '="7-9"'), (7, 9)),
        (("15+", "15 or more", "≥15", ">14"), (15, None)),
        (("2 or less", "2-", "≤ 2", "<3", "up to 2"), (None, 2)),
        (("96-00", "96–100"), (96, 100)),
        (("−2 to −1", "-2--1"), (-2, -1)),
        (("9-7", "1, 3", "seven", ""), None),
    ],
)
def test_a_range_is_read_as_books_print_it(cells, span):
    assert {range_in(cell) for cell in cells} == {span}


def test_rows_out_of_order_are_put_in_order():
    reading = read("2d6|Event", "10+|Calm", "6 or less|Fire", "7–9|Smoke")
    assert rows(reading) == [(None, 6, "Fire"), (7, 9, "Smoke"), (10, None, "Calm")]
    assert (reading.dice, reading.warnings) == ("2d6", ())


def test_gaps_overlaps_and_rows_out_of_reach_are_named():
    assert read("d6|", "1-2|A", "2|B", "5|C", "8-9|D", "x|E").warnings == (
        "Not understood as a number, and so kept in the row: “x”.",
        "No row has 3–4 and 6.",
        "More than one row has 2.",
        "d6 cannot roll 8–9.",
        "There is no number on 1 row.",
    )


@pytest.mark.parametrize(
    ("dice", "cells", "warnings"),
    [
        ("d66", ("11-16", "21-66"), ()),
        ("d66", ("11-14", "17-19", "23-66"), ("No row has 15–22.", "d66 cannot roll 17–19.")),
        ("d100", ("01-99", "00"), ()),
        ("d100", ("00-49", "50-99"), ()),
        ("d100", ("00", "01-99"), ()),
        ("d10", ("0-4", "5-9"), ()),
        ("d6*10", ("10-30", "40-60"), ()),
        ("d6!", ("1-5", "7-12", "30+"), ()),
        ("2d1000", ("2-900", "800+"), ("More than one row has 800–900.",)),
        ("4d6kh3", ("3-17",), ("No row has 18.",)),
        ("4dF", ("-4 to 3",), ("No row has 4.",)),
        ("3db", ("0", "1+"), ()),
    ],
)
def test_only_totals_that_the_dice_can_roll_count(dice, cells, warnings):
    assert read(f"{dice}|", *(f"{cell}|A" for cell in cells)).warnings == warnings


@pytest.mark.parametrize(
    ("cells", "dice"),
    [
        (("11-36", "41-66"), "d66"),
        (("2-6", "7-12"), "2d6"),
        (("01-50", "51-00"), "d100"),
        (("00-49", "50-99"), "d100"),
        (("1-3", "4-8"), "d8"),
        (("1-60", "61-66"), "d67rr67"),
    ],
)
def test_dice_that_are_not_named_follow_from_the_ranges(cells, dice):
    reading = read("", *(f"{cell}|A" for cell in cells))
    assert reading.warnings == (f"No dice are named, so it is rolled on {dice}.",)


@pytest.mark.parametrize(
    "cell", ["9-Jul", "07-Sep", "Jul-09", "7/9/2026", "09.07.2026", "2026-07-09 00:00:00", "46212"]
)
def test_a_range_that_became_a_date_is_read_back_and_named(cell):
    reading = read("d10|", "1-6|A", f"{cell}|B", "10|C")
    assert rows(reading)[1] == (7, 9, "B")
    assert reading.warnings == (
        f"A spreadsheet has made dates of ranges: “{cell}” is read as 7–9.",
    )


def test_a_date_that_could_be_two_ranges_follows_on_from_the_row_before():
    assert rows(read("d20|", "1-10|A", "01/11/2020|B"))[1] == (11, 20, "B")


@pytest.mark.parametrize(
    "lines",
    [
        ("Weight|Find", "3|Rags", "1|Gun"),
        ("Find|Chance", "Rags|x3", "Gun|x1"),
        ("Find|Weight", "Rags|1.5", "Gun|0.5"),
        ("Find|Weight", "Rags|3", "Gun|"),
    ],
)
def test_weights_become_ranges(lines):
    reading = read(*lines)
    assert (reading.dice, reading.weighted) == ("d4", True)
    assert rows(reading) == [(1, 3, "Rags"), (4, 4, "Gun")]


def test_a_bare_list_is_even_and_takes_the_totals_of_a_die_that_fits():
    assert read("", "A", "B", "C")[::2] == read("", "1|A", "2|B", "3|C")[::2] == ("d3", True)
    assert rows(read("2d2", "A", "B", "C")) == [(2, 2, "A"), (3, 3, "B"), (4, 4, "C")]


def test_several_columns_of_text_keep_their_headings():
    reading = read("d2|Result|Weight|Cost", "1|Rope|2|", "2|Torch||5")
    assert [row.text for row in reading.rows] == ["Rope\n**Weight:** 2", "Torch\n**Cost:** 5"]


def test_blocks_side_by_side_and_two_columns_of_bounds_are_one_table():
    assert [row.text for row in read("d4|Name|d4|Name", "1|A|3|C", "2|B|4|D").rows] == [*"ABCD"]
    assert rows(read("From|To|Name", "1|3|A", "4||B")) == [(1, 3, "A"), (4, 4, "B")]


@pytest.mark.parametrize(
    "lines",
    [
        ("4dF|", "-2 or less|A", "-1 to 1|B", "2+|C", "|D"),
        ("d100|", "00-09|A", "10-99|B"),
        ("d6|", "1|A", "2|B"),
        ("Weight|", "1|A", "2|B", "0|C"),
    ],
)
def test_a_table_reads_back_from_its_own_cells(lines):
    reading = read(*lines)
    assert read_cells(*as_cells(RandomTable(id="t", title="T", **reading.fields))) == reading


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("d6|Result",), "has no rows"),
        (("", *["A"] * 1001), "at most 1,000 rows"),
        (("", *["A" * 10_000] * 21), "at most 200,000 characters"),
        (("Weight|", "10000|A", "1|B"), "add up to at most 10,000"),
    ],
)
def test_a_table_that_cannot_be_kept_gets_the_cause(lines, cause):
    with pytest.raises(Malformed, match=cause):
        read(*lines)
