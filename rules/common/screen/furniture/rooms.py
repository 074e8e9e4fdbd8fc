"""What stands in each kind of room, most telling first, since a small room runs out of floor."""

from collections.abc import Mapping

from rules.boards.zones.rooms import RoomKind
from rules.common.screen.furniture import living, machinery, outdoors, working
from rules.common.screen.furniture.placing import (
    AlongAWall,
    AtTheNose,
    Behind,
    Centrepiece,
    DownTheMiddle,
    Lining,
    Rows,
    Step,
    Strewn,
)

_LOCKERS = AlongAWall(living.LOCKER, 5, gap=1, cornered=True)
_PANEL = AlongAWall(working.PANEL)
_PIPES = Lining(machinery.pipes, walls=4)
_DRUMS = AlongAWall(working.DRUMS, cornered=True)
_CRATES = AlongAWall(working.CRATES, cornered=True)
_BOTTLES = AlongAWall(working.GAS_BOTTLES, cornered=True)
_PLANT = AlongAWall(living.PLANT, cornered=True)

FURNISHINGS: Mapping[RoomKind, tuple[Step, ...]] = {
    "airlock": (
        AlongAWall(living.SUIT, 4, gap=0),
        Centrepiece(machinery.LOCK_FLOOR, largest=1.5),
        Lining(machinery.warning_strip, walls=4),
    ),
    "armory": (
        AlongAWall(working.GUN_RACK, 3),
        Rows(working.GUN_BENCH, 1),
        AlongAWall(working.AMMO_BOX, 3, cornered=True),
        _LOCKERS,
    ),
    "bare": (),
    "berths": (
        AlongAWall(living.BUNK, 6, gap=7),
        AlongAWall(living.BUNK, 3, gap=7),
        _LOCKERS,
        Centrepiece(living.SMALL_TABLE, optional=True),
    ),
    "bridge": (
        AtTheNose(working.HELM),
        Behind(working.COMMAND_CHAIR),
        AlongAWall(working.CONSOLE, 2),
        AlongAWall(working.CONSOLE, 2),
        _PANEL,
    ),
    "brig": (
        AlongAWall(living.CELL, 4, gap=0),
        AlongAWall(working.DESK),
        AlongAWall(living.CELL, 2, gap=0),
        _LOCKERS,
    ),
    "cabin": (
        AlongAWall(living.BED, cornered=True),
        AlongAWall(working.DESK),
        AlongAWall(living.WARDROBE, cornered=True),
        AlongAWall((living.ARMCHAIR, living.PLANT), 2),
        Centrepiece(living.RUG, largest=1.25, optional=True),
    ),
    "cargo_hold": (
        Centrepiece(working.LOADING_SQUARE, largest=1.5),
        _CRATES,
        AlongAWall(working.CONTAINER, cornered=True),
        AlongAWall(working.CRATE, 3, cornered=True),
        _DRUMS,
        AlongAWall(working.CRATE, 2),
        Rows(working.CONTAINER, 1),
    ),
    "cave": (
        Centrepiece(outdoors.POOL, optional=True),
        Strewn((outdoors.BOULDER, outdoors.STALAGMITES, outdoors.ROCKS, outdoors.GRAVEL), 6),
    ),
    "cold_store": (
        Rows(working.MEAT_RAIL, 2),
        AlongAWall(working.FREEZER, 3),
        AlongAWall(working.SHELF, 2),
    ),
    "comms": (
        Centrepiece(working.DISH, largest=1.5),
        AlongAWall(working.CONSOLE, 2),
        AlongAWall(working.RACK, 4, gap=1, cornered=True),
    ),
    "computer_core": (
        Centrepiece(working.CORE, largest=1.5),
        AlongAWall(working.RACK, 7, gap=1),
        AlongAWall(working.CONSOLE),
        AlongAWall(working.RACK, 5, gap=1),
        AlongAWall(working.RACK, 5, gap=1),
    ),
    "control_room": (
        AlongAWall(working.CONSOLE, 4),
        Centrepiece(working.PLOTTING_TABLE, largest=1.5),
        AlongAWall(working.CONSOLE, 2),
        AlongAWall(working.CONSOLE, 2),
        AlongAWall(working.PANEL, 2),
    ),
    "corridor": (Lining(machinery.ribs), DownTheMiddle(machinery.walkway, 32)),
    "cryo_bay": (
        Centrepiece(living.CRYO_RING, optional=True),
        AlongAWall(living.CRYO_POD, 7, gap=6),
        AlongAWall(living.CRYO_POD, 4, gap=6),
        _PANEL,
        _BOTTLES,
    ),
    "duct": (Lining(machinery.pipes), DownTheMiddle(machinery.walkway, 32)),
    "engine_room": (
        AlongAWall(machinery.ENGINE, 3, gap=14, far_from_doors=True),
        Centrepiece(machinery.TURBINE, largest=1.25, optional=True),
        AlongAWall(working.CONSOLE),
        _PANEL,
        _PIPES,
    ),
    "escape_pods": (
        AlongAWall(machinery.ESCAPE_POD, 4, gap=6, far_from_doors=True),
        AlongAWall(living.SUIT, 2, gap=0),
        AlongAWall(living.BENCH),
        _PANEL,
    ),
    "galley": (
        AlongAWall((living.KITCHEN, living.FRIDGE), 2, gap=1, cornered=True),
        Rows(living.DINING_TABLE, 1),
        AlongAWall(working.SHELF),
    ),
    "garage": (
        Rows(outdoors.TRUCK, 1),
        AlongAWall(working.TOOL_CHEST, 3, cornered=True),
        _DRUMS,
        _BOTTLES,
        Lining(machinery.warning_strip, walls=4),
    ),
    "hangar": (
        Centrepiece(outdoors.SHUTTLE, largest=2.4),
        _DRUMS,
        AlongAWall(working.TOOL_CHEST, 2, cornered=True),
        Lining(machinery.warning_strip, walls=4),
    ),
    "hydroponics": (
        Rows(living.GROWING_BED, 6, gap=8),
        AlongAWall(living.PLANT, 4),
        _DRUMS,
        Lining(machinery.pipes, walls=2),
    ),
    "junction": (Centrepiece(machinery.FLOOR_RING, largest=1.9), _PANEL),
    "laboratory": (
        AlongAWall(working.SPECIMEN_TANK, 3, gap=5),
        Rows(working.LAB_BENCH, 1),
        AlongAWall(working.FUME_HOOD, 2),
        AlongAWall(working.DESK),
    ),
    "landing_pad": (
        Centrepiece(outdoors.LANDING_MARK, largest=2.4),
        AlongAWall(outdoors.FLOODLIGHT, 2, gap=50),
        _DRUMS,
        AlongAWall(outdoors.BARRIER, 2, gap=8),
    ),
    "life_support": (
        AlongAWall(machinery.FAN, 4),
        Rows(machinery.FILTER, 2),
        _BOTTLES,
        _PIPES,
    ),
    "lift": (Centrepiece(machinery.LIFT, largest=1.9), _PANEL),
    "lounge": (
        Centrepiece(living.SEATING),
        AlongAWall(living.WALL_SCREEN),
        AlongAWall(living.POOL_TABLE),
        AlongAWall((living.ARMCHAIR, living.PLANT), 3),
        _PLANT,
    ),
    "med_bay": (
        AlongAWall(living.COT, 3, gap=6),
        Centrepiece(living.SCANNER, largest=1.25),
        AlongAWall(living.MEDICINE_CABINET, 3, gap=1, cornered=True),
        AlongAWall((living.BASIN, working.PANEL), 2),
    ),
    "mine": (
        DownTheMiddle(outdoors.rails, 64),
        AlongAWall(outdoors.ORE_HEAP, 3, cornered=True),
        AlongAWall(outdoors.PROP, 4, gap=36),
        Strewn((outdoors.ORE_HEAP, outdoors.ROCKS, outdoors.GRAVEL), 14),
    ),
    "office": (
        AlongAWall(working.DESK, 3, gap=8),
        Centrepiece(working.MEETING_TABLE, largest=1.25),
        AlongAWall(working.FILING_CABINET, 4, gap=1, cornered=True),
        _PLANT,
    ),
    "open_ground": (
        Strewn(
            (outdoors.CRATER, outdoors.ROCKS, outdoors.GRAVEL, outdoors.BOULDER, outdoors.CRACK), 9
        ),
    ),
    "ore_store": (
        AlongAWall(outdoors.ORE_BIN, 3),
        Rows(outdoors.ORE_HEAP, 6, gap=8),
        _DRUMS,
    ),
    "power_room": (
        AlongAWall(machinery.BATTERY, 6),
        Rows(machinery.GENERATOR, 1),
        AlongAWall(machinery.BATTERY, 4),
        _PANEL,
    ),
    "pump_room": (
        AlongAWall(machinery.PUMP, 3, gap=10),
        Centrepiece(machinery.GRATE, largest=1.25),
        AlongAWall(machinery.VALVE, 2, gap=6),
        _PIPES,
    ),
    "reactor": (
        Centrepiece(machinery.REACTOR, largest=2.4),
        AlongAWall(working.CONSOLE),
        AlongAWall(machinery.VALVE, 2, gap=6),
        _PIPES,
    ),
    "stairs": (Centrepiece(machinery.STAIRS, largest=1.5), Lining(machinery.ribs)),
    "stores": (
        AlongAWall(working.SHELF, 3),
        _DRUMS,
        Rows(working.SHELF, 4, gap=2),
        AlongAWall(working.DRUM, 4),
        AlongAWall(working.CRATE, 2, cornered=True),
    ),
    "tanks": (Rows(machinery.TANK, 2, gap=8), AlongAWall(machinery.VALVE, 2, gap=6), _PIPES),
    "washroom": (
        AlongAWall(living.STALL, 4, gap=0, cornered=True),
        AlongAWall(living.BASIN, 3, gap=0),
        AlongAWall(living.SHOWER, 3, gap=1, cornered=True),
        Centrepiece(living.BENCH),
    ),
    "workshop": (
        Rows(working.WORKBENCH, 1),
        AlongAWall(working.LATHE),
        AlongAWall(working.TOOL_CHEST, 4, cornered=True),
        AlongAWall(working.SHELF),
        _BOTTLES,
    ),
    "yard": (
        Rows(outdoors.TRUCK, 1),
        AlongAWall(outdoors.BARRIER, 3, gap=8),
        AlongAWall(outdoors.FLOODLIGHT, 2, gap=50),
        _DRUMS,
        Strewn((outdoors.CRACK, outdoors.GRAVEL), 40),
    ),
}
