"""A character whom nobody has taken waits in reserve until played."""

import pytest

from rules.engine import Prompt, Refusal, from_stored, to_stored
from rules.stress.characters.parcels import UnpackSheet
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.ranges import foes_of
from rules.stress.sheet import Sheet
from tests.rules.deck import Deck
from tests.rules.stress.conftest import Crew
from tests.rules.stress.test_questions import dying


@pytest.fixture
def table():
    """Spare stands with the crew, and has air for one die. Dice that are not scripted are lucky."""
    table = Crew("A D B", seed=1)
    entry = table.gm.does("create_character", name="Spare", sheet={"supplies": {"air": 1}})
    table.spare = entry.events[0].about
    table.gm.does("place_token", character=table.spare, zone=table.zone("A"))
    return table


def frees(table, name):
    table.gm.does("assign_character", character=table.sheet(name).id)


def takes_the_spare(table):
    table.gm.does("assign_character", character=table.spare, seat="ines")


def rollers(rolls):
    return [roll.roller for roll in rolls]


def test_time_and_the_groups_wants_pass_the_reserve_by(table):
    before = table.sheet("Spare")
    for supply in ("air", "food", "water"):
        table.gm.does("set_group_supply", supply=supply, rating=0)

    for span in ("round", "turn", *["shift"] * 8):
        assert "Spare" not in rollers(table.passes(span))

    assert table.sheet("Spare") == before


def test_the_groups_want_of_air_begins_when_they_are_taken(table):
    table.gm.does("set_group_supply", supply="air", rating=0)
    takes_the_spare(table)
    assert table.sheet("Spare").suffers("suffocating")


def test_what_befalls_the_party_or_a_zone_passes_the_reserve_by(table):
    before, zone = table.sheet("Spare"), table.zone("A")

    table.gm.does("unnerve", by="stress")
    table.gm.does("unnerve", by="panic", zone=zone)
    table.gm.does("rest_together")
    table.gm.does("ask_for_roll", skill="observation")
    table.gm.does("draw_cards")
    table.gm.does("start_act")
    table.gm.does("end_act")
    table.gm.does("hazard", zone=zone, power=12)

    assert table.sheet("Spare") == before
    assert not [prompt for prompt in table.world.all(Prompt) if "Spare" in prompt.question]


@pytest.mark.parametrize("stress", [1, 6], ids=["twitch", "scream"])
def test_a_friends_panic_does_not_reach_the_reserve(table, stress):
    table.set(stress=stress)
    rolls = table.acts("roll_panic", 6)
    assert (table.sheet("Spare").stress, "Spare" in rollers(rolls)) == (0, False)


def test_the_gms_forms_list_the_reserve_unticked(table):
    offers = table.gm.offers()
    for label in ("Ask for a roll…", "All: +1 stress", "All rest", "Start a fight…"):
        (who,) = (need for need in offers[label].needs if need.field == "characters")
        assert table.spare in [choice.value for choice in who.choices]
        assert set(who.usual) == {table.okafor.id, table.brandt.id}


def test_the_reserve_does_not_scout_for_the_party_or_draw_a_creature_into_a_fight(table):
    table.gm.does("set_map_options", shared_sight=True)
    stranger = table.cast("Stranger", zone="B")
    table.move(table.gm, "Spare", "B")

    table.gm.does("draw_cards")

    assert (table.in_sight(table.ines), table.in_sight(table.watcher)) == ("A", "A")
    assert stranger not in [each.character for each in table.world.all(Combatant)]


def test_a_creature_turns_to_the_reserve_last(table):
    table.gm.does("edit_character", character=table.spare, changes={"name": "Abel"})
    table.gm.does("add_creature", species="tallyman", zone=table.zone("A"))
    (beast,) = (sheet for sheet in table.world.all(Sheet) if sheet.beast)
    assert [foe.name for foe, _ in foes_of(table.gm.view, beast)] == ["Brandt", "Okafor", "Abel"]


PLAYING = {
    "a roll": {"type": "roll_skill", "skill": "comtech"},
    "a rest": {"type": "rest"},
    "a wound": {"type": "take_damage"},
    "a condition": {"type": "set_condition", "condition": "freezing"},
}


@pytest.mark.parametrize("command", PLAYING.values(), ids=PLAYING)
def test_the_gm_plays_a_free_character_by_acting_for_them(table, command):
    fields = {name: value for name, value in command.items() if name != "type"}
    table.gm.does(command["type"], character=table.spare, **fields)
    assert rollers(table.passes("turn")) == ["Spare"]


