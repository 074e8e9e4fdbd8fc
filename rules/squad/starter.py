"""The starter mission: a squad goes into a waterworks to bring its night shift out."""

from collections.abc import Mapping

from rules.boards.map import Map
from rules.boards.zones.shapes import box
from rules.common.zones.deck import Opening, Room, build_deck
from rules.common.zones.token import Token
from rules.engine import FirstSteps, Play
from rules.squad.characters.cast import create_civilian, spawn
from rules.squad.missions.mission import Mission, brief
from rules.squad.sheet import KNIFE, Sheet, Weapon
from rules.squad.tables.bestiary import Bestiary

TITLE = "Low Water"
SITE = "Harrow Street waterworks"

ROOMS = (
    Room(
        "Landing zone",
        ((0, 13), (3, 10), (10, 10), (10, 24), (3, 24), (0, 21)),
        "A staff car park, with the transport's rotors still turning behind you.",
        "Extraction is from here. Whoever is down has to be carried back to it.",
        arrival=True,
    ),
    Room(
        "Forecourt",
        box(10, 12, 22, 22),
        "Floodlights, a stalled tanker, and wet tracks that all lead inward.",
        "The tanker is good cover. A Crawler is under it, and runs for the pipe gallery if hurt.",
    ),
    Room(
        "Gatehouse",
        box(10, 4, 19, 12),
        "The blinds are down. A kettle is still warm.",
        "Odile hides under the desk. She has the control room's key card, and wants her brother.",
    ),
    Room(
        "Settling tanks",
        ((10, 22), (22, 22), (22, 31), (14, 31), (10, 27)),
        "Two round tanks that should be full. One has been drunk dry.",
        "The way round the back. The walkway is slick: Improvise, or go in.",
    ),
    Room(
        "Filter hall",
        box(22, 12, 35, 22),
        "Sand beds under a glass roof. Somebody keeps calling for help, in just the same words.",
        "The voice is the Stalker's. It waits for one soldier to come in alone.",
    ),
    Room(
        "Chlorine store",
        box(19, 4, 27, 12),
        "Yellow drums, stacked three high, and a sign about gunfire.",
        "A missed shot in here fills the room with gas. No alien will enter it.",
    ),
    Room(
        "Control room",
        ((27, 4), (36, 4), (39, 7), (39, 12), (27, 12)),
        "Filing cabinets are piled against the window. Every gauge is falling.",
        "The night shift. They will not leave with the pumps running, and cannot reach them.",
    ),
    Room(
        "Pipe gallery",
        box(22, 22, 35, 27),
        "A low tunnel, loud with water going the wrong way.",
        "Too tight for the Dredger. A good place for Overwatch.",
    ),
    Room(
        "Pump hall",
        ((35, 12), (44, 12), (47, 15), (47, 27), (35, 27)),
        "Three pumps as big as buses. Something bigger is clamped to the middle one.",
        "Stopping the pumps takes technical skill. The Dredger lets go and comes looking.",
    ),
)

OPENINGS = (
    Opening(("Landing zone", "Forecourt"), "open"),
    Opening(("Forecourt", "Gatehouse"), "door", at=0.4),
    Opening(("Forecourt", "Settling tanks"), "hatch"),
    Opening(("Forecourt", "Filter hall"), "door"),
    Opening(("Gatehouse", "Chlorine store"), "door"),
    Opening(("Chlorine store", "Filter hall"), "door"),
    Opening(("Filter hall", "Control room"), "door", at=0.3, locked=True),
    Opening(("Control room", "Pump hall"), "window"),
    Opening(("Filter hall", "Pump hall"), "door"),
    Opening(("Filter hall", "Pipe gallery"), "hatch"),
    Opening(("Settling tanks", "Pipe gallery"), "open"),
    Opening(("Pipe gallery", "Pump hall"), "hatch"),
)

