"""The GM's fighters: their stat lines, their templates, and what a copy of someone keeps."""

from collections.abc import Mapping, Sequence
from typing import cast

from rules.common.cast import npcs
from rules.common.cast.npcs import NewId, Template
from rules.common.cast.stat_lines import StatLine
from rules.common.cast.vocabulary import Stat, Term, Thing, Vocabulary, equipment
from rules.common.characters.character import Character
from rules.common.wording import listed, sentence_case
from rules.engine import View
from rules.firefight.fighter import SKILLS, Carried, Core, Fighter, Wounds
from rules.firefight.setup.placing import NewcomerToGround
from rules.firefight.tables.locations import LOCATIONS
from rules.firefight.tables.protection import Armors
from rules.firefight.tables.weapons import Weapons

OF_THE_CORE = {"cool": (), "intuition": ("INT",), "aptitude": ("APT",)}
OF_THE_SKIN = {"strength": ("STR",), "speed": ("SPD",), "toughness": ("TGH", "Tough")}
SHORT_SKILLS = {
    "pistols": ("Pistol",),
    "rifles": ("Rifle",),
    "heavy_weapons": ("Heavy",),
    "energy_weapons": ("Energy",),
}
PARTS: Mapping[str, tuple[str, ...]] = {
    **{location: (location,) for location in LOCATIONS},
    "arms": ("right_arm", "left_arm"),
    "legs": ("right_leg", "left_leg"),
    "all_over": LOCATIONS,
}
TERMS: tuple[Term, ...] = (
    *(Stat(key, key.title(), 1, 6, short) for key, short in (OF_THE_CORE | OF_THE_SKIN).items()),
    *(Stat(key, sentence_case(key), 0, 3, SHORT_SKILLS.get(key, ())) for key in SKILLS),
    *(Thing("part", part, part.replace("_", " ")) for part in PARTS),
)
TEMPLATES = (
    Template(
        "trooper",
        "Trooper",
        "Role: Trooper. Cool 3, Intuition 3, Strength 4, Rifles 1. Rifle, Pistol. "
        "Helmet, Hard plate, Ballistic weave (arms)",
    ),
    Template(
        "officer",
        "Officer",
        "Role: Officer. Cool 5, Intuition 4, Pistols 2, Overwatch 1. Pistol. Hard plate",
    ),
    Template(
        "gunner",
        "Gunner",
        "Role: Gunner. Cool 3, Intuition 2, Strength 5, Speed 2, Toughness 4, Heavy weapons 1. "
        "Machine gun, Pistol. Helmet, Hard plate",
    ),
    Template(
        "marksman",
        "Marksman",
        "Role: Marksman. Cool 3, Intuition 4, Toughness 2, Rifles 1, Sniper 2. "
        "Sniper system, Pistol. Ballistic weave (chest, legs)",
    ),
    Template("militia", "Militia", "Role: Militia. Cool 2, Intuition 2. Shotgun"),
)


class AddNpc(npcs.AddNpc, NewcomerToGround):
    """Make a fighter for Red from a template or a stat line, at a point if one is given (GM).

    A GM who plays a side makes one for that side. Whatever is not understood is told to the GM,
    and kept in the sheet's notes.
    """

    example = "Cool 4, Intuition 3, Toughness 4. Skills: Rifles 2. Rifle, Helmet, Hard plate"

    @classmethod
    def templates(cls, view: View) -> Sequence[Template]:
        return TEMPLATES

    def vocabulary(self, view: View) -> Vocabulary:
        armors = equipment("armor", view.the(Armors).rows)
        return Vocabulary(
            *TERMS,
            *equipment("weapon", view.the(Weapons).rows),
            *(armor._replace(has_details=True) for armor in armors),
        )

    def sheet_from(self, view: View, line: StatLine, new_id: NewId) -> Fighter:
        role = line.texts.get("role", "")
        fighter = Fighter.model_validate(
            {
                "id": new_id(),
                "name": role or "Stranger",
                "npc": True,
                "role": role,
                "core": _core(line),
                "skin": {key: value for key, value in line.numbers.items() if key in OF_THE_SKIN},
                "armor": _suit(line),
                **_weapons(line),
            }
        ).joining(view)
        return fighter.but(colour=fighter.side)


class CopyCharacter(npcs.CopyCharacter):
    """Copy anyone as a new fighter of the GM's on the same side, unhurt and loaded (GM).

    A GM who plays a side makes the copy for that side.
    """

    def fresh(self, view: View, original: Character, new_id: NewId) -> dict[str, object]:
        fighter = cast("Fighter", original)
        side = view.seat.side or fighter.side
        kept = ("role", "core", "armor", "rerolls", "reactions", "guarded")
        return {
            **{name: getattr(fighter, name) for name in kept},
            "side": side,
            "colour": side,
            "skin": fighter.skin.but(wounds=Wounds()),
            "weapon": fighter.weapon.but(spent=0),
            "sidearm": fighter.sidearm.but(spent=0),
        }


def _core(line: StatLine) -> Core:
    given = {key: value for key, value in line.numbers.items() if key in OF_THE_CORE}
    skills = {key: level for key, level in line.numbers.items() if key in SKILLS and level}
    if len(skills) > given.get("aptitude", Core().aptitude):
        given["aptitude"] = len(skills)
        line.remarks.append(f"Aptitude is raised to {len(skills)}, to hold that many skills.")
    return Core.model_validate({**given, "skills": skills})


def _weapons(line: StatLine) -> dict[str, Carried]:
    """The first is in hand, and the second is the sidearm. With none, both are as usual."""
    weapons = [thing for thing in line.things if thing.kind == "weapon"]
    if extra := list(dict.fromkeys(thing.name for thing in weapons[2:])):
        line.remarks.append(f"A fighter carries two weapons, which leaves out: {listed(extra)}.")
    cards = [Carried(card=thing.id) for thing in weapons]
    return dict(zip(("weapon", "sidearm"), (*cards, Carried()), strict=False)) if cards else {}


def _suit(line: StatLine) -> dict[str, str]:
    """Armor goes on the parts named with it, or else on the chest, or a helmet on the head."""
    named = [thing for thing in line.things if thing.kind in ("armor", "part")]
    if named and named[0].kind == "part":
        named.reverse()  # As in "Head: Helmet".
    worn: list[tuple[Thing, list[str]]] = []
    for thing in named:
        if thing.kind == "armor":
            worn.append((thing, []))
        elif worn:
            worn[-1][1].extend(PARTS[thing.id])
        else:
            line.remarks.append(f"No armor is named for the {thing.name}.")
    suit: dict[str, str] = {}
    for armor, parts in worn:
        wanted = parts or ["head" if "helm" in armor.name.casefold() else "chest"]
        if not (bare := [part for part in wanted if suit.get(part, armor.id) == armor.id]):
            line.remarks.append(f"{armor.name} is left out. Name a bare part for it, as in (legs).")
        suit |= dict.fromkeys(bare, armor.id)
    return suit
