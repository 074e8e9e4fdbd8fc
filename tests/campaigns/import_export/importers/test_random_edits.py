"""Random splits, merges, moves and reshapings of generated and imported decks keep their borders.

The oracle shares nothing with the editor. It walks round each outline, and notes at every step
which zones meet there and which border's line passes through.
"""

import math
import random
from contextlib import suppress
from itertools import pairwise

import pytest
import shapely
from shapely import LinearRing, LineString, MultiPoint, Point

from campaigns.import_export.importers.maps import layout_of
from rules.boards.zones.plan import Border, LostOpening, Zone
from rules.common.parcels.zone_maps import UnpackZoneMap
from rules.engine import Refusal, check_command
from tests.campaigns.import_export.importers import map_files
from tests.campaigns.import_export.importers.soundness import plan_of
from tests.rules.deck import Deck

STEP = 0.13
TOUCHING, APART, CLEARANCE = 0.003, 0.03, 0.07
"""Between the first two, and this near a corner or the end of a border, a spot is in doubt."""
WALL, OPEN = (("wall", False, False, False), ("open", False, False, False))
NARROWEST = 0.4
REBUILT = 3.1
"""How far from its old place a wall may be put up again, and have its openings."""


def state_of(border):
    return (border.type, border.propped, border.locked, border.shows("secret") and border.secret)


class Survey:
    """What lies at any spot of a deck."""

    def __init__(self, world, view=None):
        self.zones = world.all(Zone)
        self.openings = [each for each in (view or world).all(Border) if each.type != "wall"]
        self.rims = shapely.STRtree([LinearRing(zone.outline) for zone in self.zones])
        self.lines = shapely.STRtree([LineString(each.line) for each in self.openings])
        ends = [each.line[end] for each in self.openings for end in (0, -1)]
        corners = [corner for zone in self.zones for corner in zone.outline]
        self.doubtful = shapely.STRtree(shapely.points(ends + corners))

    def read(self, spots):
        """For each spot that is not in doubt: the zones that meet there, and what parts them."""
        points = shapely.points(spots)

        def near(tree, distance):
            found = [[] for _ in spots]
            for spot, index in tree.query(points, "dwithin", distance).T.tolist():
                found[spot].append(index)
            return found

        columns = (
            *(near(self.rims, distance) for distance in (TOUCHING, APART)),
            *(near(self.lines, APART - 2 * TOUCHING), near(self.doubtful, CLEARANCE)),
        )
        readings = {}
        for spot, touching, nearly, lines, doubts in zip(spots, *columns, strict=True):
            if not doubts and len(touching) == len(nearly):
                assert len(lines) <= (len(touching) == 2), f"A stray or double opening at {spot}"
                state = state_of(self.openings[lines[0]]) if lines else WALL
                zones = [self.zones[index] for index in touching]
                readings[spot] = (zones, state if len(zones) == 2 else None)
        return readings


def spots_round(zones):
    spots = []
    for zone in zones:
        for (x0, y0), (x1, y1) in pairwise((*zone.outline, zone.outline[0])):
            steps = math.ceil(math.dist((x0, y0), (x1, y1)) / STEP)
            spots += [
                (x0 + (x1 - x0) * n / steps, y0 + (y1 - y0) * n / steps) for n in range(steps)
            ]
    return spots


