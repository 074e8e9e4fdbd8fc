"""In both zone games, the dead see and hear nothing, and the helpless work no doors."""

import pytest

from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import Refusal
from tests.rules.deck import Deck

DEATH = {"stress": {"dead": True}, "squad": {"condition": "dead"}}
FALL = {"stress": {"health": 0}, "squad": {"condition": "down"}}


@pytest.fixture(params=DEATH)
def table(request):
    table = Deck("A : B D C", system=request.param)
    table.cast("Ruth", table.ines, "B")
    table.cast("Sam", table.tomas, "A")
    return table


def befalls(table, fate, name="Ruth"):
    changes = fate[table.system.slug]
    table.gm.does("edit_character", character=table.sheet(name).id, changes=changes)


def peeks(table, person, name):
    person.does("peek", token=table.token(name), border=table.border("B", "C"))


@pytest.mark.parametrize("fate", [DEATH, FALL], ids=["dead", "down"])
def test_the_dead_and_the_helpless_neither_peek_nor_prop(table, fate):
    befalls(table, fate)
    for person in (table.ines, table.gm):
        with pytest.raises(Refusal, match="Ruth is"):
            peeks(table, person, "Ruth")
    with pytest.raises(Refusal, match="Ruth is"):
        table.ines.does("set_door", border=table.border("B", "C"), state="propped")


def test_a_player_works_a_door_with_whoever_of_theirs_can(table):
    befalls(table, DEATH)
    table.cast("Heir", table.ines, "B")
    table.ines.does("set_door", border=table.border("B", "C"), state="propped")
    assert table.in_sight(table.ines) == "ABC"


@pytest.mark.parametrize("fate", [DEATH, FALL], ids=["dead", "down"])
def test_falling_ends_a_peek(table, fate):
    peeks(table, table.ines, "Ruth")
    befalls(table, fate)
    assert table.named(Token, "Ruth").peeking is None


def test_the_dead_see_nothing_and_their_player_keeps_the_map(table):
    befalls(table, DEATH)

    table.cast("Stranger", zone="B")
    table.gm.does("set_door", border=table.border("B", "C"), state="propped")

    assert (table.in_sight(table.ines), table.ines.sees(Token)) == ("", ["Ruth"])
    assert table.ines.sees(Zone) == ["A", "B"]
    assert not [line for line in table.ines.heard if "Stranger" in line or "propped" in line]


def test_the_fallen_who_live_still_see(table):
    befalls(table, FALL)
    assert table.in_sight(table.ines) == "AB"


def test_the_dead_carry_no_shared_sight_and_their_player_shares_the_livings(table):
    table.gm.does("set_map_options", shared_sight=True)
    table.move(table.gm, "Ruth", "C")
    befalls(table, DEATH)

    table.cast("Stranger", zone="C")

    for person in (table.ines, table.tomas, table.watcher):
        assert (table.in_sight(person), "Stranger" in person.sees(Token)) == ("AB", False)


def test_the_dead_do_not_see_who_peeks_at_them(table):
    table.cast("Stranger", zone="C")
    befalls(table, DEATH)
    peeks(table, table.gm, "Stranger")
    assert table.ines.sees(Token) == ["Ruth"]


def test_a_body_that_is_dragged_away_shows_its_player_nothing(table):
    table.gm.does("hide_zone", zone=table.zone("C"))
    befalls(table, DEATH)

    table.move(table.gm, "Ruth", "C")

    assert (table.ines.sees(Zone), table.ines.sees(Token)) == (["A", "B"], [])
    assert table.named(Zone, "C").veiled


def test_the_dead_do_not_hear_what_is_said_nearby(table):
    befalls(table, DEATH)
    table.tomas.does("say", text="Poor Ruth.", speaker=table.sheet("Sam").id, nearby=True)
    assert "Poor Ruth." in table.gm.heard[-1]
    assert "Poor Ruth." not in table.ines.heard[-1]


def test_the_dead_stay_where_they_lie_when_the_party_is_brought(table):
    befalls(table, DEATH)
    table.gm.does("gather_party", zone=table.zone("C"))
    assert (table.where("Ruth"), table.where("Sam")) == ("B", "C")


def test_those_who_see_a_stranger_are_told_of_a_death_written_on_its_sheet(table):
    table.cast("Stranger", zone="B")
    befalls(table, DEATH, "Stranger")
    assert table.ines.heard[-1] == "Stranger dies."
