"""The starter campaign: a salvage crew boards a tug that has stopped answering."""

from collections.abc import Mapping

from rules.common.zones.deck import Opening, Room, box, build_deck
from rules.common.zones.memory import memory_of
from rules.common.zones.token import Token
from rules.engine.events import ALL_SEEING
from rules.engine.play import Play
from rules.stress.sheet import Sheet

TITLE = "The Patient Margin"

ROOMS = (
    Room(
        "Airlock",
        box(0, 12, 5, 18),
        "Your own boot prints, and frost on the inside of the outer door.",
        "The crew's shuttle is docked here. Undocking takes a Piloting roll and a full Turn.",
    ),
    Room(
        "Aft passage",
        box(5, 13, 17, 17),
        "Emergency strips glow at ankle height. Someone has scratched tally marks along the wall.",
        "There are five marks. The tug had a crew of six.",
        arrival=True,
    ),
    Room(
        "Junction",
        box(17, 11, 24, 19),
        "Four ways meet under a dead fan. A status board blinks: AIR RESERVE 4%.",
        "Comtech at the board shows that the cold store has drawn full power for nineteen days.",
    ),
    Room(
        "Fore passage",
        box(24, 13, 36, 17),
        "The bridge door at the far end is dented, from this side.",
        "Heavy Machinery or Comtech opens the bridge. A failure is loud: move the Tallyman closer.",
    ),
    Room(
        "Bridge",
        ((36, 10), (41, 10), (45, 13), (45, 17), (41, 20), (36, 20)),
        "The master is strapped into her seat, long dead, with the flight recorder in her lap.",
        "The recorder is the job. Its last entry: “It only counts what moves. Sit still.”",
    ),
    Room(
        "Galley",
        ((9, 4), (17, 4), (17, 13), (6, 13), (6, 7)),
        "Six places are laid. Five of the cups have been turned upside down.",
        "Survival turns up sealed rations: +2 food and +2 water for one character.",
    ),
    Room(
        "Med bay",
        ((17, 2), (27, 2), (27, 7), (24, 11), (17, 11)),
        "A cot with its straps cut. The scanner is still running a sample.",
        "Medical Aid reads the sample: ore dust that is alive. Whoever learns this gains stress.",
    ),
    Room(
        "Berths",
        ((27, 4), (33, 4), (36, 7), (36, 13), (24, 13), (24, 11), (27, 7)),
        "Six bunks, curtains drawn. One curtain sways.",
        "Only a vent. Observation finds a spare air bottle behind it: +3 air.",
    ),
    Room(
        "Workshop",
        ((6, 17), (17, 17), (17, 26), (9, 26), (6, 23)),
        "Every cutting tool is gone from its painted outline on the wall.",
        "A charging rack still works, and refills one item's power.",
    ),
    Room(
        "Pump well",
        box(17, 19, 24, 26),
        "Coolant drips from overhead. The hatch to the south is furred with ice.",
        "Anyone who listens at the hatch hears slow, regular tapping.",
    ),
    Room(
        "Cargo hold",
        ((24, 17), (36, 17), (36, 23), (33, 26), (24, 26)),
        "Ore bins, chained down. One has been opened from the inside.",
        "A good place to be cornered: the bins give cover, and there are three ways out.",
    ),
    Room(
        "Cold store",
        ((17, 26), (31, 26), (31, 30), (28, 33), (20, 33), (17, 30)),
        "Five shapes hang in a row among the provisions, evenly spaced.",
        "The Tallyman's larder. The sight of it calls for a panic roll.",
    ),
)

OPENINGS = (
    Opening(("Airlock", "Aft passage"), "hatch"),
    Opening(("Aft passage", "Junction"), "open"),
    Opening(("Junction", "Fore passage"), "open"),
    Opening(("Fore passage", "Bridge"), "door", locked=True),
    Opening(("Aft passage", "Galley"), "door", at=0.85),
    Opening(("Aft passage", "Workshop"), "door", at=0.2),
    Opening(("Junction", "Med bay"), "door"),
    Opening(("Galley", "Med bay"), "window", at=0.4),
    Opening(("Fore passage", "Berths"), "door", at=0.85),
    Opening(("Fore passage", "Cargo hold"), "door", at=0.5),
    Opening(("Junction", "Pump well"), "hatch"),
    Opening(("Workshop", "Pump well"), "door"),
    Opening(("Pump well", "Cargo hold"), "door"),
    Opening(("Pump well", "Cold store"), "hatch"),
    Opening(("Cargo hold", "Cold store"), "door", at=0.7),
)

