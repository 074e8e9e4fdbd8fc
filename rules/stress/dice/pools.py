"""How many dice a roll gets, and why."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.common.wording import title_of
from rules.dice.cup import Cup, Die
from rules.engine import Entities, Preview, Reckoning
from rules.stress.dice import odds
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Gear
from rules.stress.stats.skills import ATTRIBUTE_OF, Attribute, Skill
from rules.stress.tables.talents import talents_of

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
        return highlighted(cup.roll(self.base, label=BASE) + cup.roll(self.stress, label=STRESS))

    def follow_up(self, cup: Cup) -> tuple[Die, ...]:
        """Roll it as the result of something else, and so never with faces entered by hand."""
        return highlighted(
            cup.follow_up(self.base, label=BASE) + cup.follow_up(self.stress, label=STRESS)
        )


def skill_pool(
    entities: Entities,
    sheet: Sheet,
    skill: Skill,
    gear: Iterable[Gear] = (),
    modifier: int = 0,
    help: int = 0,
    circumstances: Reckoning | None = None,
) -> Pool:
    attribute = ATTRIBUTE_OF[skill]
    if sheet.beast and skill in ("mobility", "observation"):
        dice = Reckoning().plus(getattr(sheet.beast, skill), title_of(skill))
    else:
        dice = attribute_pool(sheet, attribute).base_dice.plus(sheet.level(skill), title_of(skill))
    for item in gear:
        dice = dice.plus(item.bonus, item.name)
    for talent in talents_of(entities, sheet):
        dice = dice.plus(talent.bonus if talent.skill == skill else 0, talent.name)
    for term in circumstances.terms if circumstances else ():
        dice = dice.plus(term.amount, term.reason)
    for injury in sheet.injuries:
        dice = dice.plus(-injury.penalty if skill in injury.skills else 0, injury.name.lower())
    if sheet.panic and attribute == "agility":
        dice = dice.plus(-sheet.panic.agility_penalty, sheet.panic.name.lower())
    if skill == "mobility" and sheet.load > free_load(entities, sheet):
        dice = dice.plus(-2, "overloaded")
    return Pool(dice.plus(help, "help").plus(modifier, "modifier"), sheet.stress)


def free_load(entities: Entities, sheet: Sheet) -> int:
    """What can be carried without trouble. Twice this is the most that can be carried at all."""
    extra = sum(talent.carries for talent in talents_of(entities, sheet))
    return 2 * sheet.attributes.strength + extra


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


def highlighted(dice: Iterable[Die]) -> tuple[Die, ...]:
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
