"""The GM's people from templates, stat lines and copies, and placing anyone."""

import json

import pytest

from rules.common.cast.npcs import npc_command
from rules.common.characters.character import Character
from rules.common.screen.cast.placing import who_to_place
from rules.common.tokens import BaseToken
from rules.common.zones.aliases import alias_of
from rules.engine import Malformed, NotAllowed, NotFound, Refusal
from rules.stress.story.agendas import Agenda
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.gear import GearTable
from tests.rules.deck import Deck
from tests.rules.game import Game
from tests.rules.screens import labels, panel, screen_of

WITH_CHARACTERS = ("stress", "squad", "firefight")


def made(game, type, person=None, **fields):
    entry = (person or game.gm).does(type, **fields)
    return game.world.get(Character, entry.events[0].about)


@pytest.fixture
def deck():
    deck = Deck("A : B | C", seed=1)
    deck.cast("Okafor", deck.ines, "A")
    return deck


@pytest.mark.parametrize("system", WITH_CHARACTERS)
def test_every_template_and_example_is_wholly_understood_and_stays_secret(system):
    game = Game(system)
    add = npc_command(game.gm.view)
    templates = add.templates(game.gm.view)

    people = [made(game, "add_npc", template=each.id) for each in templates]
    people.append(made(game, "add_npc", text=add.example))

    assert [each.name for each in people[:-1]] == [each.name for each in templates]
    assert [(each.npc, each.gm_notes) for each in people] == [(True, "")] * len(people)
    assert made(game, "add_npc", template=templates[0].id).name == f"{templates[0].name} 2"
    assert (game.ines.sees(Character), game.ines.heard) == ([], [])
    with pytest.raises(NotAllowed):
        game.ines.does("add_npc", template=templates[0].id)


def test_a_career_gives_a_template_that_follows_the_campaigns_own_tables(deck):
    gear, careers = deck.world.the(GearTable), deck.world.the(CareerTable)
    deck.gm.does("edit_row", table=gear.id, row="pry-bar", changes={"name": "Bar, 2 m (bent)"})
    deck.gm.does("edit_row", table=careers.id, row="rigger", changes={"attribute": "wits"})

    rigger = made(deck, "add_npc", template="career-rigger")

    assert (rigger.career, rigger.attributes.wits, rigger.skills.heavy_machinery) == (
        "rigger",
        4,
        2,
    )
    assert [item.name for item in rigger.gear] == ["Bar, 2 m (bent)", "Arc cutter", "Work suit"]
    assert (rigger.talents, rigger.gm_notes) == (("dogged",), "")


def test_what_is_not_understood_is_told_before_and_after_and_kept_on_the_sheet(deck):
    text = "Ansa, synthetic\nSTR 4 AGI 3 WIT 2 EMP 3, Health 6, Armor 6, Cooking 2, Riot shell"
    problems = (
        "Not understood: “Cooking 2”.",
        "Health cannot be above Strength, so it is 4, not 6.",
    )

    assert deck.gm.warning("add_npc", text=text) == " ".join(problems)
    ansa = made(deck, "add_npc", text=text, zone=deck.zone("C"))

    assert (ansa.name, ansa.android, ansa.health, ansa.protection) == ("Ansa", True, 4, 6)
    assert f"Check Ansa. {' '.join(problems)}" in deck.gm.heard
    assert all(problem in ansa.gm_notes for problem in problems)
    assert deck.where("Ansa") == "C"
    assert "Ansa" not in str(deck.ines.heard + deck.watcher.heard)
    deck.gm.does("undo")
    assert deck.gm.sees(Character) == deck.gm.sees(BaseToken) == ["Okafor"]


def test_a_text_that_is_mostly_not_understood_is_kept_whole(deck):
    text = "STR 4. " + " ".join(f"Wits {number}, unknown{number}." for number in range(150))

    assert made(deck, "add_npc", text=text).gm_notes.endswith(text)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "either a template or"),
        ({"template": "marine", "text": "STR 4"}, "either a template or"),
        ({"text": " 12, 13 "}, "Write it like this: Strength 4"),
        ({"text": "STR 4 " * 700}, "at most 4,000 characters"),
        ({"template": "wizard"}, "no such template"),
        ({"template": "marine", "zone": "nowhere"}, "no such zone"),
    ],
)
def test_a_stat_line_that_gives_nobody_is_refused_with_the_cause(deck, fields, reason):
    with pytest.raises((Malformed, NotFound), match=reason):
        deck.gm.does("add_npc", **fields)