SQUAD: tuple[Mapping[str, object], ...] = (
    {
        "name": "Marta Reyes",
        "role": "Squad leader",
        "colour": "teal",
        "aim": 2,
        "will": 1,
        "defense": 0,
        "notes": "You have written four letters home this year, and know the words by heart.",
    },
    {
        "name": "Idris Kamara",
        "role": "Long gun",
        "soldier_class": "marksman",
        "colour": "blue",
        "aim": 2,
        "will": 0,
        "defense": 1,
        "weapons": (
            Weapon(id="long-rifle", name="Long rifle", damage="d10", max_ammo=2),
            Weapon(id="pistol", name="Pistol", damage="d6", max_ammo=3),
        ),
        "notes": "You grew up downstream. Your mother's tap runs from this plant.",
    },
    {
        "name": "Bo Lindqvist",
        "role": "First through the door",
        "soldier_class": "vanguard",
        "colour": "lime",
        "aim": 1,
        "will": 0,
        "defense": 2,
        "weapons": (
            Weapon(id="shotgun", name="Shotgun", damage="d8", max_ammo=3),
            Weapon(id="maul", name="Breaching maul", damage="d8", melee=True),
        ),
        "notes": "Nobody behind your shield has died yet. You have started to count on it.",
    },
    {
        "name": "Suyin Park",
        "role": "Eyes and ears",
        "soldier_class": "pathfinder",
        "colour": "orchid",
        "aim": 1,
        "will": 2,
        "defense": 0,
        "weapons": (Weapon(id="carbine", name="Carbine", damage="d6", max_ammo=3), KNIFE),
        "notes": "You were a civilian until March, when a squad came for you an hour late.",
    },
)

ALIENS = (
    ("crawler", "Forecourt"),
    ("crawler", "Settling tanks"),
    ("stalker", "Filter hall"),
    ("dredger", "Pump hall"),
)
CIVILIANS = (
    ("Odile Marsh", "Gate guard", "Gatehouse", "Wants her brother Tam, on the night shift, alive."),
    ("The night shift", "Three engineers", "Control room", "Want the pumps stopped first."),
)

BRIEFING = (
    "Something came down in the reservoir at 01:10, and the Harrow Street waterworks has been "
    "pumping backwards ever since. By dawn, two hundred thousand people have no water. Stop the "
    "pumps, find the night shift, and bring everyone back to the landing zone."
)
NOTES = (
    "The Dredger is draining the city's mains into itself, and the others guard it. The squad need "
    "not kill it: stopping the pumps is enough. If they dawdle, the Stalker takes Odile."
)
FIRST_STEPS = FirstSteps(
    from_nothing=(
        "On the map, press Generate a deck, or draw or import one.",
        "Have each player press New character.",
        "Tap a zone on the map, and press Bring the party.",
        "Tap another zone, press Place, and choose an alien.",
        "Open Mission, and press Plan the next mission.",
        "Open Binder. Press New page to write your scenario, or Import to bring it in.",
    ),
    in_the_starter=(
        "Open Mission for your notes, and tap a zone on the map to read what is in it.",
        "Ask the squad what they do. When a move misses, answer it under the log.",
        "Aliens never roll: tap the Crawler (C) in the Forecourt, and press Crawler acts.",
        "When the squad gets out, press End the mission, under Mission.",
    ),
    has_starter=lambda view: any(map.name == SITE for map in view.all(Map)),
)


def drop_into_low_water(play: Play) -> None:
    zones = build_deck(play, SITE, ROOMS, OPENINGS)
    placed = [(play.create(Sheet, **fields), "Landing zone") for fields in SQUAD]
    for species, zone in ALIENS:
        placed.append((spawn(play, play.world.the(Bestiary).row(species)), zone))
    for name, role, zone, wants in CIVILIANS:
        placed.append((create_civilian(play, name, role=role, gm_notes=wants), zone))
    for sheet, zone in placed:
        play.create(Token, character=sheet.id, zone=zones[zone].id)
    brief(play, play.change(play.world.the(Mission), title=TITLE, briefing=BRIEFING, notes=NOTES))
