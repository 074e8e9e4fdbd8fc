"""How many dice a roll gets, and why."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.common.wording import title_of
from rules.dice.cup import Cup, Die
from rules.engine.reckoning import Preview, Reckoning
from rules.stress import odds
from rules.stress.sheet import ATTRIBUTE_OF, Attribute, Gear, Sheet, Skill

BASE = "base"
STRESS = "stress"


@dataclass(frozen=True)
class Pool:
    base_dice: Reckoning
    stress_level: int = 0

    @property
    def base(self) -> int:
        return max(0, self.base_dice.total)

    @property
    def stress(self) -> int:
        """A penalty that exceeds the base dice takes stress dice."""
        return max(0, self.stress_level + min(0, self.base_dice.total))

    @property
    def reckoning(self) -> Reckoning:
        return self.base_dice.plus(self.stress_level, "stress")

    def roll(self, cup: Cup) -> tuple[Die, ...]:
        return read(cup.roll(self.base, label=BASE) + cup.roll(self.stress, label=STRESS))


def skill_pool(
    sheet: Sheet, skill: Skill, gear: Iterable[Gear] = (), modifier: int = 0, help: int = 0
) -> Pool:
    attribute = ATTRIBUTE_OF[skill]
    dice = attribute_pool(sheet, attribute).base_dice.plus(sheet.level(skill), title_of(skill))
    for item in gear:
        dice = dice.plus(item.bonus, item.name)
    if sheet.panic and attribute == "agility":
        dice = dice.plus(-sheet.panic.agility_penalty, sheet.panic.name.lower())
    return Pool(dice.plus(help, "help").plus(modifier, "modifier"), sheet.stress)


def attribute_pool(sheet: Sheet, attribute: Attribute, modifier: int = 0) -> Pool:
    dice = Reckoning().plus(sheet.score(attribute), title_of(attribute))
    return Pool(dice.plus(modifier, "modifier"))


def preview_of(pool: Pool, goal: str = "success") -> Preview:
    return Preview(
        reckoning=pool.reckoning,
        odds=odds.chances(pool.base, pool.stress, goal),
        dice=in_words(pool.base, pool.stress),
    )


def in_words(base: int, stress: int) -> str:
    return f"{base} base + {stress} stress" if stress else f"{base} base"


def read(dice: Iterable[Die]) -> tuple[Die, ...]:
    """Mark the sixes, and the ones on stress dice."""
    return tuple(
        die.read_as("hit" if die.face == 6 else "bad" if _is_stress_one(die) else "plain")
        for die in dice
    )


def sixes(dice: Iterable[Die]) -> int:
    return sum(die.face == 6 for die in dice)


def shows_panic(dice: Iterable[Die]) -> bool:
    return any(map(_is_stress_one, dice))


def _is_stress_one(die: Die) -> bool:
    return die.label == STRESS and die.face == 1
