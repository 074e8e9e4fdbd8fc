"""Foundry's journals and roll tables. The documents are invented, in the shapes that it exports."""

import base64
from html import escape
from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from campaigns.import_export.importers.foundry_text import FoundryText
from campaigns.import_export.importers.notes.spans import JOINER
from campaigns.web.documents import document
from rules.common.binder.markup import links_in, without_asides
from rules.common.screen.binder.written import Written

from .binders import as_read_by, brought, png, refused

HOOK, VOSS, LOOT, ELSEWHERE = (letter * 16 for letter in "hvle")


def markdown(html):
    names = {HOOK: "The hook", VOSS: "Dr Voss", LOOT: "Lockers"}
    return FoundryText(Mock(), names, ()).of_html(html)


def page(name, html="", **fields):
    return {"name": name, "type": "text", "text": {"format": 1, "content": html}, **fields}


def table(*results, formula="1d6", **fields):
    return {"name": "Lockers", "formula": formula, "results": list(results), **fields}


def result(low, high, text, **fields):
    return {"type": "text", "weight": 1, "range": [low, high], "text": text, **fields}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<h2>Galley</h2><p>It is <b>cold</b>\nand <em>dark</em>.</p>",
            "## Galley\n\nIt is **cold** and *dark*.",
        ),
        ("<p><strong>Fatal: </strong>No <br />\nHeals</p><p>&nbsp;</p>", "**Fatal:** No\nHeals"),
        ("<blockquote><p>Tap.</p><p>Tap.</p></blockquote>", "> Tap.\n>\n> Tap."),
        ("<ol start=3><li><p>A</p><ul><li>B</ul><li>C</ol>", "3. A\n\n   - B\n4. C"),
        ("<ul><li>A</li><ul><li>B</li></ul><li>C</li></ul>", "- A\n   - B\n- C"),
        ("<style>p {}</style><script>alert(1)</script><!-- no -->Yes", "Yes"),
        ('<a href="https://example.org/a (b)">Map</a>', "[Map](https://example.org/a%20%28b%29)"),
        ('<a href="javascript:x">Go</a>', "Go"),
        ("<p>One</p></body></html><p>Two</p>", "One\n\nTwo"),
        ("height <average", "height \\<average"),
        ("<div>" * 190 + "Deep", "Deep"),
        (
            f"@UUID[JournalEntry.{ELSEWHERE}.JournalEntryPage.{HOOK}#end]{{The hook}}",
            "[[The hook]]",
        ),
        (f"@UUID[.{HOOK}]{{how it starts}}", "[[The hook\\|how it starts]]"),
        (f"@UUID[Actor.{VOSS}]", "[[Dr Voss]]"),
        (f"@Actor[{VOSS}]{{the doctor}}", "[[Dr Voss\\|the doctor]]"),
        ("@JournalEntry[Dr. No]", "[[Dr. No]]"),
        (f"@Compendium[world.notes.{ELSEWHERE}]{{The_count}}", "[[The_count]]"),
        (f"@UUID[Actor.{VOSS}.Item.{ELSEWHERE}]{{Line gun}}", "Line gun"),
        (f"@UUID[Actor.{ELSEWHERE}]", "[…]"),
        (f"@Embed[RollTable.{LOOT} rollable]", "![[Lockers]]"),
        (f'<a class="content-link" data-uuid="Actor.{VOSS}"><i></i>Dr Voss</a>', "[[Dr Voss]]"),
        (f"Run!@UUID[Actor.{VOSS}]", f"Run!{JOINER}[[Dr Voss]]"),
        ("[[/r 2d6]] [[1d6*10]] [[/roll 1d8[fire]]]", "[[2d6]] [[1d6*10]] [[1d8[fire]]]"),
        ("[[/gmr 1d4 #Recharge]]{1d4 rounds}", "[[1d4]] rounds"),
        ("[[/br 2d6]]{Panic} [[/r 1d6 # air]]", "Panic ([[2d6]]) air ([[1d6]])"),
        ("[[/r 1d6+@stress]]{Panic}", "Panic"),
        ('<p>A</p><section class="secret"><p>B</p></section><p>C</p>', "A\n\n%%B%%\n\nC"),
        ('<section class="secret revealed"><p>B</p></section>', "B"),
    ],
    ids=lambda text: text[:24],
)
def test_html_becomes_the_binders_markdown(html, text):
    assert markdown(html) == text


MARKS = st.sampled_from([*"*_%[]()`~#>-+!|\\<a ", "%%", "[[", "]]", "1. ", "](x)", "&amp;"])


@given(st.lists(st.lists(MARKS, max_size=6).map("".join), min_size=1, max_size=3))
def test_foundrys_literal_marks_stay_text(runs):
    text = markdown("<p>" + "".join(f"<span>{escape(run)}</span>" for run in runs) + "</p>")
    shown = BeautifulSoup(document(Written(text, has_asides=True)), "html.parser")
    assert "".join(shown.text.replace(JOINER, "").split()) == "".join("".join(runs).split())
    assert {tag.name for tag in shown.find_all()} <= {"p"}
    assert not links_in(text)


