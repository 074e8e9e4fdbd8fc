"""One Markdown or text file, and what happens to the text of any note."""

import base64
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.import_export.importers.notes.spans import FENCE, JOINER
from campaigns.import_export.importers.notes.splitting import parts_of
from campaigns.import_export.importers.notes.tidying import tidied
from rules.common.binder.markup import without_asides
from rules.engine import LONGEST_TEXT

from .binders import Binder, as_read_by, brought, png, refused, zipped

SCENARIO = """\
# The hook

A beacon calls from [[The wreck]]. Zoë’s café is closed.

> The fans wind down.

- [ ] Hand out agendas

# The wreck

## Lockers

| D6 | Result |
|:--:|--------|
| 1–2 | [[2d6]] metres of tape |
| 3-5 | A note from [[The hook|the captain]] |
| 6 | A flare<br>and a match |

Then the lights fail.
"""


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
        ("utf-8", "\r"),
    ],
)
def test_each_top_level_heading_is_a_page_however_the_file_was_saved(gm, encoding, line_end):
    binder = brought(gm, SCENARIO.replace("\n", line_end).encode(encoding))
    assert binder.outline == ["The hook", "The wreck"]
    assert binder.texts == {
        "The hook": SCENARIO[12 : SCENARIO.index("\n\n# The wreck")],
        "The wreck": "## Lockers\n\n![[Lockers]]\n\nThen the lights fail.",
    }
    assert binder.rows("Lockers") == [
        (1, 2, "[[2d6]] metres of tape"),
        (3, 5, "A note from [[The hook|the captain]]"),
        (6, 6, "A flare\nand a match"),
    ]
    assert binder.title(binder.tables["Lockers"]["page"]) == "The wreck"
    assert ["Windows-1252" in each for each in binder.warnings] == [True] * (encoding == "cp1252")


def test_one_undo_takes_it_all_away_and_no_player_learns_of_it(bare):
    seq = bare.ines.seq
    brought(bare.gm, SCENARIO)
    assert bare.ines.seq == seq
    bare.gm.does("undo")
    assert (Binder(bare.gm).pages, Binder(bare.gm).tables) == ({}, {})


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("Only words.", {"Notes": "Only words."}),
        ("# Ship\n\n## A\nx\n## B\ny", {"Ship": "## A\nx\n## B\ny"}),
        ("Draft.\n\n# Ship\nx", {"Ship": "Draft.\n\nx"}),
        ("Draft.\n# A\nx\n# B", {"Notes": "Draft.", "Notes/A": "x", "Notes/B": ""}),
        ("#horror #ship\n# A\nx\n# B", {"A": "#horror #ship\n\nx", "B": ""}),
        ("## A\nx\n### C\n## B", {"Notes": "", "Notes/A": "x\n### C", "Notes/B": ""}),
        ("x\n## A\ny", {"Notes": "x\n## A\ny"}),
        ("A\n===\nx\n\nC\n---\n\nB\n====\ny", {"A": "x\n\n## C", "B": "y"}),
        (
            "# A\n```\n# no\n```\n~~~\n# no\n~~~\n# B",
            {"A": "```\n# no\n```\n~~~\n# no\n~~~", "B": ""},
        ),
        ("# A\n> ```\n> x\n\n# B", {"A": "> ```\n> x", "B": ""}),
        ("# A\n%%\n# no\n%%\n<!--\n# no -->\n# B", {"A": "%%\n# no\n%%\n%%\n# no %%", "B": ""}),
        ("# **A** `b` [[C|d]] ##\n# <b>x</b> =1+1 田中", {"A b d": "", "<b>x</b> =1+1 田中": ""}),
        ("# Voss %%the android%%\nx", {"Voss": "# Voss %%the android%%\nx"}),
        (
            "# A\n[go](#the-end) [[#Sub]]\n# The end\n## Sub",
            {"A": "[[The end\\|go]] [[The end]]", "The end": "## Sub"},
        ),
        ("---\ntitle: Ship\n---\nx", {"Ship": "x\n\n%%Title: Ship%%"}),
        ("---\nA rule, then words.\n---\nx", {"Notes": "---\nA rule, then words.\n---\nx"}),
        ("[[#Air]] [up](#top)\n## Air", {"Notes": "Air up\n## Air"}),
        ("[[Ship]] is here.", {"Notes": "[[Ship]] is here."}),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_file_is_cut_into_pages(gm, text, pages):
    binder = brought(gm, text, "Notes.txt")
    assert [(path, page["text"]) for path, page in binder.in_order()] == [*pages.items()]


