"""Carrying out a move. It halts at each fire lane and covered arc, and goes on if it can."""

from itertools import pairwise

from rules.boards.ground.geometry import Path, bearing, compass_point, is_clear, length_of, split
from rules.common.telling import tell_of, witnesses
from rules.dice.cup import Die
from rules.engine import (
    Json,
    Play,
    Reckoning,
    Refusal,
    Roll,
    Seat,
    Verdict,
    View,
    World,
    open_prompts,
)
from rules.firefight.fight import HouseRules
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import full_token, full_view, is_seen
from rules.firefight.ground.pieces import Token, fighter_of, walls
from rules.firefight.ground.threats import Aim, Arc, Lane, Threat, threats
from rules.firefight.movement.ambush import is_ambusher, offer_ambush
from rules.firefight.movement.snaps import FIRE, SnapPrompt, prompt_fields, snap
from rules.firefight.shooting.fire import TO_HIT, face, fire, strike
from rules.firefight.shooting.shots import Shot, lane_shot, line_up
from rules.firefight.turn.phases import Advance, Interruption

COOL = "cool"
SHORT_OF = 0.3
"""How far from a fire lane someone stops who will not enter it, in metres."""


def crossings(view: View, mover: Token, path: Path) -> list[tuple[float, Threat]]:
    """Each threat that a path passes through, nearest first, with how far along it that is."""
    found = [
        (metres, threat)
        for threat in threats(view)
        if _threatens(view, threat, mover) and (field := threat.field(view))
        if (metres := field.entry(path)) is not None
    ]
    return sorted(found, key=lambda crossing: crossing[0])


def continue_move(play: Play) -> None:
    """Carry a move forward until it ends, or until somebody has to be asked."""
    while play.world.all(Advance) and not open_prompts(play.world, Interruption):
        advance = play.world.the(Advance)
        mover = full_token(play.world, advance.token)
        skin = play.get(Fighter, mover.character).skin
        if skin.is_stopped_at(advance.pace):
            play.remove(advance)
            if not skin.is_down and length_of(advance.path):
                tell_of(play, mover, "falls, and gets no further.")
        elif not all(is_clear(*leg, walls(play.world)) for leg in pairwise(advance.path)):
            play.remove(advance)
            tell_of(play, mover, "finds a wall in the way, and gets no further.")
        elif crossing := _next_crossing(play, mover, advance):
            _enter_threat(play, advance, *crossing)
        else:
            _move_along(play, advance, length_of(advance.path))
            play.remove(advance)
            _assault(play, advance)


def _keep_the_aim(data: Json) -> Json:
    return {**data, "question": str(data["question"]).removesuffix(" It gives up the aim.")}


class ReactionPrompt(SnapPrompt, Interruption):
    topic = "reaction_fire"
    upgrades = (*SnapPrompt.upgrades, _keep_the_aim)

    def is_needed(self, world: World) -> bool:
        skin = fighter_of(world, self.target).skin
        is_moving = any(not skin.is_stopped_at(advance.pace) for advance in world.all(Advance))
        is_ready = any(
            isinstance(each, Arc) and each.token == self.token for each in threats(world)
        )
        return is_moving and is_ready and super().is_needed(world)

    def shot(self, world: World) -> Shot | None:
        return snap(world, self.token, full_token(world, self.target))

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        shot = self.shot(play.world)
        if shot and answer == FIRE:
            fire(play, shot, play.dice.roll(shot.dice, label=TO_HIT))
        else:
            tell_of(play, play.get(Token, self.token), "holds fire.")


def _threatens(view: View, threat: Threat, mover: Token) -> bool:
    """A lane threatens all but its shooter. An arc threatens enemies, but not an aim's target."""
    if isinstance(threat, Lane):
        return threat.token != mover.id
    tracked = isinstance(threat, Aim) and threat.target == mover.id
    return view.get(Token, threat.token).side != mover.side and not tracked


def _next_crossing(play: Play, mover: Token, advance: Advance) -> tuple[float, Threat] | None:
    view = full_view(play)
    for metres, threat in crossings(view, mover, advance.path):
        there = part_way(mover, advance.path, metres)
        halts = isinstance(threat, Lane) or (
            snap(play.world, threat.token, there) and not is_ambusher(view, threat.token, there)
        )
        if threat.id not in advance.met and halts:
            return metres, threat
    return None


def part_way(mover: Token, path: Path, metres: float) -> Token:
    """The mover as they would stand, and face, this far along a path."""
    gone = split(path, metres)[0]
    facing = bearing(gone[-2], path[len(gone) - 1]) if len(gone) > 1 else mover.facing
    return mover.showing_all(at=gone[-1], facing=round(facing, 6))


