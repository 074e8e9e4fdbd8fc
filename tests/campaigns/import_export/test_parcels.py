import copy
import json
from pathlib import Path

import pytest

from tests.campaigns.import_export.carrying import data_of, imported, picture, refusal
from tests.cast import Caller, Cast

pytestmark = pytest.mark.django_db(transaction=True)

IMPORT = "import/"


def second(cast, system):
    """An empty campaign with the same host."""
    return Cast(system, Caller(cast.gm.token), starter=False)


def first_map(caller):
    return caller.get("maps/")["results"][0]["id"]


def likeness(parcel):
    """A parcel's entities, in order, less what is bound to differ in another campaign."""

    def bare(value):
        if isinstance(value, dict):
            own = value.keys() - {"id", "map", "zones", "character", "file", "portrait"}
            return {key: bare(value[key]) for key in sorted(own)}
        if isinstance(value, list):
            return [bare(each) for each in value]
        return float(value) if isinstance(value, int) else value

    return sorted(json.dumps(bare(each)) for each in parcel["entities"])


@pytest.mark.parametrize("system", ["stress", "squad", "firefight"])
def test_every_starter_character_moves_unchanged(system):
    old = Cast(system)
    new = second(old, system)
    sheets = old.gm.get("characters/")["results"]
    imported(old.gm, f"characters/{sheets[0]['id']}/portrait/", picture())

    for sheet in sheets:
        parcel = old.gm.get(f"characters/{sheet['id']}/export/")
        arrived = imported(new.gm, "characters/import/", parcel)
        again = new.gm.get(f"characters/{arrived['id']}/export/")
        assert (likeness(again), arrived["warnings"]) == (likeness(parcel), [])
        assert arrived["id"] != sheet["id"]
        assert len(again["pictures"]) == (sheet is sheets[0])


def test_a_players_export_holds_no_secrets(cast):
    ruth, kasimir = cast.ines.character, cast.tomas.character
    cast.gm.does("edit_character", character=ruth, changes={"gm_notes": "SECRET", "notes": "Mine"})
    cast.gm.does("edit_character", character=kasimir, changes={"notes": "SECRET"})
    cast.gm.does("write_agenda", character=ruth, act=3, text="SECRET")

    own, other = (cast.ines.get(f"characters/{id}/export/") for id in (ruth, kasimir))

    assert "SECRET" not in json.dumps([own, other])
    assert data_of(own, "character")[0]["notes"] == "Mine"
    assert "secret_android" not in data_of(other, "character")[0]
    creature = cast.gm.id("character", "The Tallyman")
    assert cast.ines.call("GET", f"characters/{creature}/export/").status_code == 404
    assert cast.ines.call("GET", f"maps/{first_map(cast.ines)}/export/").status_code == 403
    assert imported(cast.ines, IMPORT, own)["warnings"] == [
        "Only the GM can set these, so they start afresh: story points."
    ]


def test_a_file_is_no_way_round_the_gm(cast):
    parcel = cast.gm.get(f"characters/{cast.ines.character}/export/")
    (sheet,) = data_of(parcel, "character")
    sheet.update(story_points=3, gm_notes="Trust her", seat=cast.tomas.seat, portrait="theirs")
    agendas = cast.gm.entities("agenda")

    arrived = cast.gm.get(f"characters/{imported(cast.ines, IMPORT, parcel)['id']}/")

    kept = [arrived[name] for name in ("story_points", "gm_notes", "seat", "portrait")]
    assert kept == [0, "", cast.ines.seat, None]
    assert cast.gm.entities("agenda") == agendas
    sheet["attributes"]["wits"] = 8
    assert "Wits must be at most 5" in refusal(cast.ines, IMPORT, parcel)
    sheet.update(npc=True, stress=0)
    assert refusal(cast.ines, IMPORT, parcel).startswith("Only the GM")
    deck = cast.gm.get(f"maps/{first_map(cast.gm)}/export/")
    assert refusal(cast.ines, IMPORT, deck) == "Only the GM can import a map."


def test_a_row_is_found_by_name_or_else_warned_of(cast):
    parcel = cast.gm.get(f"characters/{cast.ines.character}/export/")
    data_of(parcel, "character")[0]["talents"] = ["a", "b"]
    parcel["rows"]["talent_table"] = {"a": "DOGGED", "b": "Night owl"}

    arrived = imported(cast.gm, "characters/import/", parcel)

    assert arrived["talents"][0] == "dogged"
    assert arrived["warnings"] == [
        "Whoever played Ruth Adeyemi does not come with the sheet.",
        "“Night owl” is not in this campaign's table of Talents.",
    ]
    gun = arrived["gear"][0]["id"]
    assert gun != data_of(parcel, "character")[0]["gear"][0]["id"]