@pytest.mark.parametrize(
    ("front_matter", "kept"),
    [
        (
            "---\ntags: [ship, 'horror']\naliases:\n  - A\n  - B\nempty:\n---",
            "Tags: ship, horror\nAliases: A, B",
        ),
        ("---\ntags: #ship #cold\nmade: {{date}}: [\n...", "Tags: #ship #cold\nMade: {{date}}: ["),
        ('---\nboss: "[[Voss]]"\nair: 50%%\n---', "Boss: [[Voss]]\nAir: 50%\\% "),
        ("---\nbulkhead: sealed\norder: hold\n---", "Bulkhead: sealed\nOrder: hold"),
        ('+++\ndraft = "yes"\n+++', "Draft: yes"),
    ],
)
def test_front_matter_is_kept_for_the_gm_alone(bare, front_matter, kept):
    binder = brought(bare.gm, f"{front_matter}\n# Ship\nIt is cold. %%Never closed")
    assert binder.texts == {"Ship": f"It is cold. %%Never closed %%\n\n%%{kept}%%"}
    assert as_read_by(bare, binder.pages["Ship"]).strip() == "It is cold."


@pytest.mark.parametrize(
    "text",
    [
        "open <!-- android --> end",
        "open <!-- 5%% android %--> end",
        "open %% a <!-- b --> android %% end",
        "open %% <!-- %% end <!-- android",
        "```mermaid\n%% open\n```\n%%android%% end",
        "open `%%` %%android%% end",
        "open it`s %%android%% and it`s the end",
        "open &#37;&#37; %%android%% end",
        "open\n%%```\nandroid\n```%%\n%%android%% end",
    ],
)
def test_what_was_hidden_stays_hidden_and_no_more(text):
    shown = without_asides(tidied(text))
    assert ("open" in shown, "android" in shown, "end" in shown) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("`<!-- shown -->`", "`<!-- shown -->`"),
        ("```\n%% a\n%% b\n```", f"```\n%{JOINER}% a\n%{JOINER}% b\n```"),
        ("It ends here.\n---\nNext", "It ends here.\n---\nNext"),
        ("A ==red== door, if a == b == c", "A **red** door, if a == b == c"),
        ("A line ^a1b2c3\nx^2", "A line\nx^2"),
        ("A<br>B &amp; C&hellip; &#42;", "A\nB & C… \\*"),
        ("| A |\n|---|\n| b<br/>c |", "| A |\n|---|\n| b c |"),
        ('<img width="9" src="a b.png">', "![](a b.png)"),
        ("Roll `dice: 2d6`, not `dice: [[X]]`", "Roll [[2d6]], not `dice: [[X]]`"),
        ("[Map][m] [a][b]\n\n[m]: https://example.org", "[Map](https://example.org) [a][b]"),
    ],
)
def test_other_editors_marks_become_the_binders(text, tidy):
    assert tidied(text) == tidy


def test_a_die_table_takes_a_title_that_no_other_has(gm):
    def table(heading="Result"):
        return f"d4 | {heading}\n--- | ---\n1-4 | x\n\n"

    text = (
        f"# Hold\n{table()}Words.\n{table('Noise')}**Loot [old]:**\n{table()}"
        f"# Galley\nWords.\n\n{table('Noise')}## Oven\nWords.\n\n{table()}"
        "> [!tip]\n> | 2d6 | Smell |\n> |-|-|\n> | 2-7 | Ash |\n\n"
        f"```\n{table('Code')}```\n| Deck | d6 |\n|-|-|\n| A | 1 |\n\n| d8 | Empty |\n|-|-|"
    )
    binder = brought(gm, text)
    titles = ["Hold", "Noise", "Loot [old]", "Galley: Noise", "Oven", "Smell"]
    assert re.findall(r"!\[\[(.*)]]", binder.texts["Hold"] + binder.texts["Galley"]) == titles
    assert sorted(binder.tables) == sorted(titles)
    assert "> [!tip]\n> ![[Smell]]\n\n```\nd4 | Code" in binder.texts["Galley"]
    assert binder.texts["Galley"].endswith("| A | 1 |\n\n| d8 | Empty |\n|-|-|")
    assert binder.warnings == [
        "The table “Smell”: No row has 8–12.",
        "A table in “Galley” stays as it was. That table has no rows.",
    ]
    assert "Hold 2" in brought(gm, f"# Hold\n{table()}").tables


