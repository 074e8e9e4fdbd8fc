"""The starter skirmish: four contractors cross a yard to take back a pump house."""

from collections.abc import Mapping
from itertools import pairwise

from rules.boards.ground.geometry import Path, Point, Segment
from rules.engine import FirstSteps, Play
from rules.firefight.fighter import Fighter, Skills, Skin, Suit
from rules.firefight.ground.pieces import Barrier, Ground, Token
from rules.firefight.setup.skins import SpareSkin
from rules.firefight.turn.phases import begin_fight

TITLE = "Pump Station Nine"
FIRST_STEPS = FirstSteps(
    from_nothing=(
        "Draw walls and cover with the wall button on the map.",
        "Have each player press New character. For Red, tap the ground and press Place.",
        "Open each sheet and press Put on the ground. Drag the tokens into place.",
        "Press Start a fight, under the map.",
    ),
    in_the_starter=(
        "Ada Quill acts first, and you can act for anyone. Tap Warden Kroll (WK), then Aim.",
        "Kroll is next. Tap the ground in front of him, then Rake lane, to pin the yard down.",
        "To move, tap the ground and pick a pace. On Ada's next go, press Fire at Warden Kroll.",
        "To play against someone instead, open Table and press Play as two sides.",
    ),
    has_starter=lambda view: view.the(Ground).name == TITLE,
)

WALLS: tuple[Path, ...] = (
    ((25, 9), (25, 4), (41, 4), (41, 16), (35, 16)),
    ((32, 16), (25, 16), (25, 12)),
    ((4, 17), (11, 17), (11, 24), (4, 24), (4, 17)),
    ((36, 27), (36, 33), (41, 33)),
)
COVER: Mapping[Segment, str] = {
    ((14, 13), (21, 13)): "low-wall",
    ((30, 20), (36, 20)): "chest-high",
    ((18, 25), (23, 26)): "chest-high",
    ((6, 30), (12, 31)): "full",
    ((14, 36), (22, 36)): "low-wall",
    ((26, 34), (31, 34)): "chest-high",
}

TROOPER = Suit(head="helmet", chest="plate", right_arm="weave", left_arm="weave")
LIGHT = Suit(chest="weave", right_leg="weave", left_leg="weave")
FIREPROOF = Suit.model_validate(dict.fromkeys(Suit.model_fields, "fire-suit"))

LINE_SKIN = Skin(name="Line skin", strength=4, cool_bonus=1)
PORTER_SKIN = Skin(name="Porter skin", strength=5, speed=2, toughness=4)
SCOUT_SKIN = Skin(name="Scout skin", strength=2, speed=5, toughness=2, intuition_bonus=1)
MARKSMAN_SKIN = Skin(name="Marksman skin", toughness=2, skill_bonuses=Skills(sniper=1))

BLUE: Mapping[Point, Mapping[str, object]] = {
    (20, 37): {
        "name": "Ada Quill",
        "role": "Team lead",
        "colour": "teal",
        "core": {"cool": 4, "intuition": 4, "skills": {"rifles": 1, "overwatch": 1}},
        "skin": LINE_SKIN,
        "armor": TROOPER,
    },
    (28.5, 35): {
        "name": "Bram Okoro",
        "role": "Gunner",
        "colour": "blue",
        "core": {"cool": 4, "intuition": 2, "skills": {"heavy_weapons": 1}},
        "skin": PORTER_SKIN,
        "armor": TROOPER,
        "weapon": {"card": "machine-gun"},
    },
    (15.5, 37): {
        "name": "Ilse Marrow",
        "role": "Sniper",
        "colour": "orchid",
        "core": {"cool": 3, "intuition": 5, "skills": {"rifles": 1, "sniper": 1}},
        "armor": LIGHT,
        "weapon": {"card": "sniper-system"},
    },
    (33, 39): {
        "name": "Teo Vance",
        "role": "Breacher",
        "colour": "lime",
        "core": {"cool": 2, "intuition": 3, "skills": {"pistols": 1}},
        "skin": SCOUT_SKIN,
        "armor": LIGHT.but(chest="ablative"),
        "weapon": {"card": "shotgun"},
    },
}

RED: Mapping[Point, Mapping[str, object]] = {
    (17.5, 12): {
        "name": "Warden Kroll",
        "role": "Holds the station",
        "core": {"cool": 3, "intuition": 4, "skills": {"energy_weapons": 2}},
        "skin": LINE_SKIN,
        "armor": TROOPER,
        "weapon": {"card": "beam-carbine"},
        "gm_notes": "Rakes the open middle of the yard, so that nobody crosses it for free.",
    },
    (32, 19): {
        "name": "Picket Dorn",
        "role": "Sentry",
        "core": {"cool": 3, "intuition": 2, "skills": {"rifles": 2, "overwatch": 1}},
        "skin": PORTER_SKIN,
        "armor": TROOPER,
        "gm_notes": "Covers the way to the south door, and falls back through it when hurt.",
    },
    (39, 13): {
        "name": "Stoker Hale",
        "role": "Waits inside the door",
        "core": {"cool": 2, "intuition": 2, "skills": {"heavy_weapons": 1}},
        "skin": PORTER_SKIN,
        "armor": FIREPROOF.but(head="helmet", chest="plate"),
        "weapon": {"card": "flamer"},
        "gm_notes": "Stays out of sight until somebody is within a trot of the door.",
    },
    (27.5, 8): {
        "name": "Lobber Wick",
        "role": "Grenadier",
        "core": {"cool": 2, "intuition": 1, "skills": {"heavy_weapons": 1}},
        "armor": TROOPER,
        "weapon": {"card": "frag-launcher"},
        "gm_notes": "Slips out of the west door, and picks on whoever wears the least armor.",
    },
}

OPENING_WORDS = (
    "Pump Station Nine waters the whole valley, and since Tuesday it has had new owners. You are "
    "paid to change that. Two of them are in the yard, and nobody knows how many are inside."
)


def take_the_pump_station(play: Play) -> None:
    play.change(play.world.the(Ground), name=TITLE, width=44, depth=44)
    for ends in (ends for wall in WALLS for ends in pairwise(wall)):
        play.create(Barrier, ends=ends)
    for ends, preset in COVER.items():
        play.create(Barrier, ends=ends, cover=preset)
    for at, fields in BLUE.items():
        play.create(Token, character=play.create(Fighter, **fields).id, at=at)
    for at, fields in RED.items():
        fighter = play.create(Fighter, npc=True, side="red", colour="red", **fields)
        play.create(Token, character=fighter.id, at=at, facing=180)
    for skin in (MARKSMAN_SKIN, LINE_SKIN):
        play.create(SpareSkin, side="blue", skin=skin)
    play.tell(OPENING_WORDS, kind="say")
    begin_fight(play)
