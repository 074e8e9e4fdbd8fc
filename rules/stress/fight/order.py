"""Who is in the fight, and in what order: cards 1 to 10, drawn once, lowest first."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.common.characters.character import controlled
from rules.common.moments import caption
from rules.common.stage.scenes import cast_of
from rules.common.telling import tell_of
from rules.common.wording import listed
from rules.common.zones.token import Token, sees
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    GALLERY,
    Audience,
    Command,
    Entities,
    Malformed,
    NotAllowed,
    Play,
    Refusal,
    Seat,
    View,
    Wait,
)
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.outcomes import stakes
from rules.stress.scene import budget
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.contacts import meet_contacts, other_contact, sheet_behind, sheet_of
from rules.stress.scene.party import chosen, set_stance
from rules.stress.sheet import Sheet

DECK = range(1, 11)
RULINGS = ("slow", "fast", "distance", "lurking", "cards")


class DrawCards(Command):
    """Start a fight, or bring more into it (GM).

    By default it takes the party in play, and those of the GM's characters whom they can see.
    """

    type: Literal["draw_cards"] = "draw_cards"
    characters: Annotated[tuple[str, ...], Field(max_length=100)] | None = None

    def check(self, view: View) -> None:
        view.require_gm("start a fight")
        if not self._newcomers(view):
            raise Refusal("There is nobody to bring into the fight.")

    def run(self, play: Play) -> None:
        sheets, fighters = self._newcomers(play.world), play.world.all(Combatant)
        taken = {card for fighter in fighters for card in fighter.cards}
        deck = [card for card in DECK if card not in taken]
        crowded = sum(sheet.speed for sheet in sheets) > len(deck)
        by_group = {_group(play.get(Sheet, each.character)): each.cards for each in fighters}
        for sheet in sheets:
            group = _group(sheet)
            if not (crowded and group in by_group):
                by_group[group] = _draw(play, deck, sheet.speed)
            play.create(Combatant, character=sheet.id, cards=by_group[group])
        meet_contacts(play)
        _announce(play, "A fight begins.", is_on=True)
        for sheet in sheets:
            cards = listed([str(card) for card in _fighter(play.world, sheet).cards])
            tell_of(play, set_stance(play, sheet, resting=False), f"draws {cards}.")

    def _newcomers(self, entities: Entities) -> list[Sheet]:
        """The party draws first, so that its cards do not give away who else is drawing."""
        sheets = chosen(
            entities, self.characters or tuple(each.id for each in likely_fighters(entities))
        )
        fresh = (sheet for sheet in sheets if not Combatant.of(entities, sheet.id))
        return sorted(fresh, key=lambda sheet: sheet.npc)


class EndTurn(Command):
    """Be done with a character's lowest card for this Round. Their open rolls stand."""

    type: Literal["end_turn"] = "end_turn"
    character: str

    def check(self, view: View) -> None:
        fighter = _fighter(view, controlled(view, Sheet, self.character))
        if len(fighter.played) == len(fighter.cards):
            raise Refusal(f"{fighter.name} has had their turn this Round.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        fighter = _fighter(play.world, sheet)
        play.change(fighter, played=fighter.cards[: len(fighter.played) + 1])
        stakes.close_rolls_of(play, sheet)
        tell_of(play, sheet, "is done.")


class SwapCards(Command):
    """Swap cards with a friend."""

    type: Literal["swap_cards"] = "swap_cards"
    character: str
    target: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        friend = other_contact(view, sheet, self.target)
        if friend.npc != sheet.npc:
            raise NotAllowed("Only friends swap cards freely.")
        for each in (sheet, sheet_behind(view, friend.id)):
            _fighter(view, each)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        budget.swap_cards(play, sheet, sheet_of(play, self.target))


class EditCombatant(Command):
    """Overrule `cards`, or the `slow` and `fast` actions used (GM).

    With no map, `distance` is its range from the party, and `lurking` keeps it from the players.
    """

    type: Literal["edit_combatant"] = "edit_combatant"
    character: str
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        view.require_gm("overrule the order of a fight")
        if not set(self.changes) <= set(RULINGS):
            raise Malformed(f"Only {listed(RULINGS)} can be changed.")
        _fighter(view, view.get(Sheet, self.character)).but(**self.changes)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        fighter = play.change(_fighter(play.world, sheet), **self.changes)
        cards = sorted(fighter.cards)
        play.change(fighter, cards=cards, played=cards[: len(fighter.played)])
        meet_contacts(play)
        play.tell_edit(
            "the cast",
            f"{sheet.name}: {listed([*self.changes]) or 'nothing'} changed.",
            to=ALL_SEEING,
        )


class LeaveFight(Command):
    """Take one character out of the fight, or with none named, end it (GM)."""

    type: Literal["leave_fight"] = "leave_fight"
    character: str | None = None

    def check(self, view: View) -> None:
        view.require_gm("end a fight")
        if self.character:
            _fighter(view, view.get(Sheet, self.character))
        elif not view.all(Combatant):
            raise NotAllowed("There is no fight.")

    def run(self, play: Play) -> None:
        if self.character is None:
            stakes.close_rolls(play)
            end_fight(play)
            return
        sheet = play.get(Sheet, self.character)
        stakes.close_rolls_of(play, sheet)
        stakes.close_each(play, (r for r in play.world.all(OpenRoll) if r.target == sheet.id))
        tell_of(play, sheet, "is out of the fight.")
        play.remove(_fighter(play.world, sheet))


def likely_fighters(entities: Entities) -> list[Sheet]:
    party = chosen(entities, None)
    eyes = [token for sheet in party if (token := Token.of(entities, sheet.id))]
    strangers = (
        sheet
        for sheet in entities.all(Sheet)
        if sheet.npc and not sheet.dead and _is_in_sight(entities, sheet, eyes)
    )
    return [*party, *strangers]


def _is_in_sight(entities: Entities, sheet: Sheet, eyes: list[Token]) -> bool:
    if token := Token.of(entities, sheet.id):
        return any(sees(entities, eye, token) for eye in eyes)
    return sheet.id in cast_of(entities)


def in_order(fighters: Iterable[Combatant]) -> list[tuple[int, Combatant, bool]]:
    """Each card, with its holder and whether it has been played this Round."""
    cards = (
        (card, fighter, place < len(fighter.played))
        for fighter in fighters
        for place, card in enumerate(fighter.cards)
    )
    return sorted(cards, key=lambda each: (each[0], each[1].name))


def due_now(fighters: Iterable[Combatant]) -> list[Combatant]:
    """The holders of the lowest card that has yet to be played."""
    waiting = [(card, fighter) for card, fighter, played in in_order(fighters) if not played]
    return [fighter for card, fighter in waiting if card == waiting[0][0]]


def whose_card(view: View) -> Iterator[Wait]:
    for fighter in due_now(view.all(Combatant)):
        card = fighter.cards[len(fighter.played)]
        sheet = view.find(Sheet, fighter.character) if fighter.shows("character") else None
        yield Wait(sheet.seat if sheet else None, f"{fighter.name} acts on card {card}")


def new_round(play: Play) -> None:
    for fighter in play.world.all(Combatant):
        slow, cover_due = int(fighter.stalled), max(0, fighter.cover_due - 1)
        play.change(fighter, played=(), slow=slow, fast=0, stalled=False, cover_due=cover_due)


def end_fight(play: Play) -> None:
    play.remove(*play.world.all(Combatant))
    _announce(play, "The fight is over.", is_on=False)
    # A grip outlasts the fight, so the creature stays engaged with its victim.
    grabbed = {sheet.id for sheet in play.world.all(Sheet) if sheet.stance.grabbed}
    for sheet in play.world.all(Sheet):
        held = [id for id in sheet.engaged if sheet.beast and id in grabbed]
        play.change(set_stance(play, sheet, aiming=False, overwatch=False, cover=0), engaged=held)


def _announce(play: Play, news: str, *, is_on: bool) -> None:
    """Tell the seats for whom a fight has begun or ended. Players know of none among the unseen."""

    def knows_of_it(seat: Seat) -> tuple[bool, bool]:
        return bool(play.view_before(seat).all(Combatant)), bool(play.view(seat).all(Combatant))

    seats = play.viewpoints()
    told = [seat for seat in seats if knows_of_it(seat) == (not is_on, is_on)]
    audience = EVERYONE if told == seats else Audience.of(told)
    play.tell(
        news,
        to=audience,
        moment=caption("Fight"),
        tone="harm" if is_on else "plain",
        sound="alarm" if is_on else None,
    )
    # Everyone reads the clock, so only a fight that players know of restarts the Rounds.
    before, now = knows_of_it(GALLERY)
    if before != now:
        play.change(play.world.the(Clock), round=1)


def _fighter(entities: Entities, sheet: Sheet) -> Combatant:
    fighter = Combatant.of(entities, sheet.id)
    if fighter is None:
        raise NotAllowed(f"{sheet.name} is not in a fight.")
    return fighter


def _group(sheet: Sheet) -> str:
    """With too few cards to go round, a species shares, and so do the GM's other characters."""
    return sheet.beast.species if sheet.beast else "cast" if sheet.npc else sheet.id


def _draw(play: Play, deck: list[int], count: int) -> tuple[int, ...]:
    cards = []
    for _ in range(count):
        deck += () if deck else DECK
        cards.append(deck.pop(play.outside.dice(len(deck)) - 1))
    return tuple(sorted(cards))