def test_a_copy_has_the_numbers_and_gear_but_no_player_harm_token_or_secrets(deck):
    okafor = deck.sheet("Okafor").id
    deck.gm.does("take_gear", character=okafor, article="pry-bar")
    deck.gm.does("write_agenda", character=okafor, act=1, text="Lie.")
    deck.gm.does("injure", character=okafor, injury="d11")
    changes = {"attributes": {"strength": 5}, "health": 1, "stress": 3, "portrait": "face"}
    changes |= {"notes": "Mine.", "gm_notes": "Doomed.", "story_points": 2}
    deck.gm.does("edit_character", character=okafor, changes=changes)

    copy = made(deck, "copy_character", character=okafor)

    assert (copy.name, copy.npc, copy.seat, copy.portrait) == ("Okafor 2", True, None, "face")
    assert (copy.health, copy.stress, copy.injuries, copy.story_points) == (5, 0, (), 0)
    assert (copy.notes, copy.gm_notes, len(deck.world.all(Agenda))) == ("", "", 1)
    assert [item.name for item in copy.gear] == ["Pry bar"]
    assert copy.gear[0].id != deck.sheet("Okafor").gear[0].id
    assert deck.gm.sees(BaseToken) == deck.ines.sees(Character) == ["Okafor"]
    assert made(deck, "copy_character", character=copy.id).name == "Okafor 3"


def test_a_creature_under_an_alias_does_not_wear_its_kinds_picture(deck):
    def is_sent(entry):
        sent = (*deck.ines.view, *entry.events_for(deck.ines.seat))
        return "true-form" in str([vars(each) for each in sent])

    deck.gm.does("save_creature", species="tallyman", portrait="true-form")
    entry = deck.gm.does("add_creature", species="tallyman", zone=deck.zone("A"), alias="A man")
    assert "A man" in deck.ines.sees(BaseToken)
    assert not is_sent(entry)

    assert is_sent(deck.gm.does("set_alias", character=entry.events[0].about, alias=""))


def test_a_copy_of_a_dead_creature_lives_and_keeps_its_alias(deck):
    beast = made(deck, "add_creature", species="tallyman", alias="A shape")
    deck.gm.does("edit_character", character=beast.id, changes={"dead": True})

    copy = made(deck, "copy_character", character=beast.id)
    deck.gm.does("place_token", character=copy.id, zone=deck.zone("A"))

    assert (copy.dead, copy.health, copy.beast, copy.gm_notes) == (
        False,
        8,
        beast.beast,
        beast.gm_notes,
    )
    assert alias_of(deck.world, copy.id) == "A shape"
    assert "Tallyman" not in str(deck.ines.heard)


def test_squad_moves_reads_civilians_and_aliens_and_copies_a_soldier_as_a_civilian():
    game = Game("squad")
    soldier = made(game, "create_character", game.ines, name="Reyes")

    police = made(game, "add_npc", text="Will Okoye. Damage Threshold: 6, DMG 1d8, DEF-1")
    alien = made(game, "add_npc", text="Burrower (alien), HP 12")
    copy = made(game, "copy_character", character=soldier.id)

    assert (police.name, police.civilian, police.threshold, police.damage) == (
        "Will Okoye",
        True,
        6,
        "d8",
    )
    assert "DEF −1 is left out: aliens and civilians never roll." in police.gm_notes
    assert (alien.name, alien.is_alien, alien.threshold, alien.gm_notes) == (
        "Burrower",
        True,
        12,
        "",
    )
    assert (copy.civilian, copy.npc, copy.threshold, copy.damage) == (True, True, 10, "d8")


