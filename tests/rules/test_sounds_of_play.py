"""What each game's events sound like, as their cards give it to one seat."""

import pytest

from campaigns.live.sounds import sounds_of
from tests.rules.colonials.skirmish import Skirmish
from tests.rules.deck import Deck
from tests.rules.firefight import conftest as firefight
from tests.rules.game import Game
from tests.rules.squad import conftest as squad
from tests.rules.stress.conftest import Crew


def heard(person):
    """The shared sounds of the latest entry."""
    return sounds_of(person.game.log[-1].entry, person.seat).shared


def felt(person):
    return sounds_of(person.game.log[-1].entry, person.seat).felt


def test_a_gun_is_heard_as_a_shot_and_a_fist_is_not():
    table = Crew("A D B")
    table.cast("Thug", zone="A", attributes={"strength": 5})
    pistol = table.takes("rivet-pistol")
    table.attacks("Thug", 2, 2, 2, weapon=pistol)
    assert heard(table.ines) == "dice shot"

    table.attacks("Thug", 2, 2)
    assert heard(table.ines) == "dice"


def test_a_hit_and_a_panic_are_heard_by_all_and_felt_by_their_victim():
    table = Crew()
    table.gm.does("take_damage", character=table.okafor.id, amount=1)
    assert [(heard(each), felt(each)) for each in (table.ines, table.tomas)] == [
        ("hit", "hit"),
        ("hit", ""),
    ]
    table.acts("roll_panic", 1)
    assert (heard(table.ines), felt(table.ines)) == ("dice", "")
    table.acts("roll_panic", 6)
    assert (heard(table.tomas), felt(table.tomas), felt(table.ines)) == ("dice panic", "", "panic")


def test_a_door_is_heard_by_whoever_sees_both_ends_of_the_step():
    deck = Deck("A : B D C")
    deck.cast("Okafor", deck.ines, "A")
    deck.cast("Beast", zone="C")
    deck.move(deck.ines, "Okafor", "B")
    assert heard(deck.ines) == ""

    for zone in "BC":
        deck.move(deck.gm, "Beast", zone)
        assert "door" not in heard(deck.ines)
    deck.walk(deck.ines, "Okafor", "C")
    assert heard(deck.ines) == "door"
    deck.gm.does("set_door", border=deck.border("B", "C"), state="propped")
    assert (heard(deck.ines), heard(deck.tomas)) == ("door", "")
    deck.walk(deck.ines, "Okafor", "B")
    assert heard(deck.ines) == ""


@pytest.mark.parametrize(("secret", "sound"), [(False, "alarm"), (True, "")])
def test_a_countdown_ends_in_an_alarm_unless_only_the_gm_knows_of_it(secret, sound):
    game = Game(seed=1)
    game.gm.does("start_countdown", name="Reactor", left=1, secret=secret)
    game.gm.does("pass_time", span="turn")

    assert (heard(game.gm), heard(game.ines)) == (sound, sound)


def test_a_whisper_chimes_in_private_for_its_reader_and_real_dice_need_no_sound():
    game = Game(hand_dice=True)
    entry = game.ines.does("say", text="/w Tomas Run.")
    assert [sounds_of(entry, each.seat).private for each in game.people] == ["", "", "chime", ""]
    assert heard(game.tomas) == ""

    game.ines.does("roll_dice", notation="d6", faces=[3])
    assert heard(game.tomas) == ""


def test_an_act_opens_with_a_sting():
    game = Game(starter=True)
    game.gm.does("start_act")

    assert heard(game.watcher) == "sting"


def test_a_soldiers_shot_is_heard_and_then_its_hit():
    table = squad.Squad()
    table.reyes.shoots(*squad.SUCCESS, 5)

    assert heard(table.ines) == "shot dice hit"


def test_a_firefight_shot_that_does_damage_sounds_different():
    table = firefight.Range()
    table.arm("rifle", snap="4")
    table.fires("snap", 6)
    assert heard(table.ines) == "dice shot"

    table.fires("snap", 1, 3)
    assert heard(table.ines) == "dice struck"


@pytest.mark.parametrize(
    ("weapon", "dice", "sounds"),
    [
        ("gauss-rifle", [1], "dice shot"),
        ("gauss-rifle", [6, 6, 6], "dice struck"),
        ("monomol-sword", [1], "dice"),
        ("monomol-sword", [6, 6, 6], "dice hit"),
    ],
)
def test_a_colonials_attack_sounds_as_its_weapon_and_its_harm(weapon, dice, sounds):
    battle = Skirmish()
    battle.olive("ada", "trooper", "1010", weapon)
    battle.rust("foe", "trooper", "1011")
    entry = battle.attack("ada", "foe", dice=dice)

    assert sounds_of(entry, battle.game.watcher.seat).shared == sounds
