"""A shot from the trigger to the wound: dice to hit, locations, re-rolls and damage."""

from dataclasses import replace

from rules.boards.ground.geometry import Point, bearing
from rules.common.wording import listed, spaced
from rules.dice.cup import Die
from rules.engine import Choice, Play, Value, World
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import full_token
from rules.firefight.ground.pieces import Token, TokenRef, fighter_of
from rules.firefight.ground.threats import Lane
from rules.firefight.shooting import reports
from rules.firefight.shooting.shots import Shot
from rules.firefight.tables.locations import CHART
from rules.firefight.tables.weapons import AUTOMATIC, Band, Mode, Weapon
from rules.firefight.turn.phases import Interruption

TO_HIT = "to hit"
KEEP = "keep"


class Volley(Value):
    """A shot whose dice have been rolled."""

    shot: Shot
    to_hit: tuple[Die, ...]
    locations: tuple[Die, ...]
    earlier: tuple[tuple[str, ...], ...]
    """For each location die, its earlier faces, each with the source of its re-roll."""
    lane: int = 0
    """How many dice it set aside as a fire lane."""

    @property
    def shown_again(self) -> "Volley":
        return self.but(
            to_hit=[replace(die, kept=True) for die in self.to_hit],
            locations=[replace(die, kept=True) for die in self.locations],
        )

    def rerolled(self, play: Play, index: int) -> "Volley":
        """The new face stands, unless another source of a re-roll is left."""
        source, *rest = self.shot.rerolls
        locations, earlier = list(self.locations), list(self.earlier)
        earlier[index] += (f"{locations[index].face} ({source})",)
        (locations[index],) = play.dice.follow_up(1, 10, "location")
        return self.but(shot=self.shot.but(rerolls=rest), locations=locations, earlier=earlier)

    def first_wasted(self) -> int | None:
        wasted = (self.shot.exposure.is_wasted(die.face) for die in self.locations)
        return next((index for index, is_wasted in enumerate(wasted) if is_wasted), None)


def pull_trigger(play: Play, token: Token, rounds: int, toward: Point) -> None:
    """Firing uses rounds, turns the shooter and gives them away."""
    fighter = play.get(Fighter, token.character)
    play.change(fighter, weapon=fighter.weapon.but(spent=fighter.weapon.spent + rounds))
    play.change(token, hidden=False)
    face(play, token, toward)


def face(play: Play, token: Token, point: Point) -> None:
    at = play.get(Token, token.id).at
    if point != at:
        play.change(token, facing=round(bearing(at, point), 6))


def fire(play: Play, shot: Shot, dice: tuple[Die, ...]) -> None:
    token, target = play.get(Token, shot.token), play.get(Token, shot.target)
    pull_trigger(play, token, shot.dice, target.at)
    set_aside = 0
    if shot.mode in AUTOMATIC:
        set_aside = sum(die.face not in shot.hitting_faces for die in dice) // 2
        lay_lane(play, token, target.at, shot.weapon, shot.mode, shot.band, set_aside)
    strike(play, shot, dice, set_aside)


def lay_lane(
    play: Play, token: Token, through: Point, weapon: Weapon, mode: Mode, band: Band, dice: int
) -> None:
    if dice:
        along = bearing(token.at, through)
        play.create(
            Lane, token=token.id, bearing=along, band=band, dice=dice, mode=mode, weapon=weapon
        )


def strike(play: Play, shot: Shot, dice: tuple[Die, ...], set_aside: int = 0) -> None:
    """Each hit rolls its own locations."""
    to_hit = tuple(map(shot.read, dice))
    count = shot.locations * sum(die.reading == "hit" for die in to_hit)
    volley = Volley(
        shot=shot,
        to_hit=to_hit,
        locations=play.dice.follow_up(count, 10, "location"),
        earlier=((),) * count,
        lane=set_aside,
    )
    _offer_rerolls(play, volley)


class RerollPrompt(Interruption):
    topic = "reroll_location"

    target: TokenRef
    volley: Volley

    def is_needed(self, world: World) -> bool:
        """If the question is withdrawn, the dice stand as they are."""
        shooter, victim = (fighter_of(world, id) for id in (self.token, self.target))
        is_moot = shooter.skin.is_down or victim.skin.is_down or shooter.rerolls == "never"
        return super().is_needed(world) and not is_moot

    def doer(self, world: World) -> str:
        return fighter_of(world, self.token).id

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if answer == (KEEP,):
            self.dismiss(play)
        else:
            _offer_rerolls(play, self.volley.shown_again.rerolled(play, int(answer[0])))

    def dismiss(self, play: Play) -> None:
        _resolve(play, self.volley.shown_again)


def _offer_rerolls(play: Play, volley: Volley) -> None:
    habit = fighter_of(play.world, volley.shot.token).rerolls
    while habit == "always" and volley.shot.rerolls:
        index = volley.first_wasted()
        if index is None:
            break
        volley = volley.rerolled(play, index)
    if habit == "ask" and volley.shot.rerolls and volley.locations:
        _ask(play, volley)
    else:
        _resolve(play, volley)


def _ask(play: Play, volley: Volley) -> None:
    shot = volley.shot
    reports.tell_dice(play, shot, volley.to_hit, volley.locations)
    # Dice that show the same face are the same choice.
    faces = {die.face: index for index, die in enumerate(volley.locations)}
    choices = [
        Choice(value=str(index), label=f"Re-roll {face}: {_outcome_label(shot, face)}")
        for face, index in faces.items()
    ]
    name = full_token(play.world, shot.token).name
    play.create(
        RerollPrompt,
        question=f"{name} may re-roll a location ({listed(shot.rerolls)}). The new roll stands.",
        choices=(*choices, Choice(value=KEEP, label="Keep")),
        token=shot.token,
        target=shot.target,
        volley=volley,
    )


def _outcome_label(shot: Shot, face: int) -> str:
    hits = [shot.exposure.hit(spot) for spot in shot.exposure.spots(face)]
    outcomes = dict.fromkeys(map(reports.outcome_of, hits))
    return f"{spaced(CHART.get(face, 'either arm'))}, {' or '.join(outcomes)}"


def _resolve(play: Play, volley: Volley) -> None:
    shot = volley.shot
    traces = [
        _trace(play, shot, die, earlier)
        for die, earlier in zip(volley.locations, volley.earlier, strict=True)
    ]
    victim = fighter_of(play.world, shot.target)
    skin = victim.skin
    for trace in traces:
        skin = skin.wounded(trace.hit.location, trace.hit.damage)
    # Log before applying the wounds, so that a target who falls still sees who fired.
    reports.tell_shot(play, shot, volley.to_hit, traces, victim.skin, skin, volley.lane)
    play.change(victim, skin=skin)


def _trace(play: Play, shot: Shot, die: Die, earlier: tuple[str, ...]) -> reports.Trace:
    spots = shot.exposure.spots(die.face)
    if len(spots) == 1:
        return reports.Trace(die, earlier, None, shot.exposure.hit(spots[0]))
    (toss,) = play.dice.follow_up(1, label="arm")
    right, left = spots
    return reports.Trace(die, earlier, toss, shot.exposure.hit(right if toss.face <= 3 else left))
