"""The log's card for a shot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.common.moments import hurt_caption
from rules.common.telling import players_of, witnesses
from rules.common.wording import counted, spaced
from rules.dice.cup import Die
from rules.engine import Figure, Json, Moment, Play, Roll, Seat, Verdict
from rules.firefight.fighter import Skin
from rules.firefight.ground.fog import full_token, is_seen
from rules.firefight.shooting.shots import FIRE_LANE, Shot
from rules.firefight.tables.locations import LOCATIONS, Hit
from rules.firefight.tables.protection import SPOTS


@dataclass(frozen=True)
class Trace:
    """One location die, its re-rolls, and the hit that resulted."""

    die: Die
    earlier: tuple[str, ...]
    toss: Die | None
    hit: Hit


def outcome_of(hit: Hit) -> str:
    if hit.miss:
        return "a miss"
    if hit.stopped:
        return "stopped by cover"
    return f"{hit.damage} damage" if hit.damage else "stopped by armor"


def tell_dice(play: Play, shot: Shot, to_hit: Sequence[Die], locations: Sequence[Die]) -> None:
    """Log the dice of a shot that is waiting for a decision on a re-roll."""
    verdicts = [_hits(to_hit), Verdict(text="May re-roll")]
    _tell(play, shot, (*to_hit, *locations), verdicts)


def tell_shot(
    play: Play,
    shot: Shot,
    to_hit: Sequence[Die],
    traces: Sequence[Trace],
    before: Skin,
    after: Skin,
    set_aside: int,
) -> None:
    verdicts = [_hits(to_hit)]
    if damage := sum(trace.hit.damage for trace in traces):
        verdicts += [Verdict(text=f"{damage} damage", tone="harm"), *_crippling(before, after)]
    elif traces:
        verdicts.append(Verdict(text="No damage"))
    if set_aside:
        verdicts.append(
            Verdict(text=f"Fire lane of {counted(set_aside, 'die', 'dice')}", tone="good")
        )
    dice = (
        *to_hit,
        *(trace.die.read_as("bad" if trace.hit.damage else "plain") for trace in traces),
        *(trace.toss for trace in traces if trace.toss),
    )
    story = " ".join(
        f"Location {trace.die.face}, {spaced(trace.hit.spot)}: "
        f"{', '.join((*_steps(shot, trace), outcome_of(trace.hit)))}."
        for trace in traces
    )
    hurt = _hurt(play, shot, damage, after.is_down) if damage else None
    figure = _figure(shot, traces) if traces else None
    _tell(play, shot, dice, verdicts, story, figure, hurt, "struck" if damage else "shot")
    _tell_partial_witnesses(play, shot, after.is_down, hurt)


def _hurt(play: Play, shot: Shot, damage: int, felled: bool) -> Moment:
    target = full_token(play.world, shot.target)
    fate = ", and goes down" if felled else ""
    return hurt_caption(players_of(play, target), f"{target.name} takes {damage} damage{fate}.")


def _hits(to_hit: Sequence[Die]) -> Verdict:
    hits = sum(die.reading == "hit" for die in to_hit)
    return Verdict(text=counted(hits, "hit"), tone="good") if hits else Verdict(text="No hits")


def _crippling(before: Skin, after: Skin) -> Iterator[Verdict]:
    if after.is_down:
        yield Verdict(text="Down", tone="harm")
        return
    for location in LOCATIONS:
        if before.left(location) and not after.left(location):
            yield Verdict(text=f"{spaced(location).capitalize()} out of use", tone="harm")


def _tell(
    play: Play,
    shot: Shot,
    dice: tuple[Die, ...],
    verdicts: Sequence[Verdict],
    story: str = "",
    figure: Figure | None = None,
    moment: Moment | None = None,
    sound: str | None = None,
) -> None:
    shooter, target = (full_token(play.world, id) for id in (shot.token, shot.target))
    number = f"to-hit {shot.to_hit.total}, " if shot.to_hit.terms else ""
    roll = Roll(
        title=f"{shot.name} at {target.name}{shot.calling}",
        roller=shooter.name,
        colour=shooter.colour,
        dice=dice,
        total=sum(die.reading == "hit" for die in dice),
        reckoning=shot.to_hit,
        verdicts=tuple(verdicts),
        note=f"{shot.weapon.name}: {number}{shot.hits_on}. Range {shot.situation}.",
    )
    outcome = " ".join(f"{verdict.text}." for verdict in verdicts)
    sentence = f"{shooter.name}: {roll.title}. {roll.note} {outcome} {story}".strip()
    play.tell(
        sentence,
        to=witnesses(play, shooter, target),
        roll=roll,
        figure=figure,
        moment=moment,
        sound=sound,
        concerns=players_of(play, shooter, target),
    )


def _tell_partial_witnesses(play: Play, shot: Shot, felled: bool, hurt: Moment | None) -> None:
    shooter, target = (full_token(play.world, id) for id in (shot.token, shot.target))
    told = witnesses(play, shooter, target)

    def sentence_for(seat: Seat) -> str:
        if told.includes(seat):
            return ""
        if is_seen(play.world, target.id, seat):
            fate = ", and goes down" if felled else ""
            return f"{target.name} is fired on from somewhere unseen{fate}."
        # A lane was fired earlier, so reporting it now would only give the mover away.
        is_seen_firing = shot.name != FIRE_LANE and is_seen(play.world, shooter.id, seat)
        return f"{shooter.name} fires." if is_seen_firing else ""

    play.tell_each(
        sentence_for, tone="harm", concerns=players_of(play, target), moment=hurt, sound="shot"
    )


def _steps(shot: Shot, trace: Trace) -> Iterator[str]:
    """What happened to one hit, in the order of the rules."""
    hit, cover = trace.hit, shot.exposure.cover
    if trace.earlier:
        yield f"re-rolled from {' and '.join(trace.earlier)}"
    if trace.toss:
        yield f"either arm, tossed {trace.toss.face}"
    if hit.miss:
        yield hit.miss
    elif cover and hit.behind_cover:
        met = "against" if hit.stopped else "through"
        yield f"penetration {shot.weapon.penetration} {met} cover {cover.resistance}"
    if hit.lands:
        yield (
            f"penetration {hit.penetration} against armor {hit.armor}" if hit.armor else "no armor"
        )


def _worst_outcome(hits: Sequence[Hit]) -> str:
    """The most severe outcome among these hits."""
    if any(hit.damage for hit in hits):
        return "harm"
    return "missed" if all(hit.miss for hit in hits) else "stopped"


def _figure(shot: Shot, traces: Sequence[Trace]) -> Figure:
    cover = shot.exposure.cover
    spots: Json = {}
    for spot in SPOTS:
        hits = [trace.hit for trace in traces if trace.hit.spot == spot]
        covered = cover is not None and spot in cover.hides
        spots[spot] = {"hits": len(hits), "state": _worst_outcome(hits), "covered": covered}
    return Figure(
        name="shot",
        data={
            "effect": shot.weapon.effect,
            "spots": spots,
            "lines": [
                {
                    "face": trace.die.face,
                    "spot": spaced(trace.hit.spot),
                    "steps": ", ".join(_steps(shot, trace)),
                    "outcome": outcome_of(trace.hit),
                    "state": _worst_outcome([trace.hit]),
                }
                for trace in traces
            ],
        },
    )