def test_a_picture_is_taken_from_the_text_and_never_from_the_web(gm):
    encoded = base64.b64encode(png()).decode()
    text = (
        "![][image1] ![Deck](https://example.org/a.png) ![[lost.png]] <u>a</u>\n\n"
        f"[image1]: <data:image/png;base64,{encoded}>"
    )
    binder = brought(gm, text)
    shown = "![[picture]] [Deck](https://example.org/a.png) ![[lost.png]] <u>a</u>"
    assert binder.texts == {"Notes": shown}
    assert list(binder.pictures_of("Notes")) == ["picture"]
    for said in ("(https://example.org/a.png). Nothing is fetched", "(lost.png)", "HTML is shown"):
        assert said in binder.said


def test_a_long_title_is_cut_and_links_to_it_still_lead_there(gm):
    one, two = (f"{'Long ' * 20}{end}" for end in ("one", "two"))
    binder = brought(gm, f"# {one}\n[[{two}|next]]\n# {two}\nx")
    first, second = binder.outline
    assert (len(first), len(second), first == second) == (80, 80, False)
    assert binder.texts == {first: f"{one}\n\n[[{second}|next]]", second: f"{two}\n\nx"}


def test_a_long_note_is_continued_on_pages_under_it(gm):
    sections = [f"## Room {number}\n\n{'It is dark. ' * 100}".strip() for number in range(40)]
    binder = brought(gm, "# Ship\n" + "\n\n".join(sections))
    assert binder.outline == ["Ship", "Ship/Ship (2)", "Ship/Ship (3)"]
    texts = [page["text"] for _, page in binder.in_order()]
    assert texts[0].endswith("dark.\n\nContinued in [[Ship (2)]].")
    assert all(text.startswith("## Room") for text in texts)
    assert re.sub(r"\n\nContinued in .*", "", "\n\n".join(texts)) == "\n\n".join(sections)
    assert "Too long for one page" in binder.said


BLOCKS = {
    "prose": lambda size: "word [[a link]] " * size,
    "lines": lambda size: "- word\n" * size,
    "aside": lambda size: "%%" + "secret\n\n# secret " * size + "%%",
    "fence": lambda size: "```py\n" + "code\n\n" * size + "```",
    "both": lambda size: "%%\n~~~\n" + "secret\n" * size + "~~~\n%%",
    "table": lambda size: "| A | B |\n|-|-|\n" + "| cell | cell |\n" * size,
}


@given(st.lists(st.tuples(st.sampled_from([*BLOCKS]), st.integers(1, 4_000)), max_size=5))
@example([(name, 4_000) for name in BLOCKS])
def test_splitting_loses_no_word_and_breaks_nothing(blocks):
    text = "\n\n".join(BLOCKS[name](size) for name, size in blocks)
    parts = list(parts_of(text))
    words = re.compile(r"word|\[\[a link]]|secret|code|cell")
    assert [word for part in parts for word in words.findall(part)] == words.findall(text)
    for part in parts:
        shown = without_asides(part)
        assert len(part) <= LONGEST_TEXT
        assert part.count("%%") % 2 == 0
        assert "secret" not in shown
        assert shown.count("word") == part.count("word")
        assert "code" not in FENCE.sub("", part)
        assert all(fence["closing"] for fence in FENCE.finditer(part))
        assert "cell" not in part or "|-|-|" in part[: part.index("cell")]


def test_a_text_with_nowhere_to_cut_is_cut_all_the_same():
    text = "x" * 18_999 + "%%" + "y" * 30_000 + "%%"
    parts = list(parts_of(text))
    assert "".join(map(without_asides, parts)) == "x" * 18_999
    assert "".join(parts).count("y") == 30_000


