"""A move in a platoon battle beside one on a zone map, and the computer's slowest platoon turn."""

import asyncio
from datetime import datetime
from itertools import pairwise
from statistics import median

from tests.bench.crowd import crowd, seated
from tests.cast import Cast

WARM_UP, ROUNDS = 20, 150
TURNS = 6
PATIENCE_MS = 5_000


async def measure(server):
    hexes, zones = await _moves(server)
    yield "platoon move on 40 x 30 / zone move", hexes, zones, 3.0
    yield "computer's slowest platoon turn / 5 s", await _slowest_turn(server), PATIENCE_MS, 1.0


def _platoons(server):
    cast = Cast("colonials", server.host("Mara"))
    cast.gm.does("new_battle", scenario="kessler-flats")
    cast.gm.does("set_terms", changes={"turns": TURNS})
    return cast


async def _moves(server):
    """Four sockets at each table. The mover has the unit selected, as a person would."""
    war, ship = _platoons(server), Cast("stress", server.host("Mara")).with_characters()
    for phase in ("muster", "deployment"):
        for side in ("olive", "rust"):
            war.gm.does("declare_ready", side=side, phase=phase)
    (battle,) = war.gm.entities("battle")
    war.ines.does("take_side", side=battle["side"])
    war.tomas.does("take_side", side="rust" if battle["side"] == "olive" else "olive")
    units = (each for each in war.ines.entities("unit") if each["side"] == battle["side"])
    unit = min((each for each in units if each["type"] == "trooper"), key=lambda each: each["tag"])
    advance = war.ines.get(f"offers/?for={unit['id']}")["offers"][0]["command"]
    token = ship.gm.id("token", "Ruth Adeyemi")
    zones = [ship.gm.id("zone", name) for name in ("Junction", "Aft passage")]

    address = f"{server.url}/ws/campaigns/{war.id}/"
    others = [(address, each.token) for each in (war.tomas, war.gm, war.watcher)]
    on_hexes, on_zones = [], []
    async with (
        crowd([(f"{address}?token={unit['id']}", war.ines.token), *others]) as field,
        seated(server, [ship.ines, ship.tomas, ship.gm, ship.watcher]) as deck,
    ):
        for round in range(WARM_UP + ROUNDS):
            on_hexes.append(await field.command(0, advance))
            await field.command(0, {"type": "undo"})
            step = {"type": "move_token", "token": token, "to": zones[round % 2]}
            on_zones.append(await deck.command(0, step))
    return median(on_hexes[WARM_UP:]), median(on_zones[WARM_UP:])


async def _slowest_turn(server):
    """The computer plays both sides for one watcher, and the log's own times are read."""
    cast = _platoons(server)
    async with seated(server, [cast.gm]):
        for side in ("olive", "rust"):
            cast.gm.ok("POST", f"computer/{side}/")
        async with asyncio.timeout(600):
            while cast.gm.entities("battle")[0]["phase"] != "over":
                await asyncio.sleep(3)
    starts, link = [], "log/?limit=500"
    while link:
        page = cast.gm.get(link)
        starts += [entry["at"] for entry in page["entries"] if _starts_a_turn(entry)]
        link = page["next"]
    times = [datetime.fromisoformat(at) for at in (*starts, page["entries"][-1]["at"])]
    return max(1000 * (end - start).total_seconds() for start, end in pairwise(times))


def _starts_a_turn(entry):
    return any(event["text"].endswith(" to move.") for event in entry["events"])
