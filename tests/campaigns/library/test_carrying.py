"""Things of every sort, saved from one campaign and dropped into another."""

import pytest
from PIL import Image

from campaigns.core.games import systems
from campaigns.core.models import Campaign
from campaigns.import_export import parcels
from campaigns.import_export.importers import embedded
from campaigns.library.models import Item
from campaigns.media import quota, stored_files
from campaigns.play import lifecycle, store
from rules.common.binder.page import Page
from rules.common.parcels.parcel import unpackers
from rules.common.tables.table import tables_in
from rules.engine.entity import adds_field
from tests.campaigns.import_export.carrying import imported, picture
from tests.campaigns.library.shelf import (
    LIBRARY,
    another,
    drops,
    made,
    page,
    page_with_a_picture,
    pixels,
    saves,
)
from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.contract.binder.parcels import chapter
from tests.rules.game import GAMES

pytestmark = pytest.mark.django_db(transaction=True)


def state_of(caller):
    return sorted(caller.get("state/")["entities"], key=lambda entity: entity["id"])


@pytest.mark.parametrize("system", GAMES)
def test_every_sort_of_thing_is_dropped_and_undone_and_downloads_as_a_file_that_imports(system):
    old = Cast(system, starter=system != "colonials")
    if system == "colonials":
        old.gm.does("create_army", copy_of="tiger-platoon")
    old.gm.does("unpack_pages", entities=chapter("mutiny"))
    first = tables_in(store.current(old.id).view(old.gm.seat))[0]
    old.gm.does("edit_row", table=first.id, row=first.rows[0].id, changes={"name": "Renamed"})
    new, view = another(old, system).gm, store.current(old.id).view(old.gm.seat)
    before = state_of(new)

    for sort in unpackers(systems()[system]):
        subject, *_ = sort.subjects(view)
        item = saves(old.gm, subject.id)
        dropped = drops(new, item)
        assert (item["name"], item["holds"]) == (subject.name, sort.holds)
        assert dropped["kind"] == subject.kind
        assert dropped["id"] in new.call("GET", "state/").text
        new.does("undo", seq=dropped["seq"])
        assert state_of(new) == before

        file = old.gm.get(f"{LIBRARY}{item['id']}/export/")
        assert file == old.gm.get(f"parcels/{subject.id}/")
        assert imported(new, "import/", file)["kind"] == subject.kind
        new.does("undo")


def test_a_page_outlives_its_campaign_and_goes_to_another_game_with_all_that_is_under_it(cast):
    top = page(cast.gm, "The ship", parent=page(cast.gm, "Stays behind"))
    under = page_with_a_picture(cast.gm, "Cargo")
    cast.gm.does("move_page", page=under, parent=top)
    cast.gm.does("share_page", page=top, seats=[cast.ines.seat])
    rows = [{"low": 1, "high": 6, "text": "A torch"}]
    cast.gm.does("create_random_table", title="Loot", dice="d6", rows=rows, page=under)
    item, original, new = saves(cast.gm, top), pixels(cast.gm), another(cast, "colonials")
    lifecycle.purge(Campaign.objects.get(id=cast.id))

    dropped = drops(new.gm, item)

    pages = {each["title"]: each for each in new.gm.entities("page")}
    assert item["summary"] == "With 1 page, 1 random table and 1 picture"
    assert pages.keys() == {"The ship", "Cargo"}
    assert pages["Cargo"]["parent"] == pages["The ship"]["id"] == dropped["id"]
    assert new.gm.entities("random_table")[0]["page"] == pages["Cargo"]["id"]
    assert pixels(new.gm) == original
    assert cast.ines.seat not in Item.objects.get().parcel
    assert (dropped["warnings"], new.ines.entities("page")) == ([], [])


def test_a_change_to_either_copy_leaves_the_other_alone(cast):
    id = page_with_a_picture(cast.gm, "Plan")
    item, new = saves(cast.gm, id), another(cast).gm
    cast.gm.does("edit_page", page=id, changes={"text": "Changed here"})
    copy = drops(new, item)["id"]
    (arrived,) = new.entities("page")
    new.does("edit_page", page=copy, changes={"text": "Changed there"})

    assert "Changed" not in arrived["text"] + new.call("GET", f"{LIBRARY}{item['id']}/export/").text
    new.ok("DELETE", f"{LIBRARY}{item['id']}/")
    new.ok("DELETE", f"{LIBRARY}{item['id']}/?erase=true")
    assert pixels(new) == pixels(cast.gm)


def test_the_journal_stays_with_the_players_and_its_copy_is_the_gms_own(cast):
    id = page(cast.ines, "Our notes", "Trust nobody.")

    dropped = drops(cast.gm, saves(cast.gm, id))

    assert dropped["warnings"] == [
        "What the players wrote in their journal arrives as your own private copy."
    ]
    assert [each["id"] for each in cast.ines.entities("page")] == [id]
    assert [each["text"] for each in cast.gm.entities("page")] == ["Trust nobody."] * 2


