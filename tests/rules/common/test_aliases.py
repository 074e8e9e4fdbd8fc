import json

import pytest

from rules.boards.map import Map
from rules.common.parcels.parcel import unpackers
from rules.common.zones.aliases import new_alias
from rules.common.zones.token import Token
from rules.engine import NotAllowed
from tests.contract.random_play import RandomPlay, open_offers
from tests.rules.deck import Deck
from tests.rules.game import Game

ZONE_GAMES = ["stress", "squad"]


@pytest.fixture(params=ZONE_GAMES)
def deck(request):
    deck = Deck("A : B | C", system=request.param)
    deck.cast("Okafor", deck.ines, "A")
    deck.beast = deck.cast("The Tallyman", zone="C")
    return deck


def all_that_is_read_by(person):
    told = (event for past in person.game.log for event in past.entry.events_for(person.seat))
    events = [event.model_dump(mode="json") for event in told]
    return json.dumps([events, [entity.as_json() for entity in person.view]])


def heard_of_moves(person):
    return [line for line in person.heard if not line.startswith("First sight of")]


def enters_as(deck, character=None, **fields):
    deck.gm.does("place_token", character=character or deck.beast, zone=deck.zone("B"), **fields)
    assert "Tallyman" not in all_that_is_read_by(deck.ines)
    return heard_of_moves(deck.ines)[-1]


def give_alias(deck):
    deck.gm.does("edit_token", token=deck.token("The Tallyman"), alias="A shape")


def store_alias_on_the_token(deck):
    token = deck.world.get(Token, deck.token("The Tallyman"))
    deck.arrange(lambda play: play.change(token, alias="A shape"))


@pytest.mark.parametrize("disguise", [give_alias, store_alias_on_the_token])
@pytest.mark.parametrize("way_off", ["remove_token", "delete_zone"])
def test_an_alias_outlives_its_token(deck, disguise, way_off):
    disguise(deck)
    what = {"token": deck.token("The Tallyman")} if "token" in way_off else {"zone": deck.zone("C")}
    deck.gm.does(way_off, **what)
    deck.gm.does("undo")
    deck.gm.does("redo")

    assert enters_as(deck) == "A shape enters B."
    assert deck.gm.view.get(Token, deck.token("The Tallyman")).alias == "A shape"


@pytest.mark.parametrize("disguise", [give_alias, store_alias_on_the_token])
def test_an_alias_can_be_dropped_and_the_drop_undone(deck, disguise):
    disguise(deck)
    deck.move(deck.gm, "The Tallyman", "B")

    deck.gm.takes("Drop the alias “A shape”", deck.token("The Tallyman"))
    assert deck.ines.sees(Token) == ["Okafor", "The Tallyman"]
    deck.gm.does("undo")
    assert deck.ines.sees(Token) == ["A shape", "Okafor"]


@pytest.mark.parametrize("disguise", [give_alias, store_alias_on_the_token])
def test_an_alias_travels_with_an_exported_character(deck, disguise):
    disguise(deck)
    (unpack,) = (each for each in unpackers(deck.system) if each.holds == "character")

    parcel = unpack.pack(deck.gm.view, deck.beast)
    copy = deck.resolve(deck.gm.seat, parcel).events[0].about

    assert enters_as(deck, copy) == "A shape enters B."


def test_an_alias_holds_on_another_map(deck):
    give_alias(deck)
    deck.draw("X", "Lower deck")
    deck.move(deck.gm, "The Tallyman", "X")
    (lower,) = (map for map in deck.world.all(Map) if map.name == "Lower deck")
    deck.gm.does("delete_map", map=lower.id)

    assert enters_as(deck) == "A shape enters B."


def test_a_token_can_arrive_under_an_alias(deck):
    deck.gm.does("remove_token", token=deck.token("The Tallyman"))
    assert enters_as(deck, alias="A shape") == "A shape enters B."


def test_a_token_that_arrives_hidden_changes_nothing_for_a_player(deck):
    deck.gm.does("remove_token", token=deck.token("The Tallyman"))
    before = all_that_is_read_by(deck.ines)

    deck.gm.takes("Put on the map…", deck.beast, zone=deck.zone("A"), hidden=True)

    assert (deck.where("The Tallyman"), all_that_is_read_by(deck.ines)) == ("A", before)


def test_only_the_gm_gives_an_alias(deck):
    with pytest.raises(NotAllowed):
        deck.ines.does("set_alias", character=deck.sheet("Okafor").id, alias="Nobody")


def test_a_new_creature_can_arrive_hidden_or_under_an_alias():
    deck = Deck("A")
    deck.cast("Okafor", deck.ines, "A")

    deck.gm.does("add_creature", species="clinker", zone=deck.zone("A"), hidden=True)
    deck.gm.does("add_creature", species="tallyman", zone=deck.zone("A"), alias="A shape")

    assert heard_of_moves(deck.ines)[-2:] == ["Okafor enters A.", "A shape enters A."]
    assert deck.ines.sees(Token) == ["A shape", "Okafor"]