def any_edit(world, luck):
    zone = luck.choice(world.all(Zone))
    doors = [each for each in world.all(Border) if each.type != "wall"]
    door = luck.choice(doors) if doors else None
    outline, at = list(zone.outline), luck.randrange(len(zone.outline))
    (x0, y0), (x1, y1) = outline[at], outline[at - 1]
    reach = luck.choice((1, -1, 0.5, -0.5, luck.uniform(-4, 4)))
    east, south = (
        (end - start) / math.hypot(x1 - x0, y1 - y0) for start, end in ((x0, x1), (y0, y1))
    )
    along, across = (east * reach, south * reach), (-south * reach, east * reach)
    turn = luck.choice((0, math.pi / 2, luck.uniform(0, math.pi)))

    def stroke(x, y):
        return [
            (x - 0.3 * math.cos(turn), y - 0.3 * math.sin(turn)),
            (x + math.cos(turn), y + math.sin(turn)),
        ]

    def pushed(share, depth=1):
        return (
            x0 + (x1 - x0) * share + across[0] * depth,
            y0 + (y1 - y0) * share + across[1] * depth,
        )

    kind = luck.choice(("halve", "cut a door", "merge", "move", "side", "corner", "notch"))
    if kind == "cut a door" and door:
        spot = LineString(door.line).interpolate(luck.random(), normalized=True)
        return "split_zone", {"zone": luck.choice(door.zones), "stroke": stroke(spot.x, spot.y)}
    if kind == "merge" and world.all(Border):
        return "merge_zones", {"zones": luck.sample(luck.choice(world.all(Border)).zones, 2)}
    if kind == "move":
        return "move_zone", {"zone": zone.id, "by": luck.choice((along, across))}
    if kind == "side":
        outline[at], outline[at - 1] = pushed(0), pushed(1)
    elif kind == "corner":
        outline[at] = (x0 + along[0], y0 + along[1])
    elif kind == "notch":
        outline[at:at] = [pushed(0.6, 0), pushed(0.5), pushed(0.4, 0)]
    else:
        return "split_zone", {"zone": zone.id, "stroke": stroke(*zone.centre)}
    return "reshape_zone", {"zone": zone.id, "outline": outline}


def generated(hull, luck):
    deck = Deck(seed=luck.getrandbits(32))
    deck.gm.does("generate_deck", name="Deck", hull=hull, zones=luck.randint(8, 24))
    return deck


def imported(file):
    deck = Deck()
    command, _ = layout_of(plan_of(file), "plan.json")
    deck.resolve(deck.gm.seat, deck.system.parse(command.as_json()))
    return deck


def cabins(luck, **roughness):
    walls, doors, size = map_files.deck(luck.getrandbits(32), 2, 1, **roughness)
    return imported(map_files.universal_vtt(walls, doors, size))


DECKS = {
    "ship": lambda luck: generated("ship", luck),
    "station": lambda luck: generated("station", luck),
    "dungeon": lambda luck: imported(map_files.dungeon()),
    "scene": lambda luck: imported(map_files.scene()),
    "cabins": cabins,
    "crooked cabins": lambda luck: cabins(luck, shake=0.04, turn=luck.uniform(0, 1.5)),
}


def furnish(deck, luck):
    """Doors in every state, and a player who remembers the whole deck from off the map."""
    for door in [each for each in deck.world.all(Border) if each.is_door]:
        flags = luck.choice(((), ("propped",), ("locked",), ("secret",), ("locked", "secret")))
        state = {flag: flag in flags for flag in ("propped", "locked", "secret")}
        deck.arrange(lambda play, door=door, state=state: play.change(door, **state))
    deck.cast("Okafor", deck.ines)
    for zone in deck.world.all(Zone):
        deck.gm.does("reveal_zone", zone=zone.id)


def is_named(warning, zones, state):
    pair = " and ".join(sorted(zone.name for zone in zones))
    noun = "open border" if state[0] == "open" else state[0]
    return any(f"{noun}{ending} between {pair}" in warning for ending in ("", "s", "es"))


def was_ever(worlds, zones, state, spot, within):
    """Whether these zones have had such an opening near here, since only that may come back."""
    return any(
        ({*each.zones}, state_of(each)) == ({zone.id for zone in zones}, state)
        and LineString(each.line).distance(Point(spot)) <= within
        for world in reversed(worlds)
        for each in world.all(Border)
    )


def assert_kept(worlds, spots, type, warning):
    old, new = (Survey(world).read(spots) for world in worlds[-2:])
    bordering = {frozenset(each.zones) for each in worlds[-1].all(Border)}
    corners = MultiPoint([corner for zone in worlds[-1].all(Zone) for corner in zone.outline])
    for spot in old.keys() & new.keys():
        (were, was), (are, now) = old[spot], new[spot]
        change = f"{was} became {now} at {spot}"
        assert now is None or frozenset(zone.id for zone in are) in bordering, change
        if was == now:
            continue
        if was not in (None, WALL):
            is_merged_away = type == "merge_zones" and now is None and was[0] == "open"
            assert is_merged_away or is_named(warning, were, was), change
            is_sliver = was[0] != "open" and corners.distance(Point(spot)) < NARROWEST
            assert now is None or (now == WALL and is_sliver), change
        elif type == "split_zone":
            assert (were, now) == ([], OPEN), change
        elif now not in (None, WALL):
            assert type != "merge_zones", change
            assert was_ever(worlds[:-1], are, now, spot, APART if was else REBUILT), change


