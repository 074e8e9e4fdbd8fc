"""Opening the table and rolling, with 100,000 entries in the log beside 100."""

import sqlite3
import time
from contextlib import closing
from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

WARM_UP, ROUNDS = 10, 100

# Copies of a campaign's last 100 entries, after which it stands at a later `seq`.
REPEAT = """
    WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 999)
    INSERT INTO play_storedentry
        (campaign_id, seq, at, seat, type, key, command, events, changes, amends, undoable, undone,
         revealed)
    SELECT campaign_id, seq + :span * n, at, seat, type, '', command, events, '[]', amends,
           undoable, undone, revealed
    FROM play_storedentry, copies WHERE campaign_id = :id AND seq >= :first
"""
MOVE_ON = "UPDATE campaigns_campaign SET seq = seq + :span * 999 WHERE id = :id"


def played(server):
    cast = Cast("stress", server.host("Mara")).with_characters()
    cast.roll = {"type": "roll_skill", "character": cast.ines.character, "skill": "command"}
    for number in range(50):
        cast.tomas.does("say", text=f"Line {number}, with *some* words in it.")
        cast.ines.ok("POST", "commands/", cast.roll)
    return cast


def opening(caller):
    start = time.perf_counter()
    caller.page()
    return 1000 * (time.perf_counter() - start)


async def measure(server):
    short, long = played(server), played(server)
    first = long.gm.get(f"log/?before={2**53}&limit=100")["entries"][0]["seq"]
    with (
        closing(sqlite3.connect(server.folder / "data" / "bulkhead.sqlite3")) as database,
        database,
    ):
        copied = {"id": long.id, "first": first, "span": long.gm.seq - first + 1}
        database.execute(REPEAT, copied)
        database.execute(MOVE_ON, copied)

    rounds = range(WARM_UP + ROUNDS)
    opens = [(opening(long.ines), opening(short.ines)) for _ in rounds]
    async with seated(server, long.people) as old, seated(server, short.people) as new:
        rolls = [
            (await old.command(1, long.roll), await new.command(1, short.roll)) for _ in rounds
        ]
    for work, pairs in (("open the table", opens), ("roll", rolls)):
        slow, quick = map(median, zip(*pairs[WARM_UP:], strict=True))
        yield f"{work}, 100,000 entries / 100", slow, quick, 1.2
