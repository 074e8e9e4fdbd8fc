"""Offers in a fight, and whatever else one character does to another."""

from collections.abc import Iterator

from rules.common.needs import CHANGES, MODIFIER, among, choices_of, number, one_of
from rules.common.zones.token import Token
from rules.engine import Need, Offer, View
from rules.stress.fight import order
from rules.stress.fight.actions import Engage, Manoeuvre, Tend
from rules.stress.fight.attacks import LIGHT_MODIFIERS, Attack, FinishOff
from rules.stress.gear.carrying import GiveGear
from rules.stress.hunt.creatures import CreatureStrike
from rules.stress.offers.rolls import HELP
from rules.stress.offers.scene import start_fight
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.contacts import Contact
from rules.stress.scene.ranges import band_to, foes_of
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import BANDS
from rules.stress.tables.creatures import AttackTable

LIGHT = one_of("light", "Light, if not the map's", LIGHT_MODIFIERS, optional=True)
RANGE = one_of("range", "Range, if not the map's", BANDS, optional=True)
CARE = {"first_aid": "First aid", "save_life": "Save their life", "calm": "Stop their panic"}


def everything(view: View, sheet: Sheet) -> Iterator[Offer]:
    yield from manoeuvres(view, sheet)
    yield from (end_turn(sheet.id), *standing_in_fight(view, sheet))
    yield Offer(
        "Overrule", order.EditCombatant(character=sheet.id, changes={"slow": 0}), (CHANGES,), True
    )
    for target in view.all(Contact):
        yield from target_actions(view, sheet, target)


def manoeuvres(view: View, sheet: Sheet) -> Iterator[Offer]:
    yield Offer("Stand up", Manoeuvre(character=sheet.id, move="stand"))
    if Combatant.of(view, sheet.id):
        yield Offer("Aim", Manoeuvre(character=sheet.id, move="aim"))
        yield Offer("Overwatch", Manoeuvre(character=sheet.id, move="overwatch"))
        take_cover = Manoeuvre(character=sheet.id, move="take_cover", cover=3)
        yield Offer("Take cover", take_cover, (number("cover", "Cover", 2, 7),))


def end_turn(character: str) -> Offer:
    return Offer("End turn", order.EndTurn(character=character))


def standing_in_fight(view: View, sheet: Sheet) -> Iterator[Offer]:
    if Combatant.of(view, sheet.id):
        yield Offer("Leave the fight", order.LeaveFight(character=sheet.id))
    elif view.seat.is_gm and sheet.npc and not (sheet.dead or view.all(Combatant)):
        yield from start_fight(view)
    elif view.seat.is_gm and not sheet.dead:
        yield Offer("Draw a card", order.DrawCards(characters=(sheet.id,)))


def on_the_map(view: View, token: Token) -> Iterator[Offer]:
    """What the selected token does without its sheet: strike, start a fight, or end its turn."""
    npc = view.get(Sheet, token.character) if token.npc else None
    foes = foes_of(view, npc) if npc else []
    if npc and npc.beast:
        for foe, _ in foes:
            yield Offer(f"Attack {foe.name}", CreatureStrike(character=npc.id, target=foe.id))
    fighters = view.all(Combatant)
    if foes and not fighters:
        yield from start_fight(view)
    if fighters and Combatant.of(view, token.character) in order.due_now(fighters):
        yield end_turn(token.character)


def target_actions(view: View, sheet: Sheet, target: Contact) -> Iterator[Offer]:
    """Against a foe the attacks come first, and with a friend, last."""
    band = band_to(view, sheet, target)
    if band is None or target.dead or sheet.why_helpless:
        return
    pair = {"character": sheet.id, "target": target.id}
    care = [
        Offer(label, Tend.model_validate({**pair, "by": by}), (MODIFIER, HELP))
        for by, label in CARE.items()
    ]
    if target.character == sheet.id:
        yield from care
        return
    force = [
        *_attacks(view, sheet, target),
        Offer("Finish them off", FinishOff.model_validate(pair)),
    ]
    others = [
        *_handing_over(sheet, target),
        Offer("Swap cards", order.SwapCards.model_validate(pair)),
    ]
    if band == "engaged":
        others.append(Offer("Step away", Manoeuvre(character=sheet.id, move="disengage")))
    elif target.npc != sheet.npc:
        others.append(Offer("Close in", Engage.model_validate(pair)))
    yield from (*force, *care, *others) if target.npc != sheet.npc else (*care, *others, *force)


def _attacks(view: View, sheet: Sheet, target: Contact) -> Iterator[Offer]:
    if sheet.beast:
        choices = choices_of(view.the(AttackTable).of(sheet.beast.species))
        needs = (among("attack", "Attack, or none to roll", choices, optional=True), MODIFIER)
        yield Offer("Attack", CreatureStrike(character=sheet.id, target=target.id), needs)
        return
    ruling: tuple[Need, ...] = (RANGE,) if view.seat.is_gm else ()
    unarmed = Attack(character=sheet.id, target=target.id)
    for weapon in (item for item in sheet.gear if item.damage and not item.dropped):
        attack = unarmed.but(weapon=weapon.id)
        options = (MODIFIER, HELP, *((LIGHT,) if weapon.is_gun else ()), *ruling)
        yield Offer(f"{'Fire' if weapon.is_gun else 'Swing'} {weapon.name}", attack, options)
        if weapon.full_auto:
            yield Offer("Full auto", attack.but(full_auto=True), options)
    yield Offer("Attack unarmed", unarmed, (MODIFIER, HELP, *ruling))


def _handing_over(sheet: Sheet, target: Contact) -> Iterator[Offer]:
    if sheet.gear:
        lightest = min(sheet.gear, key=lambda item: item.weight)
        what = among("item", "What", choices_of(sheet.gear))
        give = GiveGear(character=sheet.id, item=lightest.id, target=target.id)
        yield Offer("Hand over…", give, (what,), asks=True)
