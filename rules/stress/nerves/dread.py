"""What the GM brings down on a zone, on some characters or on everyone."""

from typing import Annotated, Literal

from pydantic import Field

from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import Command, Entities, Line, Play, Reckoning, Refusal, Verdict, View
from rules.stress.characters.party import chosen
from rules.stress.fight import harm
from rules.stress.nerves import panic
from rules.stress.nerves.strain import adopt, gain_stress
from rules.stress.rolls.cards import tell_roll
from rules.stress.rolls.pools import Pool, sixes
from rules.stress.sheet import Sheet


class Sweep(Command):
    zone: str | None = Field(default=None, description="Everyone in this zone.")
    characters: Annotated[tuple[str, ...], Field(max_length=100)] | None = Field(
        default=None, description="With no zone, these. By default, the party in play."
    )

    def check(self, view: View) -> None:
        view.require_gm("do that")
        if not self.victims(view):
            raise Refusal("There is nobody there for it to touch.")

    def victims(self, entities: Entities) -> list[Sheet]:
        if self.zone is None:
            return chosen(entities, self.characters)
        zone = entities.get(Zone, self.zone)
        there = chosen(
            entities, tuple(t.character for t in entities.all(Token) if t.zone == zone.id)
        )
        party = chosen(entities, None)
        return [sheet for sheet in there if sheet.npc or sheet in party]


class Unnerve(Sweep):
    """Give one stress, or call for a panic roll (GM)."""

    type: Literal["unnerve"] = "unnerve"
    by: Literal["stress", "panic"]
    cause: Line = ""

    def victims(self, entities: Entities) -> list[Sheet]:
        return [sheet for sheet in super().victims(entities) if sheet.has_nerves]

    def run(self, play: Play) -> None:
        victims = self.victims(play.world)
        if self.by == "panic":
            panic.frighten(play, victims, self.cause or "a horror")
            return
        for sheet in victims:
            gain_stress(play, sheet, self.cause)


class Hazard(Sweep):
    """A blast or fire: its power in dice against each person, one damage for each six (GM)."""

    type: Literal["hazard"] = "hazard"
    power: Annotated[int, Field(ge=1, le=30)] = 6
    what: Literal["blast", "fire"] = "blast"

    def run(self, play: Play) -> None:
        pool = Pool(Reckoning().plus(self.power, "Power"))
        for sheet in self.victims(play.world):
            dice = pool.follow_up(play.dice)
            damage = sixes(dice)
            verdict = Verdict(text=f"{damage} damage", tone="harm" if damage else "plain")
            tell_roll(play, sheet, f"against the {self.what}", dice, pool.reckoning, verdict)
            harm.hurt(play, sheet, damage)


class RestTogether(Sweep):
    """Have several characters settle down to rest (GM)."""

    type: Literal["rest_together"] = "rest_together"

    def victims(self, entities: Entities) -> list[Sheet]:
        awake = (sheet for sheet in super().victims(entities) if not sheet.stance.resting)
        return [sheet for sheet in awake if not sheet.npc]

    def run(self, play: Play) -> None:
        for sheet in self.victims(play.world):
            adopt(play, sheet, resting=True)
            play.tell(f"{sheet.name} settles down to rest.")
