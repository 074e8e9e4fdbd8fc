import pytest

from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.binder.tables.pasting import read_pasted
from rules.common.binder.tables.ranges import Range
from rules.common.binder.tables.spreadsheet import as_csv, from_csv
from rules.engine import Malformed

LOCKERS = [("1–3", "Dust, and more dust"), ("4–5", "2 flares"), ("6", "A bolt gun")]


def rows(text, **options):
    return [(str(Range.of(row)), row.text) for row in read_pasted(text, **options).reading.rows]


@pytest.mark.parametrize(
    "text",
    [
        "Lockers\t\n\t\nd6\tResult\r\n1-3\tDust, and more dust\r\n4-5\t2 flares\r\n6\tA bolt gun",
        'Lockers,\nD6,Result\n1-3,"Dust, and more dust"\n4-5,2 flares\n\n6,A bolt gun\n',
        "Lockers\nd6,Result\n1-3,Dust, and more dust\n4-5,2 flares\n6,A bolt gun",
        "sep=;\nLockers;\nFind;d6\nA bolt gun;6\nDust, and more dust;1–3\n2 flares;4–5",
        "Lockers (d6)\n1-3\tDust, and more dust\n4-5\t2 flares\n6\tA bolt gun",
        "## Lockers\n\n| d6 | Find |\n|:-:|---|\n| 1-3 | Dust, and more dust |\n"
        "| 4-5 | 2 flares |\n| 6 | A bolt gun |\n",
        "Lockers\nd6 | Find\n1-3 | Dust, and more dust\n4-5 | 2 flares\n6 | A bolt gun",
        "Lockers: d6\n1-3. Dust, and more dust\n4-5) 2 flares\n6.A bolt gun",
        "**Lockers**\nRoll d6\n- **1–3:** Dust, and more dust\n- 4 – 5 - 2 flares\n- 6 A bolt gun",
        "Lockers\nD6 RESULT\n1–3 Dust, and more\ndust\n4–5\n2 ﬂares\n6 A bolt\ngun",
        "D6 Lockers\n1–3\n4–5\n6\nDust, and more dust\n2 flares\nA bolt gun",
    ],
)
def test_a_table_reads_the_same_from_wherever_it_was_copied(text):
    title, reading = read_pasted(text)
    assert (title, reading.dice, reading.warnings) == ("Lockers", "d6", ())
    assert rows(text) == LOCKERS


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("Rope, 10 m\nA torch, unlit", ["Rope, 10 m", "A torch, unlit"]),
        ("3 flares\n2 knives\n5 rounds", ["3 flares", "2 knives", "5 rounds"]),
        ("2d6 rats\nA cat", ["2d6 rats", "A cat"]),
        ('"Help us."\n"Go away."', ['"Help us."', '"Go away."']),
        ("Names:\n- Ada\n  Voss\n- Jun", ["Ada Voss", "Jun"]),
        ("1. Ada\n1. Jun\n1. Noor", ["Ada", "Jun", "Noor"]),
        ("1. Ada 2. Jun 3. Noor", ["Ada", "Jun", "Noor"]),
        ("1 Gas leaks for\n3 rounds\n2 Fire\n3 Dark", ["Gas leaks for 3 rounds", "Fire", "Dark"]),
        ('1\t"Help," she says\n2\tQuiet', ['"Help," she says', "Quiet"]),
        ('1\t"Two\nlines"\n2\tQuiet', ["Two\nlines", "Quiet"]),
        ("Ada\tPilot\nJun\tMedic", ["Ada · Pilot", "Jun · Medic"]),
        ("A\nB\nC\n1-2 rats\n3-4 bats", ["A", "B", "C", "1-2 rats", "3-4 bats"]),
        ("No, and\nNo, but\nYes, and", ["No, and", "No, but", "Yes, and"]),
        ("Low\nHigh", ["Low", "High"]),
        ("```\nName\nAda\nJun\n```\n", ["Ada", "Jun"]),
        ("One row", ["One row"]),
    ],
)
def test_a_list_keeps_its_own_commas_numbers_and_quotation_marks(text, texts):
    reading = read_pasted(text).reading
    assert ([row.text for row in reading.rows], reading.warnings) == (texts, ())
    assert (reading.dice, reading.weighted) == (f"d{len(texts)}", True)


def test_weights_are_read_and_their_total_is_no_row():
    reading = read_pasted("Find,Weight\nRags,3\nGun,1\nTotal,4").reading
    assert [(row.weight, row.text) for row in reading.rows] == [(3, "Rags"), (1, "Gun")]
    assert reading.warnings == ("Not taken for rows, and so left out: “Total 4”.",)


def test_a_weight_that_is_missing_or_odd_spoils_no_other():
    text = 'Find,Weight\n,(each)\n"Ra\tgs",1.2E+01\n"Rope, 10 m",\nGun,2\nMap,3'
    reading = read_pasted(text, is_a_file=True).reading
    assert [row.weight for row in reading.rows] == [1, 12, 1, 2, 3]
    assert reading.warnings == (
        "Not understood as a weight, and so counted as 1: “(each)”.",
        "No weight is given for 1 row, so it is 1.",
    )


def test_whatever_stands_around_a_table_is_named():
    text = "# Loot\nRoll when searching.\n\n|d2|x|\n|-|-|\n|1|A|\n|2|B|\n\nSee page 12."
    assert read_pasted(text).reading.warnings == (
        "Not taken for rows, and so left out: “Roll when searching.” and “See page 12.”.",
    )


def test_a_markdown_cell_keeps_its_links_and_its_part_of_an_aside():
    text = "|d3|x|\n|-|-|\n|1|[[A|b]] [[C\\|d]]<br>e %%f|\n|2|g|\n|3|h%% i|"
    assert [words for _, words in rows(text)] == ["[[A|b]] [[C|d]]\ne %%f%%", "%%g%%", "%%h%% i"]


@pytest.mark.parametrize("weighted", [False, True])
def test_a_download_starts_no_formula_or_date_and_reads_back_unchanged(weighted):
    texts = ["=1+1", "- a list\n- of two", 'Zoë, "田中"; a\ttab | bar', "'@x", "7", "", "Total"]
    rows = [RandomRow(low=2 * n + 1, high=2 * n + 2, text=text) for n, text in enumerate(texts)]
    table = RandomTable(id="t", title="T", dice="d14", rows=rows, weighted=weighted)
    text = as_csv(table)
    assert ",'=1+1" in text
    assert "1-2" not in text
    command, warnings = from_csv(table, text)
    assert (command.changed(table), warnings) == (table, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('d6,Result\n1,Rope\n2,"A torch', "unmatched quote"),
        ('{"name": "Loot"}', "JSON or HTML"),
        ("d6,Result\n", "has no rows"),
        ("Find,Weight\n", "has no rows"),
        ("a\n" * 1001, "at most 1,000 rows"),
    ],
)
def test_a_bad_file_gets_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        from_csv(RandomTable(id="t", title="T", dice="d6"), text)
