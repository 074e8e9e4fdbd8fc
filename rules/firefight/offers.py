"""What a seat can do in Firefight."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from rules.boards.ground.geometry import (
    Path,
    Point,
    Quadrant,
    is_clear,
    length_of,
    split,
    to_the_centimetre,
    toward,
)
from rules.boards.ground.routes import ELBOW_ROOM
from rules.common.needs import CHANGES, NAME, among, number, one_of
from rules.engine import Choice, Entity, Need, Offer, View
from rules.firefight import actions
from rules.firefight.fight import PACES, SIDE_NAMES, Fight, HouseRules, SideKey
from rules.firefight.fighter import Fighter
from rules.firefight.ground import rulings, terrain
from rules.firefight.ground.fog import is_two_sided
from rules.firefight.ground.pieces import NO_COVER, Barrier, Ground, Token, ruling_on, walls
from rules.firefight.ground.threats import aim_of
from rules.firefight.movement.moves import Move, way_to
from rules.firefight.movement.paces import metres_at
from rules.firefight.setup import placing, skins
from rules.firefight.tables.locations import CALLS
from rules.firefight.tables.protection import CoverPresets
from rules.firefight.tables.weapons import AUTOMATIC, BANDS, MODE_NAMES, Mode, Weapons
from rules.firefight.turn import refereeing


def _point(field: str) -> Need:
    return Need(field=field, label="A point, as [east, south] in metres", type="object")


CALL = one_of("call", "Call a location, or go for the legs", CALLS, optional=True)
LEGS = one_of("call", "Go for the legs", ("legs",), optional=True)
DEED = Need(field="deed", label="What do they do?", type="text")
RULINGS = (
    one_of("sight", "Ruling on sight", ("clear", "blocked"), optional=True),
    one_of("band", "Ruling on the range band", BANDS, optional=True),
    one_of("aspect", "Ruling on the aspect", get_args(Quadrant), optional=True),
)
MODIFIER = number("modifier", "To-hit modifier", -6, 6)
NEW_SKIN = (
    NAME,
    *(number(stat, stat.capitalize(), 1, 6) for stat in ("strength", "speed", "toughness")),
    number("cool_bonus", "Cool bonus", 0, 3),
)


def firefight_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield from fight_offers()
        yield from (two_sides(view), *map(new_skin, SIDE_NAMES))
        subject = view.find(Token, view.the(Fight).up)
    match subject:
        case Token() if subject.is_controlled(view):
            yield from _token_offers(view, subject)
        case Fighter():
            yield from between_fights(view, subject)
        case skins.SpareSkin():
            yield scrap(subject)
        case Barrier():
            yield rub_out(subject)
        case Ground():
            yield from _ground_offers(view, subject)
        case HouseRules():
            edit = refereeing.EditHouseRules(changes={"phases": subject.phases})
            yield Offer("Change the house rules", edit, (CHANGES,), asks=True)


def fight_offers() -> Iterator[Offer]:
    yield Offer("Start a fight", refereeing.StartFight())
    for side, name in SIDE_NAMES.items():
        yield Offer(f"{name} concedes", refereeing.Concede(side=side))
    yield Offer("Call the fight off", refereeing.EndFight())


def two_sides(view: View) -> Offer:
    if is_two_sided(view):
        return Offer("Play as a GM and players", refereeing.SetTwoSides(on=False))
    return Offer("Play as two sides", refereeing.SetTwoSides(on=True))


def enemies(view: View, token: Token) -> list[Token]:
    found = (each for each in view.all(Token) if each.side != token.side and not each.down)
    return sorted(found, key=lambda enemy: enemy.name)


def on_the_spot(token: Token) -> Iterator[Offer]:
    yield Offer("Reload", actions.Reload(token=token.id))
    yield Offer("Switch weapon", actions.SwitchWeapon(token=token.id))
    yield Offer("Interact…", actions.Interact(token=token.id, deed="Opens it"), (DEED,), asks=True)
    yield Offer("Wait", actions.Wait(token=token.id))


def handling(token: Token) -> Iterator[Offer]:
    hide = placing.HideToken(token=token.id, hidden=not token.hidden)
    yield Offer("Stop hiding" if token.hidden else "Hide from the enemy", hide)
    yield Offer("Take off the ground", placing.RemoveToken(token=token.id))


def attacks(view: View, token: Token, target: Token, suffix: str = "") -> Iterator[Offer]:
    aim = aim_of(view, token.id)
    if aim is None or aim.target != target.id:
        yield Offer(f"Aim{suffix}", actions.TakeAim(token=token.id, target=target.id))
    for mode in _modes(view, token):
        fire = actions.Fire(token=token.id, target=target.id, mode=mode)
        label = MODE_NAMES[mode].capitalize() + suffix
        yield Offer(label, fire, (LEGS if mode in AUTOMATIC else CALL,))


def overrule(view: View, token: Token, target: Token, suffix: str = "") -> Offer:
    covers = (Choice(value=NO_COVER, label="In the open"), *view.the(CoverPresets).choices)
    needs = (*RULINGS, among("cover", "Ruling on cover", covers, optional=True), MODIFIER)
    command = rulings.Overrule(token=token.id, target=target.id)
    if ruling := ruling_on(view, token, target):
        command = command.but(**{need.field: getattr(ruling, need.field) for need in needs})
    return Offer(f"Overrule{suffix}…", command, needs, asks=True)


def path_toward(view: View, token: Token, point: Point) -> Path:
    """The path to a point, even one out of reach, or else the straight line to it."""
    longest = 2 * metres_at(view, token.character, "sprint")
    return way_to(view, token, point, longest) or (token.at, point)


def moves(view: View, token: Token, path: Path) -> Iterator[Offer]:
    """Offer each pace, going as far along the path as that pace allows."""
    for pace in PACES:
        gone, _ = split(path, metres_at(view, token.character, pace))
        label = f"{pace.capitalize()} {round(length_of(gone), 1):g}\N{NO-BREAK SPACE}m"
        yield Offer(label, Move(token=token.id, to=gone[-1], pace=pace))


def assaults(view: View, token: Token, path: Path) -> Iterator[Offer]:
    gone, _ = split(path, metres_at(view, token.character, "trot"))
    for enemy in enemies(view, token):
        move = Move(token=token.id, to=gone[-1], pace="trot", target=enemy.id)
        yield Offer(f"Assault {enemy.name}", move)


def toward_a_point(view: View, token: Token, point: Point) -> Iterator[Offer]:
    yield Offer("Cover zone", actions.CoverZone(token=token.id, toward=point))
    for mode in _modes(view, token):
        if mode == "full_auto" or mode == "rake":
            lane = actions.Suppress(token=token.id, toward=point, mode=mode)
            yield Offer(f"{MODE_NAMES[mode].capitalize()} lane", lane)
    yield Offer("Face", actions.Face(token=token.id, toward=point))


def put_here(character: str, point: Point, label: str = "Put here") -> Offer:
    return Offer(label, placing.PlaceToken(character=character, at=point))


def between_fights(view: View, fighter: Fighter) -> Iterator[Offer]:
    if Token.of(view, fighter.id) is None:
        yield put_here(fighter.id, _mustering_point(view, fighter.side), "Put on the ground")
    if fighter.skin.damage_taken:
        yield Offer("Mend the skin", skins.MendSkin(character=fighter.id))
    spares = [spare for spare in view.all(skins.SpareSkin) if spare.side == fighter.side]
    if spares:
        choices = tuple(Choice(value=spare.id, label=spare.skin.name) for spare in spares)
        need = among("skin", "Spare skin", choices)
        change = skins.ChangeSkin(character=fighter.id, skin=spares[0].id)
        yield Offer("Change skin…", change, (need,), asks=True)


def new_skin(side: SideKey) -> Offer:
    add = skins.AddSkin(side=side, name="Spare skin")
    return Offer(f"New skin for {SIDE_NAMES[side]}", add, NEW_SKIN, asks=True)


def scrap(spare: skins.SpareSkin) -> Offer:
    return Offer(f"Scrap {spare.skin.name}", skins.RemoveSkin(skin=spare.id))


def rub_out(barrier: Barrier) -> Offer:
    return Offer("Rub out", terrain.RemoveBarrier(barrier=barrier.id))


def rub_out_all() -> Offer:
    return Offer("Rub out all", terrain.RemoveBarriers())


def _token_offers(view: View, token: Token) -> Iterator[Offer]:
    ahead = _somewhere_ahead(view, token)
    if token.id == view.the(Fight).up:
        for enemy in enemies(view, token):
            yield from attacks(view, token, enemy, f" at {enemy.name}")
        path = (token.at, ahead)
        paces = (
            replace(offer, label=pace.capitalize())
            for pace, offer in zip(PACES, moves(view, token, path), strict=True)
        )
        yield from _anywhere("to", *paces, *assaults(view, token, path))
    yield from _anywhere("toward", *toward_a_point(view, token, ahead))
    yield from _anywhere("at", put_here(token.character, ahead, "Put at a point"))
    yield from (*on_the_spot(token), *handling(token))
    if view.seat.sees_all:
        for enemy in enemies(view, token):
            yield overrule(view, token, enemy, f" fire at {enemy.name}")


def _anywhere(field: str, *examples: Offer) -> Iterator[Offer]:
    """The same offers, with their point left to the sender."""
    return (Offer(each.label, each.command, (_point(field),), asks=True) for each in examples)


def _ground_offers(view: View, ground: Ground) -> Iterator[Offer]:
    edit = terrain.EditGround(changes={"name": ground.name})
    yield Offer("Change the ground", edit, (CHANGES,), asks=True)
    cover = among("cover", "Cover", view.the(CoverPresets).choices, optional=True)
    draw = terrain.DrawBarrier(start=(1, 1), end=(3, 1))
    yield Offer("Draw a wall or cover", draw, (_point("start"), _point("end"), cover), asks=True)
    yield rub_out_all()


def _modes(view: View, token: Token) -> tuple[Mode, ...]:
    weapon = view.the(Weapons).find(token.weapon)
    return weapon.modes if weapon else ()


def _somewhere_ahead(view: View, token: Token) -> Point:
    """The example for offers that need a point: open ground, as near straight on as there is."""
    ground, sprint = view.the(Ground), metres_at(view, token.character, "sprint")
    for metres in (sprint, 1):
        for turn in (0, 45, -45, 90, -90, 135, -135, 180):
            point = to_the_centimetre(toward(token.at, token.facing + turn, metres))
            if ground.holds(point) and is_clear(token.at, point, walls(view)):
                return point
    return token.at


def _mustering_point(view: View, side: SideKey) -> Point:
    """The first free place along a side's own edge: south for Blue and north for Red."""
    ground, taken = view.the(Ground), {token.at for token in view.all(Token)}
    y = 2 if side == "red" else ground.depth - 2
    places = ((ground.width / 2 + 2 * step, y) for step in range(ground.width // 4))
    free = (place for place in places if all(math.dist(place, at) >= ELBOW_ROOM for at in taken))
    return next(free, (ground.width / 2, y))
