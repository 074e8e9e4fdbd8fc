import pytest

from rules.boards.zones.plan import Zone
from rules.boards.zones.sight import seen_from, why
from tests.rules.deck import Deck


def seen(plan, start="A"):
    deck = plan if isinstance(plan, Deck) else Deck(plan)
    zones = seen_from(deck.world, deck.zone(start))
    return "".join(sorted(deck.world.get(Zone, zone).name for zone in zones))


@pytest.mark.parametrize(
    ("border", "expected"), [(":", "AB"), ("W", "AB"), ("|", "A"), ("D", "A"), ("H", "A")]
)
def test_only_open_borders_and_windows_pass_sight(border, expected):
    assert seen(f"A {border} B") == expected


def test_sight_runs_down_a_corridor_and_not_round_its_corner():
    plan = """
        A : B : C
                :
                D
    """
    assert (seen(plan, "A"), seen(plan, "D")) == ("ABC", "CD")


def test_a_propped_door_counts_as_open():
    deck = Deck("A D B : C")
    deck.gm.does("set_door", border=deck.border("A", "B"), state="propped")
    assert seen(deck) == "ABC"


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("A W C", "They meet at a window."),
        ("A : B : C", "The line between their centres crosses only open borders and windows."),
        ("A : B H C", "A shut hatch of B blocks the line between their centres."),
        ("A | B : C", "A wall of A blocks the line between their centres."),
    ],
)
def test_sight_says_why_or_why_not(plan, reason):
    deck = Deck(plan)

    assert why(deck.world, deck.named(Zone, "A"), deck.named(Zone, "C")) == reason