def assert_sound(world, narrowest):
    for border in world.all(Border):
        line = LineString(border.line)
        for id in border.zones:
            assert LinearRing(world.get(Zone, id).outline).buffer(0.045).contains(line)
        assert border.type in ("wall", "open") or line.length > narrowest - 0.002


def assert_remembered(deck, spots):
    true, known = (Survey(deck.world, view).read(spots) for view in (None, deck.ines.view))
    for spot in true.keys() & known.keys():
        if (state := true[spot][1]) not in (None, WALL):
            assert known[spot][1] == (WALL if state[3] else state), f"Misremembered at {spot}"


def changed_spots(before, after):
    return spots_round(sorted({*before.all(Zone)} ^ {*after.all(Zone)}, key=lambda z: z.outline))


def edit_at_random(deck, luck, edits):
    furnish(deck, luck)
    worlds = [deck.world]
    widths = (
        LineString(each.line).length
        for each in deck.world.all(Border)
        if each.type not in ("wall", "open")
    )
    narrowest = min((NARROWEST, *widths))
    while len(worlds) <= edits:
        type, fields = any_edit(deck.world, luck)
        try:
            command = deck.system.parse({"type": type, **fields})
            check_command(deck.gm.view, command)
        except Refusal:
            continue
        warning = command.preview(deck.gm.view).warning
        deck.gm.does(type, **fields)
        worlds.append(deck.world)
        spots = changed_spots(*worlds[-2:])
        assert warning in deck.gm.heard[-1]
        if spots:
            assert_kept(worlds, spots, type, warning)
            assert_remembered(deck, spots)
        assert_sound(deck.world, narrowest)
    return worlds


@pytest.mark.parametrize("kind", DECKS)
def test_no_edit_changes_a_border_that_still_lies_between_two_zones(kind, seed, soak):
    luck = random.Random(f"{kind} {seed}")
    deck = DECKS[kind](luck)

    worlds = edit_at_random(deck, luck, 40 if soak else 12)

    check_command(deck.gm.view, UnpackZoneMap.pack(deck.gm.view, deck.world.all(Zone)[0].map))
    for _ in filter(lambda pair: pair[0] != pair[1], pairwise(map(plan_in, worlds))):
        deck.gm.does("undo")
    assert plan_in(deck.world) == plan_in(worlds[0])


def plan_in(world):
    return [world.all(kind) for kind in (Zone, Border, LostOpening)]


def move_away_and_back(deck, luck):
    """Returns how many steps the zone could take."""
    zone, steps = luck.choice(deck.world.all(Zone)), []
    for _ in range(8):
        by = luck.choice(((1, 0), (-1, 0), (0, 1), (0, -1), (0.5, 0.25), (-2, 3)))
        with suppress(Refusal):
            deck.gm.does("move_zone", zone=zone.id, by=by)
            steps.append(by)
    for east, south in reversed(steps):
        deck.gm.does("move_zone", zone=zone.id, by=(-east, -south))
    return len(steps)


@pytest.mark.parametrize("kind", ["ship", "station", "dungeon"])
def test_a_zone_that_is_moved_away_and_back_has_the_borders_that_it_had(kind, seed, soak):
    luck = random.Random(f"{kind} {seed}")
    deck = DECKS[kind](luck)
    furnish(deck, luck)
    spots = spots_round(deck.world.all(Zone))
    before, steps = Survey(deck.world).read(spots), 0

    while steps < (60 if soak else 12):
        steps += move_away_and_back(deck, luck)

    assert Survey(deck.world).read(spots) == before
    assert deck.world.all(LostOpening) == ()
