"""A command, from its sender to the last socket, beside a bare relay to as many."""

import sys
from pathlib import Path
from statistics import median

from tests.bench.crowd import crowd, seated
from tests.cast import Cast
from tests.process import Installation

TARGETS = {6: 2.0, 50: 0.75, 200: 0.45}
WARM_UP, ROUNDS = 20, 150
CARD = "<" + "x" * 2_000
"""About the size of a roll's push."""


async def measure(server):
    relay = Installation(server.folder, [sys.executable, Path(__file__).with_name("relay.py")])
    with relay.serving():
        for size, target in TARGETS.items():
            times = await _times(server, relay, size)
            for work in ("roll", "move"):
                yield f"{work} to {size} sockets / relay", times[work], times["relay"], target


async def _times(server, relay, size):
    cast = Cast("stress", server.host("Mara")).with_characters()
    players = [cast.ines, cast.tomas]
    while len(players) < min(size - 1, 6):
        players.append(cast.join("Player"))
        players[-1].does("create_character", name=f"Extra {len(players)}")
    watchers = [cast.join("Fan", "spectator") for _ in range(size - 1 - len(players))]
    token = cast.gm.id("token", "Ruth Adeyemi")
    zones = [cast.gm.id("zone", name) for name in ("Junction", "Aft passage")]
    roll = {"type": "roll_skill", "character": cast.ines.character, "skill": "command"}

    times = {"roll": [], "move": [], "relay": []}
    async with (
        seated(server, [*players, cast.gm, *watchers]) as table,
        crowd([(relay.url, "")] * size) as bare,
    ):
        # Taking turns, so that whatever else the machine is doing slows all three alike.
        for round in range(WARM_UP + ROUNDS):
            move = {"type": "move_token", "token": token, "to": zones[round % 2]}
            times["roll"].append(await table.command(0, roll))
            times["move"].append(await table.command(0, move))
            times["relay"].append(await bare.time(0, CARD))
    return {work: median(taken[WARM_UP:]) for work, taken in times.items()}