@pytest.mark.parametrize(
    "armor",
    [
        "Helmet, plate, weave (arms, left leg)",
        "Head: Helmet; Chest: Hard plate; Arms, left leg: weave",
    ],
)
def test_firefight_reads_weapons_and_armor_by_location(armor):
    game = Game("firefight")
    text = "Kroll. Cool 5, SPD 2, Rifles 2, Pistols 1, Sniper 1, Heavy 1. "
    text += f"Sniper system, Rifle, Flamer\n{armor}"

    kroll = made(game, "add_npc", text=text, at=[5, 5], hidden=True)

    assert (kroll.side, kroll.cool, kroll.skin.speed, kroll.core.aptitude) == ("red", 5, 2, 4)
    assert (kroll.weapon.card, kroll.sidearm.card) == ("sniper-system", "rifle")
    worn = {"head": "helmet", "chest": "plate", "right_leg": None}
    assert dict(kroll.armor) == worn | dict.fromkeys(("right_arm", "left_arm", "left_leg"), "weave")
    assert "raised to 4" in kroll.gm_notes
    assert "leaves out: Flamer" in kroll.gm_notes
    assert BaseToken.of(game.world, kroll.id).hidden
    with pytest.raises(Refusal, match="Kroll is standing there"):
        game.gm.does("add_npc", template="trooper", at=[5, 5])


def test_a_gm_who_plays_a_side_makes_fighters_for_it_and_learns_nothing_of_the_other():
    game = Game("firefight")
    game.gm.does("set_two_sides", on=True)
    game.ines.does("take_side", side="blue")
    game.gm.does("take_side", side="red")
    theirs = made(game, "create_character", game.ines, name="Trooper")

    own = made(game, "add_npc", text="Trooper, Cool 4, Juggling 2")

    assert (own.name, own.side) == ("Trooper", "red")
    assert "Juggling" in game.gm.view.get(Character, own.id).notes
    assert made(game, "copy_character", character=own.id).side == "red"
    assert [each.id for each in game.ines.view.all(Character)] == [theirs.id]
    with pytest.raises(NotFound):
        game.gm.does("copy_character", character=theirs.id)
    with pytest.raises(NotAllowed):
        game.gm.does("place_token", character=own.id, at=[5, 5], hidden=True)


def test_someone_is_placed_from_another_map_and_stays_hidden_if_they_were(deck):
    deck.draw("D", name="Cellar")
    spy = deck.cast("Spy", zone="D")
    assert "will learn of Spy" in deck.gm.warning("place_token", character=spy, zone=deck.zone("B"))

    deck.gm.does("place_token", character=spy, zone=deck.zone("B"), hidden=True)
    deck.gm.does("place_token", character=spy, zone=deck.zone("A"))

    assert (deck.where("Spy"), deck.ines.sees(BaseToken)) == ("A", ["Okafor"])
    assert "Spy" not in str(deck.ines.heard)
    with pytest.raises(Refusal, match="Spy is already in A"):
        deck.gm.does("place_token", character=spy, zone=deck.zone("A"))


@pytest.mark.parametrize("system", WITH_CHARACTERS)
def test_every_button_in_the_list_of_who_to_place_stands_someone_there(system):
    game = Game(system, starter=True, seed=1)
    made(game, "create_character", name="Latecomer", npc=True)
    zones = game.gm.view.by_id("zone")
    pick, start = min(zones) if zones else "2,42", game.world
    groups = who_to_place(game.gm.view, pick).inputs["groups"]

    assert len(groups) == (3 if system == "firefight" else 4)
    for _, group in groups:
        for candidate in group:
            game.world, command = start, json.loads(candidate.sends)
            game.gm.does(command.pop("type"), **command)
            tokens = (each for each in game.gm.view.all(BaseToken) if candidate.name in each.name)
            assert any(each.zone == pick if zones else each.at == (2, 42) for each in tokens)
    with pytest.raises(NotAllowed):
        who_to_place(game.ines.view, pick)


def test_a_card_offers_to_place_whoever_the_gm_has_open_if_they_are_off_the_map(deck):
    spy, zone = deck.cast("Spy"), deck.zone("A")

    assert "Place Spy here" in labels(panel(deck.gm, "picked", pick=zone, sheet=spy))
    assert panel(deck.ines, "picked", pick=zone, sheet=spy).inputs["place"] is None


@pytest.mark.parametrize("sheet", ["cast", "new-species", "edit-species.tallyman"])
def test_a_player_who_asks_for_the_cast_gets_their_own_sheet(deck, sheet):
    assert screen_of(deck.ines, sheet=sheet).side == screen_of(deck.ines).side
    assert screen_of(deck.gm, sheet=sheet).side.inputs["shown"] == "cast"
