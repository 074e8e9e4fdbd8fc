"""Bringing a creature in, and rolling on its table of attacks."""

from typing import Literal

from pydantic import Field

from rules.common.cast.species import picture_of
from rules.common.characters.character import unused_name
from rules.common.contacts import contact_id
from rules.common.telling import tell_of
from rules.common.zones.placing import NewcomerToZone
from rules.engine import (
    ALL_SEEING,
    Entities,
    Json,
    NotAllowed,
    Play,
    Preview,
    Reckoning,
    Refusal,
    RollingCommand,
    Verdict,
    View,
)
from rules.stress.dice.cards import tell_roll
from rules.stress.dice.open_roll import Blow
from rules.stress.dice.pools import Pool
from rules.stress.fight.attacks import engage, require_target
from rules.stress.nerves import panic
from rules.stress.outcomes import blows
from rules.stress.rolls.skill_rolls import Attempt
from rules.stress.scene.budget import SlowAction
from rules.stress.scene.contacts import sheet_of
from rules.stress.scene.party import able_to_act
from rules.stress.scene.ranges import require_beside
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Modifier
from rules.stress.tables.creatures import (
    AttackTable,
    CreatureAttack,
    CreatureTable,
    Riders,
    Species,
    die_for,
)


class AddCreature(NewcomerToZone):
    """Make a creature from the table, and stand it in a zone if one is given (GM)."""

    type: Literal["add_creature"] = "add_creature"
    species: str

    def check(self, view: View) -> None:
        view.require_gm("bring in a creature")
        view.the(CreatureTable).row(self.species)
        self.check_place(view)

    def run(self, play: Play) -> None:
        sheet = spawn(play, play.world.the(CreatureTable).row(self.species))
        play.tell_edit("the cast", f"{sheet.name} joins the cast.", to=ALL_SEEING, about=sheet.id)
        self.place(play, sheet.id)


class CreatureStrike(SlowAction, RollingCommand):
    """Attack with a creature, by a die on its table (GM).

    Its first attack on someone who has not met its kind calls for a panic roll.
    """

    type: Literal["creature_attack"] = "creature_attack"
    target: str
    attack: str | None = Field(default=None, description="A row to use, in place of the die.")
    modifier: Modifier = 0

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        if sheet.beast is None:
            raise NotAllowed(f"{sheet.name} is not a creature.")
        require_beside(view, sheet, require_target(view, sheet, self.target))
        if self.attack:
            view.the(AttackTable).row(self.attack)
        elif not view.the(AttackTable).of(sheet.beast.species):
            raise Refusal(f"{sheet.name} has no attacks. Give its kind some, in the Cast tab.")

    def preview(self, view: View) -> Preview:
        return Preview(dice="" if self.attack else "1 die on its table")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        target = sheet_of(play, self.target)
        species = sheet.beast.species if sheet.beast else ""
        attack = self._choose(play, sheet, species)
        engage(play, sheet, target)
        tell_of(play, sheet, "attacks ", target, f". {attack.text}", tone="harm")
        riders = Riders(**attack.model_dump(include=set(Riders.model_fields)))
        is_unknown = species not in target.met
        blow = Blow(damage=attack.damage, piercing=attack.piercing, riders=riders)
        if is_unknown:
            # The panic roll for an unknown creature replaces the attack's own.
            blow = blow.but(riders=riders.but(panic=False))
        if attack.dice:
            pool = Pool(Reckoning().plus(attack.dice, attack.name).plus(self.modifier, "modifier"))
            stakes, aim = {"goal": "attack", "blow": blow}, contact_id(target.id)
            # Whoever sees the creature reads its roll, and may not know of a target that hides.
            title = attack.name if target.npc else f"{attack.name} at {target.name}"
            attempt = Attempt(sheet, "close_combat", pool, title, stakes=stakes, target=aim)
            attempt.make(play, pool.follow_up(play.dice))
        else:
            blows.strike(play, sheet, target, blow)
        if is_unknown:
            met = play.change(target, met=(*target.met, species))
            panic.call_for_rolls(play, [met], "an unknown creature's attack")

    def _choose(self, play: Play, sheet: Sheet, species: str) -> CreatureAttack:
        table = play.world.the(AttackTable)
        if self.attack:
            return table.row(self.attack)
        rows = table.of(species)
        (die,) = play.dice.roll(1, die_for(rows[-1].least), label="attack")
        attack = next((row for row in reversed(rows) if row.least <= die.face), rows[0])
        verdict, note = Verdict(text=attack.name), attack.summary
        tell_roll(
            play,
            sheet,
            "Attack table",
            (die,),
            Reckoning(),
            verdict,
            total=die.face,
            note=note,
            secret=True,
        )
        return attack


def spawn(play: Play, species: Species) -> Sheet:
    return play.create(
        Sheet,
        name=unused_name(play.world, species.name),
        role="Creature",
        npc=True,
        colour="red",
        health=species.health,
        **sheet_fields(play.world, species),
    )


def sheet_fields(entities: Entities, species: Species) -> Json:
    """What a creature's sheet takes from its species."""
    numbers = species.model_dump(include={"speed", "health", "mobility", "observation"})
    return {
        "beast": {"species": species.id, **numbers},
        "armor": species.armor,
        "size": species.size,
        "gm_notes": species.text,
        "portrait": picture_of(entities, species.id),
    }
