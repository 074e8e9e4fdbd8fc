"""The smaller things that one does in a fight, and helping those who are down."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.common.telling import tell_of
from rules.engine import Action, Command, NotAllowed, Play, Preview, Refusal, View
from rules.stress.fight.attacks import disengage, engage
from rules.stress.harm import wounds
from rules.stress.outcomes.one_chance import Care, has_failed
from rules.stress.rolls.skill_rolls import Attempt, SkillCommand
from rules.stress.scene.budget import FastAction, SlowAction, owe_cover
from rules.stress.scene.contacts import contact, other_contact, sheet_of
from rules.stress.scene.party import able_to_act, set_stance
from rules.stress.scene.ranges import band_to, require_beside
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Skill
from rules.stress.tables.talents import talents_of

Move = Literal["aim", "take_cover", "overwatch", "stand", "disengage"]

TITLES = {"first_aid": "First aid", "save_life": "Save a life", "calm": "Stop panic"}


class Manoeuvre(Command):
    """Aim, take cover, go on overwatch, stand up, or step away from a close fight."""

    type: Literal["manoeuvre"] = "manoeuvre"
    character: str
    move: Move
    cover: Annotated[int, Field(ge=2, le=7)] | None = Field(
        default=None, description="3 by default."
    )

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        if self.move in ("aim", "overwatch"):
            if not any(item.is_gun and not item.dropped for item in sheet.gear):
                raise NotAllowed(f"{sheet.name} has no gun.")
            if sheet.stance.aiming if self.move == "aim" else sheet.stance.overwatch:
                raise NotAllowed(f"{sheet.name} is doing that already.")
        if self.move == "stand" and not sheet.stance.prone:
            raise NotAllowed(f"{sheet.name} is standing.")
        if self.move == "disengage" and sheet.stance.grabbed:
            raise Refusal(f"{sheet.name} {sheet.why_immobile}.")

    def as_action(self, view: View) -> Action:
        """Each is a fast action. All but readying a gun count as getting safe."""
        return Action(
            self, self.character, "fast" if self.move in ("aim", "overwatch") else "evade"
        )

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        match self.move:
            case "aim":
                tell_of(play, set_stance(play, sheet, aiming=True), "takes aim.")
            case "take_cover":
                cover = self.cover or 3
                owe_cover(play, sheet, owed=False)
                tell_of(play, set_stance(play, sheet, cover=cover), f"takes cover ({cover}).")
            case "overwatch":
                tell_of(play, set_stance(play, sheet, overwatch=True), "goes on overwatch.")
            case "stand":
                tell_of(play, set_stance(play, sheet, prone=False), "stands up.")
            case "disengage":
                disengage(play, sheet)
                tell_of(play, sheet, "steps away.")


class Engage(FastAction):
    """Close with someone in the same zone."""

    type: Literal["engage"] = "engage"
    target: str

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        target = other_contact(view, sheet, self.target)
        if band_to(view, sheet, target) != "short":
            raise NotAllowed(f"{target.name} is not across the zone from {sheet.name}.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        target = sheet_of(play, self.target)
        engage(play, sheet, target)
        tell_of(play, sheet, "closes with ", target, ".")


class Reload(SlowAction):
    """Put one of a gun's reloads into it."""

    type: Literal["reload"] = "reload"
    item: str

    def check(self, view: View) -> None:
        gun = able_to_act(view, self.character).item(self.item)
        if not gun.empty:
            raise NotAllowed(f"{gun.name} is not empty.")
        if gun.reloads == 0:
            raise Refusal(f"There are no reloads left for {gun.name}.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        gun = sheet.item(self.item)
        play.put(sheet.with_item(gun.but(empty=False, reloads=gun.reloads - 1)))
        tell_of(play, sheet, f"reloads {gun.name}.")


class Tend(SlowAction, SkillCommand):
    """Help someone in the same zone.

    `first_aid` restores Health equal to its sixes, and `save_life` stops fatal injuries from
    killing: both are Medical Aid, or Comtech on an android. `calm` stops a panic with Command, and
    needs only sight. Whoever fails cannot try again until things change, unless the GM rolls it.
    """

    type: Literal["tend"] = "tend"
    target: str
    by: Care

    def attempt(self, view: View, sheet: Sheet) -> Attempt:
        target = contact(view, self.target)
        patient = view.find(Sheet, target.character)
        if target.dead or sheet.beast or not self._is_needed(sheet, patient, target.helpless):
            raise NotAllowed(f"{target.name} does not need that.")
        if self.by != "calm":
            require_beside(view, sheet, target)
        elif band_to(view, sheet, target) is None:
            raise Refusal(f"{sheet.name} cannot see {target.name}.")
        if patient and self.by == "first_aid":
            wounds.require_healable(patient)
        if (tried := self._tried(view)) and not view.seat.is_gm:
            raise Refusal(tried)
        mend: Skill = "comtech" if patient and patient.android else "medical_aid"
        skill = "command" if self.by == "calm" else mend
        attempt = self.with_gear_in_hand(view, sheet, skill, TITLES[self.by], goal=self.by)
        return replace(attempt, target=target.id)

    def preview(self, view: View) -> Preview:
        return super().preview(view).but(warning=self._tried(view))

    def _tried(self, view: View) -> str:
        if not has_failed(view, self.character, contact(view, self.target).id, self.by):
            return ""
        name = view.get(Sheet, self.character).name
        return f"{name} has tried that, and failed. Someone else can try, or things must change."

    def _is_needed(self, sheet: Sheet, patient: Sheet | None, helpless: bool) -> bool:
        if patient is None:
            return helpless and self.by != "calm"
        if self.by == "calm":
            return patient.panic is not None and patient.id != sheet.id
        if self.by == "save_life":
            return any(injury.limit for injury in patient.injuries)
        return patient.health < patient.full_health


class Try(SlowAction, SkillCommand):
    """`sneak` (Mobility), `break_free` (Close Combat), or with the talent, `analyse` (Observation).

    Whatever is within a zone opposes a sneak in secret. A failed analysis unsettles the team.
    """

    type: Literal["try"] = "try"
    to: Literal["sneak", "break_free", "analyse"]

    def attempt(self, view: View, sheet: Sheet) -> Attempt:
        if self.to == "sneak":
            return self.with_gear_in_hand(view, sheet, "mobility", "Sneak", goal=self.to)
        if self.to == "break_free":
            if not sheet.stance.grabbed:
                raise NotAllowed(f"Nothing is holding {sheet.name}.")
            return self.with_gear_in_hand(view, sheet, "close_combat", "Break free", goal=self.to)
        if not any(talent.analysis for talent in talents_of(view, sheet)):
            raise NotAllowed(f"{sheet.name} has no talent for analysis.")
        return self.with_gear_in_hand(view, sheet, "observation", "Analysis", goal=self.to)
