"""200 tables of five sockets at 50 commands a second, on a server of their own."""

import asyncio
import json
import random
import resource
import time
from contextlib import AsyncExitStack
from statistics import median, quantiles

from tests.bench.crowd import seated
from tests.cast import Cast
from tests.process import Installation

TABLES, PER_SECOND, SECONDS = 200, 50, 60
WARM_UP, IDLE_ROUNDS = 20, 200
MOST_MEGABYTES = 400


class Table:
    """A GM, three players and a spectator. One player rolls and moves by turns."""

    def __init__(self, server, token):
        self.cast = cast = Cast("stress", server.caller(token)).with_characters()
        third = cast.join("Third")
        third.claims(next(e["name"] for e in third.entities("character") if e["seat"] is None))
        self.people = [cast.ines, cast.tomas, third, cast.gm, cast.watcher]
        self.token = cast.gm.id("token", "Ruth Adeyemi")
        self.zones = [cast.gm.id("zone", name) for name in ("Junction", "Aft passage")]
        self.first_seq, self.given = cast.gm.seq, 0
        self.turn = asyncio.Lock()

    def next_command(self):
        self.given += 1
        if self.given % 2:
            return {"type": "roll_skill", "character": self.cast.ines.character, "skill": "command"}
        return {"type": "move_token", "token": self.token, "to": self.zones[self.given % 4 == 0]}

    async def play(self, due):
        """Timed from when the command was due, so that falling behind counts."""
        await asyncio.sleep(due - time.perf_counter())
        async with self.turn:
            message = json.dumps({"key": str(self.given), "command": self.next_command()})
            late = 1000 * (time.perf_counter() - due)
            return late + await self.crowd.time(0, message, settle=0)


async def measure(server):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8_192), most_files))
    (server.folder / "club").mkdir()
    club = Installation(server.folder / "club")
    with club.serving():
        token = club.host("Mara").token
        tables = [Table(club, token) for _ in range(TABLES)]
        async with AsyncExitStack() as open_tables:
            first = tables[0]
            first.crowd = await open_tables.enter_async_context(seated(club, first.people))
            rounds = range(WARM_UP + IDLE_ROUNDS)
            idle = [await first.crowd.command(0, first.next_command()) for _ in rounds][WARM_UP:]
            for table in tables[1:]:
                sockets = seated(club, table.people, settle=0)
                table.crowd = await open_tables.enter_async_context(sockets)
            busy = await _all_at_once(tables)
            memory = club.megabytes()
        for each in tables:
            logged = each.cast.gm.get(f"log/?after={each.first_seq}&limit=500")["entries"]
            assert len(logged) == each.given
    yield f"{TABLES} tables, p50 / one idle table's", median(busy), median(idle), None
    yield (
        f"{TABLES} tables, p95 / one idle table's p50",
        quantiles(busy, n=20)[-1],
        median(idle),
        10,
    )
    yield f"{TABLES} tables, peak MB / {MOST_MEGABYTES}", memory, MOST_MEGABYTES, 1


async def _all_at_once(tables):
    """Commands come at random moments, as those of unrelated tables do."""
    luck, due, plays = random.Random(0), time.perf_counter() + 2, []
    for _ in range(PER_SECOND * SECONDS):
        due += luck.expovariate(PER_SECOND)
        plays.append(luck.choice(tables).play(due))
    return await asyncio.gather(*plays)
