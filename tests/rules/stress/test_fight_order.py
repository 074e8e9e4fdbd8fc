import pytest

from rules.engine import Prompt
from rules.stress.fight.order import in_order
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.contacts import Contact
from rules.stress.scene.ranges import Bearings, band_to
from rules.stress.stats.gear import MOST_GEAR
from tests.rules.stress.conftest import Crew


def order(person):
    return [f"{card} {who.name}" for card, who, _ in in_order(person.view.all(Combatant))]


@pytest.fixture
def table():
    """Brandt, Okafor and a thug, with cards 5, 2 and 10."""
    table = Crew("A : B D C")
    table.cast("Thug", zone="B", attributes={"strength": 3})
    table.gun = table.takes("rivet-pistol")
    table.gm.does("draw_cards", (5, 2, 8))
    return table


def warning(table, label, subject=None):
    return table.ines.offers(subject or table.okafor.id)[label].preview.warning


def test_cards_go_lowest_first_and_friends_may_swap(table):
    assert order(table.ines) == ["2 Okafor", "5 Brandt", "10 Thug"]

    table.acts("swap_cards", target=table.at("Brandt"))

    assert order(table.ines) == ["2 Brandt", "5 Okafor", "10 Thug"]


def test_a_creature_draws_a_card_for_each_point_of_speed_and_is_unlisted_while_unseen(table):
    table.gm.does("add_creature", species="tallyman", zone=table.zone("C"))
    heard = table.ines.heard

    table.gm.does("draw_cards", (1, 1), characters=[table.sheet("The Tallyman").id])

    assert order(table.gm)[:3] == ["1 The Tallyman", "2 Okafor", "3 The Tallyman"]
    assert (len(order(table.ines)), table.ines.heard) == (3, heard)


def test_more_than_ten_share_cards_by_group():
    table = Crew("A", seed=1)
    for _ in range(9):
        table.gm.does("add_creature", species="counted", zone=table.zone("A"))

    table.gm.does("draw_cards")

    assert (len(order(table.gm)), len({each.split()[0] for each in order(table.gm)})) == (11, 3)


def test_the_budget_warns_and_never_forbids(table):
    table.acts("manoeuvre", move="aim")
    assert warning(table, "Sneak") == ""

    table.attacks("Thug", 2, 2, 2, 2, weapon=table.gun)

    assert warning(table, "Sneak") == "Okafor has no slow action left this Round."
    assert "enough actions" in warning(table, "Go: B", table.token("Okafor"))
    table.walk(table.ines, "Okafor", "B")
    table.passes("round")
    assert warning(table, "Sneak") == ""


def test_two_fast_actions_leave_no_slow_one_and_crawling_is_slow(table):
    table.set(stance={"prone": True})
    table.walk(table.ines, "Okafor", "B")
    assert "no slow action" in warning(table, "Sneak")

    table.passes("round")
    table.acts("manoeuvre", move="stand")
    table.acts("manoeuvre", move="take_cover", cover=4)
    assert "enough actions" in warning(table, "Sneak")


def test_freezing_in_panic_costs_the_next_slow_action(table):
    table.acts("end_turn")
    table.set(stress=4)
    table.acts("roll_panic", 6)

    table.passes("round")

    assert "no slow action" in warning(table, "Sneak")


def test_overwatch_shoots_first_and_the_action_goes_on_if_the_enemy_stands(table):
    table.acts("manoeuvre", move="overwatch")

    table.move(table.gm, "Thug", "A")
    assert table.where("Thug") == "B"
    table.answers(table.ines, "Fire Rivet pistol", 6, 6)

    assert (table.sheet("Thug").health, table.where("Thug")) == (1, "A")
    assert not table.okafor.stance.overwatch


@pytest.mark.parametrize("ending", ["answered", "withdrawn"])
def test_a_held_action_that_is_refused_half_way_comes_to_nothing(table, ending):
    """Ines cannot see that the thug has no room, so her gift passes its check."""
    gun = table.takes("rivet-pistol", "Thug")
    keys = [{"id": f"key{n}", "name": "Key", "weight": 0} for n in range(MOST_GEAR - 1)]
    table.set("Thug", gear=[table.sheet("Thug").item(gun).model_dump(), *keys])
    table.move(table.gm, "Thug", "A")
    table.gm.does("manoeuvre", character=table.sheet("Thug").id, move="overwatch")
    table.acts("give_gear", item=table.gun, target=table.at("Thug"))

    if ending == "answered":
        table.answers(table.gm, "Hold fire")
    else:
        table.gm.does("manoeuvre", character=table.sheet("Thug").id, move="aim")

    assert "Okafor's action comes to nothing." in table.ines.heard
    assert ([item.id for item in table.okafor.gear], table.questions) == ([table.gun], [])


def test_an_action_comes_to_nothing_if_overwatch_breaks_its_maker(table):
    table.set("Thug", health=1)
    table.acts("manoeuvre", move="overwatch")
    table.move(table.gm, "Thug", "A")

    table.answers(table.ines, "Fire Rivet pistol", 6, 2, 1, 1)

    assert (table.where("Thug"), table.ines.heard[-1]) == ("B", "Thug's action comes to nothing.")


def test_overwatch_meets_an_enemy_who_comes_into_sight_and_may_hold_fire(table):
    table.move(table.gm, "Thug", "C")
    table.acts("manoeuvre", move="overwatch")

    table.move(table.gm, "Thug", "B")
    assert table.where("Thug") == "B"
    table.answers(table.ines, "Hold fire")

    assert (table.okafor.stance.overwatch, table.world.all(Prompt)) == (True, ())


@pytest.mark.parametrize("answer", [("Hold fire",), ("Fire Rivet pistol", 2, 2, 2)])
def test_a_hidden_watcher_shoots_after_the_action_and_changes_no_sentence(table, answer):
    thug = table.sheet("Thug").id
    table.takes("rivet-pistol", "Thug")
    table.gm.does("edit_token", token=table.token("Thug"), hidden=True)
    heard = len(table.ines.heard)
    table.gm.does("manoeuvre", character=thug, move="overwatch")

    table.walk(table.ines, "Okafor", "B")
    assert table.where("Okafor") == "B"
    table.answers(table.gm, *answer)

    assert table.ines.heard[heard:] == ["Okafor goes from A to B."]


def test_a_turn_passing_ends_the_fight(table):
    table.passes("turn")

    assert order(table.gm) == []


def test_overwatch_does_not_fire_on_someone_hidden(table):
    table.takes("rivet-pistol", "Thug")
    table.gm.does("manoeuvre", character=table.sheet("Thug").id, move="overwatch")
    table.gm.does("edit_token", token=table.token("Okafor"), hidden=True)

    table.acts("manoeuvre", move="aim")

    assert (table.gm.view.all(Prompt), table.okafor.stance.aiming) == ((), True)


def test_a_hidden_crewmates_range_does_not_give_them_away(table):
    table.gm.does("edit_token", token=table.token("Brandt"), hidden=True)
    near = table.ines.view.all(Bearings)

    table.move(table.gm, "Brandt", "C")

    assert table.ines.view.all(Bearings) == near


def test_a_crewmate_out_of_sight_is_a_contact_without_a_token(table):
    def brandt():
        return next(each for each in table.ines.view.all(Contact) if each.name == "Brandt")

    assert brandt().token == table.token("Brandt")

    table.gm.does("edit_token", token=table.token("Brandt"), hidden=True)

    assert (brandt().token, band_to(table.ines.view, table.okafor, brandt())) == (None, None)
