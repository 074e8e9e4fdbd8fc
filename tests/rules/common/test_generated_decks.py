"""Properties that must hold on any deck, tried on generated ones whose borders are shuffled."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, union_all

from rules.boards.zones.geometry import area_of
from rules.boards.zones.paths import shortest_path
from rules.boards.zones.plan import Border, Link, Zone
from rules.boards.zones.rooms import guess_room
from rules.boards.zones.shapes import near_pairs, overlap
from rules.boards.zones.sight import seen_from, why
from rules.common.zones.editor.generator import generate
from rules.common.zones.token import Token, watched_by
from rules.engine import Focus, Refusal
from tests.rules.deck import Deck

HULLS = ["ship", "station", "site"]
few = settings(max_examples=max(8, settings().max_examples // 12))


def generated(hull, size, seed):
    deck = Deck(seed=seed)
    deck.gm.does("generate_deck", name="Derelict", hull=hull, zones=size)
    return deck


@st.composite
def decks(draw):
    hull, size = draw(st.sampled_from(HULLS)), draw(st.integers(6, 26))
    deck = generated(hull, size, seed := draw(st.integers(0, 10**6)))
    deck.luck = luck = random.Random(seed)

    def shuffle(play):
        for border in play.world.all(Border):
            state = luck.choice([{}, {"propped": True}, {"locked": True}, {"secret": True}])
            if luck.random() < 0.3:
                play.change(border, type="open", line=border.edge)
            elif border.is_door:
                play.change(border, **state)
        zones = play.world.all(Zone)
        play.change(luck.choice(zones), dark=True)
        play.create(Link, zones=[zone.id for zone in luck.sample(zones, 2)], type="vent")

    deck.arrange(shuffle)
    return deck


@pytest.mark.parametrize("hull", HULLS)
@pytest.mark.parametrize("size", [6, 7, 19, 20, 61])
def test_a_generated_deck_is_the_size_asked_for_named_and_connected(hull, size, seed):
    world = generated(hull, size, seed).world
    zones = world.all(Zone)

    assert len({zone.name for zone in zones}) == len(zones) == size
    assert not any(overlap(one.outline, other.outline) for one, other in combinations(zones, 2))
    assert all(shortest_path(world, zones[0].id, zone.id) for zone in zones[1:])


@pytest.mark.parametrize("hull", HULLS)
@pytest.mark.parametrize("size", [*range(6, 34), 90, 92, 121, 202, 300])
def test_any_size_has_one_place_of_command_and_only_rooms_of_a_known_kind(hull, size, seed):
    luck = random.Random(seed + size)
    rooms, _ = generate(hull, size, lambda sides: luck.randint(1, sides))
    outlines = [room.outline for room in rooms]
    kinds = Counter(guess_room(room.name) for room in rooms)
    stems = Counter(room.name.rstrip("0123456789 ") for room in rooms)

    assert len({room.name for room in rooms}) == len(rooms) == size
    assert not any(overlap(outlines[one], outlines[other]) for one, other in near_pairs(outlines))
    assert stems["Bridge" if hull == "ship" else "Operations"] == 1
    assert (kinds["bridge"], kinds["landing_pad"]) == (hull == "ship", hull == "site")
    assert max(kinds[kind] for kind in ("reactor", "galley", "med_bay", "computer_core")) <= 1
    assert not kinds["bare"]


@few
@given(decks())
def test_sight_is_mutual(deck):
    world = deck.world
    for one, other in combinations(world.all(Zone), 2):
        assert (other.id in seen_from(world, one.id)) == (one.id in seen_from(world, other.id))


@few
@given(decks())
def test_sight_beyond_a_neighbour_never_passes_a_wall_or_a_dark_zone(deck):
    world = deck.world
    clear = [border for border in world.all(Border) if border.is_clear]
    gaps = union_all([LineString(border.line).buffer(0.02) for border in clear])
    rims = union_all([area_of(zone.outline).exterior for zone in world.all(Zone)])
    (dark,) = (zone for zone in world.all(Zone) if zone.dark)

    for one, other in combinations(world.all(Zone), 2):
        line = LineString([one.centre, other.centre])
        neighbours = any({one.id, other.id} == set(border.zones) for border in clear)
        if other.id not in seen_from(world, one.id):
            assert not neighbours
        elif not neighbours:
            assert gaps.contains(line.intersection(rims))
            assert dark in (one, other) or not line.intersects(area_of(dark.outline))
    one, other = deck.luck.sample(world.all(Zone), 2)
    assert ("blocks" in why(world, one, other)) != (other.id in seen_from(world, one.id))


@few
@given(decks())
def test_paths_match_brute_force(deck):
    world = deck.world
    ways = [each for each in world.all(Border) if each.is_way and not each.locked]
    joined = {frozenset(way.zones) for way in (*ways, *world.all(Link))}
    ids = [zone.id for zone in world.all(Zone)]
    far = float("inf")
    steps = {(a, b): 0 if a == b else 1 if {a, b} in joined else far for a in ids for b in ids}
    for by in ids:
        for a, b in steps:
            steps[a, b] = min(steps[a, b], steps[a, by] + steps[by, b])

    for (start, goal), fewest in steps.items():
        path = shortest_path(world, start, goal)
        assert (far if path is None else len(path)) == fewest
        trail = [start, *(step.zone for step in path or ())]
        assert all({a, b} in joined for a, b in pairwise(trail))


@few
@given(decks())
def test_a_players_output_does_not_change_when_an_unseen_creature_moves(deck):
    zones = deck.world.all(Zone)
    deck.cast("Okafor", deck.ines, deck.luck.choice(zones).name)
    deck.gm.does("hand_out_plan", map=zones[0].map)
    watched = watched_by(deck.world, deck.named(Token, "Okafor"))
    unseen = [zone for zone in zones if zone.id not in watched]

    def output():
        view = deck.ines.view
        focus = Focus(pick=zones[-1].id)
        offered = [deck.ines.offers(entity.id) for entity in view]
        return list(view), deck.ines.heard, deck.system.screen(view, focus), offered

    before = output()
    deck.cast("Beast")
    for number, zone in enumerate(unseen[:6]):
        if number:
            deck.move(deck.gm, "Beast", zone.name)
        else:
            deck.gm.does("place_token", character=deck.sheet("Beast").id, zone=zone.id)
        assert output() == before


@few
@given(decks())
def test_any_split_and_merge_leaves_borders_on_the_walls_that_they_name(deck):
    zone = deck.luck.choice(deck.world.all(Zone))
    x, y = zone.centre
    try:
        stroke = [(x, y), (x + deck.luck.uniform(-1, 1), y + 1)]
        deck.gm.does("split_zone", zone=zone.id, stroke=stroke)
        deck.gm.does("merge_zones", zones=deck.luck.choice(deck.world.all(Border)).zones)
    except Refusal as refusal:
        assert "too small" in str(refusal) or "hole" in str(refusal)  # noqa: PT017

    for border in deck.world.all(Border):
        for id in border.zones:
            rim = area_of(deck.world.get(Zone, id).outline).exterior
            assert rim.buffer(0.02).contains(LineString(border.line))