def test_an_alien_off_the_map_comes_into_the_scene_under_its_alias():
    deck = Deck(system="squad")
    alien = deck.cast("The Tallyman")
    deck.gm.takes("Give an alias…", alien)

    deck.gm.does("set_in_scene", character=alien)

    assert heard_of_moves(deck.ines)[-1] == "A shape comes into sight."


def test_a_fight_among_the_unseen_is_no_news_even_when_they_leave_the_map():
    deck = Deck("A | B", seed=1)
    deck.cast("Okafor", deck.ines, "A")
    beast = deck.cast("The Tallyman", zone="B")
    before = all_that_is_read_by(deck.ines)

    deck.gm.does("draw_cards", characters=[beast])
    deck.gm.does("remove_token", token=deck.token("The Tallyman"))
    assert all_that_is_read_by(deck.ines) == before
    deck.gm.does("leave_fight")

    assert all_that_is_read_by(deck.ines) == before
    assert {"A fight begins.", "The fight is over."} <= set(deck.gm.heard)


UNMASKING = {"set_alias", "join_party", "turn_traitor", "undo", "redo"}


@pytest.mark.parametrize("slug", ZONE_GAMES)
@pytest.mark.slow
def test_in_any_play_a_player_reads_neither_a_true_name_nor_a_sheets_id(slug, seed):
    game, player = Game(slug, starter=True, seed=seed), RandomPlay(seed)
    cast = [sheet for sheet in game.world.by_id("character").values() if sheet.npc]
    party = [sheet for sheet in game.world.by_id("character").values() if not sheet.npc]
    for person, sheet in zip((game.ines, game.tomas), party, strict=False):
        game.gm.does("assign_character", character=sheet.id, seat=person.id)
    here = next(token.zone for token in game.world.all(Token) if token.character == party[0].id)

    def disguise(play):
        for number, sheet in enumerate(cast):
            play.change(sheet, name=f"Truename {number}")
            play.put(new_alias(sheet.id, f"Shape {number}"))
        for token in play.world.all(Token):
            play.change(token, zone=here)

    game.arrange(disguise)
    secrets = ["Truename", *(sheet.id for sheet in cast)]
    for step in range(150):
        people = (game.gm, game.ines, game.tomas)
        index, command = player.choose([person.view for person in people])
        if command["type"] not in UNMASKING:
            people[index].does(command.pop("type"), **command)
        offers = open_offers(game.ines.view) if step % 25 == 0 else ()
        read = all_that_is_read_by(game.ines) + repr(list(offers))
        assert [secret for secret in secrets if secret in read] == [], game.log[-1].entry


def test_the_number_of_a_creature_does_not_count_those_unseen(deck):
    second, third = deck.cast("The Tallyman 2", zone="C"), deck.cast("The Tallyman 3")

    deck.gm.does("move_token", token=deck.token("The Tallyman 2"), to=deck.zone("B"))
    assert heard_of_moves(deck.ines)[-1] == "The Tallyman enters B."
    assert (deck.sheet("The Tallyman").id, deck.sheet("The Tallyman 2").id) == (second, deck.beast)
    deck.gm.does("move_token", token=deck.token("The Tallyman 2"), to=deck.zone("B"))
    assert heard_of_moves(deck.ines)[-1] == "The Tallyman 2 enters B."
    deck.gm.does("place_token", character=third, zone=deck.zone("B"))
    assert heard_of_moves(deck.ines)[-1] == "The Tallyman 3 enters B."
    assert second not in all_that_is_read_by(deck.ines)


def test_nor_does_it_off_the_map(deck):
    second = deck.cast("The Tallyman 2")
    if deck.system.slug == "stress":
        deck.gm.does("draw_cards", [1], characters=[second])
    else:
        deck.gm.does("set_in_scene", character=second)
    assert "Tallyman" in deck.ines.heard[-1]
    assert "Tallyman 2" not in all_that_is_read_by(deck.ines)


def test_a_number_that_is_part_of_a_name_stays(deck):
    deck.cast("Subject 3", zone="C")
    assert enters_as(deck, deck.cast("Subject 7")) == "Subject 7 enters B."


def test_two_that_are_met_together_are_the_first_and_the_second(deck):
    pair = [deck.cast(f"The Tallyman {number}", zone="C") for number in (2, 3)]
    tokens = [deck.token(f"The Tallyman {number}") for number in (3, 2)]
    deck.gm.does("move_tokens", tokens=tokens, to=deck.zone("B"))

    assert deck.ines.sees(Token) == ["Okafor", "The Tallyman", "The Tallyman 2"]
    assert {deck.sheet(name).id for name in ("The Tallyman", "The Tallyman 2")} == {*pair}
    deck.gm.does("undo")
    assert deck.sheet("The Tallyman").id == deck.beast
