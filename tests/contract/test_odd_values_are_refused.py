"""A fuzzer that reads the schema seldom guesses an id. This one spoils commands that were valid."""

import random
from contextlib import suppress

from campaigns.live.page import page_of
from campaigns.live.rendering import render
from campaigns.play.state import CampaignState
from rules.engine import Focus, Refusal

from ..rules.game import Game
from .random_play import RandomPlay

ODD = [None, True, -1, 0, 0.5, 999, 10**30, -1e308, "", " ", "x" * 81, "{}", [], [[]], [0, 0], {}]


def spoiled(value, ids, luck):
    if (
        isinstance(value, dict)
        and (keys := sorted(value.keys() - {"type"}))
        and luck.random() < 0.95
    ):
        key = luck.choice(keys)
        return {**value, key: spoiled(value[key], ids, luck)}
    if isinstance(value, list) and value and luck.random() < 0.7:
        return luck.choice([[spoiled(value[0], ids, luck), *value[1:]], value * 2, value[1:]])
    return luck.choice(ids if isinstance(value, str) and luck.random() < 0.7 else ODD)


def test_a_spoiled_command_is_refused_or_leaves_a_table_that_can_be_drawn(system, seed, soak):
    game, player, luck = (
        Game(system, starter=True, seed=seed),
        RandomPlay(seed),
        random.Random(seed),
    )
    for _ in range(150 if soak else 15):
        index, command = player.choose([person.view for person in game.people])
        person, fields = game.people[index], game.system.commands[command["type"]].model_fields
        ids = [entity.id for entity in game.world]
        wider = ({luck.choice(sorted(fields)): None, **command} for _ in range(6))
        for attempt in (*(spoiled(each, ids, luck) for each in wider), command):
            print(attempt)
            with suppress(Refusal):
                game.resolve(person.seat, game.system.parse(attempt))

        state = CampaignState(
            "id", 1, "Table", False, False, game.system, game.world, game.outside.names
        )
        panels = page_of(state, person.seat, Focus(), frozenset()).panels.values()
        assert all(render(panel).startswith("<") for panel in panels)
