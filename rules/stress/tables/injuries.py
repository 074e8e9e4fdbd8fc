"""Critical injuries, rolled on d66."""

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.stress.stats.skills import Skill, Span
from rules.stress.stats.states import Injury, Wound


class InjuryRow(Wound, Row):
    least: int = Field(ge=11, le=66, title="From d66")
    kills: bool = Field(default=False, title="Kills at once")

    @property
    def key(self) -> str:
        return str(self.least)

    @property
    def summary(self) -> str:
        return f"{self.effect} Kills at once." if self.kills else self.traits

    def as_injury(self, id: str) -> Injury:
        return Injury(id=id, **self.model_dump(include={"name", *Wound.model_fields}))


class InjuryTable(RuleTable[InjuryRow]):
    kind = "injury_table"
    title = "Critical injuries"

    def row_for(self, total: int) -> InjuryRow:
        reached = (row for row in self.rows if row.least <= total)
        return max(reached, key=lambda row: row.least, default=self.rows[0])


HANDS: tuple[Skill, ...] = ("ranged_combat", "comtech", "medical_aid")
ARMS: tuple[Skill, ...] = ("close_combat", "ranged_combat", "heavy_machinery")
LEGS: tuple[Skill, ...] = ("mobility", "close_combat")
CHEST: tuple[Skill, ...] = ("stamina", "mobility")
EYES: tuple[Skill, ...] = ("observation", "ranged_combat", "piloting")
VOICE: tuple[Skill, ...] = ("command", "manipulation")
HEAD: tuple[Skill, ...] = ("observation", "comtech", "survival")


def _hurt(
    least: int,
    name: str,
    effect: str,
    skills: tuple[Skill, ...] = (),
    penalty: int = 0,
    days: int | None = 0,
    limit: Span | None = None,
) -> InjuryRow:
    wound = Wound(effect=effect, skills=skills, penalty=penalty, days=days, limit=limit)
    return InjuryRow(id=f"d{least}", least=least, name=name, kills=least >= 63, **dict(wound))


INJURIES = (
    _hurt(11, "Winded", "No air comes, and then it does."),
    _hurt(12, "Ringing ears", "Everything is far away.", ("observation",), 1),
    _hurt(13, "Dead arm", "It hangs, full of needles.", ARMS, 1),
    _hurt(14, "Split scalp", "The blood gets in your eyes.", EYES, 1),
    _hurt(15, "Bitten tongue", "Words come out thick.", VOICE, 1, 1),
    _hurt(16, "Wrenched knee", "It takes your weight, just.", ("mobility",), 1, 2),
    _hurt(21, "Jammed fingers", "Two of them will not bend.", HANDS, 1, 3),
    _hurt(22, "Bruised ribs", "You breathe in sips.", CHEST, 1, 3),
    _hurt(23, "Swollen eye", "It has closed by itself.", EYES, 1, 3),
    _hurt(24, "Torn shoulder", "Nothing goes above your head.", ARMS, 1, 5),
    _hurt(25, "Lost teeth", "You count the gaps.", VOICE, 1, 6),
    _hurt(26, "Scrambled", "You keep losing the thread.", HEAD, 2, 4),
    _hurt(31, "Flayed palm", "Whatever you hold, slips.", HANDS, 2, 6),
    _hurt(32, "Cracked shin", "Each step clicks.", LEGS, 2, 10),
    _hurt(33, "Cracked jaw", "You talk through your teeth.", VOICE, 2, 12),
    _hurt(34, "Snapped collarbone", "The ends grate.", ARMS, 2, 14),
    _hurt(35, "Stove-in ribs", "Laughing is out.", CHEST, 2, 14),
    _hurt(36, "Burst eardrum", "The deck keeps tilting.", ("observation", "mobility"), 2, 10),
    _hurt(41, "Shattered wrist", "The hand points the wrong way.", (*HANDS, "piloting"), 3, 21),
    _hurt(42, "Ruined knee", "You will walk, with a stick.", ("mobility",), 2, None),
    _hurt(43, "Blinded eye", "That side of the world is gone.", EYES, 2, None),
    _hurt(44, "Dirty wound", "It is hot already.", ("stamina",), 1, 8, "day"),
    _hurt(45, "Bruised kidney", "Something inside is leaking.", CHEST, 1, 10, "day"),
    _hurt(46, "Slow bleed", "The dressing never stays white.", CHEST, 1, 6, "shift"),
    _hurt(51, "Swelling skull", "One pupil is larger.", HEAD, 2, 14, "shift"),
    _hurt(52, "Crushed pelvis", "You cannot stand unhelped.", LEGS, 3, 28, "shift"),
    _hurt(53, "Collapsed lung", "Half of each breath is missing.", CHEST, 2, 10, "turn"),
    _hurt(54, "Opened belly", "You hold it shut.", CHEST, 2, 18, "turn"),
    _hurt(55, "Mangled forearm", "It cannot be saved.", ARMS, 2, None, "turn"),
    _hurt(56, "Crushed windpipe", "You whistle.", (*VOICE, "stamina"), 2, 12, "round"),
    _hurt(61, "Opened thigh", "It comes in time with your heart.", LEGS, 2, 14, "round"),
    _hurt(62, "Torn neck", "Someone must press, now.", (*VOICE, "stamina"), 3, 18, "round"),
    _hurt(63, "Broken neck", "A small sound."),
    _hurt(64, "Stopped heart", "Between one beat and the next."),
    _hurt(65, "Staved skull", "The helmet was not enough."),
    _hurt(66, "Torn apart", "The others will not speak of it."),
)
