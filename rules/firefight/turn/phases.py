"""The turn: phases in order of cool, one action each, until one side is left."""

from collections.abc import Iterator
from itertools import groupby

from rules.common.moments import title_card
from rules.common.sides.consent import lapse_consent
from rules.common.sides.side import Side
from rules.dice.cup import Die
from rules.engine import (
    Entities,
    Entity,
    Play,
    Prompt,
    Refusal,
    Seat,
    Value,
    View,
    Wait,
    World,
    adds_field,
    open_prompts,
    review_prompts,
)
from rules.firefight.fight import SIDE_NAMES, Fight, HouseRules, Pace
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import full_token, full_view, is_seen, standing
from rules.firefight.ground.pieces import Place, Token, TokenRef, fighter_of
from rules.firefight.ground.threats import CoveredZone, give_up, threats


class Decision(Prompt):
    """A question for whoever plays a token."""

    token: TokenRef
    """Whose decision it is."""

    def answerer(self, world: World) -> str | None:
        return _player_of(world, fighter_of(world, self.token))

    def is_needed(self, world: World) -> bool:
        return world.the(Fight).on


class Interruption(Decision):
    """A question that holds up the whole fight."""


class Entered(Value):
    """Dice that were rolled by hand before a move, for a roll that it is expected to cause."""

    cause: str
    """A fire lane, or the target of an assault."""
    label: str
    dice: tuple[Die, ...]


class Advance(Entity):
    """A move that is under way. No view holds it, since where it leads may be a secret."""

    kind = "advance"
    upgrades = (adds_field("entered", []),)

    token: TokenRef
    pace: Pace
    path: tuple[Place, ...]
    """The rest of the path, starting from where the token stands."""
    assault: str | None = None
    """The token to snap at on arrival."""
    met: tuple[str, ...] = ()
    """The threats that have had their one chance at this move."""
    entered: tuple[Entered, ...] = ()


def yet_to_act(world: World) -> list[str]:
    able = {token.id for side in SIDE_NAMES for token in world.recall(standing, side)}
    return [token for token in world.the(Fight).queue if token in able]


def shown_fight(world: World, seat: Seat) -> Iterator[Fight]:
    fight, waiting = world.the(Fight), yet_to_act(world)
    queue = tuple(token for token in waiting if is_seen(world, token, seat))
    last, halted = world.find(Token, fight.last), bool(open_prompts(world, Interruption))
    yield fight.showing(
        ("on", "turn", "phase", "result"),
        queue=queue,
        last=last.id if last and is_seen(world, last.id, seat) else None,
        up=queue[0] if queue and queue[0] == waiting[0] and not halted else None,
        halted=halted,
    )


def whose_action(view: View) -> Iterator[Wait]:
    fight = view.the(Fight)
    token = view.find(Token, fight.up)
    if token and token.shows("character") and (fighter := view.find(Fighter, token.character)):
        yield Wait(_player_of(view, fighter), f"{fighter.name} acts in turn {fight.turn}")


def _player_of(entities: Entities, fighter: Fighter) -> str | None:
    holders = (side.seat for side in entities.all(Side) if side.key == fighter.side)
    return fighter.seat or next(holders, None)


def acting(view: View, id: str) -> Token:
    """A token that this seat gives orders to, and whose action it is."""
    token, fight = Token.controlled(view, id), view.the(Fight)
    if not fight.on:
        raise Refusal("No fight is on. The GM can start one.")
    if token.down:
        raise Refusal(f"{token.name} is down.")
    require_no_question(view)
    if fight.up != id:
        if id in fight.queue:
            raise Refusal(f"It is not yet {token.name}'s action.")
        raise Refusal(f"{token.name} has no action left in this phase.")
    return token


def require_no_question(view: View) -> None:
    if view.the(Fight).halted:
        raise Refusal("A question must be answered first.")


def spend_action(play: Play, id: str, pace: Pace | None = None) -> Token:
    fight, token = play.world.the(Fight), play.get(Token, id)
    play.change(fight, queue=[each for each in fight.queue if each != id], last=id)
    play.change(token, pace=pace, actions=token.actions + 1)
    give_up(play, token, CoveredZone)
    return full_token(play.world, id)


def begin_fight(play: Play) -> None:
    play.change(play.world.the(Fight), on=True, result="")
    lapse_consent(play)
    _begin_phase(play, turn=1, phase=1)


def end_fight(play: Play, result: str) -> None:
    play.remove(*play.world.all(Advance), *threats(play.world))
    for token in play.world.all(Token):
        play.change(token, pace=None)
    play.change(play.world.the(Fight), on=False, queue=(), last=None, result=result)
    # A shot that was waiting on a re-roll must land before the result is logged.
    review_prompts(play)
    lapse_consent(play)
    play.note("fight_ends", "The fight is over.")
    play.tell(
        f"The fight is over. {result}",
        moment=title_card("Cease fire", "The fight is over", result),
        tone="good",
    )


def end_phase_if_done(play: Play) -> None:
    """End the fight if it is decided, or else the phase if everyone has acted."""
    fight = play.world.the(Fight)
    if not fight.on or open_prompts(play.world, Interruption):
        return
    left = [name for side, name in SIDE_NAMES.items() if play.world.recall(standing, side)]
    if len(left) < len(SIDE_NAMES):
        end_fight(play, f"{left[0]} holds the ground." if left else "Nobody is left standing.")
    elif yet_to_act(play.world):
        return
    elif fight.phase < play.world.the(HouseRules).phases:
        _begin_phase(play, fight.turn, fight.phase + 1)
    else:
        play.remove(*threats(play.world))
        lapse_consent(play)
        _begin_phase(play, fight.turn + 1, phase=1)


def _begin_phase(play: Play, turn: int, phase: int) -> None:
    def initiative(token: Token) -> tuple[int, int]:
        fighter = play.get(Fighter, token.character)
        return (-fighter.cool, -fighter.intuition)

    play.tell(f"Turn {turn}, phase {phase} of {play.world.the(HouseRules).phases}.")
    if phase == 1:
        play.note("turn_begins", f"Turn {turn} has begun.", turn)
    tokens = [token for token in full_view(play).all(Token) if not token.down]
    tokens.sort(key=lambda token: (initiative(token), token.name))
    queue = [id for _, tied in groupby(tokens, initiative) for id in _roll_off(play, list(tied))]
    play.change(play.world.the(Fight), turn=turn, phase=phase, queue=queue)


def _roll_off(play: Play, tied: list[Token]) -> list[str]:
    """Equals in cool and intuition go by a die, highest first, and roll again on a tie."""
    if len(tied) == 1:
        return [tied[0].id]
    faces = {token.id: play.outside.dice(6) for token in tied}

    def sentence_for(seat: Seat) -> str:
        seen = [token for token in tied if is_seen(play.world, token.id, seat)]
        rolled = ", ".join(f"{token.name} {faces[token.id]}" for token in seen)
        return f"Dice for order: {rolled}." if len(seen) > 1 else ""

    play.tell_each(sentence_for)
    ranks = groupby(sorted(tied, key=lambda token: -faces[token.id]), lambda token: faces[token.id])
    return [id for _, equals in ranks for id in _roll_off(play, list(equals))]
