"""The three ways of showing a character, and the skins that nobody wears."""

from dataclasses import dataclass

from rules.common.characters.character import in_control
from rules.common.screen.sheets import editor_panel, section, sheet_form, sheet_panel
from rules.common.wording import spaced
from rules.engine import Choice, Panel, View, checked_offer, checked_offers
from rules.firefight import offers
from rules.firefight.fight import PACES, SIDE_NAMES
from rules.firefight.fighter import SKILLS, Carried, Fighter, Skin
from rules.firefight.movement.paces import load_of, metres_at, speed_of
from rules.firefight.setup.skins import SpareSkin
from rules.firefight.tables.locations import LOCATIONS, Location, location_of
from rules.firefight.tables.protection import SPOTS, Armor, Armors
from rules.firefight.tables.weapons import (
    AUTOMATIC,
    BANDS,
    MODE_NAMES,
    Band,
    CardLine,
    Weapon,
    Weapons,
    span_of,
)

HABITS = {
    "rerolls": ("Ask me", "Re-roll wasted dice", "Never re-roll"),
    "reactions": ("Ask me", "Always snap", "Hold fire"),
}
HABIT_CHOICES = {
    name: tuple(
        Choice(value=value, label=label)
        for value, label in zip(("ask", "always", "never"), labels, strict=True)
    )
    for name, labels in HABITS.items()
}


@dataclass(frozen=True)
class BodyPart:
    """One location on the body diagram."""

    left: int
    hit_points: int
    armor: Armor | None

    @property
    def state(self) -> str:
        return "harm" if self.left == 0 else "grazed" if self.left < self.hit_points else "whole"


def sheet(view: View, id: str, aim: str) -> Panel:
    fighter = view.get(Fighter, id)
    parts = {location: _part(view, fighter, location) for location in LOCATIONS}
    habits = sheet_form(fighter, HABITS, HABIT_CHOICES)
    return sheet_panel(
        view,
        "firefight/sheet/sheet.html",
        id,
        body=section(
            "firefight/sheet/wounds.html",
            id,
            badges=fighter.badges,
            parts=tuple(parts.items()),
            **{spot: parts[location_of(spot)] for spot in SPOTS},
        ),
        weapons=tuple(
            _card(view, f"{hand}-{id}", label, carried)
            for hand, label, carried in (
                ("weapon", "In hand", fighter.weapon),
                ("sidearm", "Stowed", fighter.sidearm),
            )
        ),
        stats=view.recall(_stats, id),
        habits=habits if in_control(view, fighter) else None,
    )


def editor(view: View, id: str) -> Panel:
    fighter = view.get(Fighter, id)
    cards, armors = {"card": view.the(Weapons).choices}, view.the(Armors).choices
    custody = ("side",) if fighter.guarded or fighter.side == "red" else ("side", "npc")
    names = ("name", "role", "colour", *(custody if view.seat.sees_all else ()))
    skin = ("name", "strength", "speed", "toughness", "cool_bonus", "intuition_bonus")
    return editor_panel(
        view,
        "firefight/sheet/editor.html",
        id,
        who=sheet_form(fighter, names),
        core=sheet_form(fighter, ("cool", "intuition", "aptitude"), part="core"),
        skills=sheet_form(fighter, SKILLS, part="core.skills"),
        skin=sheet_form(fighter, skin, part="skin"),
        bonuses=sheet_form(fighter, SKILLS, part="skin.skill_bonuses"),
        wounds=sheet_form(fighter, LOCATIONS, part="skin.wounds"),
        armor=sheet_form(fighter, LOCATIONS, dict.fromkeys(LOCATIONS, armors), part="armor"),
        weapon=sheet_form(fighter, Carried.model_fields, cards, part="weapon"),
        sidearm=sheet_form(fighter, Carried.model_fields, cards, part="sidearm"),
    )


def glance(view: View, id: str) -> Panel:
    fighter = view.get(Fighter, id)
    weapon = view.the(Weapons).find(fighter.weapon.card)
    parts = ((location, _part(view, fighter, location)) for location in LOCATIONS)
    return section(
        "firefight/sheet/glance.html",
        id,
        cool=fighter.cool,
        weapon=weapon,
        rounds=fighter.weapon.rounds_in(weapon) if weapon else 0,
        badges=fighter.badges,
        hurt=tuple((location, part) for location, part in parts if part.state != "whole"),
    )


def spare_skins(view: View) -> Panel:
    spares = sorted(view.all(SpareSkin), key=lambda spare: (spare.side, spare.skin.name))
    return Panel(
        "firefight/sheet/skins.html",
        "spare-skins",
        spares=tuple(
            (each, _bonuses(each.skin), checked_offer(view, offers.scrap(each))) for each in spares
        ),
        offers=checked_offers(view, map(offers.new_skin, SIDE_NAMES)),
    )


def _part(view: View, fighter: Fighter, location: Location) -> BodyPart:
    armor = view.the(Armors).find(fighter.armor.on(location))
    return BodyPart(fighter.skin.left(location), fighter.skin.hit_points(location), armor)


def _stats(view: View, id: str) -> Panel:
    fighter = view.get(Fighter, id)
    levels = ((spaced(skill), fighter.level(skill)) for skill in SKILLS)
    return section(
        "firefight/sheet/stats.html",
        id,
        core=fighter.core,
        skin=fighter.skin,
        cool=fighter.cool,
        intuition=fighter.intuition,
        load=load_of(view, fighter),
        speed=speed_of(view, fighter),
        paces=" · ".join(f"{pace} {metres_at(view, id, pace):g}" for pace in PACES),
        skills=tuple((skill, level) for skill, level in levels if level),
        bonuses=_bonuses(fighter.skin),
        offers=checked_offers(view, offers.between_fights(view, fighter)),
    )


def _bonuses(skin: Skin) -> str:
    amounts = {
        "cool": skin.cool_bonus,
        "intuition": skin.intuition_bonus,
        **{spaced(skill): skin.skill_bonuses.of(skill) for skill in SKILLS},
    }
    return ", ".join(f"+{amount} {name}" for name, amount in amounts.items() if amount)


def _card(view: View, id: str, label: str, carried: Carried) -> Panel:
    weapon = view.the(Weapons).find(carried.card)
    if weapon is None:
        return Panel("firefight/sheet/weapon.html", id)
    lines: dict[CardLine, tuple[str, str]] = {
        mode: (f"{MODE_NAMES[mode]} ×{weapon.dice(mode)}", "+" if mode in AUTOMATIC else "")
        for mode in weapon.modes
    }
    lines.update({"beaten_zone": ("beaten zone", " m"), "locations": ("locations", "")})
    bands = [band for band in BANDS if any(weapon.cell(mode, band) for mode in weapon.modes)]
    return Panel(
        "firefight/sheet/weapon.html",
        id,
        label=label,
        weapon=weapon,
        rounds=carried.rounds_in(weapon),
        bands=tuple(band.removesuffix(" m") for band in bands),
        lines=tuple(
            (name, unit, tuple(_cell(weapon, line, band) for band in bands))
            for line, (name, unit) in lines.items()
            if getattr(weapon, line)
        ),
    )


def _cell(weapon: Weapon, line: CardLine, band: Band) -> tuple[int | None, str]:
    """A number from a weapon card, with the die faces that hit if it is a to-hit number."""
    number = weapon.cell(line, band)
    if number is None or number == 1 or line not in ("aimed", "burst", "snap"):
        return number, ""
    return number, span_of(range(1, number))