def test_a_zone_map_moves_to_another_game_with_its_picture(cast):
    squad, map = second(cast, "squad"), first_map(cast.gm)
    imported(cast.gm, f"maps/{map}/picture/", picture())
    parcel = cast.gm.get(f"maps/{map}/export/")

    arrived = imported(squad.gm, IMPORT, parcel)

    again = squad.gm.get(f"maps/{arrived['id']}/export/")
    own = {zone["id"] for zone in data_of(parcel, "zone")}
    inside = [each for each in parcel["entities"] if own >= {*each["data"].get("zones", ())}]
    assert likeness(again) == likeness({"entities": inside})
    assert "to other maps" in arrived["warnings"][0]
    assert len(again["pictures"]) == 1
    assert squad.ines.entities("zone") == []
    squad.gm.does("undo")
    assert squad.gm.get("maps/")["results"] == []
    soldier = cast.gm.get(f"characters/{cast.ines.character}/export/")
    assert "from Stress Dice, and Squad Moves cannot" in refusal(squad.gm, IMPORT, soldier)


def test_a_damaged_map_is_refused_and_leaves_no_picture_behind(cast, settings):
    map = first_map(cast.gm)
    imported(cast.gm, f"maps/{map}/picture/", picture())
    sound = cast.gm.get(f"maps/{map}/export/")
    other = data_of(sound, "zone")[1]

    for kind, changes, cause in (
        ("zone", {"outline": []}, "three corners"),
        ("zone", {"outline": other["outline"], "centre": other["centre"]}, "overlaps"),
        ("zone", {"centre": [900, 900]}, "lies outside"),
        ("zone", {"map": map + "x"}, "refers to a map that it lacks"),
        ("zone", {"id": other["id"]}, "the same id"),
        ("zone", {"name": ""}, "Name cannot be empty"),
        ("border", {"line": [[900, 0], [901, 0]]}, "along its outline"),
    ):
        parcel = copy.deepcopy(sound)
        data_of(parcel, kind)[0].update(changes)
        assert cause in refusal(cast.gm, IMPORT, parcel)
    stowaway = {"kind": "map_options", "version": 1, "data": {"id": "x"}}
    for changes, cause in (
        ({"version": 2}, "Upgrade Bulkhead"),
        ({"entities": [*sound["entities"], stowaway]}, "cannot hold"),
    ):
        assert cause in refusal(cast.gm, IMPORT, {**sound, **changes})
    assert len(list((Path(settings.DATA_FOLDER) / "uploads" / cast.id).rglob("*.webp"))) == 1


def test_an_army_list_and_a_board_move():
    old = Cast("colonials")
    new = second(old, "colonials")
    old.ines.does("create_army", copy_of="tiger-platoon")
    (army,) = old.ines.entities("army")
    board = old.gm.get(f"maps/{first_map(old.gm)}/export/")

    imported(new.tomas, IMPORT, old.ines.get(f"armies/{army['id']}/export/"))
    arrived = imported(new.gm, IMPORT, board)

    assert new.tomas.entities("army")[0]["elements"] == army["elements"]
    assert new.ines.entities("army") == []
    assert old.tomas.call("GET", f"armies/{army['id']}/export/").status_code == 404
    assert likeness(new.gm.get(f"maps/{arrived['id']}/export/")) == likeness(board)
    assert "only while the armies muster" in refusal(old.gm, IMPORT, board)
    data_of(board, "map")[0]["objectives"] = ["5050"]
    assert "off the board" in refusal(new.gm, IMPORT, board)


def test_a_ground_replaces_the_old_one_unless_a_token_would_fall_off():
    old = Cast("firefight")
    new = second(old, "firefight")
    imported(old.gm, f"maps/{first_map(old.gm)}/picture/", picture())
    ground = old.gm.get(f"maps/{first_map(old.gm)}/export/")

    for _ in range(2):
        arrived = imported(new.gm, IMPORT, ground)

    assert likeness(new.gm.get(f"maps/{arrived['id']}/export/")) == likeness(ground)
    data_of(ground, "map")[0].update(width=4, depth=4)
    assert "off the ground" in refusal(old.gm, IMPORT, ground)
