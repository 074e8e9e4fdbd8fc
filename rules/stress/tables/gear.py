"""The catalogue of gear."""

from rules.common.tables.table import Row, RuleTable
from rules.stress.stats.gear import Gear, GearStats


class Article(GearStats, Row):
    @property
    def summary(self) -> str:
        return f"{self.traits[:1].upper()}{self.traits[1:]}."

    def as_gear(self, id: str) -> Gear:
        """A tool that runs on power starts stowed, so that a roll does not drain it unasked."""
        stats = self.model_dump(include={"name", *GearStats.model_fields})
        return Gear(id=id, in_hand=not (self.uses_power or self.calms), **stats)


class GearTable(RuleTable[Article]):
    kind = "gear_table"
    title = "Gear"


def _article(name: str, skill: str | None = None, bonus: int = 0, **stats: object) -> Article:
    id = name.lower().replace(" ", "-")
    return Article.model_validate({"id": id, "name": name, "skill": skill, "bonus": bonus, **stats})


GEAR = (
    _article("Rivet pistol", "ranged_combat", 1, damage=1, reach="medium", reloads=2),
    _article("Boarding gun", "ranged_combat", 2, damage=3, reloads=2),
    _article(
        "Guard carbine", "ranged_combat", 1, damage=2, reach="long", reloads=2, full_auto=True
    ),
    _article("Core sampler", "ranged_combat", damage=3, reach="medium", piercing=True, weight=2),
    _article("Flare pistol", "ranged_combat", damage=2, reach="medium", reloads=1, weight=0.5),
    _article("Pry bar", "close_combat", 1, damage=2),
    _article("Rigging knife", "close_combat", damage=2, weight=0.5),
    _article("Shock prod", "close_combat", 2, damage=1, power=4),
    _article("Arc cutter", "heavy_machinery", 2, damage=3, piercing=True, power=3, weight=2),
    _article("Floodlamp", "observation", 2, power=4),
    _article("Motion tracker", tracker=True, power=5),
    _article("Bypass slate", "comtech", 2, power=5, weight=0.5),
    _article("Air sniffer", "survival", 1, powered=True, weight=0.5),
    _article("Trauma kit", "medical_aid", 2),
    _article("Calmative patch", calms=2, weight=0),
    _article("Grip boots", "mobility", 1),
    _article("Loudhailer", "command", 1, weight=0.5),
    _article("Company warrant", "manipulation", 1, weight=0),
    _article("Work suit", armor=2),
    _article("Riot shell", armor=5, weight=3),
)
