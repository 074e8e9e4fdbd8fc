"""Civilians and one-off aliens: their stat lines, their templates, and what a copy keeps."""

from collections.abc import Sequence
from typing import cast

from rules.common.cast import npcs
from rules.common.cast.npcs import NewId, Template
from rules.common.cast.stat_lines import StatLine
from rules.common.cast.vocabulary import Stat, Thing, Vocabulary
from rules.common.characters.character import Character
from rules.common.zones.placing import NewcomerToZone
from rules.engine import View
from rules.squad.characters.cast import CIVILIAN, SaveAlien
from rules.squad.sheet import Sheet
from rules.squad.tables.ladder import sides_of

NEVER_ROLL = "aliens and civilians never roll"
VOCABULARY = Vocabulary(
    Stat("threshold", "Threshold", 1, 99, ("Damage Threshold", "DT", "Health", "HP")),
    Stat("damage", "Damage", 2, 100, ("DMG", "Damage die"), is_die=True),
    Stat("aim", "AIM", -1, 3, unused=NEVER_ROLL),
    Stat("will", "WILL", -1, 3, unused=NEVER_ROLL),
    Stat("defense", "DEF", -1, 3, ("Defense", "Defence"), unused=NEVER_ROLL),
    Thing("kind", "alien", "Alien"),
    Thing("kind", "civilian", "Civilian"),
)
TEMPLATES = (
    Template("bystander", "Bystander", "Role: In the wrong place. Threshold 4, Damage d4"),
    Template("scientist", "Scientist", "Role: Wants one alive. Threshold 3, Damage d4"),
    Template("officer", "Police officer", "Role: Out of their depth. Threshold 6, Damage d6"),
    Template("militia", "Militia", "Role: Armed and jumpy. Threshold 8, Damage d8"),
    Template("crowd", "Crowd", "Role: A dozen frightened people. Threshold 12, Damage d4"),
)


class AddNpc(npcs.AddNpc, NewcomerToZone):
    """Make a civilian from a template or a stat line, in a zone if one is given (GM).

    A line with the word "alien" makes an alien. Whatever is not understood is told to the GM, and
    kept in the sheet's notes.
    """

    example = "Sergeant Okoye, town police. Threshold 6, Damage d6"

    @classmethod
    def templates(cls, view: View) -> Sequence[Template]:
        return TEMPLATES

    def vocabulary(self, view: View) -> Vocabulary:
        return VOCABULARY

    def sheet_from(self, view: View, line: StatLine, new_id: NewId) -> Sheet:
        sheet = Sheet.model_validate({**CIVILIAN, "id": new_id(), "name": "Civilian"})
        if "alien" in line.ids("kind"):
            usual = SaveAlien.usual.model_dump()
            body = {"max_threshold": usual["threshold"], "damage": usual["damage"]}
            sheet = sheet.but(name="Alien", civilian=False, colour="red", **body)
        threshold = line.numbers.get("threshold", sheet.max_threshold)
        return sheet.but(
            role=line.texts.get("role", ""),
            threshold=threshold,
            max_threshold=threshold,
            damage=f"d{line.numbers.get('damage', sides_of(sheet.damage))}",
        )


class CopyCharacter(npcs.CopyCharacter):
    """Copy anyone as a new character of the GM's, unhurt. A soldier's is a civilian (GM)."""

    def fresh(self, view: View, original: Character, new_id: NewId) -> dict[str, object]:
        sheet = cast("Sheet", original)
        body = {"threshold": sheet.max_threshold, "max_threshold": sheet.max_threshold}
        if sheet.npc:
            own = {"civilian": sheet.civilian, "damage": sheet.damage, "weapons": ()}
        else:
            dice = (weapon.damage for weapon in sheet.weapons)
            own = {**CIVILIAN, "damage": max(dice, key=sides_of, default=sheet.damage)}
        return {**own, **body, "role": sheet.role}
