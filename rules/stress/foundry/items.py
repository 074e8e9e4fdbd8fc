"""Weapons, armor and other items, as an actor's gear or as rows of the campaign's tables."""

import re

from rules.common.parcels.foundry import Converted
from rules.common.parcels.rows import ImportRow
from rules.common.tables.table import AnyTable
from rules.common.wording import counted
from rules.engine import Json, Malformed, View
from rules.stress.foundry.document import Document
from rules.stress.stats.gear import MOST_GEAR, Gear, GearStats, Supply
from rules.stress.stats.skills import BANDS
from rules.stress.tables.gear import GearTable
from rules.stress.tables.talents import TalentTable

GEAR_TYPES = ("weapon", "armor", "item")
ITEM_TYPES = (*GEAR_TYPES, "talent")
MELEE = "2"
STOWED = "fLocker"
MOST_SUPPLY = 99
NONE = (None, "", 0, "0", "+0")
DESCRIPTIONS = (
    *("general.comment", "attributes.comment", "attributes.effects"),
    *("attributes.notes", "notes"),
)


def read_item(view: View, fields: Json) -> Converted:
    """An item that no actor holds."""
    item = Document(fields, [])
    if item.type not in ITEM_TYPES:
        raise Malformed(f"No table here holds items of the type “{item.type}”.")
    if item.get("general" if item.type == "talent" else "attributes") is None:
        raise Malformed("That Foundry item is not from the alienrpg system.")
    table: AnyTable = view.the(TalentTable) if item.type == "talent" else view.the(GearTable)
    if item.type == "talent":
        cells: Json = {"text": item.joined([description_of(item)], "description")}
        item.warn(f"a talent changes no roll until its row in {table.title} says how.")
    else:
        cells = _one(item).model_dump(mode="json", include=set(GearStats.model_fields))
    item.warn(f"players can read its row in {table.title}.")
    return Converted(
        (ImportRow(table=table.id, cells={**cells, "name": item.name}),), item.warnings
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
    quantity, one = item.number("attributes.quantity", "quantity", 0, 99, 1), _one(item)
    gear = one.but(
        name=f"{item.name[:74]} ×{quantity}" if quantity > 1 else item.name,
        weight=min(99, one.weight * max(1, quantity)),
        in_hand=item.flag("header.active"),
        # What lies in a locker weighs nothing, and cannot be used until it is picked up.
        dropped=item.get("header.active") == STOWED,
    )
    if item.type != "weapon" and not gear.in_hand and _holds_supplies(item):
        item.warn("it is not active, so its air, food and water are not counted.")
    return gear


def _one(item: Document) -> Gear:
    gear = Gear(
        id="gear",
        name=item.name,
        weight=item.amount("attributes.weight", "weight", 0, 99, 0),
        power=item.number("attributes.power", "power", 0, 99) or None,
        armor=item.number("attributes.armorrating", "armor", 0, 20),
    )
    if item.type == "weapon":
        return _armed(gear, item)
    if _has_modifiers(item):
        item.warn("its modifiers are left out. Give it a skill and bonus dice.")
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
