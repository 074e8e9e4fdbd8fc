"""A whole Foundry adventure, as one entry."""

import json
import random

import pytest

from tests.campaigns.import_export.importers.adventures import (
    BITES,
    adventure,
    crawler,
    item,
    person,
    roll_table,
)
from tests.campaigns.import_export.importers.binders import (
    Binder,
    as_bytes,
    brought,
    png,
    refused,
    zipped,
)
from tests.campaigns.import_export.importers.map_files import scene
from tests.campaigns.import_export.test_fuzzing import damaged
from tests.cast import Cast


def sent(gm, **files):
    answer = gm.uploads_all("import/", [(name, as_bytes(each)) for name, each in files.items()])
    assert answer.status_code == 201, answer.text
    return answer.json()


def cast_of(caller):
    return {each["name"]: each for each in caller.entities("character")}


def rows(caller, kind):
    return {row["name"]: row for row in caller.entities(kind)[0]["rows"]}


def attacks(gm, creature):
    species = cast_of(gm)[creature]["beast"]["species"]
    fields = ("least", "name", "dice", "damage", "piercing", "stress", "panic")
    own = (row for row in rows(gm, "attack_table").values() if row["species"] == species)
    return [tuple(row[name] for name in fields) for row in own]


def test_it_all_comes_in_as_one_entry_that_one_undo_takes_back(bare, gm):
    before, seq = gm.get("state/")["entities"], gm.seq

    made = sent(gm, adventure=adventure())

    binder = Binder(gm)
    assert (made["kind"], made["id"]) == ("page", binder.pages["Slack water"]["id"])
    assert bare.stored_since(seq) == [made["seq"]]
    assert gm.heard[-1] == f"Mara imports {made['summary']}."
    assert made["summary"] == (
        "9 pages, 1 map, 2 members of the cast, 1 character for a player, 2 random tables "
        "and 5 rows of rule tables"
    )
    assert [path.removeprefix("Slack water") for path in binder.outline] == [
        *("", "/Story", "/Story/Act I", "/Story/Act I/Arrival", "/Story/Act I/Arrival/The hook"),
        *("/Story/The real cargo", "/Items", "/Items/Brine lance", "/Items/Night owl"),
    ]
    assert binder.texts["Slack water"] == "A night on a *dead* tug."
    assert binder.texts["The hook"] == (
        "[[Dr Quill]] hides the [[Brine lance\\|lance]] in the hut. Roll on [[Flotsam]]."
    )
    assert binder.texts["Brine lance"] == "Never fire it indoors.\n\ndamage 3, bonus 1, range 3"
    assert [zone["notes"] for zone in gm.entities("zone") if zone["notes"]] == [
        "[[The real cargo]]"
    ]
    gm.does("undo")
    assert gm.get("state/")["entities"] == before


def test_actors_and_items_take_their_places_in_the_rules(gm):
    sent(gm, adventure=adventure())

    people = cast_of(gm)
    assert people["Wren Aldous"]["talents"] == [
        "reckless",
        rows(gm, "talent_table")["Night owl"]["id"],
    ]
    assert attacks(gm, "Bilge crawler") == [
        (1, "Rattle", 0, 0, False, 1, True),
        (3, "Tail sweep", 8, 2, False, 0, False),
        (6, "Beak", 10, 3, True, 0, False),
    ]
    assert rows(gm, "attack_table")["Tail sweep"]["text"] == (
        "It attacks with eight Base Dice, Damage 2."
    )
    assert people["Dr Quill"]["gm_notes"].startswith("Knows [[The real cargo\\|a thing]].")
    assert people["Wren Aldous"]["notes"].startswith("Knows a thing.")
    assert gm.entities("token") == []


def test_players_learn_only_of_the_free_characters_and_what_they_hold(bare):
    heard = bare.ines.heard
    sent(bare.gm, adventure=adventure())

    assert bare.ines.heard == heard
    assert list(cast_of(bare.ines)) == ["Wren Aldous"]
    bare.ines.claims("Wren Aldous")
    known = json.dumps([bare.ines.get("state/"), bare.ines.get("log/"), bare.ines.page()])
    for secret in ("Slack water", "Quill", "rawler", "real cargo", "Flotsam", "Brine", "Relé"):
        assert secret not in known
    assert refused(bare.ines, adventure()) == "Only the GM can import an adventure."


def test_what_is_left_out_is_summed_up(gm):
    twins = [person(name, npc=True) for name in ("Ash", "Birch")]

    said = sent(gm, adventure=adventure(actors=[*adventure()["actors"], *twins]))["warnings"]

    assert [line for line in said if line.startswith("Left out")] == [
        "Left out: 2 macros (Lights and Alarm). Bulkhead runs no scripts. A cue may do the same.",
        "Left out: 1 playlist (Drones). The file holds no sound. Upload that under Sound.",
        "Left out: 1 item (Brine lance). Players read the game's tables, so it has no row there. "
        "See the page Items.",
        "Left out: 1 item (Cracked rib). No table here holds items of the type “critical-injury”.",
        "Left out: 1 actor (The tug). That Foundry file is of the type “spacecraft”. "
        "Only a character, a synthetic or a creature can be imported.",
    ]
    assert [line for line in said if "cash" in line] == [
        "Dr Quill, Wren Aldous, Ash and Birch: cash has no place on the sheet, and is in the notes."
    ]


