"""A campaign's page as panels: the game's own, and those that every game has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from campaigns.live.presence import DISPLAY, SPEAKER, seats_among
from campaigns.play.state import CampaignState
from campaigns.play.surroundings import surroundings
from rules.common.binder.cues.triggers import DueCue
from rules.common.characters.character import Character, by_name
from rules.common.screen import sound, stage, talk
from rules.common.screen.binder.column import binder
from rules.common.screen.binder.cues import due_question, rehearsing
from rules.common.screen.likely import NOTHING_LIKELY
from rules.common.screen.own_status import own_status
from rules.common.screen.party_strip import party_strip
from rules.common.sides.side import Side
from rules.engine import (
    Focus,
    Options,
    Panel,
    Prompt,
    Seat,
    System,
    View,
    checked_offers,
    prompt_offers,
)

ROLE_ORDER = ("gm", "player", "spectator")


@dataclass(eq=False, slots=True)
class PagePanels:
    panels: Mapping[str, Panel]
    slots: Mapping[str, Panel]
    """Offers on log cards, wherever in the log those cards are."""

    def slot(self, id: str) -> Panel:
        return self.slots.get(id) or Panel("play/slot.html", id)

    def changed_since(self, old: "PagePanels") -> Iterator[Panel]:
        for name, panel in self.panels.items():
            if panel is not old.panels[name]:
                yield from panel.changed_since(old.panels[name])
        for id in sorted({*self.slots, *old.slots}):
            if self.slots.get(id) is not old.slots.get(id):
                yield from self.slot(id).changed_since(old.slot(id))


def page_of(state: CampaignState, seat: Seat, focus: Focus, present: frozenset[str]) -> PagePanels:
    view = state.view_from(seat)
    screen = state.system.screen(view, focus)
    around = view.recall(_around, state.id, state.archived, screen.settings)
    outside = partial(surroundings, state.id, state.system, state.names)
    rehearsed = rehearsing(view, state.world, outside, focus)
    panels = {
        "side": screen.side,
        "board": screen.board,
        "binder": rehearsed(binder(view, focus)),
        "presence": _presence(len(seats_among(present))),
        "seats": view.recall(_seats, state.id, present),
        "title": _title(state.name, state.archived, screen.status.chapter, screen.status.time),
        "likely": screen.likely or NOTHING_LIKELY,
        **own_status(screen.status),
        "playing": view.recall(sound.playing, state.archived, SPEAKER in present),
        "sound_board": view.recall(sound.board, DISPLAY in present, SPEAKER in present),
        **around,
        "prompts": rehearsed(view.recall(_prompts)),
    }
    if seat.is_gm:
        panels["party_strip"] = party_strip(view, screen.status)
        panels["display"] = Panel("display/state.html", "display-state", on=DISPLAY in present)
    return PagePanels(panels, {panel.id: panel for panel in screen.slots})


@lru_cache(maxsize=1_024)
def _title(name: str, archived: bool, chapter: str, time: str) -> Panel:
    heading = {"name": name, "archived": archived, "chapter": chapter, "time": time}
    return Panel("play/title.html", "title", **heading)


def _around(
    view: View, campaign: str, archived: bool, settings: tuple[Panel, ...]
) -> Mapping[str, Panel]:
    return {
        "waiting": view.recall(talk.waiting),
        "voice": view.recall(talk.voice),
        "handouts_and_notes": view.recall(talk.handouts_and_notes, campaign),
        "settings": view.recall(_settings, settings),
        **stage.panels(view, archived),
        **(view.recall(_first_steps) if view.seat.is_gm else {}),
    }


def _first_steps(view: View) -> Mapping[str, Panel]:
    """A phone and a desktop each have the GM's checklist in a place of their own."""
    steps = System.of(view).first_steps.for_view(view)
    ids = ("narrow_steps", "wide_steps")
    return {id: Panel("play/first_steps.html", id, steps=steps) for id in ids}


@cache
def _presence(count: int) -> Panel:
    return Panel("play/presence.html", "presence", count=count)


def _prompts(view: View) -> Panel:
    prompts = tuple(_prompt(view, prompt) for prompt in view.all(Prompt))
    return Panel("play/prompts.html", "prompts", prompts=prompts)


def _prompt(view: View, prompt: Prompt) -> Panel:
    if isinstance(prompt, DueCue):
        return due_question(view, prompt)
    return Panel(
        "play/prompt.html",
        f"prompt-{prompt.id}",
        prompt=prompt.id,
        question=prompt.question,
        asked=_asked(view, prompt),
        offers=checked_offers(view, prompt_offers(view, prompt)),
    )


def _asked(view: View, prompt: Prompt) -> str:
    if prompt.seat is None:
        return "you" if view.seat.is_gm else "the GM"
    return "you" if prompt.seat == view.seat.id else view.get(Seat, prompt.seat).name


def _seats(view: View, campaign: str, present: frozenset[str]) -> Panel:
    seats = sorted(view.all(Seat), key=lambda seat: (ROLE_ORDER.index(seat.role), seat.name))
    held = view.recall(_held)
    rows = (
        _seat(campaign, each, each.id in present, held.get(each.id, ""), view.seat)
        for each in seats
    )
    return Panel("play/seats.html", "seats", seats=tuple(rows))


def _held(view: View) -> Mapping[str, str]:
    """What each seat plays."""
    held: list[Character | Side] = [*by_name(view), *view.all(Side)]
    seats = {each.seat for each in held if each.seat}
    return {id: ", ".join(each.name for each in held if each.seat == id) for id in seats}


@lru_cache(maxsize=8_192)
def _seat(campaign: str, seat: Seat, present: bool, plays: str, viewer: Seat) -> Panel:
    return Panel(
        "play/seat.html",
        f"seat-{seat.id}",
        campaign=campaign,
        seat=seat,
        present=present,
        plays=plays,
        managed=viewer.is_gm and not seat.is_gm,
        watchable=viewer.may("look"),
    )


def _settings(view: View, of_the_game: tuple[Panel, ...]) -> Panel:
    return Panel(
        "play/settings.html",
        "settings",
        hand_dice=view.the(Options).hand_dice,
        is_gm=view.seat.is_gm,
        panels=of_the_game,
    )
