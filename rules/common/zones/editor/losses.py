"""Telling the GM which openings and links an edit takes away, cuts in two or brings back."""

from collections import Counter
from collections.abc import Iterable

from rules.boards.zones.plan import Way, Zone
from rules.boards.zones.redrawing import Loss, Redrawing
from rules.common.wording import listed
from rules.engine import Entities

MOST_NAMED = 20


def removal_of(plan: Entities, ways: Iterable[Way] = (), losses: Iterable[Loss] = ()) -> str:
    whole, parts = list(ways), []
    for border, metres, is_whole in losses:
        if is_whole:
            whole.append(border)
        else:
            parts.append(f"{round(metres, 2):g} m of {_named(plan, [border])[0]}")
    return _sentence("This removes", [*_named(plan, whole), *parts])


def what_changed(plan: Entities, redrawing: Redrawing) -> str:
    """Describe the doors that an edit divides or brings back, for the log."""
    cut = [each for each in redrawing.old if each.is_door and len(redrawing.left_of(each)) > 1]
    standing = {border.id for border in redrawing.old}
    back = [
        each for each in redrawing.missing if each.id not in standing and redrawing.left_of(each)
    ]
    sentences = (
        _sentence("It divides", _named(plan, cut)),
        _sentence("It brings back", _named(plan, back)),
    )
    return " ".join(filter(None, sentences))


def _sentence(opening: str, things: list[str]) -> str:
    return f"{opening} {listed(things, MOST_NAMED)}." if things else ""


def _named(plan: Entities, ways: Iterable[Way]) -> list[str]:
    alike = Counter(
        (listed(sorted(plan.get(Zone, id).name for id in way.zones)), _noun(way)) for way in ways
    )
    return [f"{_so_many(n, noun)} between {zones}" for (zones, noun), n in sorted(alike.items())]


def _so_many(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("hatch") else "s")
    return f"the {noun}" if count == 1 else f"{count} {plural}"


def _noun(way: Way) -> str:
    flags = ["secret"] * way.secret + ["locked"] * way.locked
    return " ".join((*flags, "open border" if way.type == "open" else way.type))
