"""The usual steps, the wording and the occasions of the parts that games share."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.boards.map import Map
from rules.boards.zones.plan import Border
from rules.common.binder.cues.game import By, CueRules, Occasion, Phrase
from rules.common.binder.cues.names import label_for
from rules.common.binder.offers import page_choices
from rules.common.binder.random_table import RandomTable
from rules.common.binder.sharing import SharePage
from rules.common.binder.tables.rolling import RollOnTable
from rules.common.cast.species import species_command
from rules.common.characters.character import by_name
from rules.common.needs import among, choices_of, several
from rules.common.seats import player_choices
from rules.common.sound.built_in import AMBIENCES, EFFECTS, Sound
from rules.common.sound.loops import StartLoop, StopLoop
from rules.common.sound.playing import PlaySound, sound_need
from rules.common.sound.recordings import Recording
from rules.common.stage.showing import Show
from rules.common.talk.handouts import Handout
from rules.common.talk.posts import Say
from rules.common.zones.doors import SetDoor
from rules.common.zones.entering import ANYONE_ENTERS, PARTY_ENTERS
from rules.common.zones.lights import SWITCHES, SetLights
from rules.common.zones.moves import MoveToken
from rules.common.zones.offers import DISGUISE, zone_choices
from rules.common.zones.placing import EditToken, PlaceToken
from rules.engine import Choice, Command, Need, Offer, View

BORDERS = {"open": "an opening"} | {to: f"a {to}" for to in ("wall", "door", "hatch", "window")}
DOORS = {"locked": "Lock it", "shut": "Shut it, unlocked", "propped": "Prop it open"}
PHRASES: Mapping[str, Phrase] = {
    "say": "Read aloud[ as {alias}][ as {speaker}][, only to {to}]: {text}",
    "roll_dice": "Roll {notation}",
    "roll_on_table": "Roll on {table}",
    "show": "Show [{handout}][the portrait of {character}][ to {seats}]",
    "take_down": "Take down {showing|whatever is shown}",
    "show_handout": By(
        "everyone", {True: "Give {handout} to everyone", False: "Give {handout} to {seats|nobody}"}
    ),
    "share_page": By(
        "everyone", {True: "Share {page} with everyone", False: "Share {page} with {seats|nobody}"}
    ),
    "play_sound": "Play the sound {sound}[ for {seats}]",
    "start_loop": "Start the loop {sound}[ for {seats}]",
    "stop_loop": "Stop the loop {loop}",
    "set_scene": "Set the scene {title}[, with {cast}]",
    "create_handout": "Start the handout {title}",
    "create_page": "Start the page {title}",
    "tick_box": By("ticked", {True: "Tick {words} in {page}", False: "Untick {words} in {page}"}),
    "concede": "The {side} side concedes",
    "end_scene": "End the scene",
    "create_character": By(
        "npc", {True: "Add {name} to the cast", False: "Add {name} to the party"}
    ),
    "add_npc": "Add [{template}][{text}] to the cast[, in {zone}]",
    "copy_character": "Add a copy of {character} to the cast",
    "edit_character": "Change the sheet of {character}: {changes}",
    "delete_character": "Delete {character}",
    "assign_character": "Give {character} to {seat|nobody}",
    "place_token": "{character} appears[ in {zone}]",
    "remove_token": "{token} leaves the map",
    "move_token": "{token} goes to {to}",
    "move_tokens": "Move {tokens} to {to}",
    "gather_party": "The party gathers in {zone}",
    "edit_token": By(
        "hidden", {True: "{token} hides", False: "{token} stops hiding", None: "Change {token}"}
    ),
    "set_alias": "Players know {character} as {alias|who they are}",
    "set_door": By(
        "state",
        {"propped": "Open {border}", "shut": "Shut {border}, unlocked", "locked": "Lock {border}"},
    ),
    "set_lights": By(
        "lights",
        {key: words + "[ all over {map}][ in {zones}]" for key, words in SWITCHES.items()},
    ),
    "reveal_zone": "Reveal {zone} to {characters|the party}",
    "peek": "{token} peeks through {border}",
    "set_border": By("to", {to: f"Make {{border}} {what}" for to, what in BORDERS.items()}),
    "set_link": By("secret", {True: "Make {link} secret", False: "Make {link} plain to see"}),
    "link_zones": "Join {zone} to {other} with a {by}",
    "add_marker": "Mark {zone} with the symbol {symbol}[: {label}]",
    "set_map_options": By("paused", {True: "Pause players' movement", False: "Let players move"}),
    "hide_zone": "Hide {zone}",
    "hand_out_plan": "Hand the plan of {map} to {characters|the party}",
}


def usual_step(
    label: str, kind: type[Command], *needs: Need, lacking: str = "", **fields: object
) -> Offer:
    """An offer that starts on the first choice of each need. `lacking` is for when one has none."""
    required = [need for need in needs if need.type == "choice" and not need.optional]
    firsts = {need.field: need.choices[0].value if need.choices else "" for need in required}
    offer = Offer(label, kind.model_validate(firsts | fields), needs, asks=True)
    return offer if all(firsts.values()) else replace(offer, refusal=lacking)


def _usual_steps(view: View) -> Iterator[Offer]:
    words = Need(field="text", label="What to read, in Markdown", type="text")
    voice = Need(field="alias", label="Who speaks, if not you", type="text", optional=True)
    reading = Say(text="The fans wind down.")
    yield Offer("Read aloud…", reading, (words, voice, _only("to", view)), asks=True)

    handouts = among("handout", "Handout", _titles(view.all(Handout)))
    only = _only("seats", view)
    yield usual_step("Show a handout…", Show, handouts, only, lacking="Write a handout first.")
    recordings = sorted(view.all(Recording), key=lambda each: each.name.casefold())
    effects = _sounds(EFFECTS, (each for each in recordings if not each.is_long))
    yield usual_step("Play a sound…", PlaySound, effects, only)
    loops = _sounds(AMBIENCES, recordings)
    yield usual_step("Start a loop…", StartLoop, loops, only)
    playing = (choice.but(value=f"loop-of-{choice.value}") for choice in loops.choices)
    yield usual_step("Stop a loop…", StopLoop, among("loop", "Sound", playing))

    tables = among("table", "Table", _titles(view.all(RandomTable)))
    yield usual_step("Roll on a table…", RollOnTable, tables, lacking="Make a random table first.")
    pages = among("page", "Page", view.recall(page_choices, False))
    everyone = Need(field="everyone", label="With everyone", type="flag")
    some = only.but(label="Or only with")
    needs = (pages, everyone, some)
    yield usual_step(
        "Share a page…", SharePage, *needs, lacking="Write a page first.", everyone=True
    )


def _usual_steps_on_zones(view: View) -> Iterator[Offer]:
    cast = choices_of(sorted(by_name(view), key=lambda each: not each.npc))
    tokens = (choice.but(value=f"token-of-{choice.value}") for choice in cast)
    lacking = "Draw a map first." if cast else "Make a character first."
    who, to = among("token", "Who", tokens), _zone(view).but(field="to", label="To")
    yield usual_step("Move someone…", MoveToken, who, to, lacking=lacking)
    where = (to.but(field="zone", label="Where"), *DISGUISE)
    someone = among("character", "Who", cast)
    yield usual_step("Put on the map…", PlaceToken, someone, *where, lacking=lacking)
    if save := species_command(view):
        kinds = choices_of(row for table in view.all(save.table) for row in table.rows)
        label = f"Bring in a new {save.noun}…"
        lacks = "Draw a map first." if kinds else f"Make a kind of {save.noun} first."
        yield usual_step(label, save.adds, among("species", "Kind", kinds), *where, lacking=lacks)
    hidden = Need(field="hidden", label="Hidden, even in plain view", type="flag")
    yield usual_step("Hide or unhide…", EditToken, who, hidden, lacking=lacking, hidden=False)
    named = (Choice(value=x.id, label=label_for(view, x)) for x in view.all(Border) if x.is_door)
    doors = among("border", "Which", sorted(named, key=lambda choice: choice.label.casefold()))
    state = among("state", "What", (Choice(value=key, label=words) for key, words in DOORS.items()))
    yield usual_step("Lock or open a door…", SetDoor, doors, state, lacking="There are no doors.")
    switches = (Choice(value=key, label=words) for key, words in SWITCHES.items())
    lights = among("lights", "Lights", reversed([*switches]))
    maps = among("map", "All over", choices_of(sorted(view.all(Map), key=lambda map: map.name)))
    yield usual_step("Switch the lights…", SetLights, lights, maps, lacking="Draw a map first.")


def _only(field: str, view: View) -> Need:
    return several(field, "Only for", player_choices(view)).but(optional=True)


def _titles(things: Iterable[Handout | RandomTable]) -> list[Choice]:
    choices = (Choice(value=each.id, label=each.title) for each in things)
    return sorted(choices, key=lambda choice: choice.label.casefold())


def _sounds(built_in: Mapping[str, Sound], recordings: Iterable[Recording]) -> Need:
    return sound_need({**{each.id: each.sound for each in recordings}, **built_in})


def _zone(view: View) -> Need:
    return among("which", "Zone", view.recall(zone_choices))


EVERYWHERE = CueRules(phrases=PHRASES, usual_steps=_usual_steps)
ON_ZONES = CueRules(
    occasions=(
        Occasion(
            PARTY_ENTERS, "When the party enters a zone", "When the party enters {which}", _zone
        ),
        Occasion(ANYONE_ENTERS, "When anyone enters a zone", "When anyone enters {which}", _zone),
    ),
    usual_steps=_usual_steps_on_zones,
)
"""For a game that is played on zone maps to declare."""