def test_a_creature_comes_with_its_attacks_and_its_picture(cast):
    portrait = imported(cast.gm, "species/picture/", picture())["portrait"]
    attacks = [{"name": "Bite", "dice": 5, "injury": "d34"}, {"name": "Spit", "stress": 2}]
    id = made(cast.gm.does("save_creature", name="Husk", attacks=attacks, portrait=portrait))
    item, new = saves(cast.gm, id), another(cast).gm

    dropped = drops(new, item)

    sheet = new.get(f"characters/{made(new.does('add_creature', species=dropped['id']))}/")
    own = [row for row in new.entities("attack_table")[0]["rows"] if row["species"] == id]
    assert [(row["name"], row["least"], row["injury"]) for row in own] == [
        ("Bite", 1, "d34"),
        ("Spit", 4, None),
    ]
    shown = new.call("GET", f"/c/{new.campaign}/portraits/{sheet['portrait']}/").content
    assert shown == new.call("GET", f"/library/{item['id']}/portrait/").content
    assert (item["summary"], dropped["warnings"], shown[8:12]) == ("2 attacks", [], b"WEBP")


def test_the_list_says_why_a_game_cannot_use_an_item_and_so_does_a_drop(cast):
    things = (cast.ines.character, cast.gm.id("map", "Main deck"), page(cast.gm, "Plan"))
    ruth, *_ = (saves(cast.gm, id) for id in (*things, cast.gm.entities("gear_table")[0]["id"]))
    squad = another(cast, "squad").gm

    refusals = {item["name"]: item["refusal"] for item in squad.get("library/")["results"]}

    assert refusals == {
        "Ruth Adeyemi": "That character is from Stress Dice, and Squad Moves cannot use it.",
        "Gear": "That rule table is from Stress Dice, and Squad Moves cannot use it.",
        "Main deck": "",
        "Plan": "",
    }
    refused = squad.call("POST", f"library/{ruth['id']}/drop/")
    assert refused.json()["detail"] == refusals["Ruth Adeyemi"]
    assert refusals["Gear"] in squad.page("library/")


def test_an_item_from_a_game_that_is_gone_is_listed_and_can_be_downloaded(cast):
    item = saves(cast.gm, cast.ines.character)
    Item.objects.update(game="gone")

    assert "from gone" in cast.gm.get("library/")["results"][0]["refusal"]
    assert "Ruth Adeyemi" in cast.gm.call("GET", "/library/").text
    assert cast.gm.get(f"{LIBRARY}{item['id']}/export/")["holds"] == "character"


def test_an_item_opens_after_its_kind_has_changed_its_shape(cast, monkeypatch):
    item, new = saves(cast.gm, page(cast.gm, "Plan")), another(cast).gm
    monkeypatch.setattr(Page, "upgrades", (*Page.upgrades, adds_field("text", "Upgraded")))

    drops(new, item)

    assert new.entities("page")[0]["text"] == "Upgraded"


def test_a_picture_that_cannot_come_is_named_and_the_rest_arrives(cast, monkeypatch):
    id, new = page_with_a_picture(cast.gm, "Plan"), another(cast).gm
    item = saves(cast.gm, id)
    monkeypatch.setitem(quota.QUOTAS, "pictures", quota.Quota(0, 10**9, "pictures"))
    (no_room,) = drops(new, item)["warnings"]
    stored_files.path_of(cast.id, "pictures", cast.gm.entities("page_picture")[0]["file"]).unlink()
    cast.gm.does("edit_page", page=id, changes={"text": "Changed"})

    (lost,) = saves(cast.gm, id)["warnings"]

    assert no_room.startswith("A picture is left out. A campaign can have at most 0 pictures")
    assert "in the page “Plan” is missing or damaged" in lost
    assert (len(new.entities("page")), new.entities("page_picture")) == (1, [])


def test_a_refused_drop_leaves_no_picture_behind(cast, monkeypatch):
    item, new = saves(cast.gm, page_with_a_picture(cast.gm, "Plan")), another(cast).gm
    monkeypatch.setattr("rules.common.binder.page.DEEPEST", 0)

    assert new.call("POST", f"library/{item['id']}/drop/").status_code == 409
    assert stored_files.all_of(new.campaign, "pictures") == {}


def test_a_table_that_the_campaign_has_already_leaves_nothing_to_undo(cast):
    item = saves(cast.gm, cast.gm.entities("gear_table")[0]["id"])

    assert drops(cast.gm, item)["seq"] is None


def test_a_page_with_many_small_pictures_downloads_as_a_file_that_imports(cast, monkeypatch):
    id, noise = page(cast.gm, "Gallery"), encoded(Image.effect_noise((300, 300), 90))
    for _ in range(2):
        imported(cast.gm, f"pages/{id}/picture/", noise)
    file, new = cast.gm.call("GET", f"parcels/{id}/").content, another(cast).gm
    assert 50_000 < len(file) < embedded.PIECE
    monkeypatch.setattr(embedded, "LARGEST_REST", 10_000)

    assert imported(new, "import/", file)["warnings"] == []
    assert len(new.entities("page_picture")) == 2


def test_what_could_not_be_downloaded_is_not_saved(cast, monkeypatch):
    monkeypatch.setattr(parcels, "MOST_IN_PICTURES", 10)

    refused = cast.gm.call("POST", "library/", {"thing": page_with_a_picture(cast.gm, "Plan")})

    assert (refused.status_code, "too many pictures for one file" in refused.text) == (413, True)
