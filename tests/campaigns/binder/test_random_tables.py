"""Random tables over REST, as files, and in a page's HTML."""

import pytest

from rules.common.binder.links import Target
from rules.common.binder.markup import Link
from tests.campaigns.binder.test_documents import OWN, commands, drawn
from tests.campaigns.import_export.carrying import imported, refusal

NOISES = "| d6 | Noise |\n|---|---|\n| 1-5 | Fans |\n| 6 | [[The nest|Tapping]] |"


@pytest.fixture
def lockers(cast):
    made = cast.gm.does("paste_random_table", title="Lockers", text="d6\n1-5 Dust\n6 <b>Zoë</b>")
    return made["events"][0]["about"]


def test_a_roll_gives_a_roll_event_and_the_rows_text(cast, lockers):
    roll, row = cast.gm.does("roll_on_table", table=lockers, faces=[6])["events"]
    assert (roll["kind"], roll["total"], row["text"]) == ("roll", 6, "<b>Zoë</b>")
    page = cast.ines.page()
    assert "&lt;b&gt;Zoë" in page
    assert not any(secret in page for secret in ("Lockers", "Dust", lockers))


def test_it_downloads_and_uploads_as_csv_for_the_gm_alone(cast, lockers):
    route, before = f"tables/{lockers}/import/", cast.gm.entities("random_table")
    download = cast.gm.call("GET", f"tables/{lockers}/export/")
    assert download.content.decode("utf-8-sig") == "d6,Result\r\n1–5,Dust\r\n6,<b>Zoë</b>\r\n"

    warnings = imported(cast.gm, route, "D8;Fund\n1-7;Öl".encode("utf-16"))["warnings"]
    assert warnings == ["No row has 8.", "The table has 1 row fewer than before. Undo restores it."]
    assert cast.gm.entities("random_table")[0]["rows"][0]["text"] == "Öl"
    cast.gm.does("undo")
    assert "unmatched quote" in refusal(cast.gm, route, b'd6,Result\n1,"Dust')
    assert cast.gm.entities("random_table") == before
    assert cast.ines.call("GET", f"tables/{lockers}/export/").status_code == 404
    assert refusal(cast.ines, route, b"Mine") == "There is no such table."


def test_it_shows_what_links_to_it_and_a_hundred_rows_at_a_time(cast):
    text = "\n".join(f"Name {number}." for number in range(1, 151))
    table = cast.gm.does("paste_random_table", title="Crew", text=text)["events"][0]["about"]
    cast.gm.does("create_page", title="The mess", text="Roll on [[Crew]].")
    first, rest = (cast.gm.page(f"?page={table}{more}") for more in ("", "&writing=1&step=r101"))
    assert all(words in first for words in ("Name 100.", "50 more", ">The mess</a>"))
    assert ("Name 101." in first, "Name 100." in rest, "Name 150." in rest) == (False, False, True)


def test_a_table_under_a_die_is_rolled_by_the_gm_alone():
    secret, public = commands(drawn(NOISES, **OWN))
    assert (secret["secret"], public["secret"], public["title"]) == (True, False, "Noise")
    assert [row["text"] for row in public["rows"]] == ["Fans", "[[The nest|Tapping]]"]
    assert commands(drawn(NOISES, can_roll=True)) == []
    assert commands(drawn(NOISES.replace("d6", "Deck"), **OWN)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"%%\n\n{NOISES}\n\n%%",
        NOISES.replace("Fans", "Fans %%or") + "%%",
        NOISES.replace("| 6 |", "%%\n| 6 |") + "\n%%",
        NOISES.replace("| 6 |", "| %%6 |").replace("]]", "]]%%"),
    ],
)
def test_a_table_with_a_row_within_an_aside_is_rolled_only_in_secret(text):
    (roll,) = commands(drawn(text, **OWN))
    assert roll["secret"]


def test_an_aside_within_one_cell_leaves_a_table_open():
    assert len(commands(drawn(NOISES.replace("Fans", "Fans %%by [[A|b]]%%"), **OWN))) == 2


def test_an_embedded_table_has_its_buttons_and_a_linked_one_has_none():
    target = Target("random_table", "t", "<Loot>")
    targets = tuple((Link("<Loot>", "", embedded), target) for embedded in (False, True))
    tree = drawn("[[<Loot>]] ![[<Loot>]]", **OWN, targets=targets, dice=(("t", "d6"),))
    assert [(each["table"], each["secret"]) for each in commands(tree)] == [
        ("t", True),
        ("t", False),
    ]
    assert tree.text_content().split() == ["<Loot>", "<Loot>", "d6", "Roll"]


def test_a_table_is_on_its_page_once_whether_or_not_the_text_shows_it(cast, lockers):
    page = cast.gm.does("create_page", title="Hold")["events"][0]["about"]
    cast.gm.does("move_random_table", table=lockers, page=page)
    title = cast.gm.entities("random_table")[0]["title"]
    for text in ("", f"[[{title}]]", f"![[{title}]]"):
        cast.gm.does("edit_page", page=page, changes={"text": f"Search it. {text}"})
        assert cast.gm.page(f"?page={page}").count(f'"Roll on {title}"') == 1
