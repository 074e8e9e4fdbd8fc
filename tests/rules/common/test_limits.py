"""No seat adds things without end, and a campaign that is already over a limit plays on."""

import pytest

from rules.boards.map import Map
from rules.colonials.army.lists import Army
from rules.common.characters.character import Character
from rules.common.parcels.parcel import unpackers
from rules.common.talk.handouts import Handout
from rules.engine import Prompt, Refusal
from rules.stress.time.countdowns import Countdown
from tests.rules.game import Game

THINGS = {"stress": Character, "squad": Character, "firefight": Character, "colonials": Army}


def makes(person):
    kind = THINGS[person.game.system.slug]
    return person.does(f"create_{kind.kind}", name="Another")


def holding(system, count, seat="ines"):
    """A campaign with this many copies of something that Ines made."""
    game = Game(system, seed=1)
    makes(game.ines)
    (first,) = game.world.all(THINGS[system])
    copies = (first.but(id=f"copy-{number}", seat=seat) for number in range(1, count))
    game.world = game.world.changed(put=copies)
    return game, first


@pytest.mark.parametrize("system", THINGS)
def test_a_seat_makes_or_imports_a_hundred_and_no_more(system):
    game, first = holding(system, 99)
    makes(game.ines)
    (unpack,) = (each for each in unpackers(game.system) if isinstance(first, each.kinds[0]))
    with pytest.raises(Refusal, match="A seat can have at most 100"):
        makes(game.ines)
    with pytest.raises(Refusal, match="A seat can have at most 100"):
        game.resolve(game.ines.seat, unpack.pack(game.ines.view, first.id))
    assert makes(game.tomas)
    assert makes(game.gm)


def test_leaving_characters_free_to_take_makes_no_room():
    game, _ = holding("stress", 100, seat=None)
    with pytest.raises(Refusal, match="at most 100 characters"):
        makes(game.ines)


@pytest.mark.parametrize("system", ["firefight", "colonials"])
def test_a_campaign_over_its_limit_takes_no_more_but_plays_on(system):
    game, first = holding(system, 2_002, seat="tomas")
    with pytest.raises(Refusal, match="A campaign can have at most 2,000"):
        makes(game.gm)
    game.ines.does(f"delete_{first.kind}", **{first.kind: first.id})
    game.ines.does("undo")
    assert len(game.world.all(THINGS[system])) == 2_002


def test_an_undo_goes_past_a_seats_limit_but_not_without_end():
    game, first = holding("colonials", 200)
    game.ines.does("delete_army", army=first.id)
    game.ines.does("undo")
    game.ines.does("delete_army", army=first.id)
    game.world = game.world.changed(put=[first.but(id="one-more")])
    with pytest.raises(Refusal, match="at most 100 army lists"):
        game.ines.does("undo")


def test_a_side_has_at_most_a_hundred_spare_skins():
    game = Game("firefight")
    game.gm.does("set_two_sides", on=True)
    game.ines.does("take_side", side="blue")
    for _ in range(100):
        game.ines.does("add_skin", side="blue", name="Spare")
    with pytest.raises(Refusal, match="at most 100 spare skins"):
        game.ines.does("add_skin", side="blue", name="Spare")


def test_a_seat_leaves_at_most_fifty_questions_open():
    game = Game("squad", hand_dice=True, seed=1)
    soldier = makes(game.ines).events[0].about
    offers = game.ines.offers(soldier).values()
    improvise = next(each.command for each in offers if each.command.type == "improvise")
    miss = improvise.but(faces=(1, 1))
    for _ in range(50):
        game.resolve(game.ines.seat, miss)
    with pytest.raises(Refusal, match="at most 50 open questions"):
        game.resolve(game.ines.seat, miss)
    assert len(game.world.all(Prompt)) == 50


@pytest.mark.parametrize(
    ("system", "kind", "most", "command", "fields"),
    [
        *((system, Handout, 500, "create_handout", {"title": "Log"}) for system in THINGS),
        ("stress", Map, 200, "create_map", {"name": "Deck"}),
        ("squad", Map, 200, "generate_deck", {"name": "Deck", "zones": 6}),
        ("stress", Countdown, 100, "start_countdown", {"name": "Air"}),
    ],
)
def test_the_gm_cannot_fill_every_page_without_end(system, kind, most, command, fields):
    game = Game(system, seed=1)
    game.gm.does(command, **fields)
    made = game.world.all(kind)
    copies = [made[0].but(id=f"copy-{number}") for number in range(len(made) + 1, most)]
    game.world = game.world.changed(put=copies)

    game.gm.does(command, **fields)
    with pytest.raises(Refusal, match=f"A campaign can have at most {most} {kind.kind}s"):
        game.gm.does(command, **fields)
