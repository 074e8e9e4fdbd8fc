"""What every tab shows of how the game stands: a player's own vitals, and the order of a fight."""

from collections.abc import Mapping
from functools import lru_cache

from rules.engine import Panel, Status, Turn, Vitals

MOST_IN_THE_BAR = 2


@lru_cache(maxsize=1_024)
def own_status(status: Status) -> Mapping[str, Panel]:
    own = [member for member in status.party if member.mine]
    playing = [member for member in own if not member.is_out]
    shown = _next_to_act(playing, status.order) or own[:1]
    turns = tuple((turn, _name(turn, playing)) for turn in status.order)
    return {
        "own_vitals": Panel(
            "status/own_vitals.html",
            "own-vitals",
            members=tuple(shown),
            strain=max((member.strain for member in playing), default=0),
        ),
        "turns": Panel(
            "status/turns.html", "turns", round=tuple(status.round.split(" · ")), turns=turns
        ),
    }


def _next_to_act(members: list[Vitals], order: tuple[Turn, ...]) -> list[Vitals]:
    """All of them if they fit, so that they keep their places, or else those who act soonest."""
    if len(members) <= MOST_IN_THE_BAR:
        return members
    names = [*(turn.name for turn in order if not turn.played), *(each.name for each in members)]
    return sorted(members, key=lambda member: names.index(member.name))[:MOST_IN_THE_BAR]


def _name(turn: Turn, playing: list[Vitals]) -> str:
    is_only_one = turn.mine and [member.name for member in playing] == [turn.name]
    return "You" if is_only_one else turn.short_name
