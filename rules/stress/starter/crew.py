"""The salvage crew, what each of them secretly wants, and the tug's one survivor."""

from collections.abc import Mapping
from typing import NamedTuple


class Member(NamedTuple):
    sheet: Mapping[str, object]
    kit: tuple[str, ...]
    agendas: tuple[str, ...] = ()


CREW = (
    Member(
        {
            "name": "Ruth Adeyemi",
            "role": "Salvage chief",
            "career": "chief",
            "colour": "teal",
            "attributes": {"strength": 3, "agility": 3, "wits": 3, "empathy": 5},
            "skills": {"command": 3, "manipulation": 2, "ranged_combat": 2}
            | {"observation": 1, "mobility": 1, "stamina": 1},
            "talents": ["seen-worse"],
            "signature_item": "Her late partner's salvage licence",
            "notes": "One more bad contract and the bank takes the shuttle.",
        },
        ("rivet-pistol", "floodlamp"),
        (
            "No recorder, no fee, no shuttle. Keep them moving forward, whatever they find.",
            "You brought them here. Take the worst risk yourself, before anyone can volunteer.",
            "Count heads at the airlock. Do not undock while anyone who is alive is missing.",
        ),
    ),
    Member(
        {
            "name": "Kasimir Voll",
            "role": "Hull welder",
            "career": "rigger",
            "colour": "blue",
            "attributes": {"strength": 5, "agility": 3, "wits": 3, "empathy": 3},
            "skills": {"heavy_machinery": 3, "stamina": 2, "close_combat": 3}
            | {"survival": 1, "mobility": 1},
            "talents": ["dogged"],
            "signature_item": "A tin whistle he cannot play",
            "notes": "You served on this tug once. You have not told the others.",
        },
        ("pry-bar", "arc-cutter", "work-suit"),
        (
            "You got Pim Aldous her berth on this tug. Look for her, without saying why.",
            "Only five are accounted for. Find the sixth, even if it splits the party.",
            "That thing took your shipmates. See it hurt, or see that it goes down with the tug.",
        ),
    ),
    Member(
        {
            "name": "Noor Haddad",
            "role": "Medic",
            "career": "medic",
            "colour": "orchid",
            "attributes": {"strength": 3, "agility": 3, "wits": 4, "empathy": 4},
            "skills": {"medical_aid": 3, "observation": 3, "survival": 2}
            | {"manipulation": 1, "mobility": 1},
            "talents": ["steady-hands"],
            "signature_item": "A wind-up watch, set to home time",
            "notes": "You never leave a patient. It has cost you two jobs.",
        },
        ("trauma-kit", "air-sniffer", "calmative-patch"),
        (
            "Find out what killed this crew before yours takes a helmet off. Examine something.",
            "Something is odd about Imre's suit readings. Get a close look at him.",
            "Not one grain of that dust may reach a port. Search the others if you must.",
        ),
    ),
    Member(
        {
            "name": "Jun Takeda",
            "role": "Pilot and systems tech",
            "career": "pilot",
            "colour": "lime",
            "attributes": {"strength": 2, "agility": 4, "wits": 5, "empathy": 3},
            "skills": {"comtech": 3, "piloting": 3, "mobility": 2}
            | {"observation": 1, "ranged_combat": 1},
            "talents": ["reckless"],
            "signature_item": "A deck of cards with one missing",
            "notes": "A buyer has offered you triple for a copy of the flight recorder.",
        },
        ("bypass-slate", "grip-boots", "flare-pistol"),
        (
            "Be the one who lifts the recorder, and get a minute alone with it.",
            "You are the only pilot, and too valuable to go first. Make sure that they know it.",
            "Reach the shuttle with the recorder. Wait one Turn for the others, and no longer.",
        ),
    ),
    Member(
        {
            "name": "Imre Solano",
            "role": "The insurer's assayer",
            "career": "assayer",
            "colour": "sand",
            "attributes": {"strength": 4, "agility": 3, "wits": 5, "empathy": 2},
            "skills": {"observation": 3, "comtech": 2, "manipulation": 3}
            | {"close_combat": 1, "mobility": 1},
            "talents": ["analyst"],
            "secret_android": True,
            "signature_item": "A jeweller's lens on a bootlace",
            "notes": "You are a machine, built to pass. The company knew what was in the ore.",
        },
        ("motion-tracker", "company-warrant", "rigging-knife"),
        (
            "Be useful, and be liked. Learn what the ore has become, and share only half of it.",
            "Fill a flask with living dust from the ore sump. Let nobody see you do it.",
            "The flask must leave on that shuttle. The crew need not. Act when you are opposed.",
        ),
    ),
)

SURVIVOR = Member(
    {
        "name": "Pim Aldous",
        "role": "The tug's deck guard",
        "career": "guard",
        "colour": "rose",
        "npc": True,
        "attributes": {"strength": 3, "agility": 5, "wits": 3, "empathy": 3},
        "skills": {"ranged_combat": 3, "close_combat": 2, "mobility": 3}
        | {"survival": 1, "stamina": 1},
        "talents": ["soft-tread"],
        "signature_item": "Five name tapes, cut from overalls",
        "notes": "You lay still, and listened to it take the others.",
        "gm_notes": "If a player loses their character, press “Offer to the players”.",
    },
    ("guard-carbine",),
    (
        "Stay still. Stay quiet.",
        "These people are so loud. Teach them to be quiet, or get away from them.",
        "You will not lie still again. Be the last one through the airlock.",
    ),
)
