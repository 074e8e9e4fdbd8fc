"""Entrances, title cards and captions: which event asks for one, and whom it comes to."""

import pytest

from rules.common.stage.entrances import Entrance
from rules.squad.missions.mission import Mission
from rules.squad.tables.bestiary import Bestiary
from rules.stress.tables.acts import ActTable
from tests.rules.colonials.skirmish import Skirmish
from tests.rules.deck import Deck
from tests.rules.firefight.conftest import Range
from tests.rules.game import Game


def moments(entry, person, kind):
    found = (event.moment_for(person.seat) for event in entry.events_for(person.seat))
    return [each for each in found if each and each.kind == kind]


def entrances(deck, entry):
    """What the GM, Ines, Tomas and the spectator see enter."""
    return ["".join(each.title for each in moments(entry, who, "entrance")) for who in deck.people]


def person(deck, name):
    if deck.system.slug == "stress":
        return deck.cast(name)
    return deck.gm.does("add_civilian", name=name).events[0].about


def creature(deck, name, zone=None):
    if deck.system.slug == "stress":
        entry = deck.gm.does("add_creature", species="tallyman")
    else:
        entry = deck.gm.does("add_alien", species=deck.world.the(Bestiary).rows[0].id)
    id = next(event.about for event in entry.events if event.about)
    deck.gm.does("edit_character", character=id, changes={"name": name})
    if zone:
        deck.gm.does("place_token", character=id, zone=deck.zone(zone))
    return id


@pytest.fixture(params=["stress", "squad"])
def deck(request):
    deck = Deck("A : B D C | E", system=request.param, seed=1)
    deck.cast("Okafor", deck.ines, "A")
    deck.cast("Brandt", deck.tomas, "E")
    return deck


def by_its_move(deck):
    creature(deck, "Thing", "C")
    return deck.move(deck.gm, "Thing", "B")


def by_their_move(deck):
    creature(deck, "Thing", "C")
    return deck.move(deck.gm, "Okafor", "C")


def by_a_door(deck):
    creature(deck, "Thing", "C")
    return deck.gm.does("set_door", border=deck.border("B", "C"), state="propped")


def by_the_lights(deck):
    deck.gm.does("set_lights", zones=[deck.zone("B")], lights="off")
    creature(deck, "Thing", "B")
    return deck.gm.does("set_lights", zones=[deck.zone("B")], lights="on")


def by_being_revealed(deck):
    deck.gm.does("place_token", character=creature(deck, "Thing"), zone=deck.zone("B"), hidden=True)
    return deck.gm.does("edit_token", token=deck.token("Thing"), hidden=False)


@pytest.mark.parametrize(
    "appear", [by_its_move, by_their_move, by_a_door, by_the_lights, by_being_revealed]
)
def test_a_creature_makes_an_entrance_for_those_who_see_it(deck, appear):
    entry = appear(deck)

    assert entrances(deck, entry) == ["", "Thing", "", "Thing"]
    assert entry.events[-1].sound == "entrance"


def test_each_seat_gets_an_entrance_once_and_an_undo_saves_it_for_next_time(deck):
    by_its_move(deck)
    deck.gm.does("undo")
    assert entrances(deck, deck.move(deck.gm, "Thing", "A")) == ["", "Thing", "", "Thing"]

    for zone, seen in (("E", ["", "", "Thing", ""]), ("A", [""] * 4)):
        assert entrances(deck, deck.move(deck.gm, "Thing", zone)) == seen


def test_several_share_one_entrance_under_the_names_that_players_know(deck):
    deck.gm.does("set_alias", character=creature(deck, "Queen", "C"), alias="Something")
    creature(deck, "Drone", "C")

    (moment,) = moments(deck.move(deck.gm, "Okafor", "C"), deck.ines, "entrance")

    assert (moment.title, len(moment.likenesses)) == ("Drone and Something", 2)
    assert "Queen" not in moment.model_dump_json()


def test_a_creature_under_an_alias_enters_as_a_person_would_and_again_when_unmasked(deck):
    seen = []
    cast = {
        person(deck, "A man"): "",
        person(deck, "Hale"): "A man",
        creature(deck, "Thing"): "A man",
    }
    for character, alias in cast.items():
        entry = deck.gm.does("place_token", character=character, zone=deck.zone("B"), alias=alias)
        seen += [event for event in entry.events_for(deck.ines.seat) if event.moment]
    assert seen == [seen[0]] * 3
    assert (seen[0].moment.heading, seen[0].sound) == ("In sight", "sting")

    unmasked = deck.gm.does("set_alias", character=character, alias="")

    assert entrances(deck, unmasked) == ["", "Thing", "", "Thing"]


def test_a_scene_brings_a_creature_before_everyone(deck):
    entry = deck.gm.does("set_scene", title="The drain", cast=[creature(deck, "Thing")])

    assert entrances(deck, entry) == ["", "Thing", "Thing", "Thing"]


