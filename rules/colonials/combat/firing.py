"""Rolling an attack: hit, pierce, hurt."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.boards.hexes.grid import COMPASS, Direction, distance, walk
from rules.colonials.battle.field import field_of
from rules.colonials.battle.orders import NO_RECKONING, read_against, tell_card
from rules.colonials.battle.unit import Unit, report, update_turn
from rules.colonials.combat.aiming import LOCKS_ON, STRAYS_ON, Aim, Salvo, aim_at, blow_of
from rules.colonials.combat.beams import turn_laser
from rules.colonials.combat.camouflage import concealment
from rules.colonials.combat.casualties import harm_done, hurt
from rules.colonials.combat.guns import Gun
from rules.colonials.tables.weapons import MELEE
from rules.common.moments import hurt_caption
from rules.dice.cup import Die
from rules.engine import Audience, Play, Verdict

RollDice = Callable[[int, int, str], tuple[Die, ...]]


def scatter(play: Play) -> tuple[Die, Direction]:
    """Roll on the Scatter Table: 1 is north, and so on clockwise. Nothing lands on target."""
    (die,) = play.dice.follow_up(1, label="scatter")
    return die, die.face - 1


def use_gun(play: Play, unit: Unit, gun: Gun, targets: Sequence[Unit], *, in_turn: bool) -> None:
    unit = play.get(Unit, unit.id)
    if in_turn:
        update_turn(play, unit, fired=(*unit.turn.fired, gun.slot))
    if gun.weapon.id == "hand-grenade":
        play.change(unit, threw_grenade=True)
    turn_laser(play, unit, gun, targets)


def fire(play: Play, salvo: Salvo) -> None:
    if salvo.crowding is None:
        _shoot(play, salvo, play.dice.roll)
        return
    for index, shot in enumerate(salvo.shots):
        missile = replace(salvo, shots=(shot,))
        _launch(play, missile, play.dice.follow_up if index else play.dice.roll)


def roll_to_hit(roll: RollDice, aim: Aim) -> tuple[list[Die], bool]:
    dice = [read_against(die, aim.needed) for die in roll(aim.rolls, 6, "hit")]
    return dice, all(die.reading == "hit" for die in dice)


def strike(
    play: Play,
    shooter: Unit,
    gun: Gun,
    target: Unit,
    *,
    hit: Sequence[Die] = (),
    aim: Aim | None = None,
    bonus: int = 0,
) -> None:
    """Follow a hit through the Shield and the armor to the unit behind them."""
    target = play.get(Unit, target.id)
    blow = blow_of(field_of(play.world), gun, distance(shooter.at, target.at), target, bonus)
    stages = [("pierce", blow.pierce, "Stopped by armor"), ("hurt", blow.hurt, "No harm done")]
    if blow.parries:
        play.change(target, parried=target.parried + 1)
        stages.insert(0, ("shield", blow.shield, "Stopped by the Shield"))
    dice, margin = list(hit), 0
    for label, needed, failure in stages:
        (die,) = play.dice.follow_up(1, label=label)
        dice.append(read_against(die, needed))
        if die.face < needed:
            verdict = Verdict(text=failure)
            break
    else:
        margin = die.face - blow.hurt + 1
        verdict = Verdict(text=harm_done(target, margin).capitalize(), tone="harm")
    loss = f"{target.name} {harm_done(target, margin)} by {shooter.name}." if margin else ""
    tell_card(
        play,
        shooter,
        f"{gun.weapon.name} at {target.name}",
        dice,
        verdict,
        reckoning=aim.reckoning if aim else NO_RECKONING,
        note=f"{aim}. {blow.why}" if aim else blow.why,
        moment=hurt_caption(Audience(sides=(target.side,)), loss) if loss else None,
        sound=_sound_of(gun, harms=margin > 0),
    )
    if margin:
        report(play, shooter, loss)
        hurt(play, target, margin)


def _sound_of(gun: Gun, *, harms: bool) -> str | None:
    if gun.weapon.id in MELEE:
        return "hit" if harms else None
    return "struck" if harms else "shot"


def _shoot(play: Play, salvo: Salvo, roll: RollDice) -> None:
    rolls = [roll_to_hit(roll, aim) for _, aim in salvo.shots]
    for (target, aim), (dice, hits) in zip(salvo.shots, rolls, strict=True):
        if hits and not play.get(Unit, target.id).lost:
            strike(play, salvo.shooter, salvo.gun, target, hit=dice, aim=aim, bonus=salvo.bonus)
            continue
        title = f"{salvo.gun.weapon.name} at {target.name}"
        verdict = Verdict(text="Already down" if hits else "Miss")
        tell_card(
            play,
            salvo.shooter,
            title,
            dice,
            verdict,
            reckoning=aim.reckoning,
            note=f"{aim}.",
            sound=_sound_of(salvo.gun, harms=False),
        )


def _launch(play: Play, missile: Salvo, roll: RollDice) -> None:
    """A missile at a crowded target must lock first, and may find another."""
    (target,) = missile.targets
    (die,) = roll(1, 6, "lock")
    dice = [read_against(die, LOCKS_ON + missile.lock_penalty)]
    lock = die.face - missile.lock_penalty
    victim: Unit | None = None
    if lock >= LOCKS_ON:
        verdict = Verdict(text="Locked", tone="good")
    elif lock < STRAYS_ON:
        verdict = Verdict(text="The missile is lost")
    else:
        stray, direction = scatter(play)
        there = field_of(play.world).at(walk(target.at, direction))
        lots = play.dice.follow_up(1, len(there), "who") if len(there) > 1 else ()
        dice += [stray, *lots]
        victim = there[lots[0].face - 1 if lots else 0] if there else None
        end = f"at {victim.name}" if victim else "into an empty hex"
        verdict = Verdict(text=f"Strays {COMPASS[direction]}, {end}", tone="stress")
    landing = f" + {missile.bonus} for a landing attack" if missile.bonus else ""
    working = f"Die {die.face}{landing} − {missile.crowding} occupied = {lock}"
    note = f"{working}. It locks on {LOCKS_ON}."
    tell_card(play, missile.shooter, f"lock on {target.name}", dice, verdict, note=note)

    field = field_of(play.world)
    if lock >= LOCKS_ON:
        _shoot(play, missile, play.dice.follow_up)
    elif victim and concealment(field, victim):
        play.tell(f"Camouflage saves {victim.name}.")
    elif victim:
        shot = (victim, aim_at(field, missile.shooter, missile.gun, victim, missile.bonus))
        _shoot(play, replace(missile, shots=(shot,)), play.dice.follow_up)
