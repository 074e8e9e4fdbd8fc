"""What happens when a soldier's Damage Threshold reaches 0: the roll to Cheat Death."""

from collections.abc import Mapping

from rules.dice.cup import Die
from rules.engine import Choice, Entities, Play, Refusal, View, World, open_prompts
from rules.squad.characters.training import version_of
from rules.squad.rolls.cards import tell_move
from rules.squad.rolls.prompts import PlayerPrompt, ask
from rules.squad.sheet import Sheet

SECOND_WIND = 2
UNNAMED_INJURY = "A lasting wound"

FATES = (
    Choice(
        value="injury",
        label="Permanent injury: maximum Threshold −1, and live only if extracted",
    ),
    Choice(
        value="last_stand",
        label=f"Last stand: get up at Threshold {SECOND_WIND}, and die when the mission ends",
    ),
)


def fall(play: Play, soldier: Sheet, dice: tuple[Die, ...] | None = None) -> None:
    """Handle a soldier who reaches Threshold 0, or is hurt again while at 0."""
    if soldier.condition == "last_stand":
        play.change(soldier, threshold=0, condition="dying")
        play.tell(
            f"{soldier.name} falls, and cannot Cheat Death again: dying.",
            tone="harm",
            concerns=soldier.players,
        )
        return
    if soldier.condition == "dying" or is_choosing_a_fate(play.world, soldier):
        return
    if soldier.is_up:
        soldier = play.change(soldier, threshold=0, condition="down")
        play.tell(f"{soldier.name} falls, incapacitated.", tone="harm", concerns=soldier.players)
    move = version_of(play.world, soldier, "cheat_death")
    result = tell_move(
        play, soldier, move, dice or play.dice.follow_up(2), move.modifiers(soldier.stats)
    )
    if result == "miss":
        play.change(soldier, condition="dying")
    elif result == "partial":
        ask(play, Fate, soldier, f"{soldier.name} cheats death. At what price?", choices=FATES)


def is_choosing_a_fate(entities: Entities, soldier: Sheet) -> bool:
    return bool(open_prompts(entities, Fate, character=soldier.id))


def require_fate_chosen(view: View, soldier: Sheet) -> None:
    if is_choosing_a_fate(view, soldier):
        raise Refusal(f"{soldier.name} has yet to choose the price of cheating death.")


class Fate(PlayerPrompt):
    topic = "fate"

    def is_needed(self, world: World) -> bool:
        """The GM may settle the matter another way, by editing the sheet."""
        return self.soldier(world).condition in ("down", "needs_extraction")

    def obstacles(self, world: World) -> Mapping[str, str]:
        soldier = self.soldier(world)
        if soldier.max_threshold > 1:
            return {}
        return {"injury": f"{soldier.name}'s maximum Damage Threshold cannot go below 1."}

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        soldier = self.soldier(play.world)
        if answer == ("injury",):
            soldier = play.change(
                soldier,
                condition="needs_extraction",
                max_threshold=soldier.max_threshold - 1,
                injuries=(*soldier.injuries, UNNAMED_INJURY),
            )
            news = f"takes a permanent injury: maximum Threshold {soldier.max_threshold}"
            play.tell(
                f"{soldier.name} {news}, and must be extracted to live.",
                tone="harm",
                concerns=soldier.players,
            )
        else:
            threshold = min(SECOND_WIND, soldier.max_threshold)
            play.change(soldier, condition="last_stand", threshold=threshold)
            news = f"gets up at Threshold {threshold}, and will not outlive the mission"
            play.tell(f"{soldier.name} {news}.", tone="stress")