def _pass_unseen_watchers(play: Play, advance: Advance, mover: Token, metres: float) -> None:
    for along, threat in crossings(full_view(play), mover, advance.path):
        there = part_way(mover, advance.path, along)
        is_open = along <= metres and threat.id not in advance.met and not isinstance(threat, Lane)
        if is_open and is_ambusher(full_view(play), threat.token, there):
            offer_ambush(play, threat, there)


def _enter_threat(play: Play, advance: Advance, metres: float, threat: Threat) -> None:
    advance = play.change(advance, met=(*advance.met, threat.id))
    if not isinstance(threat, Lane):
        _move_along(play, advance, metres, " into an enemy's arc")
        _react(play, threat, advance.token)
    elif metres == 0 or _passes_cool_test(play, advance, threat):
        _move_along(play, advance, metres, " into a fire lane")
        shot = lane_shot(full_view(play), threat, full_token(play.world, advance.token))
        strike(play, shot, _dice(play, advance, threat.id, TO_HIT, shot.dice))
    else:
        _move_along(play, advance, metres - SHORT_OF, " and stops short of a fire lane")
        play.remove(advance)


def _dice(play: Play, advance: Advance, cause: str, label: str, count: int) -> tuple[Die, ...]:
    """The dice that were entered for this roll, or else the server's, if it was not expected."""
    for entered in advance.entered:
        if (entered.cause, entered.label, len(entered.dice)) == (cause, label, count):
            return entered.dice
    return play.dice.follow_up(count, label=label)


def _move_along(play: Play, advance: Advance, metres: float, ending: str = "") -> None:
    """Move the token this far along its path, and tell each seat as much as it saw."""
    mover, before = full_token(play.world, advance.token), play.world
    _pass_unseen_watchers(play, advance, mover, metres)
    gone, rest = split(advance.path, metres)
    play.change(advance, path=rest)
    if len(gone) > 1:
        # Face along the current leg, even if no step has been taken on it yet.
        play.change(mover, at=gone[-2])
        face(play, mover, advance.path[len(gone) - 1])
        play.change(mover, at=gone[-1])
    resumed = play.before.all(Advance) or len(advance.met) > bool(ending)
    if distance := round(length_of(gone), 1):
        way = f"{distance:g} m {compass_point(bearing(gone[0], gone[-1]))}"
        deed = f"{advance.pace}s{' on' if resumed else ''} {way}{ending}"
    elif resumed:
        return
    else:
        deed = f"starts to {advance.pace}"

    def sentence_for(seat: Seat) -> str:
        if not is_seen(before, mover.id, seat):
            return ""
        if not is_seen(play.world, mover.id, seat):
            return f"{mover.name} moves out of sight."
        return f"{mover.name} {deed}."

    play.tell_each(sentence_for)


def _passes_cool_test(play: Play, advance: Advance, lane: Lane) -> bool:
    """With the house option on, a mover enters a lane only on a die of at most their cool."""
    if not play.world.the(HouseRules).cool_test:
        return True
    fighter = fighter_of(play.world, advance.token)
    (die,) = _dice(play, advance, lane.id, COOL, 1)
    passes = die.face <= fighter.cool
    verdict = Verdict(text="Goes in", tone="good") if passes else Verdict(text="Balks", tone="harm")
    roll = Roll(
        title="Cool, to enter a fire lane",
        roller=fighter.name,
        colour=fighter.colour,
        dice=(die.read_as("hit" if passes else "bad"),),
        total=die.face,
        reckoning=Reckoning().plus(fighter.core.cool, "Cool").plus(fighter.skin.cool_bonus, "skin"),
        verdicts=(verdict,),
    )
    sentence = f"{fighter.name} tests cool to enter a fire lane. {verdict.text}."
    play.tell(sentence, to=witnesses(play, fighter), roll=roll, concerns=fighter.players)
    return passes


def _react(play: Play, threat: Threat, id: str) -> None:
    view = full_view(play)
    watcher, mover = view.get(Token, threat.token), view.get(Token, id)
    shot = snap(play.world, watcher.id, mover)
    if shot is None:
        return
    if view.get(Fighter, watcher.character).reactions == "always":
        fire(play, shot, play.dice.follow_up(shot.dice, label=TO_HIT))
        return
    play.create(
        ReactionPrompt,
        question=f"{watcher.name} has a snap at {mover.name}, who is on the move.",
        token=watcher.id,
        target=mover.id,
        **prompt_fields(shot),
    )


def _assault(play: Play, advance: Advance) -> None:
    view = full_view(play)
    mover, target = view.get(Token, advance.token), view.find(Token, advance.assault)
    if target is None:
        return
    try:
        shot = line_up(view, mover, target, "snap", assault=True)
    except Refusal:
        tell_of(play, mover, "can no longer take the assault's shot.")
    else:
        fire(play, shot, _dice(play, advance, target.id, TO_HIT, shot.dice))
