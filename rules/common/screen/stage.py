"""What the GM is showing, the scene, and the GM's choice of what to show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from rules.common.characters.character import by_name, initials_of
from rules.common.contacts import BaseContact
from rules.common.seats import names_of, player_choices
from rules.common.stage.likenesses import label_for_gm, likeness_of
from rules.common.stage.scenes import scene_in, scene_offers
from rules.common.stage.showing import Showing, take_down
from rules.common.talk.handouts import Handout
from rules.engine import Likeness, Panel, System, View, checked_offers, waiting_on_me


def can_show(view: View) -> bool:
    """A game from another package may not list the stage among its parts."""
    return view.seat.is_gm and Showing in System.of(view).kinds


def panels(view: View, archived: bool) -> Mapping[str, Panel]:
    """In an archived campaign nobody could take a showing down, so none is drawn."""
    shown = Panel("stage/showing.html", "showing", shown=()) if archived else view.recall(showing)
    return {"showing": shown, "scene": view.recall(scene)}


def showing(view: View) -> Panel:
    """For the GM, a line for each thing that is up. For anyone else, the thing itself."""
    each = _line_for_gm if view.seat.is_gm else _full_screen
    shown = tuple(each(view, showing) for showing in view.all(Showing))
    return Panel("stage/showing.html", "showing", shown=shown)


def _line_for_gm(view: View, showing: Showing) -> Panel:
    return Panel(
        "stage/on_show.html",
        f"on-show-{showing.id}",
        title=showing.title,
        everyone=showing.everyone,
        viewers="everyone" if showing.everyone else names_of(view, showing.seats),
        take_down=take_down(showing),
    )


def _full_screen(view: View, showing: Showing) -> Panel:
    return Panel(
        "stage/shown.html",
        f"shown-{showing.id}",
        title=showing.title,
        text=showing.text,
        picture=showing.picture,
        portrait=showing.portrait,
        everyone=showing.everyone,
        waiting="; ".join(waiting_on_me(view)),
    )


def scene(view: View) -> Panel:
    if not (shown := scene_in(view)):
        return Panel("stage/scene.html", "scene")
    party = _party(view) if shown.party else ()
    return Panel(
        "stage/scene.html",
        "scene",
        can_show=can_show(view),
        scene=shown.id,
        title=shown.title,
        picture=shown.picture,
        company=_company("scene-company", party, shown.likenesses, _strangers_off_the_map(view)),
        offers=checked_offers(view, scene_offers(view, shown)),
    )


def company(view: View) -> Panel:
    """Who is there, for a board that has no map to draw."""
    return _company("company", _party(view), _strangers_off_the_map(view))


def _party(view: View) -> tuple[Likeness, ...]:
    """The living party, without those who wait in reserve unless nobody is played yet."""
    party = [each for each in by_name(view) if not (each.npc or each.is_dead)]
    in_play = [each for each in party if not each.in_reserve]
    return tuple(likeness_of(view, each) for each in in_play or party)


def _strangers_off_the_map(view: View) -> Iterator[Likeness]:
    """The GM's characters that a player sees with no token, as in a fight with no map."""
    for contact in () if view.seat.sees_all else view.all(BaseContact):
        if contact.likeness and not (contact.token or contact.dead):
            yield contact.likeness


def _company(id: str, *groups: Iterable[Likeness]) -> Panel:
    """Someone in two groups is shown once, but two in one group who look alike are both shown."""
    likenesses = reduce(or_, map(Counter, groups)).elements()
    shown = tuple((likeness, initials_of(likeness.name)) for likeness in likenesses)
    return Panel("stage/company.html", id, likenesses=shown)


class Showable(NamedTuple):
    field: str
    """The field of the `show` command that takes its id."""
    id: str
    label: str
    image: str


def picker(view: View, only: str) -> Panel:
    """The GM's dialog. With `only`, it offers that one handout or portrait."""
    return Panel(
        "stage/picker.html",
        "picker",
        only=bool(only),
        things=tuple(each for each in _showable(view) if only in ("", each.id)),
        players=player_choices(view),
        offers=checked_offers(view, scene_offers(view, None)),
    )


def _showable(view: View) -> Iterator[Showable]:
    for handout in sorted(view.all(Handout), key=lambda handout: handout.title.casefold()):
        image = f"pictures/{handout.picture}/" if handout.picture else ""
        yield Showable("handout", handout.id, handout.title, image)
    for each in by_name(view):
        if each.portrait:
            label = label_for_gm(view, each)
            yield Showable("character", each.id, label, f"portraits/{each.portrait}/")