def test_writing_up_a_sheet_and_placing_its_token_is_not_playing(table):
    table.set("Spare", attributes={"strength": 4}, stress=1, notes="Owes money.")
    table.takes("motion-tracker", "Spare")
    table.gm.does("gather_party", zone=table.zone("B"))
    assert table.sheet("Spare").in_reserve


def test_the_gm_brings_a_character_into_play_and_puts_them_back(table):
    table.gm.takes("Bring into play", table.spare)
    assert rollers(table.passes("turn", 2)) == ["Spare"]
    table.gm.does("ask_for_roll", skill="observation", characters=[table.spare])

    table.gm.takes("Put in reserve", table.spare)

    assert (table.world.all(Prompt), table.passes("turn")) == ((), [])


def test_only_the_gm_keeps_the_reserve_and_only_of_the_free_who_are_out_of_the_fight(table):
    table.gm.does("draw_cards", characters=[table.spare])
    for person, character, reason in (
        (table.ines, table.spare, "Only the GM"),
        (table.gm, table.okafor.id, "not free to take"),
        (table.gm, table.spare, "leave the fight"),
    ):
        with pytest.raises(Refusal, match=reason):
            person.does("set_reserve", characters=[character], reserve=True)


@pytest.mark.parametrize(
    "play",
    [
        lambda table: table.passes("round"),
        lambda table: table.rolls("comtech"),
        lambda table: table.walk(table.ines, "Okafor", "B"),
    ],
    ids=["time", "a roll", "a step"],
)
def test_one_who_has_been_played_and_is_freed_does_not_escape(table, play):
    table.set(supplies={"air": 1})
    play(table)
    frees(table, "Okafor")
    assert rollers(table.passes("turn")) == ["Okafor"]


def test_one_who_is_taken_by_mistake_and_freed_at_once_goes_back_to_the_reserve(table):
    takes_the_spare(table)
    assert not table.sheet("Spare").in_reserve
    frees(table, "Spare")
    assert table.sheet("Spare").in_reserve


def test_the_last_death_of_those_in_play_does_not_turn_the_gms_hand_on_the_reserve(table):
    for name in ("Okafor", "Brandt"):
        table.set(name, dead=True)
    with pytest.raises(Refusal, match="nobody"):
        table.gm.does("unnerve", by="panic")


def test_one_of_the_gms_own_who_is_offered_to_the_players_waits_unless_in_trouble(table):
    table.gm.does("join_party", character=table.cast("Well"))
    table.gm.does("join_party", character=table.cast("Hurt", health=1))
    assert (table.sheet("Well").in_reserve, table.sheet("Hurt").in_reserve) == (True, False)


def test_a_character_from_a_file_waits_in_reserve(table):
    table.passes("round")
    entry = table.resolve(table.gm.seat, UnpackSheet.pack(table.gm.view, table.okafor.id))
    assert table.world.get(Sheet, entry.events[0].about).in_reserve


def test_a_gm_who_tries_the_starter_alone_is_told_how_to_play_the_crew():
    table = Deck(starter=True, seed=1)
    assert not table.gm.does("pass_time", span="turn").rolled
    assert "press “Bring into play”" in table.gm.heard[-1]

    table.gm.takes("Bring into play…")

    rolls = [event for event in table.gm.does("pass_time", span="turn").events if event.roll]
    assert len(rolls) == sum(not sheet.npc for sheet in table.world.all(Sheet))


def test_a_fight_that_the_gm_starts_alone_brings_the_whole_crew_into_play():
    table = Deck(starter=True, seed=1)
    table.gm.does("draw_cards")
    assert not any(sheet.in_reserve for sheet in table.world.all(Sheet))


@pytest.mark.parametrize(
    ("stored", "played"),
    [
        ({}, False),
        ({"stress": 2, "supplies": {"air": 1}}, False),
        ({"seat": "ines"}, True),
        ({"health": 1}, True),
        ({"conditions": [{"name": "freezing", "every": "turn"}]}, True),
    ],
)
def test_of_those_stored_before_there_was_a_reserve_the_taken_and_the_troubled_are_in_play(
    table, stored, played
):
    data = to_stored(table.sheet("Spare"))["data"]
    del data["played"], data["rest_ended_in"]
    old = {"kind": "character", "version": 1, "data": data | stored}
    assert from_stored(table.system, old).played == played


def test_nobody_goes_into_reserve_with_a_failure_hanging_over_them():
    table = Crew()
    table.set(story_points=1)
    dying(table)
    table.answers(table.ines, "Roll", 2, 2)
    table.gm.does("assign_character", character=table.okafor.id, seat=None)

    with pytest.raises(Refusal, match="Something rides on Okafor's open roll"):
        table.gm.does("set_reserve", characters=[table.okafor.id], reserve=True)