def test_an_unreadable_document_costs_only_itself(gm):
    whole = adventure()
    broken = {
        "scenes": [scene(name="Bent", walls=[{"c": [1, 2]}]), scene(name="Odd", notes=7), 7],
        "actors": [
            {"name": "Hollow"},
            "Ash_abc.json",
            {**crawler(), "name": "Ox", "system": {"a": 1}},
        ],
        "journal": [{"name": "Torn", "pages": [{"text": 3}]}, None],
        "tables": [{"name": "Bare", "results": 3}],
        "items": [[]],
    }

    said = sent(
        gm, adventure={**whole, **{key: [*bad, *whole[key]] for key, bad in broken.items()}}
    )

    assert said["summary"].startswith("9 pages, 1 map, 2 members of the cast, 1 character")
    lost = " ".join(line for line in said["warnings"] if line.startswith("Left out"))
    for name in ("Bent", "Odd", "Hollow", "Ash_abc.json", "Ox", "Torn", "Bare"):
        assert name in lost


@pytest.mark.parametrize(("system", "maps"), [("squad", 1), ("colonials", 0), ("firefight", 0)])
def test_another_game_takes_what_it_can(transactional_db, system, maps):
    gm = Cast(system, starter=False).gm

    made = sent(gm, adventure=adventure())

    assert made["summary"] == f"9 pages{', 1 map' * maps} and 2 random tables"
    said = "\n".join(made["warnings"])
    assert "4 actors (Bilge crawler, Dr Quill, Wren Aldous and The tug)" in said
    assert ("is not played on zone maps" in said) == (not maps)


def test_its_pictures_can_come_in_a_zip_beside_it(gm):
    art = {"art/cover.png": png(), "art/crawler.png": png(), "old/the hut.png": png(10)}

    made = sent(gm, adventure=adventure(), art=zipped({**art, "maps/the hut.png": png(30)}))

    assert gm.entities("picture")[0]["pixels"] == [30, 20]
    assert list(Binder(gm).pictures_of("Slack water")) == ["cover.png"]
    portrait = cast_of(gm)["Bilge crawler"]["portrait"]
    assert [each["portrait"] for each in gm.entities("species_picture")] == [portrait]
    assert [line for line in made["warnings"] if "picture" in line or "portrait" in line] == [
        "Left out: 1 picture (old/the hut.png). No other file names it."
    ]


def test_a_second_import_overwrites_nothing(gm):
    sent(gm, adventure=adventure())
    gear, bites = rows(gm, "gear_table"), rows(gm, "attack_table")

    said = " ".join(sent(gm, adventure=adventure())["warnings"])

    assert (rows(gm, "gear_table"), rows(gm, "attack_table")) == (gear, bites)
    assert "1 item (Night owl). Talents has a row of that name" in said
    assert len(gm.entities("page")) == 18


def test_loose_files_find_each_other_in_any_order(gm):
    table = roll_table("Crawler attacks", BITES)
    talent = item("Night owl", "talent")

    sent(gm, a=crawler(), b=person("Wren", npc=False), c=table, d=talent)

    assert len(attacks(gm, "Bilge crawler")) == 3
    assert len(cast_of(gm)["Wren"]["talents"]) == 2


def test_a_creature_without_its_table_says_which_it_lacks(gm):
    assert "in the roll table “Crawler attacks”" in brought(gm, crawler()).said
    assert (
        cast_of(gm)["Bilge crawler"]["beast"]["species"]
        == (rows(gm, "creature_table")["Bilge crawler"]["id"])
    )


def test_an_item_alone_is_a_row(gm):
    made = sent(gm, lance=item("Brine lance", "weapon", damage=3))
    row = rows(gm, "gear_table")["Brine lance"]
    assert (made["kind"], made["id"], row["damage"]) == ("row", row["id"], 3)


def test_a_bad_adventure_gets_its_cause(gm):
    for contents, cause in (
        ({"name": "Empty", "actors": [], "journal": []}, "Nothing in that file can be imported."),
        ({"actors": [], "macros": [{"name": "Only"}]}, "1 macro (Only)"),
        (adventure(scenes={"a": 1}), "its “scenes” must be a list"),
        (adventure(scenes=[{}] * 101), "at most 100 scenes"),
        (json.dumps(adventure())[:3_000], "cut short"),
    ):
        assert cause in refused(gm, contents, "adventure.md")


def test_no_damage_is_a_fault_of_the_server(gm):
    luck = random.Random(1)
    for _ in range(12):
        file = as_bytes(damaged(adventure(), luck))
        assert gm.uploads("import/preview/", file).status_code == 200


def test_a_zipped_folder_of_exports_comes_in_with_its_pictures(bare, gm):
    files = {
        "tug/actors/crawler.json": crawler(),
        "tug/art/crawler.png": png(),
        "tug/module.json": {"id": "tug"},
        "tug/rules.pdf": b"%PDF",
        "tug/story.json": adventure(actors=[], items=[], scenes=[]),
    }

    made = sent(gm, tug=zipped(files))

    assert (len(attacks(gm, "Bilge crawler")), made["kind"]) == (3, "page")
    assert cast_of(gm)["Bilge crawler"]["portrait"]
    said = "\n".join(made["warnings"])
    assert "Left out: 1 file (module.json). That file is not" in said
    assert "Left out: 1 file (rules.pdf)." in said
    assert "Only the GM" in refused(bare.ines, zipped(files))


def test_a_pin_with_no_zone_under_it_is_not_lost_unseen(gm):
    art = scene(walls=[], notes=[{"x": 300, "y": 300, "text": "The wreck"}])
    assert "with no zone to go in: 1 note" in brought(gm, art).said
