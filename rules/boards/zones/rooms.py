"""The kinds of room, and guessing one from a zone's name."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

RoomKind = Literal[
    "airlock",
    "armory",
    "bare",
    "berths",
    "bridge",
    "brig",
    "cabin",
    "cargo_hold",
    "cave",
    "cold_store",
    "comms",
    "computer_core",
    "control_room",
    "corridor",
    "cryo_bay",
    "duct",
    "engine_room",
    "escape_pods",
    "galley",
    "garage",
    "hangar",
    "hydroponics",
    "junction",
    "laboratory",
    "landing_pad",
    "life_support",
    "lift",
    "lounge",
    "med_bay",
    "mine",
    "office",
    "open_ground",
    "ore_store",
    "power_room",
    "pump_room",
    "reactor",
    "stairs",
    "stores",
    "tanks",
    "washroom",
    "workshop",
    "yard",
]

UNBUILT: frozenset[RoomKind] = frozenset({"cave", "landing_pad", "mine", "open_ground", "yard"})
"""The kinds that have bare ground, with no hull or plating."""

WORDS: Mapping[RoomKind, str] = {
    "airlock": "airlock, air lock, eva, suit, decon, decontamination, docking, umbilical",
    "armory": "armory, armoury, armories, armouries, arms, arsenal, weapon, gun, magazine, ammo",
    "berths": "berth, berthing, bunk, bunkroom, bunkhouse, barrack, dorm, dormitory, crew quarter",
    "bridge": "bridge, cockpit, helm, flight deck, command deck, wheelhouse, navigation",
    "brig": "brig, jail, gaol, prison, detention, holding, lockup, cellblock",
    "cabin": "cabin, quarter, stateroom, bedroom, suite, apartment",
    "cargo_hold": "cargo, hold, freight, warehouse, loading, container, depot",
    "cave": "cave, cavern, grotto, nest, hive, lair, burrow, crevasse",
    "cold_store": "cold store, cold storage, cold room, freezer, larder, meat, morgue, mortuary",
    "comms": "comm, communication, radio, sensor, radar, antenna, uplink, relay, observatory",
    "computer_core": "computer, mainframe, server, data, ai, archive, avionics",
    "control_room": "control, operation, ops, command, cic, security, monitoring",
    "corridor": "corridor, passage, passageway, hallway, walkway, gangway, catwalk, spine, spoke",
    "cryo_bay": "cryo, cryobay, cryogenic, cryosleep, hypersleep, stasis, sleeper, cold sleep",
    "duct": "duct, crawlway, crawlspace, vent, pipe, conduit, sewer, air shaft, service tunnel",
    "engine_room": "engine, engineering, drive, thruster, propulsion, turbine",
    "escape_pods": "escape, lifeboat, lifepod, life pod, drop pod",
    "galley": "galley, mess, kitchen, canteen, cafeteria, dining, diner, wardroom, cookhouse",
    "garage": "garage, vehicle, rover",
    "hangar": "hangar, shuttle, dropship, landing bay, launch bay, docking bay",
    "hydroponics": "hydroponic, greenhouse, garden, farm, arboretum, algae, grow",
    "junction": "junction, hub, crossing, intersection, lobby, atrium, foyer, concourse, ladder",
    "laboratory": "lab, laboratory, laboratories, science, research, specimen, assay, containment",
    "landing_pad": "landing, pad, helipad, launchpad, lz, airfield, drop zone",
    "life_support": "life support, scrubber, filter, filtration, atmosphere, oxygen, recycling",
    "lift": "lift, elevator, turbolift, hoist",
    "lounge": "lounge, rec, recreation, bar, common room, ready room, observation, gym",
    "med_bay": "med, medbay, medlab, med lab, medical, sickbay, sick bay, infirmary, clinic, "
    "surgery, hospital, ward, quarantine, autodoc",
    "mine": "mine, mining, mine tunnel, mine shaft, mineshaft, quarry, dig, excavation, "
    "drill, drilling, seam",
    "office": "office, admin, administration, briefing, conference, meeting, reception, "
    "gatehouse, guardhouse, guardroom, study",
    "open_ground": "outside, surface, open ground, crater, ridge, plain, flats, dune, slope, "
    "scree, perimeter, wasteland",
    "ore_store": "ore, hopper, refinery, crusher, smelter, slag",
    "power_room": "power, battery, batteries, generator, substation, transformer, fuel cell",
    "pump_room": "pump, pumping, pumphouse, coolant, boiler, compressor, bilge",
    "reactor": "reactor, fusion, drive core",
    "stairs": "stair, stairwell, stairway, staircase, steps",
    "stores": "storeroom, stockroom, pantry, supply, supplies, provision, spares",
    "tanks": "tank, cistern, reservoir, silo, vat, fuel, ballast",
    "washroom": "washroom, bathroom, restroom, shower, toilet, latrine, lavatory, heads, laundry",
    "workshop": "workshop, machine, machinery, fabrication, repair, maintenance, tool, foundry",
    "yard": "yard, forecourt, courtyard, compound, car park, parking, motor pool",
}
"""Words and pairs of words that name each kind. Each also matches with an "s" added."""

VAGUE_WORDS: Mapping[RoomKind, str] = {
    "brig": "cell",
    "computer_core": "core",
    "corridor": "access, tunnel, gallery, ring",
    "escape_pods": "pod",
    "hangar": "dock",
    "lift": "shaft",
    "stores": "store, storage, locker, closet, shed",
    "airlock": "lock",
    "open_ground": "field, ground, track, road",
}
"""These count only in a name with none of the others, so "Arms locker" is an armory."""

QUALIFIER = re.compile(r"[(,]|\s(?:to|of|by|from|off|near|behind|under|above|outside)\s")


@lru_cache(maxsize=8192)
def guess_room(name: str) -> RoomKind:
    """The last telling word decides, as in "Cargo lift", but not past a "to", "of" or the like."""
    for part in QUALIFIER.split(name.casefold()):
        words = re.findall(r"[^\W\d_]+", part)
        for kinds in (_KINDS, _VAGUE_KINDS):
            for end in range(len(words), 0, -1):
                for phrase in (" ".join(words[max(0, end - 2) : end]), words[end - 1]):
                    if kind := kinds.get(phrase) or kinds.get(phrase.removesuffix("s")):
                        return kind
    return "bare"


def _by_word(words: Mapping[RoomKind, str]) -> Mapping[str, RoomKind]:
    return {word: kind for kind, listed in words.items() for word in listed.split(", ")}


_KINDS, _VAGUE_KINDS = _by_word(WORDS), _by_word(VAGUE_WORDS)