@pytest.mark.parametrize(
    "secret",
    [
        "<p>50%</p><p>%% android %%</p>",
        '<p>A</p><section class="secret"><p>android</p></section><p>android</p>',
        "<pre>%% android</pre><p>android 5%</p>",
        "<table><tr><td>android<td>%</table>",
    ],
)
def test_nothing_in_a_secret_can_end_its_aside(secret):
    text = markdown(
        f'<p>Open <code>%%</code></p><section class="secret">{secret}</section><p>End</p>'
    )
    assert without_asides(text).replace(JOINER, "") == "Open `%%`\n\nEnd"


def test_a_journal_is_a_page_with_its_own_pages_under_it(bare):
    secret = '<p>A beacon.</p><section class="secret" id="secret-1"><p>A lure.</p></section>'
    written = {
        "format": 2,
        "markdown": f"See *@UUID[.{HOOK}]{{The hook}}*.",
        "content": "<p>Old</p>",
    }
    journal = {
        "name": "Cold Harbour",
        "pages": [
            page("Aftermath", sort=400, text=written),
            page("The beacon", secret, sort=300, title={"show": True, "level": 2}),
            page("The hook", "<p>Go.</p>", sort=200, _id=HOOK),
            page("Cold Harbour", "<p>A one-shot.</p>", sort=100),
            page("Deck plan", type="image", src="worlds/a/deck.webp"),
            page("Rules", type="pdf", src="worlds/a/rules.pdf"),
            page("Trailer", type="video", src="worlds/a/trailer.webm"),
            page("Spells", type="spells"),
        ],
    }
    binder = brought(bare.gm, journal, "fvtt-JournalEntry-cold-harbour.json")
    assert binder.outline == [
        "Cold Harbour",
        "Cold Harbour/The hook",
        "Cold Harbour/The hook/The beacon",
        "Cold Harbour/Aftermath",
    ]
    assert binder.texts["Cold Harbour"] == "A one-shot."
    assert binder.texts["Aftermath"] == "See *[[The hook]]*."
    for left_out in ("picture page (Deck plan)", "PDF page (Rules)", "(Trailer)", "(Spells)"):
        assert left_out in binder.said
    assert bare.ines.entities("page") == []
    assert as_read_by(bare, binder.pages["The beacon"]).strip() == "A beacon."


def test_categories_hold_their_pages(gm):
    journal = {
        "name": "Ship",
        "categories": [
            {"_id": "b", "name": "Decks", "sort": 2},
            {"_id": "a", "name": "Crew", "sort": 1},
        ],
        "pages": [page("Log"), page("Hold", category="b"), page("Voss", category="a")],
    }
    outline = ["Ship", "Ship/Crew", "Ship/Crew/Voss", "Ship/Decks", "Ship/Decks/Hold", "Ship/Log"]
    assert brought(gm, journal).outline == outline


def test_an_old_journal_has_one_text_and_its_pictures_are_kept_or_named(gm):
    inside = f'<img src="data:image/png;base64,{base64.b64encode(png()).decode()}">'
    html = f'<p>Old.</p>{inside}<img src="https://example.org/a.png"><iframe src="x.html"></iframe>'
    binder = brought(gm, {"name": "Log", "content": html, "img": "worlds/a/the%20log.png"})
    assert binder.texts["Log"] == (
        "![](worlds/a/the%20log.png)\n\nOld.\n\n![[picture]][Picture](https://example.org/a.png)"
    )
    assert list(binder.pictures_of("Log")) == ["picture"]
    for left_out in ("the log.png", "https://example.org/a.png", "x.html"):
        assert left_out in binder.said


def test_a_die_table_in_a_journal_can_be_rolled_on(gm):
    html = (
        '<table><tbody><tr><td colspan="2"><p><strong>Noises</strong></p></td></tr>'
        "<tr><td><p>[[/r 1d6]]</p></td><td><p>Result</p></td></tr>"
        "<tr><td><p>1&ndash;3</p></td><td><p>A | B</p></td></tr>"
        "<tr><td><p>4-6</p></td><td><p>[[/r 1d4]] taps</p></td></tr></tbody></table>"
        "<table><tr><td>Deck<td>Air<tr><td>A<td>5<td>thin</table>"
    )
    binder = brought(gm, {"name": "Vents", "pages": [page("Vents", html)]})
    assert binder.texts["Vents"] == (
        "**Noises**\n\n![[Noises]]\n\n| Deck | Air | |\n| --- | --- | --- |\n| A | 5 | thin |"
    )
    assert binder.rows("Noises") == [(1, 3, "A | B"), (4, 6, "[[1d4]] taps")]
    assert binder.title(binder.tables["Noises"]["page"]) == "Vents"


