import pytest

from tests.rules.screens import labels, panel
from tests.rules.stress.conftest import Crew


@pytest.fixture
def table():
    """Brandt is a zone away. Okafor and Spare, whom nobody plays, are with the Tallyman."""
    table = Crew("A : B")
    table.move(table.gm, "Brandt", "B")
    spare = table.gm.does("create_character", name="Spare").events[0].about
    table.gm.does("place_token", character=spare, zone=table.zone("A"))
    table.gm.does("add_creature", species="tallyman", zone=table.zone("A"))
    return table


def game_offers(table, person, name):
    bar = panel(person, "actions", token=table.token(name))
    return [offer.label for offer in bar.inputs["game_offers"]]


def ticked(table, label):
    characters = table.gm.offers()[label].command.characters
    return [table.gm.view.anything(id).name for id in characters]


def test_a_creatures_sheet_opens_on_the_nearest_of_the_party(table):
    beast = table.sheet("The Tallyman").id

    assert panel(table.gm, f"targets-{beast}", sheet=beast).inputs["aim"] == table.at("Okafor")


def test_a_creature_attacks_those_beside_it_from_its_token(table):
    expected = ["Attack Okafor", "Attack Spare", "Start a fight…"]

    assert game_offers(table, table.gm, "The Tallyman") == expected


def test_characters_whom_nobody_plays_are_not_ticked_for_a_roll_or_a_fight(table):
    assert ticked(table, "Ask for a roll…") == ["Brandt", "Okafor"]
    assert ticked(table, "Start a fight…") == ["Brandt", "Okafor", "The Tallyman"]


def test_a_hidden_creature_is_not_ticked_for_a_fight(table):
    table.gm.does("edit_token", token=table.token("The Tallyman"), hidden=True)

    assert ticked(table, "Start a fight…") == ["Brandt", "Okafor"]


def test_a_turn_ends_from_the_map_and_the_next_round_is_offered_once_all_have_acted(table):
    table.gm.does("draw_cards", (5, 2), characters=[table.brandt.id, table.okafor.id])
    assert game_offers(table, table.ines, "Okafor") == ["End turn"]
    assert game_offers(table, table.tomas, "Brandt") == []
    assert labels(panel(table.gm, "order")) == ["End the fight", "End turn"]

    table.acts("end_turn")
    table.tomas.does("end_turn", character=table.brandt.id)

    assert labels(panel(table.gm, "order")) == ["Next Round", "End the fight"]
    assert labels(panel(table.ines, "order")) == []
