"""A question lasts as long as its cause, and what the GM does by hand obeys the rules of play."""

import pytest

from rules.engine import Prompt, Refusal
from rules.firefight.ground.pieces import within_earshot
from rules.firefight.ground.threats import threats
from rules.firefight.turn.phases import Advance
from tests.rules.firefight.conftest import Range, at

DOWN = {"wounds": {"head": 4}}


@pytest.fixture
def table():
    """Each side has someone in reserve, so that one fall does not end the fight."""
    table = Range()
    table.add("Bram", "blue", at(-50, 0), core={"cool": 2})
    table.add("Pawn", "red", at(-7, 20), core={"cool": 1})
    return table


@pytest.fixture
def halted(table):
    """Ada aims at Rook, and is asked about Pawn, who has run into the arc."""
    table.aims()
    table.moves("Pawn", "trot", at(-2, 20))
    return table


@pytest.fixture
def ambush(table):
    """Rook is hidden, and is asked about Ada, who has run through his arc."""
    table.stand("Ada", at(-7, 0))
    table.stand("Rook", hidden=True)
    table.acts("Rook", "cover_zone", toward=at(0, 0))
    table.moves("Ada", "sprint", at(7, 0))
    return table


def edit(name, **changes):
    return lambda table: table.set(name, **changes)


def place(name, where):
    return lambda table: table.gm.does("place_token", character=table.sheet(name).id, at=where)


def call_it_off(table):
    table.gm.does("end_fight")


def each(**changes):
    return pytest.mark.parametrize("change", changes.values(), ids=changes)


@each(
    watcher_down=edit("Ada", skin=DOWN),
    no_rounds=edit("Ada", weapon={"spent": 24}),
    another_weapon=edit("Ada", weapon={"card": "shotgun"}),
    holds_fire=edit("Ada", reactions="never"),
    tracked_target_down=edit("Rook", skin=DOWN),
    mover_changes_sides=edit("Pawn", side="blue"),
    mover_hidden=lambda table: table.gm.does("hide_token", token=table.token("Pawn").id),
)
def test_a_snap_that_is_gone_is_not_asked_about_and_the_move_goes_on(halted, change):
    assert halted.prompt

    change(halted)

    assert (halted.prompt, list(halted.token("Pawn").at)) == (None, at(-2, 20))


@each(
    down=edit("Pawn", skin=DOWN),
    lamed=edit("Pawn", skin={"wounds": {"left_leg": 6}}),
    fight_over=call_it_off,
)
def test_nobody_is_asked_about_a_mover_who_moves_no_more(halted, change):
    halt = halted.token("Pawn").at

    change(halted)

    assert (halted.prompt, halted.token("Pawn").at, halted.world.all(Advance)) == (None, halt, ())


def test_the_odds_on_an_open_question_follow_the_shot(halted):
    assert "Snap · 23% hit · 23% wound" in halted.ines.offers()

    halted.set("Ada", core={"skills": {"rifles": 2}})

    assert "Snap · 47% hit · 47% wound" in halted.ines.offers()


def test_a_halted_move_does_not_go_on_through_a_new_wall(halted):
    halt = halted.token("Pawn").at
    halted.draw((-4, 19.5), (-4, 21))

    halted.answers(halted.ines, "Hold fire")

    assert halted.token("Pawn").at == halt
    assert halted.ines.heard[-1] == "Pawn finds a wall in the way, and gets no further."


@each(
    mover_placed=place("Ada", at(30, 0)),
    watcher_placed=place("Rook", at(0, 25)),
    mover_down=edit("Ada", skin=DOWN),
    watcher_down=edit("Rook", skin=DOWN),
    fight_over=call_it_off,
)
def test_an_ambush_goes_with_its_cause_and_comes_back_with_an_undo(ambush, change):
    question = ambush.world.the(Prompt)

    change(ambush)
    assert ambush.prompt is None

    ambush.gm.does("undo")
    assert ambush.prompt == question


@each(
    shooter_down=edit("Ada", skin=DOWN),
    target_down=edit("Rook", skin={"wounds": {"chest": 8}}),
    shooter_deleted=lambda table: table.gm.does(
        "delete_character", character=table.sheet("Ada").id
    ),
    never_re_rolls=edit("Ada", rerolls="never"),
    fight_over=call_it_off,
    conceded=lambda table: table.gm.does("concede", side="red"),
)
def test_when_a_re_roll_is_moot_the_hit_lands_as_it_was_rolled(table, change):
    table.aims(rerolls="ask")
    table.fires("aimed", 1, 1)

    change(table)

    assert (table.prompt, table.wounds()["right_leg"]) == (None, 5)


@each(
    down=edit("Ada", skin=DOWN),
    no_referee=lambda table: table.gm.does("set_two_sides", on=True),
    fight_over=call_it_off,
)
def test_the_gm_is_not_asked_about_an_interaction_that_is_moot(table, change):
    table.acts("Ada", "interact", deed="Shuts the valve")
    assert table.prompt

    change(table)

    assert table.prompt is None


@pytest.mark.parametrize("deed", [{"target": "Rook"}, {"toward": at(0, 9)}], ids=["aim", "zone"])
def test_another_weapon_put_in_hand_by_the_sheet_ends_an_arc(table, deed):
    table.acts("Ada", "aim" if "target" in deed else "cover_zone", **deed)

    table.arm("sniper-system")

    assert threats(table.world) == []


def test_nobody_goes_on_aiming_at_their_own_side(table):
    table.aims()

    table.set("Rook", side="blue")

    assert threats(table.world) == []


def test_whoever_sees_someone_put_down_by_the_sheet_is_told(table):
    table.stand("Pawn", hidden=True)

    table.set("Rook", skin=DOWN)
    table.set("Pawn", skin=DOWN)

    assert [line for line in table.ines.heard if "down" in line] == ["Rook goes down."]


def test_someone_who_is_down_handles_no_weapon_between_fights_either(table):
    table.set("Ada", skin=DOWN, weapon={"spent": 1})
    call_it_off(table)

    for deed in ("reload", "switch_weapon"):
        with pytest.raises(Refusal, match="Ada is down"):
            table.ines.does(deed, token=table.token("Ada").id)


def test_someone_who_is_down_hears_nobody_else(table):
    ada, rook = (table.sheet(name).id for name in ("Ada", "Rook"))

    table.set("Ada", skin=DOWN)

    assert set(within_earshot(table.world, rook)) == {rook, table.sheet("Pawn").id}
    assert set(within_earshot(table.world, ada)) == {ada, rook, table.sheet("Pawn").id}


def test_nobody_is_placed_on_top_of_someone_standing(table):
    place("Ada", at(0.2, 0))(table)

    with pytest.raises(Refusal, match="Rook is standing there"):
        place("Ada", at(0.2, 20))(table)
