"""An actor's weapons, armor and other items as gear."""

import re

from rules.common.wording import counted
from rules.stress.foundry.document import Document
from rules.stress.stats.gear import MOST_GEAR, Gear, Supply
from rules.stress.stats.skills import BANDS

GEAR_TYPES = ("weapon", "armor", "item")
MELEE = "2"
STOWED = "fLocker"
MOST_SUPPLY = 99
NONE = (None, "", 0, "0", "+0")
DESCRIPTIONS = (
    *("general.comment", "attributes.comment", "attributes.effects"),
    *("attributes.notes", "notes"),
)


def gear_from(actor: Document, items: list[Document]) -> list[Gear]:
    gear = [_piece(item) for item in items if item.type in GEAR_TYPES]
    if spare := gear[MOST_GEAR:]:
        left = counted(len(spare), "item")
        actor.warn(f"a sheet holds {MOST_GEAR}, so {left} from {spare[0].name} on are left out.")
    return [item.but(id=f"gear-{number}") for number, item in enumerate(gear[:MOST_GEAR])]


def description_of(item: Document) -> str:
    return "\n".join(filter(None, map(item.text, DESCRIPTIONS)))


def supply_from(actor: Document, items: list[Document], supply: Supply) -> int | None:
    """Foundry adds up its active items, and saves a total that is stale or, since version 4, 0."""
    path = f"attributes.{'airsupply' if supply == 'air' else supply}"
    active = (item for item in items if item.flag("header.active"))
    carried = sum(item.number(path, supply, 0, MOST_SUPPLY) for item in active)
    if carried > MOST_SUPPLY:
        actor.warn(f"{supply} is {carried}, and becomes {MOST_SUPPLY}, the nearest allowed here.")
    # 0 is a consumable that nobody is counting.
    total = carried or actor.number(f"consumables.{supply}", supply, 0, MOST_SUPPLY)
    return min(total, MOST_SUPPLY) or None


def _piece(item: Document) -> Gear:
    quantity = item.number("attributes.quantity", "quantity", 0, 99, 1)
    weight = item.amount("attributes.weight", "weight", 0, 99, 0)
    gear = Gear(
        id="gear",
        name=f"{item.name[:74]} ×{quantity}" if quantity > 1 else item.name,
        weight=min(99, weight * max(1, quantity)),
        in_hand=item.flag("header.active"),
        # What lies in a locker weighs nothing, and cannot be used until it is picked up.
        dropped=item.get("header.active") == STOWED,
        power=item.number("attributes.power", "power", 0, 99) or None,
        armor=item.number("attributes.armorrating", "armor", 0, 20),
    )
    if item.type == "weapon":
        return _armed(gear, item)
    if not gear.in_hand and _holds_supplies(item):
        item.warn("it is not active, so its air, food and water are not counted.")
    if _has_modifiers(item):
        item.warn("its modifiers are left out. Give it a skill and bonus dice on the sheet.")
    return gear.but(tracker="motion tracker" in item.name.casefold())


def _armed(gear: Gear, item: Document) -> Gear:
    reach = BANDS[item.number("attributes.range", "range", 1, len(BANDS), 2) - 1]
    is_melee = str(item.get("header.type")) == MELEE or reach == "engaged"
    # Before version 4, a weapon's traits were only words in its comment.
    comment = description_of(item).casefold().replace("-", " ")
    return gear.but(
        skill="close_combat" if is_melee else "ranged_combat",
        bonus=item.number("attributes.bonus", "bonus", 0, 5),
        damage=item.number("attributes.damage", "damage", 0, 20),
        reach="engaged" if is_melee else reach,
        reloads=item.number("attributes.rounds", "reloads", 0, 20),
        full_auto=item.flag("header.fullauto") or bool(re.search("full(y)? auto", comment)),
        piercing=item.flag("header.armorpiercing") or bool(re.search("armou?r piercing", comment)),
    )


def _holds_supplies(item: Document) -> bool:
    return any(
        item.get(f"attributes.{name}") not in NONE for name in ("airsupply", "food", "water")
    )


def _has_modifiers(item: Document) -> bool:
    groups = {group: item.get(f"modifiers.{group}") for group in ("attributes", "skills")}
    return any(
        item.get(f"modifiers.{group}.{name}") not in NONE
        for group, names in groups.items()
        if isinstance(names, dict)
        for name in names
    )
