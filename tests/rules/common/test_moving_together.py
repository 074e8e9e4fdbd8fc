"""A group's move obeys every rule that a single one does."""

import pytest

from rules.engine import Prompt
from rules.stress.scene.combatant import Combatant
from tests.rules.squad.conftest import Squad
from tests.rules.stress.conftest import Crew


def together(table, *names, to):
    return {"tokens": [table.token(name) for name in names], "to": table.zone(to)}


@pytest.fixture
def crew():
    """Two thugs in a fight, one zone from Okafor, who is on overwatch."""
    crew = Crew("A : B : C : D : E")
    for name in ("Thug", "Tough"):
        crew.cast(name, zone="B", attributes={"strength": 3})
    crew.takes("rivet-pistol")
    crew.gm.does("draw_cards", (1, 1, 1, 1))
    return crew


def answer_for(crew, name, label, *dice):
    (prompt,) = (each for each in crew.ines.view.all(Prompt) if name in each.question)
    crew.ines.takes(label, prompt.id, dice)


def test_a_watcher_may_shoot_any_one_of_a_group_and_then_the_rest_go_on(crew):
    crew.acts("manoeuvre", move="overwatch")
    crew.gm.does("move_tokens", **together(crew, "Thug", "Tough", to="A"))
    assert (crew.where("Thug"), crew.where("Tough")) == ("B", "B")

    answer_for(crew, "Tough", "Fire Rivet pistol", 6, 6)

    assert (crew.sheet("Tough").health, crew.sheet("Thug").health) == (1, 3)
    assert (crew.where("Thug"), crew.where("Tough"), crew.world.all(Prompt)) == ("A", "A", ())
    assert "Okafor holds fire." not in crew.ines.heard


def test_a_watcher_who_lets_one_pass_is_still_asked_about_the_other(crew):
    crew.acts("manoeuvre", move="overwatch")
    crew.gm.does("move_tokens", **together(crew, "Thug", "Tough", to="A"))
    answer_for(crew, "Thug", "Hold fire")
    assert (crew.where("Thug"), crew.where("Tough")) == ("A", "B")


def test_an_action_goes_on_if_its_watcher_is_broken_before_answering(crew):
    crew.acts("manoeuvre", move="overwatch")
    crew.move(crew.gm, "Thug", "A")
    crew.set(health=0)
    assert (crew.where("Thug"), crew.world.all(Prompt)) == ("A", ())


def test_each_of_a_group_pays_for_the_move_and_is_warned_of(crew):
    move = together(crew, "Thug", "Tough", to="E")
    warning = crew.gm.warning("move_tokens", **move)
    assert "Thug does not have enough actions" in warning
    assert "Tough does not have enough actions" in warning

    crew.gm.does("move_tokens", **move)
    spent = [Combatant.of(crew.world, crew.sheet(name).id).fast for name in ("Thug", "Tough")]
    assert spent == [3, 3]


@pytest.fixture
def squad():
    """Reyes is in Overwatch, and two aliens have been dragged towards her."""
    squad = Squad("A : B : C", at="AACA")
    squad.gm.does("add_alien", species="stalker")
    squad.gm.does("place_token", character=squad.id("Stalker 2"), zone=squad.zone("C"))
    squad.reyes.does("go_into_overwatch")
    squad.gm.does("move_tokens", **together(squad, "Stalker", "Stalker 2", to="B"))
    return squad


def aliens(squad):
    return squad.where("Stalker"), squad.where("Stalker 2")


def test_the_squad_reacts_to_the_first_alien_before_any_of_them_arrives(squad):
    assert squad.questions == ["Who has a line of fire on Stalker?"]
    squad.gm_picks(squad.reyes.id)
    assert aliens(squad) == ("C", "C")

    squad.reyes.picks("pass")
    assert (aliens(squad), squad.questions) == (("B", "B"), [])


def test_calling_the_action_off_stops_the_whole_group(squad):
    squad.gm.does("dismiss_prompt", prompt=squad.gm_question().id)
    assert aliens(squad) == ("C", "C")


def test_the_aliens_go_on_if_the_last_watcher_stands_down(squad):
    squad.reyes.does("leave_overwatch")
    assert (aliens(squad), squad.questions) == (("B", "B"), [])


@pytest.mark.parametrize("fate", ["dies", "is deleted"])
def test_the_squad_reacts_to_the_next_alien_if_the_first_is_gone_before_it_could(squad, fate):
    if fate == "dies":
        squad.set("Stalker", threshold=0)
    else:
        squad.gm.does("delete_character", character=squad.stalker.id)
    assert squad.questions == ["Who has a line of fire on Stalker 2?"]
    assert squad.where("Stalker 2") == "C"


def test_an_alien_that_is_dragged_again_during_the_reactions_ends_where_it_was_last_put(squad):
    squad.gm_picks(squad.reyes.id)
    squad.move(squad.gm, "Stalker 2", "A")
    squad.reyes.picks("pass")
    assert aliens(squad) == ("B", "A")
