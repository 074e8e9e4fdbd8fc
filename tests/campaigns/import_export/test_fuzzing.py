"""A damaged file is refused, or else leaves a table whose pages still draw."""

import copy
import random

import pytest

from campaigns.live.rendering import render
from rules.common.parcels.parcel import unpackers
from rules.common.tables.spreadsheet import as_csv, from_csv
from rules.common.tables.table import tables_in
from rules.engine import Focus, Refusal, panels_in, plain_errors
from rules.stress.foundry import ALIENRPG
from tests.campaigns.import_export.carrying import actor
from tests.contract.binder.parcels import chapter
from tests.rules.game import GAMES, Game

ODDITIES = (
    *(None, True, False, 0, 1, -1, 7, 2.5, 10**30, 1e300, "", " ", "x", "-", "3", "\0", "a\nb"),
    *("<![x", "&#" + "9" * 5_000, "é" * 30_000, [], [[]], [0, 0], ["x"], {}, {"value": {}}),
)
SCRAPS = ('"', ",", ";", "\t", "\n", "\r", "\0", "=", "'", "-", "9" * 50, "1e999", "²", "٣", "")


def damaged(tree, luck):
    tree = copy.deepcopy(tree)
    for _ in range(luck.choice((1, 1, 2))):
        holder, key = luck.choice(list(places_in(tree)))
        if luck.random() < 0.2:
            del holder[key]
        elif isinstance(holder, list) and luck.random() < 0.3:
            holder.append(holder[key])
        else:
            # A value of the right type gets further in.
            alike = [each for each in ODDITIES if type(each) is type(holder[key])]
            holder[key] = copy.deepcopy(luck.choice(luck.choice((alike, alike, ODDITIES))))
    return tree


def places_in(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places_in(child)


def is_taken(game, person, command_from, *arguments):
    world = game.world
    try:
        with plain_errors():
            command = command_from(*arguments)
        entry = game.resolve(person.seat, command)
    except Refusal:
        assert game.world is world
        return False
    id = next((event.about for event in entry.events if event.about), "")
    table = getattr(command, "table", "")
    for focus in (Focus(sheet=id, map=id, table=table), Focus(sheet=id, edit=True)):
        for part in vars(game.system.screen(person.view, focus)).values():
            assert all(map(render, panels_in(part)))
    game.world = world
    return True


@pytest.mark.parametrize("system", GAMES)
def test_damaged_parcels(system, seed):
    game, luck = Game(system, starter=system != "colonials", seed=seed), random.Random(seed)
    if system == "colonials":
        game.gm.does("create_army", copy_of="tiger-platoon")
    game.gm.does("unpack_pages", entities=chapter("mutiny"))
    taken = set()
    for sort in unpackers(game.system):
        for _ in range(15):
            thing = luck.choice([*sort.subjects(game.gm.view)])
            file = damaged(sort.pack(game.gm.view, thing.id).as_json(), luck)
            person = luck.choice((game.gm, game.gm, game.ines))
            taken.add(is_taken(game, person, game.system.parse, file))
    assert taken == {True, False}


def test_damaged_actors(seed):
    game, luck = Game(seed=seed), random.Random(seed)
    actors = [actor(name) for name in ("character", "old_synthetic", "creature")]

    def read(person):
        return ALIENRPG.actor(person.view, damaged(luck.choice(actors), luck)).commands[-1]

    people = luck.choices(game.people[:2], k=30)
    assert {is_taken(game, person, read, person) for person in people} == {True, False}


@pytest.mark.parametrize("system", GAMES)
def test_damaged_tables(system, seed):
    game, luck = Game(system, starter=True, seed=seed), random.Random(seed)

    def read(table):
        text = as_csv(game.gm.view, table)
        start = luck.randrange(len(text))
        text = text[:start] + luck.choice(SCRAPS) + text[start + luck.choice((0, 1, 5, 9999)) :]
        return from_csv(game.gm.view, table, text)[0]

    tables = luck.choices(tables_in(game.gm.view), k=20)
    assert {is_taken(game, game.gm, read, table) for table in tables} == {True, False}
