"""Before the battle: each side fields a list, and both say that they are ready."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.colonials.army.commands import list_named
from rules.colonials.army.faults import faults_of
from rules.colonials.army.lists import POSTS, Army, Elements, points_of
from rules.colonials.battle.field import field_of
from rules.colonials.battle.state import BOTH, SIDE_NAMES, Battle, SideKey, enemy_of
from rules.colonials.board.ground import Board
from rules.colonials.muster.deployment import deploy, require_room
from rules.colonials.tables.stats import TABLES, stats_of
from rules.colonials.turn.phases import start_turn
from rules.common.moments import caption, title_card
from rules.common.sides.consent import lapse_consent
from rules.common.sides.side import in_command, require_command, side_of
from rules.engine import (
    Command,
    Entities,
    Entity,
    Id,
    Mark,
    Play,
    Ref,
    Refusal,
    Remedy,
    Roll,
    Seat,
    Verdict,
    View,
    World,
    adds_field,
    consequence,
)


class Muster(Entity):
    """A side's copy of its list. The other side learns only which rules it breaks."""

    kind = "muster"
    upgrades = (adds_field("army", None),)

    side: SideKey
    name: str
    elements: Elements
    army: Annotated[Id | None, Ref("army")] = None
    """The list that it is kept in step with, while the armies muster."""
    draft: bool = False
    """Whether an edit has broken a rule since its side was last ready. If so, faults are hidden."""

    faults: Mark[tuple[str, ...]] = ()


def shown_musters(world: World, seat: Seat) -> Iterator[Muster]:
    for muster in world.all(Muster):
        faults = world.recall(_faults, muster.id)
        if in_command(seat, muster.side):
            yield muster.showing(("side", "name", "elements"), faults=faults)
        else:
            yield muster.showing(("side",), faults=() if muster.draft else faults)


def muster_of(entities: Entities, side: str) -> Muster | None:
    return next((each for each in entities.all(Muster) if each.side == side), None)


def require_muster(entities: Entities, deed: str) -> None:
    if entities.the(Battle).phase != "muster":
        raise Refusal(f"You can {deed} only while the armies muster. Start a new battle first.")


def unready(play: Play) -> None:
    """Make both sides declare again that they are ready, because the terms have changed."""
    play.change(play.world.the(Battle), ready=())


@consequence
def unready_if_repriced(play: Play) -> None:
    """Reset readiness after an edit to a table, which can put a list over the points limit."""
    is_muster = play.world.the(Battle).phase == "muster"
    if is_muster and any(isinstance(change.entity, TABLES) for change in play.changes):
        unready(play)


def field_army(play: Play, side: SideKey, source: str) -> None:
    army = list_named(play.world, source)
    if old := muster_of(play.world, side):
        play.remove(old)
    own = army.id if isinstance(army, Army) else None
    play.create(Muster, side=side, name=army.name, elements=army.elements, army=own)
    unready(play)


def follow_lists(play: Play) -> None:
    """Copy edits of a list to the army fielded from it, now or at the next muster.

    If the author has since left the side, an edit unlinks the army from the list instead.
    """
    for muster in play.world.all(Muster):
        army = play.world.find(Army, muster.army)
        if army is None or (army.name, army.elements) == (muster.name, muster.elements):
            continue
        is_edited = army != play.before.find(Army, army.id)
        if is_edited and not _may_field(play.world, play.seat, muster.side):
            play.change(muster, army=None)
        elif play.world.the(Battle).phase == "muster":
            play.change(muster, name=army.name, elements=army.elements)


def unready_if_an_army_changed(play: Play) -> None:
    """Reset readiness when an edit to a fielded list, or its undo, changes an army."""
    battle = play.world.the(Battle)
    if battle.phase != "muster" or not battle.ready or not play.before.the(Battle).ready:
        return
    for muster in play.touched(Muster):
        agreed = play.before.find(Muster, muster.id)
        if agreed is None or agreed.elements != muster.elements:
            unready(play)
            play.tell(f"{SIDE_NAMES[muster.side]}'s army has changed, so nobody is ready.")


def keep_new_faults_secret(play: Play) -> None:
    """Hide the faults of a list that is being edited, since they would reveal what it holds."""
    battle = play.world.the(Battle)
    for muster in play.touched(Muster):
        before = play.before.find(Muster, muster.id)
        is_declared = battle.phase == "muster" and muster.side in battle.ready
        is_edited = before is not None and before.elements != muster.elements
        if is_edited and not is_declared and _faults(play.world, muster.id):
            play.change(muster, draft=True)


def _may_field(entities: Entities, seat: Seat, side: str) -> bool:
    holder = entities.find(Seat, side_of(entities, side).seat)
    return in_command(seat, side) or bool(holder and holder.computer and seat.side)