def test_a_table_of_version_13_is_put_in_order_and_its_faults_are_named(gm):
    rows = [
        {"type": "text", "range": [4, 6], "name": "Flare.", "description": "<p>[[1d6]] left.</p>"},
        {"type": "text", "range": [7, 10], "name": "", "description": "<p>A *hand*.</p>"},
        {"type": "Text", "range": [1, 1], "name": "Dust", "description": "", "documentUuid": None},
        {"type": "document", "range": [2, 2], "name": "Voss", "documentUuid": f"Actor.{VOSS}"},
    ]
    binder = brought(gm, table(*rows, description=""))
    assert binder.rows("Lockers") == [
        (1, 1, "Dust"),
        (2, 2, "[[Voss]]"),
        (4, 6, "**Flare.**\n[[1d6]] left."),
        (7, 10, "A \\*hand\\*."),
    ]
    assert binder.pages == {}
    assert binder.warnings == [
        "The table “Lockers”: No row has 3.",
        "The table “Lockers”: 1d6 cannot roll 7–10.",
    ]
    gm.does("roll_on_table", table=binder.tables["Lockers"]["id"], faces=[1])
    assert "Dust" in " ".join(gm.heard[-2:])


def test_an_older_table_keeps_its_documents_and_its_description(gm):
    rows = [
        result(1, 2, "<b>Tape</b>", type=0, img="worlds/a/tape.png"),
        result(3, 4, "Tools", type=1, documentCollection="RollTable", documentId=ELSEWHERE),
        result(5, 6, "Line gun", type="document", documentCollection="Item", documentId=VOSS),
    ]
    binder = brought(gm, table(*rows, description="Once a room.", replacement=False))
    assert binder.rows("Lockers") == [(1, 2, "**Tape**"), (3, 4, "[[Tools]]"), (5, 6, "Line gun")]
    assert binder.texts == {"Lockers": "Once a room.\n\n![[Lockers]]"}
    assert "drawn only once" in binder.said
    assert "tape.png" in binder.said


@pytest.mark.parametrize(
    ("formula", "ranges", "dice", "spans"),
    [
        ("", [[1, 1], [1, 1]], "d4", [(1, 3), (4, 4)]),
        ("1d4", [[], [None, None]], "d4", [(1, 3), (4, 4)]),
        ("1d6 + @stress", [[1, 3], [4, 8]], "d8", [(1, 3), (4, 8)]),
        ("10*1d6+1d6", [[11, 36], [41, 66]], "10*1d6+1d6", [(11, 36), (41, 66)]),
        ("1d66", [[1, 40], [41, 66]], "d67rr67", [(1, 40), (41, 66)]),
        ("2d6 # loot", [["2", "7"], [12, 8]], "2d6", [(2, 7), (8, 12)]),
    ],
)
def test_a_table_is_as_likely_to_give_each_row_as_in_foundry(gm, formula, ranges, dice, spans):
    rows = [{"text": "A", "weight": 3, "range": ranges[0]}, {"text": "B", "range": ranges[1]}]
    binder = brought(gm, table(*rows, formula=formula))
    assert binder.tables["Lockers"]["dice"] == dice
    assert [row[:2] for row in binder.rows("Lockers")] == spans
    assert ("cannot be rolled here" in binder.said) == ("@" in formula)


def test_a_list_of_documents_links_up_and_loses_only_what_is_damaged(gm):
    documents = [
        {"name": "Galley", "content": f"@UUID[RollTable.{LOOT}]{{search}}"},
        table(result(1, 6, "Tape"), _stats={"exportSource": {"uuid": f"RollTable.{LOOT}"}}),
        {"name": "Torn", "pages": [7]},
    ]
    binder = brought(gm, documents)
    assert binder.texts == {"Galley": "[[Lockers\\|search]]"}
    assert "1 journal (Torn). That journal is damaged at pages.0." in binder.said


def test_a_bad_document_is_refused_with_its_cause(bare):
    for contents, cause in (
        (table(result("low", 2, "A")), "damaged at results.0.range.0"),
        ({"name": "A", "results": 5}, "damaged at results"),
        (table(*[result(1, 1, "A")] * 1_001), "at most 1,000 rows"),
        ({"name": "A", "content": "<div>" * 5_000}, "nested at most 200 levels"),
        ({"name": "A", "content": "<br>" * 100_001}, "at most 100,000 HTML tags"),
        ({"name": "A", "pages": [page("B")] * 3_001}, "at most 3,000 pages"),
    ):
        assert cause in refused(bare.gm, contents, "a.json")
    assert "Only the GM" in refused(bare.ines, table(result(1, 6, "A")), "a.json")


def test_a_power_keeps_its_meaning():
    assert markdown("<p>10<sup>3</sup> m, 1<sup>st</sup></p>") == "10³ m, 1st"


def test_other_json_with_a_name_and_results_is_no_table(gm):
    assert refused(gm, {"name": "Search", "results": [{"id": 1}]}).startswith("That file is not")
