import pytest

from rules.boards.hexes.grid import neighbours
from rules.colonials.battle.state import Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.computer import next_command
from rules.colonials.muster.fielding import muster_of
from tests.rules.colonials import self_play
from tests.rules.colonials.skirmish import Skirmish
from tests.rules.game import Game


def computer_turn(battle):
    """The types of the commands that Olive's computer gives until it has nothing more to say."""
    game = battle.game
    game.ines.does("take_side", side="olive")
    given = []
    while command := next_command(game.ines.view):
        given.append(game.resolve(game.ines.seat, command).type)
    return given


def test_it_wins_a_squad_battle_against_random_play():
    assert self_play.beats_random_play(seed=0)


@pytest.mark.slow
def test_it_plays_a_platoons_turns_with_every_command_accepted():
    game = self_play.muster(0, "kessler-flats")
    game.gm.does("set_terms", changes={"turns": 2})
    self_play.fight(game)
    assert not any(unit.aloft for unit in game.world.all(Unit))


def test_with_no_legal_move_it_passes(movement):
    movement.paint("deep", *neighbours("0023")[:2])
    movement.paint("deep", "0123")
    assert computer_turn(movement) == ["hold", "end_phase", "end_phase"]


def test_it_heals_repairs_and_spares_the_wounded():
    battle = Skirmish("combat", Game("colonials", seed=1))
    battle.olive("doc", "medic", "1010")
    battle.olive("ada", "trooper", "1011", wounded=True)
    battle.olive("fixer", "mechanic", "1110")
    battle.olive("tank", "rommel", "1111", damage=[1])
    battle.rust("foe", "trooper", "1013", wounded=True)
    assert computer_turn(battle) == ["end_phase", "heal_soldier", "repair_vehicle", "end_phase"]


def test_it_answers_a_landing_and_unstacks_its_own_paratroops():
    battle = Skirmish("movement", Game("colonials", seed=1))
    battle.olive("jumper", "paratroop", None, team="A")
    battle.rust("foe", "trooper", "1009")
    tomas = battle.game.tomas
    tomas.does("take_side", side="rust")
    battle.order("plan_drop", "jumper", hex="1010")
    battle.order("drop", "jumper", [1])
    assert next_command(tomas.view).answer == ("0-gauss-rifle",)
    battle.game.gm.does("dismiss_prompt", prompt=battle.prompts[0].id)
    assert computer_turn(battle)[0] == "move_unit"
    assert battle["jumper"].hex != "1009"


def test_it_fields_what_the_points_allow_and_is_ready_once_its_opponent_is():
    game = Game("colonials")
    game.ines.does("take_side", side="olive")
    game.gm.does("set_terms", changes={"points": 700})
    game.resolve(game.ines.seat, next_command(game.ines.view))
    assert muster_of(game.world, "olive").name.endswith("platoon")
    game.gm.does("field_army", side="rust", army="line-squad")
    assert next_command(game.ines.view) is None
    game.gm.does("declare_ready", side="rust", phase="muster")
    game.resolve(game.ines.seat, next_command(game.ines.view))
    assert game.world.the(Battle).phase == "deployment"
