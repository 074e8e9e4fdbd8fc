"""What cues can wait for in Stress Dice, and how its commands read as steps."""

from collections.abc import Iterator

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.game import By, CueRules, Occasion, or_the_next, turn_begins
from rules.common.needs import choices_of, several
from rules.engine import Choice, Need, Offer, View
from rules.stress.nerves.panic import Unnerve
from rules.stress.offers.scene import CAUSE, new_countdown
from rules.stress.scene.clock import ROUNDS_IN, SHIFTS, Clock
from rules.stress.scene.party import whole_party
from rules.stress.tables.acts import NUMERALS, ActTable
from rules.stress.time.countdowns import Countdown

WHO = "{characters|everyone}[ in {zone}]"
FROM = "[, from {cause}]"


def _usual_steps(view: View) -> Iterator[Offer]:
    who = several("characters", "Only to", choices_of(whole_party(view))).but(optional=True)
    yield Offer("Give stress…", Unnerve(by="stress"), (who, CAUSE), asks=True)
    yield new_countdown()


def _countdowns(view: View) -> Need:
    """By name, since most are started only later: by a cue, or by an Act."""
    steps = (step for cue in view.all(Cue) for step in cue.steps)
    names = {
        *(str(step.get("name")).strip() for step in steps if step.get("type") == "start_countdown"),
        *(countdown.name for countdown in view.all(Countdown)),
        *(act.countdown for act in view.the(ActTable).rows if act.countdown),
    }
    choices = (Choice(value=name, label=name) for name in sorted(names))
    return or_the_next("Countdown", choices)


def _acts(view: View) -> Need:
    acts = (Choice(value=str(n), label=f"Act {numeral}") for n, numeral in enumerate(NUMERALS, 1))
    return or_the_next("Act", acts)


def _shifts(view: View) -> Need:
    return or_the_next("Shift", (Choice(value=shift, label=shift.title()) for shift in SHIFTS))


CUE_RULES = CueRules(
    occasions=(
        Occasion("round_passes", "When a Round passes"),
        turn_begins("Turn"),
        Occasion("shift_begins", "When a Shift begins", "When the {which} Shift begins", _shifts),
        Occasion("countdown_ends", "When a countdown ends", "When “{which}” runs out", _countdowns),
        Occasion("act_starts", "When an Act starts", "When {which} starts", _acts),
    ),
    phrases={
        "unnerve": By(
            "by",
            {
                "stress": f"One stress for {WHO}{FROM}",
                "panic": f"A panic roll for {WHO}{FROM}",
            },
        ),
        "gain_stress": "{character} gains 1 stress[, from {cause}]",
        "relieve_stress": "{character} loses 1 stress",
        "roll_panic": "{character} rolls panic[, from {cause}]",
        "take_damage": "{character} takes {amount} damage",
        "heal": "{character} heals",
        "injure": "{character} gets a critical injury[: {injury}]",
        "set_condition": By(
            "on",
            {True: "{character} is {condition}", False: "{character} is no longer {condition}"},
        ),
        "hazard": "A {what} of power {power} hits " + WHO,
        "ask_for_roll": "Ask {characters|everyone} to roll {skill}[, for {reason}]",
        "roll_skill": "{character} rolls {skill}",
        "roll_attribute": "{character} rolls {attribute}",
        "roll_supply": "{character} rolls for {supply}",
        "set_group_supply": "The group's {supply} becomes {rating|each one's own}",
        "rest": By("resting", {True: "{character} rests", False: "{character} gets up"}),
        "rest_together": f"Rest for {WHO}",
        "set_reserve": By(
            "reserve", {True: "Put {characters} in reserve", False: "Bring {characters} into play"}
        ),
        "remove_gear": "{character} loses {item}",
        "give_gear": "{character} hands {item} to {target}",
        "take_gear": "{character} gets {article}",
        "add_gear": "{character} gets {name}",
        "add_creature": "Add a creature[ in {zone}]: {species}",
        "creature_attack": "{character} attacks {target}[ with {attack}]",
        "attack": "{character} attacks {target}[ with {weapon}]",
        "draw_cards": "A fight starts[ for {characters}]",
        "leave_fight": "The fight ends[ for {character}]",
        "pass_time": By("span", {span: f"A {span.title()} passes" for span in ROUNDS_IN}),
        "start_countdown": By(
            "of",
            {span: f"Start the countdown {{name}}: {{left:{span.title()}}}" for span in ROUNDS_IN},
        ),
        "edit_countdown": "Set the countdown {countdown} to {left}",
        "remove_countdown": "Stop the countdown {countdown}",
        "start_act": "The next Act starts",
        "end_act": "The Act ends",
        "write_agenda": "The agenda of {character} for Act {act}: {text}",
        "reveal_agendas": "Reveal all agendas",
        "join_party": "{character} is offered to the players",
        "turn_traitor": "{character} turns traitor",
        "reveal_android": "{character} is shown to be an android",
    },
    usual_steps=_usual_steps,
    time=lambda entities: f"Turn {entities.the(Clock).turn}",
)