CREW: tuple[Mapping[str, object], ...] = (
    {
        "name": "Ruth Adeyemi",
        "role": "Salvage chief",
        "colour": "teal",
        "attributes": {"strength": 3, "agility": 3, "wits": 3, "empathy": 5},
        "skills": {"command": 3, "manipulation": 2, "ranged_combat": 2}
        | {"observation": 1, "mobility": 1, "stamina": 1},
        "health": 3,
        "signature_item": "Her late partner's salvage licence",
        "notes": "One more bad contract and the bank takes the shuttle.",
    },
    {
        "name": "Kasimir Voll",
        "role": "Hull welder",
        "colour": "blue",
        "attributes": {"strength": 5, "agility": 3, "wits": 3, "empathy": 3},
        "skills": {"heavy_machinery": 3, "stamina": 2, "close_combat": 3}
        | {"survival": 1, "mobility": 1},
        "health": 5,
        "armor": 2,
        "signature_item": "A tin whistle he cannot play",
        "notes": "You served on this tug once. You have not told the others.",
    },
    {
        "name": "Noor Haddad",
        "role": "Medic",
        "colour": "orchid",
        "attributes": {"strength": 3, "agility": 3, "wits": 4, "empathy": 4},
        "skills": {"medical_aid": 3, "observation": 3, "survival": 2}
        | {"manipulation": 1, "mobility": 1},
        "health": 3,
        "signature_item": "A wind-up watch, set to home time",
        "notes": "You never leave a patient. It has cost you two jobs.",
    },
    {
        "name": "Jun Takeda",
        "role": "Pilot and systems tech",
        "colour": "lime",
        "attributes": {"strength": 2, "agility": 4, "wits": 5, "empathy": 3},
        "skills": {"comtech": 3, "piloting": 3, "mobility": 2}
        | {"observation": 1, "ranged_combat": 1},
        "health": 2,
        "signature_item": "A deck of cards with one missing",
        "notes": "A buyer has offered you triple for a copy of the flight recorder.",
    },
)

GEAR: Mapping[str, tuple[Mapping[str, object], ...]] = {
    "Ruth Adeyemi": (
        {"name": "Rivet pistol", "skill": "ranged_combat", "bonus": 1, "in_hand": True},
        {"name": "Floodlamp", "skill": "observation", "bonus": 2, "power": 4},
    ),
    "Kasimir Voll": (
        {"name": "Pry bar", "skill": "close_combat", "bonus": 1, "in_hand": True},
        {"name": "Arc cutter", "skill": "heavy_machinery", "bonus": 2, "power": 3},
    ),
    "Noor Haddad": (
        {"name": "Trauma kit", "skill": "medical_aid", "bonus": 2, "in_hand": True},
        {"name": "Air sniffer", "skill": "survival", "bonus": 1, "powered": True},
    ),
    "Jun Takeda": (
        {"name": "Bypass slate", "skill": "comtech", "bonus": 2, "power": 5},
        {"name": "Grip boots", "skill": "mobility", "bonus": 1, "in_hand": True},
    ),
}

OPENING_WORDS = (
    "The ore tug Patient Margin stopped answering nineteen days ago. The job is simple: go in, "
    "take the flight recorder from the bridge, and get out before your suits run dry. "
    "The airlock closes behind you. Somewhere forward, something is tapping."
)
GM_WORDS = (
    "Invite your players, then ask what they do. Tap a zone to read its notes, or a token to "
    "move it. The Tallyman waits in the cold store, and comes toward noise."
)


def board_the_patient_margin(play: Play) -> None:
    zones = build_deck(play, "Main deck", ROOMS, OPENINGS)
    for fields in CREW:
        sheet = play.create(
            Sheet,
            gear=[{"id": play.outside.new_id(), **item} for item in GEAR[str(fields["name"])]],
            supplies={"air": 5, "water": 4, "food": 3, "power": 4},
            story_points=1,
            **fields,
        )
        play.create(Token, character=sheet.id, zone=zones["Aft passage"].id)
        play.put(memory_of(play.world, sheet.id, zones["Airlock"].id))
    creature = play.create(
        Sheet,
        name="The Tallyman",
        role="Something that came aboard in the ore",
        npc=True,
        colour="red",
        attributes={"strength": 5, "agility": 4, "wits": 3, "empathy": 1},
        skills={"close_combat": 3, "mobility": 4, "observation": 3},
        health=5,
        armor=4,
        gm_notes=(
            "Long, grey and jointed like a folding rule. It is blind, hunts by vibration, and "
            "taps once for each thing it can feel moving. It takes one victim at a time."
        ),
    )
    play.create(Token, character=creature.id, zone=zones["Cold store"].id)
    play.tell(OPENING_WORDS, kind="say")
    play.tell(GM_WORDS, to=ALL_SEEING)
