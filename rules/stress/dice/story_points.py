"""Rolls that cannot be pushed, and that a story point can still change.

If an outcome depends on one, such as death or damage, it waits until the player has been asked.
"""

from typing import Annotated

from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine import Choice, Id, Play, Prompt, Ref, System, World, open_prompts
from rules.stress.dice.open_roll import OpenRoll, has_story_point
from rules.stress.dice.pools import Pool
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import SPANS, Span

SPEND, STAND = "spend_story_point", "close_roll"


class StoryPointPrompt(Prompt):
    """Each of its choices is the type of a command for the roll."""

    topic = "story_point"

    roll: Annotated[Id, Ref("roll")]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        System.of(play).parse({"type": answer[0], "roll": self.roll}).run(play)

    def dismiss(self, play: Play) -> None:
        self.resume(play, (STAND,))

    def is_needed(self, world: World) -> bool:
        return bool(at_stake(world, world.get(OpenRoll, self.roll)))

    def answerer(self, world: World) -> str | None:
        return world.get(Sheet, world.get(OpenRoll, self.roll).character).seat


def final_roll(
    play: Play, sheet: Sheet, title: str, pool: Pool, dice: tuple[Die, ...], **fields: object
) -> OpenRoll:
    """A roll that cannot be pushed. It enters the world only if `keep_open` keeps it."""
    ids = {"id": play.outside.new_id(), "card": play.outside.new_id(), "character": sheet.id}
    rolled = {"title": title, "dice": dice, "reckoning": pool.reckoning}
    return OpenRoll.model_validate({**ids, **rolled, "final": True, **fields})


def keep_open(play: Play, roll: OpenRoll) -> bool:
    """Keep a final roll open if a story point could change it. True if it is kept."""
    sheet = play.get(Sheet, roll.character)
    if not has_story_point(sheet) or (roll.waits and not at_stake(play.world, roll)):
        return False
    play.put(roll)
    return not roll.waits or ask_for_point(play, roll)


def ask_for_point(play: Play, roll: OpenRoll) -> bool:
    """Ask, or bring the question up to date. False if a story point can do nothing."""
    sheet, stake = play.get(Sheet, roll.character), at_stake(play.world, roll)
    if not stake:
        return False
    question = f"{stake} {sheet.name} has {counted(sheet.story_points, 'story point')}."
    if asked := open_prompts(play.world, StoryPointPrompt, roll=roll.id):
        play.change(asked[0], question=question)
        return True
    stand = f"Let {sheet.name} die" if roll.goal == "survive" else "Let it stand"
    choices = (Choice(value=SPEND, label="Spend a story point"), Choice(value=STAND, label=stand))
    play.create(StoryPointPrompt, question=question, choices=choices, roll=roll.id, seat=sheet.seat)
    play.tell(f"{sheet.name} is asked whether to spend a story point.", tone="stress")
    return True


def at_stake(world: World, roll: OpenRoll) -> str:
    """Say what a story point would do for a roll, or "" if nothing or there is none to spend."""
    sheet, attack = world.get(Sheet, roll.character), world.find(OpenRoll, roll.answers)
    if roll.spoiled or not has_story_point(sheet):
        return ""
    match roll.goal:
        case "oppose" if attack and attack.successes:
            left = counted(attack.successes, "six", "sixes")
            return f"The block leaves the blow with {left}, and a story point cancels one."
        case "soak" if attack and attack.blow and attack.successes:
            through = attack.blow.damage_at(attack.successes) - attack.blow.soak
            stake = f"The armor lets up to {through} damage through, and a story point stops 1."
            return stake if through > 0 else ""
        case "attack" if (target := world.find(Sheet, roll.target)) and not target.dead:
            if roll.successes:
                return "The shot hits, and a story point adds a stunt."
            return "The shot misses, and a story point makes it a hit."
        case "survive" if not roll.successes and is_in_danger(sheet, roll):
            return "The death roll has failed, and only a story point can save it."
        case "endure" if not roll.successes and roll.hardship and sheet.suffers(roll.hardship):
            return f"The Stamina roll ({roll.hardship}) has failed, and a story point can save it."
        case "keep_footing" if not roll.successes:
            return "The roll to keep upright has failed, and a story point can save it."
    return ""


def is_in_danger(sheet: Sheet, death_roll: OpenRoll) -> bool:
    """Whether what called for a death roll still threatens its character."""
    if death_roll.hardship:
        return sheet.is_broken and sheet.suffers(death_roll.hardship) is not None
    return is_dying(sheet)


def is_dying(sheet: Sheet, span: Span = "day") -> bool:
    """Whether this much time passing calls for a death roll."""
    spans = SPANS[: SPANS.index(span) + 1]
    is_fatal = any(injury.limit in spans for injury in sheet.injuries)
    return is_fatal or any(condition.collapsed for condition in sheet.conditions)