def test_a_file_that_is_no_note_is_refused_with_its_cause(bare):
    for contents, cause in (
        (b" \r\n", "empty"),
        (bytes(range(256)) * 8, "not a text file"),
        ("# Реактор\nВ отсеке темно, и кто-то стучит.".encode("cp1251"), "Save it as UTF-8"),
        (rb"{\rtf1\ansi Ship}", "is RTF"),
        ("<!DOCTYPE html><p>Ship", "is HTML"),
        ("%PDF-1.4\n1 0 obj", "not a text file"),
        ("[[A]]" * 300_000, "Bring it in parts"),
        ("# A\n" * 3_001, "at most 3,000 pages"),
    ):
        assert cause in refused(bare.gm, contents)
    assert "Only the GM" in refused(bare.ines, SCENARIO)


def test_what_google_docs_adds_to_a_file_is_taken_off(gm):
    picture = base64.b64encode(png()).decode()
    saved = (
        "# **Cold haul** {#cold-haul}\n\n[**Act 1**](#act-1) [**Core**](#reactor)\n\n# \n\n"
        "## **Act 1** {#act-1}\n\n\\[\\[2d6\\+1\\]\\] in \\[\\[Reactor\\]\\], not \\[here\\]\n\n"
        "| d6 | Noise |\n| :---- | :---- |\n| 1 \\- 5 | \\[\\[d4\\]\\] taps |\n| 6\\+ | Bang |\n\n"
        f"# **![][image1]**\n\n# Reactor\n\nHot\n\n[image1]: <data:image/png;base64,{picture}>"
    )

    binder = brought(gm, saved)

    assert (binder.outline, binder.warnings) == (["Cold haul", "Reactor"], [])
    assert [line for line in binder.texts["Cold haul"].split("\n") if line] == [
        "**Act 1** [[Reactor\\|Core]]",
        "## **Act 1**",
        "[[2d6+1]] in [[Reactor]], not \\[here\\]",
        "![[Noise]]",
        "![[picture]]",
    ]
    assert binder.rows("Noise") == [(1, 5, "[[d4]] taps"), (6, None, "Bang")]


def test_dice_rollers_rolls_on_a_table_lead_to_that_table(gm):
    def table(name, row, gap=""):
        return f"| dice: 1d2 | {name} |\n|-|-|\n| 1-2 | {row} |\n{gap}^t"

    hold = f"**Crates**\n\n`dice: [](Hold.md#^t)`\n\n{table('Holds', '`dice: [[Galley^t]]`')}"
    rolls = "`dice: [[Hold#^t]]` `dice: [[#^t]]` `dice: [[Hold#^gone]]` `dice: d8|text(Hit)|avg`"
    galley = f"{rolls}\n\n" + table("Food", "`dice: 1d4\\|nodice` tins", "\n")

    binder = brought(gm, zipped({"Hold.md": hold, "Galley.md": galley}))

    assert binder.texts == {
        "Hold": "**Crates**\n\n![[Crates]]",
        "Galley": "![[Crates]] ![[Food]] `dice: [[Hold#^gone]]` Hit ([[d8]])\n\n![[Food]]",
    }
    assert binder.rows("Crates") == [(1, 2, "[[Food]]")]
    assert binder.rows("Food") == [(1, 2, "[[1d4]] tins")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_with_only_a_byte_order_mark_is_empty(gm, encoding):
    empty = "".encode(encoding)
    assert refused(gm, empty) == "That file is empty."
    assert brought(gm, zipped({"Later.md": empty})).texts == {"Later": ""}


def test_too_much_text_is_refused_before_it_is_read_and_its_pictures_do_not_count(gm, monkeypatch):
    monkeypatch.setattr("campaigns.web.weight.HEAVIEST_PIECE", 40_000)
    picture = base64.b64encode(png() + bytes(20_000)).decode()
    assert brought(gm, f"![](data:image/png;base64,{picture})").pictures
    monkeypatch.setattr("campaigns.web.parsing.MOST_JSON_VALUES", 10)
    monkeypatch.delattr("campaigns.import_export.importers.notes.notebook.Notebook.add")
    for contents in ("[[Hold]] " * 2_000, zipped({"Long.md": "word " * 3_000})):
        assert refused(gm, contents).startswith("That file holds too much.")
