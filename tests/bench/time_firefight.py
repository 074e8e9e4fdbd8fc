"""Firefight's commands, to the last of four sockets, beside a line of talk at the same table."""

import random
from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

WARM_UP, ROUNDS = 5, 60
WALLS = 200
TARGET = 10


async def measure(server):
    for label, walls in (("starter", 0), (f"{WALLS} more walls", WALLS)):
        times = await _times(server, walls)
        for work in ("burst", "lane crossed"):
            yield f"firefight {work}, {label} / talk", times[work], times["talk"], TARGET


async def _times(server, walls):
    cast = Cast("firefight", server.host("Mara"))
    cast.ines.claims("Ada Quill")
    cast.tomas.claims("Bram Okoro")
    gm, luck = cast.gm, random.Random(0)
    gm.does("edit_ground", changes={"width": 120, "depth": 120})
    for _ in range(walls):
        x, y = luck.uniform(1, 115), luck.uniform(46, 115)
        gm.does("draw_barrier", start=[x, y], end=[x + luck.uniform(1, 4), y + luck.uniform(1, 4)])
    ada, kroll = (gm.id("token", name) for name in ("Ada Quill", "Warden Kroll"))
    gm.does("edit_character", character=cast.ines.character, changes={"rerolls": "always"})
    gm.does("aim", token=ada, target=kroll)
    gm.does("suppress", token=kroll, toward=[22, 30], mode="rake")
    while (up := gm.entities("fight")[0]["up"]) != ada:
        gm.does("wait", token=up)
    commands = {
        "talk": {"type": "say", "text": "Covering."},
        "burst": {"type": "fire", "token": ada, "target": kroll, "mode": "burst"},
        "lane crossed": {"type": "move_token", "token": ada, "to": [26, 29], "pace": "sprint"},
    }

    times = {work: [] for work in commands}
    async with seated(server, cast.people) as table:
        for _ in range(WARM_UP + ROUNDS):
            for work, command in commands.items():
                times[work].append(await table.command(1, command))
                if work != "talk":
                    await table.command(0, {"type": "undo"})
    return {work: median(taken[WARM_UP:]) for work, taken in times.items()}
