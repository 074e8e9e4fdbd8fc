"""What a phone shows of Firefight on every tab, and keeps under the thumb."""

from rules.engine import Gauge
from tests.rules.firefight.conftest import Range, at
from tests.rules.screens import bar, likely, screen_of, turns


def queue(game, *names):
    ids = tuple(game.token(name).id for name in names)
    game.arrange(lambda play: play.change(game.fight, queue=ids))


def test_health_counts_unhurt_locations_and_strain_follows_the_head_and_chest():
    game = Range()
    game.set("Ada", skin={"wounds": {"left_leg": 5, "chest": 4}})

    (ada,) = screen_of(game.ines).status.party
    assert (ada.health, ada.full_health, bar(game.ines)) == (4, 6, (["Ada"], 2))
    assert ada.gauges == (Gauge("Cool", "4"), Gauge("Ammo", "24"))


def test_the_order_names_nobody_behind_a_wall():
    game = Range()
    queue(game, "Rook", "Ada")
    assert turns(game.ines) == ["Rook*", "You"]

    game.draw((-5, 10), (5, 10))
    assert turns(game.ines) == ["Someone unseen*", "You"]


def test_on_ones_action_the_likeliest_shot_is_at_the_nearest_enemy_or_the_one_aimed_at():
    game = Range()
    game.add("Crow", "red", at(0, 10))
    queue(game, "Rook", "Ada")
    assert likely(game.ines) is None

    queue(game, "Ada", "Rook")
    row = likely(game.ines)
    assert (row.target, row.detail, row.first.offer.command.type) == ("Crow", "10 m", "fire")

    game.aims()
    queue(game, "Ada", "Rook")
    assert likely(game.ines).target == "Rook"
