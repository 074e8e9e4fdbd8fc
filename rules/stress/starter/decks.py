"""The two decks of the Patient Margin."""

from rules.boards.zones.plan import Marker
from rules.boards.zones.shapes import box
from rules.common.zones.deck import Opening, Room

TERMINAL = Marker(symbol="terminal")
INTERCOM = Marker(symbol="intercom")
LOCKER = Marker(symbol="locker")

MAIN_ROOMS = (
    Room(
        "Airlock",
        box(0, 12, 5, 18),
        "Your own boot prints, and frost on the inside of the outer door.",
        "The shuttle is docked here, with full air tanks. Once the recorder leaves its cradle, the "
        "clamps lock until they are released from the reactor. Undocking is a Piloting roll.",
        markers=(INTERCOM,),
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
        "Comtech at the board shows that the cold store has drawn full power for nineteen days, "
        "and prints a plan: open the eye menu on the map, and hand it out.",
        markers=(TERMINAL,),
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
        "The recorder is the job. Its last entry: “It only counts what moves. Sit still.” Lifting "
        "it trips a quarantine that clamps the shuttle and ends Act I.",
        markers=(TERMINAL, Marker(symbol="custom", label="The master's chair")),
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
        "Medical Aid reads the sample: ore dust that is alive. Analysis also shows that "
        "it goes dormant in silence, and burns. Whoever learns this gains stress.",
        markers=(LOCKER,),
    ),
    Room(
        "Berths",
        ((27, 4), (33, 4), (36, 7), (36, 13), (24, 13), (24, 11), (27, 7)),
        "Six bunks, curtains drawn. One curtain sways.",
        "Only a vent. Observation finds a spare air bottle behind it: +3 air. The vent "
        "leads down to the crawlway; Edit, then Reveal, puts it on their map.",
        markers=(LOCKER,),
    ),
    Room(
        "Workshop",
        ((6, 17), (17, 17), (17, 26), (9, 26), (6, 23)),
        "Every cutting tool is gone from its painted outline on the wall.",
        "A charging rack still works, and refills one item's power.",
        emergency=True,
    ),
    Room(
        "Pump well",
        box(17, 19, 24, 26),
        "Coolant drips from overhead. The hatch to the south is furred with ice.",
        "Anyone who listens at the hatch hears slow, regular tapping.",
        emergency=True,
    ),
    Room(
        "Cargo hold",
        ((24, 17), (36, 17), (36, 23), (33, 26), (24, 26)),
        "Ore bins, chained down. One has been opened from the inside.",
        "A good place to be cornered: the bins give cover, and there are three ways out. The "
        "lift down is dead, and off their map, until the batteries are reset.",
        cluttered=True,
        emergency=True,
    ),
    Room(
        "Cold store",
        ((17, 26), (31, 26), (31, 30), (28, 33), (20, 33), (17, 30)),
        "Five shapes hang in a row among the provisions, evenly spaced.",
        "The Tallyman's larder. The sight of it calls for a panic roll. "
        "One hook is empty by Act II.",
        dark=True,
    ),
)

MAIN_OPENINGS = (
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


LOWER_ROOMS = (
    Room(
        "Ladder foot",
        box(14, 10, 21, 17),
        "The rungs end in a drift of grey dust. It has been swept into neat rows.",
        "Running through the dust wakes the swarm in the battery room. Sneaking does not.",
        markers=(INTERCOM,),
    ),
    Room(
        "Battery room",
        ((5, 8), (14, 8), (14, 19), (5, 19), (3, 17), (3, 10)),
        "Racks of cells hum in the dark. Gravel patters over them, against gravity.",
        "Heavy Machinery resets the breakers: unlock the reactor door, and reveal the lift. A "
        "failure arcs: a fire of power 5. The charging rack refills any item.",
        dark=True,
    ),
    Room(
        "Keel passage",
        box(21, 11, 35, 15),
        "A man in tug overalls stands with his back to you, tightening the same bolt.",
        "He is one of the Counted, and ignores anyone who does not touch him or his work.",
    ),
    Room(
        "Scrubbers",
        ((14, 3), (26, 3), (26, 11), (21, 11), (21, 10), (14, 10)),
        "Every fan has been stopped with a folded shirt. It is very quiet.",
        "Survival or Heavy Machinery fills everyone's suit to air 6, once. The compressor is "
        "loud, and brings the Tallyman within two Turns.",
        cluttered=True,
    ),
    Room(
        "Crawlway",
        box(26, 7, 35, 11),
        "A nest of blankets and ration foil. Someone in it holds a finger to her lips.",
        "Pim Aldous, the sixth of the crew. She has lain still for nineteen days. Calmed by "
        "Manipulation or Medical Aid, she explains the clamps, and can replace a lost character.",
        cramped=True,
    ),
    Room(
        "Ore sump",
        ((21, 15), (35, 15), (35, 22), (32, 25), (24, 25), (21, 22)),
        "The ore has been heaped into five-sided stacks, all exactly the same height.",
        "A sample from here is what the company wants. Filling a flask takes a Turn of "
        "scraping, and everything on this deck hears it.",
        cluttered=True,
    ),
    Room(
        "Arms locker",
        box(14, 17, 21, 22),
        "The master's private insurance, still in its grease.",
        "Behind a false panel: Observation at the ladder foot, or Pim, finds it. It holds a "
        "boarding gun, a core sampler and a riot shell. Add them under Gear.",
        markers=(LOCKER,),
    ),
    Room(
        "Reactor",
        ((35, 7), (42, 7), (46, 11), (46, 17), (42, 21), (35, 21)),
        "One lever under a yellow guard: QUARANTINE RELEASE. Below it, smaller: AND SCUTTLE.",
        "The lever frees the shuttle and dooms the tug. There is no separating the two, though "
        "Comtech buys one more Turn for each six. Pulling it ends Act II.",
        markers=(TERMINAL,),
    ),
)

LOWER_OPENINGS = (
    Opening(("Ladder foot", "Battery room"), "door"),
    Opening(("Ladder foot", "Keel passage"), "open"),
    Opening(("Ladder foot", "Scrubbers"), "hatch"),
    Opening(("Ladder foot", "Arms locker"), "door", secret=True),
    Opening(("Scrubbers", "Crawlway"), "hatch"),
    Opening(("Keel passage", "Ore sump"), "door", at=0.7),
    Opening(("Keel passage", "Reactor"), "door", locked=True),
    Opening(("Crawlway", "Reactor"), "window"),
)

LINKS = (
    ("Pump well", "Ladder foot", "ladder", False),
    ("Cargo hold", "Ore sump", "lift", True),
    ("Berths", "Crawlway", "vent", True),
)
"""Two zones, what joins them, and whether it starts out secret."""