class FieldArmy(Command):
    """Choose the list that your side, or the computer's, will fight with.

    Until the armies deploy, your edits to the list change the army too.
    """

    type: Literal["field_army"] = "field_army"
    side: SideKey
    army: str = Field(description="A list's id, or a ready-made's key.")

    def check(self, view: View) -> None:
        if not _may_field(view, view.seat, self.side):
            require_command(view, self.side)
        require_muster(view, "field a list")
        if not list_named(view, self.army).elements:
            raise Refusal("That list is empty.")

    def run(self, play: Play) -> None:
        field_army(play, self.side, self.army)
        play.tell(play.actor, f" fields an army for {SIDE_NAMES[self.side]}.")


class SetTerms(Command):
    """Change `points`, `turns`, `home_world` or a house option (GM).

    The options are `firing_exposes`, `standing_camouflage` and `mixed_guderians`.
    """

    type: Literal["set_terms"] = "set_terms"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        view.require_gm("change the terms")
        require_muster(view, "change the terms")
        view.the(Battle).terms.but(**self.changes)

    def run(self, play: Play) -> None:
        battle = play.world.the(Battle)
        play.change(battle, terms=battle.terms.but(**self.changes))
        unready(play)
        play.tell(play.actor, " changes the terms of the battle.")


class DeclareReady(Command):
    """Finish mustering, or deploying. When both sides have, the battle moves on."""

    type: Literal["declare_ready"] = "declare_ready"
    side: SideKey
    phase: Literal["muster", "deployment"]
    accept_faults: bool = Field(default=False, description="Agree to lists that break the rules.")

    def check(self, view: View) -> None:
        require_command(view, self.side)
        battle = view.the(Battle)
        battle.require_phase(self.side, self.phase)
        if self.side in battle.ready:
            raise Refusal("Your side is ready, and waiting for the other.")
        if self.phase == "deployment":
            return
        for side in BOTH:
            muster = muster_of(view, side)
            if muster is None:
                raise Refusal(f"{SIDE_NAMES[side]} has no army yet.")
            if side == self.side:
                if not muster.elements:
                    raise Refusal("Your list is empty.")
                require_room(field_of(view), side, muster.elements)
        if any(muster.faults for muster in view.all(Muster)) and not self.accept_faults:
            agree = Remedy("Agree to it", self.but(accept_faults=True).as_json())
            raise Refusal("A list breaks the army rules, so both sides must agree.", remedy=agree)

    def run(self, play: Play) -> None:
        battle = play.world.the(Battle)
        agreed = ", and agrees to the lists as they are" if self.accept_faults else ""
        play.tell(f"{SIDE_NAMES[self.side]} is ready{agreed}.")
        has_new_faults = _reveal_faults(play, self.side)
        if has_new_faults and battle.ready:
            other = SIDE_NAMES[enemy_of(self.side)]
            play.tell(f"Its list now breaks the army rules, so {other} must agree to it.")
        if has_new_faults or not battle.ready:
            play.change(battle, ready=(self.side,))
        elif self.phase == "muster":
            deploy_both(play)
            news = "The armies deploy. Rearrange your zone, then say that you are ready."
            play.tell(news, moment=caption("Deployment"))
        else:
            begin_fighting(play, _roll_for_first(play))


def _reveal_faults(play: Play, side: SideKey) -> bool:
    """Show the other side which rules a draft breaks, and say whether there are any."""
    muster = muster_of(play.world, side)
    if muster is None or not muster.draft:
        return False
    play.change(muster, draft=False)
    return bool(_faults(play.world, muster.id))


def deploy_both(play: Play) -> None:
    play.change(play.world.the(Battle), phase="deployment", ready=())
    lapse_consent(play)
    for muster in sorted(play.world.all(Muster), key=lambda muster: muster.side):
        deploy(play, muster.side, muster.elements)


def begin_fighting(play: Play, first: SideKey) -> None:
    play.change(play.world.the(Battle), first=first, ready=())
    ground, opening = play.world.the(Board).name, f"{SIDE_NAMES[first]} moves first."
    start_turn(play, first, 1, title_card("The battle begins", ground, opening))


def _roll_for_first(play: Play) -> SideKey:
    (die,) = play.dice.follow_up(1)
    first = BOTH[die.face > 3]
    verdict = Verdict(text=f"{SIDE_NAMES[first]} goes first")
    roll = Roll(
        title="First turn",
        dice=(die,),
        total=die.face,
        verdicts=(verdict,),
        note="Olive on 1–3, Rust on 4–6.",
    )
    play.tell(f"{verdict.text}.", roll=roll)
    return first


def _faults(world: World, id: str) -> tuple[str, ...]:
    muster, stats, terms = world.get(Muster, id), stats_of(world), world.the(Battle).terms
    broken = faults_of(stats, muster.elements, mixed_guderians=terms.mixed_guderians)
    faults = [f"{POSTS[fault.post]}: {fault.text}" for fault in broken]
    if (points := points_of(stats, muster.elements)) > terms.points:
        faults.append(f"The list costs {points} points, and the limit is {terms.points}.")
    return tuple(dict.fromkeys(faults))