def test_a_fight_with_no_map_brings_on_the_creature_before_the_person():
    deck = Deck(seed=1)
    fighters = [deck.cast("Okafor", deck.ines), deck.cast("Hale"), creature(deck, "Thing")]

    entry = deck.gm.does("draw_cards", characters=fighters)

    assert entrances(deck, entry) == ["", *["Thing and Hale"] * 3]
    assert [each.heading for each in moments(entry, deck.ines, "caption")] == ["Fight"]


def test_a_creature_that_an_older_campaign_has_in_sight_makes_no_entrance(deck):
    by_its_move(deck)
    deck.world = deck.world.changed(removed=deck.world.all(Entrance))

    for zone in ("C", "B"):
        assert entrances(deck, deck.move(deck.gm, "Thing", zone)) == [""] * 4


def test_being_hurt_comes_to_that_player_alone(deck):
    type = "take_damage" if deck.system.slug == "stress" else "suffer_damage"

    entry = deck.gm.does(type, character=deck.sheet("Okafor").id)

    assert [len(moments(entry, each, "caption")) for each in deck.people] == [0, 1, 0, 0]


def test_a_death_in_the_party_comes_to_everyone(deck):
    changes = {"dead": True} if deck.system.slug == "stress" else {"condition": "dead"}

    entry = deck.gm.does("edit_character", character=deck.sheet("Okafor").id, changes=changes)

    for person in deck.people:
        assert [each.heading for each in moments(entry, person, "caption")] == ["Death"]


@pytest.mark.parametrize(("length", "on_the_card"), [(400, True), (401, False)])
def test_an_act_opens_with_a_title_card_and_its_narration(length, on_the_card):
    game, opening = Game(), "x" * length
    table = game.world.the(ActTable)
    rows = [table.rows[0].but(name="Roll call", opening=opening), *table.rows[1:]]
    game.arrange(lambda play: play.change(table, rows=rows))

    entry = game.gm.does("start_act")

    (card,) = moments(entry, game.watcher, "title")
    assert (card.heading, card.title, card.text == opening) == ("Act I", "Roll call", on_the_card)
    assert len(moments(entry, game.watcher, "caption")) == (not on_the_card)


def test_a_mission_opens_with_a_title_card():
    game = Game("squad", seed=1)
    first = game.world.the(Mission)
    mission = game.gm.does("plan_mission", title="Low water", briefing="Go in.").events[0].about
    game.gm.does("end_mission", mission=first.id, extracted=[])

    (card,) = moments(game.gm.does("begin_mission", mission=mission), game.ines, "title")

    assert (card.heading, card.title, card.text) == ("Mission 2", "Low water", "Go in.")


def test_a_hex_battle_tells_a_side_of_its_losses_and_ends_with_a_title_card():
    battle = Skirmish()
    battle.olive("ada", "trooper", "1010", "gauss-rifle")
    battle.rust("foe", "trooper", "1013")

    entry = battle.attack("ada", "foe", dice=[6, 6, 6])
    conceded = battle.game.gm.does("concede", side="rust")

    hurt, card = (event.moment for event in (*entry.events, *conceded.events) if event.moment)
    assert (hurt.heading, hurt.to.sides, card.title) == ("Hurt", ("rust",), "Olive wins")


def test_a_firefight_begins_and_ends_with_a_title_card_and_tells_a_player_of_a_wound():
    table = Range()
    cards = (table.gm.does(type) for type in ("end_fight", "start_fight"))
    headings = [moments(entry, table.ines, "title")[0].heading for entry in cards]
    assert headings == ["Cease fire", "The fight begins"]

    table = Range()
    shot = table.acts("Rook", "fire", 1, 10, target="Ada")

    assert [len(moments(shot, each, "caption")) for each in table.people] == [0, 1, 0, 0]


def test_a_handout_that_is_given_comes_as_a_caption_and_its_picture_full_screen():
    game = Game()
    memo = game.gm.does("create_handout", title="Memo").events[0].about

    given = game.gm.does("show_handout", handout=memo, seats=["ines"])
    pictured = game.gm.does("edit_handout", handout=memo, changes={"picture": "photo"})

    assert len(moments(given, game.ines, "caption")) == 1
    assert [each.picture for each in moments(pictured, game.ines, "picture")] == ["photo"]
    assert given.events_for(game.tomas.seat) == pictured.events_for(game.tomas.seat) == ()


def test_creatures_are_not_looked_at_one_by_one_unless_what_a_seat_sees_has_changed(
    deck, monkeypatch
):
    by_its_move(deck)
    asked = []
    monkeypatch.setattr("rules.common.stage.entrances.contact_id", asked.append)

    deck.gm.does("create_handout", title="Manifest")

    assert asked == []
