"""The slowest commands, at a table with 4,000 entries, while another table goes on rolling."""

import asyncio
from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

ENTRIES, REWOUND, ROUNDS = 4_000, 500, 5


def slow_commands(cast):
    """Each one's label, sender and expected status, and the command."""
    gm, ines = cast.gm, cast.ines
    edits = [
        ines.does("edit_character", character=ines.character, changes={"armor": 1 + number % 2})
        for number in range(ENTRIES)
    ]
    oldest = {"type": "undo", "seq": edits[0]["seq"]}
    for _ in range(ROUNDS):
        yield "a player's refused undo", ines, 403, oldest
        yield "the GM's refused undo", gm, 409, oldest
        rewind = {"type": "undo", "seq": edits[-REWOUND]["seq"], "rewind": True}
        yield f"undoing {REWOUND} entries", gm, 200, rewind
        yield "redoing them", gm, 200, {"type": "redo"}
        yield "rolling 1,000 dice", ines, 200, {"type": "roll_dice", "notation": "1000d6"}
        yield "generating 200 zones", gm, 200, {"type": "generate_deck", "name": "D", "zones": 200}
        yield "deleting them", gm, 200, {"type": "delete_map", "map": gm.id("map", "D")}


async def measure(server):
    other = Cast("stress", server.host("Noor")).with_characters()
    busy = Cast("stress", server.host("Mara")).with_characters()
    roll = {"type": "roll_skill", "character": other.ines.character, "skill": "command"}
    slowest = {}
    commands = slow_commands(busy)
    async with seated(server, other.people) as table, seated(server, busy.people):
        quiet = median([await table.command(1, roll) for _ in range(100)])
        while step := await asyncio.to_thread(next, commands, None):
            label, sender, status, command = step
            giving = asyncio.create_task(
                asyncio.to_thread(sender.call, "POST", "commands/", command)
            )
            rolls = []
            # Its own table's pages are drawn after it is answered.
            while not giving.done():
                rolls.append(await table.command(1, roll))
            rolls += [await table.command(1, roll) for _ in range(20)]
            assert giving.result().status_code == status, giving.result().text
            slowest.setdefault(label, []).append(max(rolls))
    for label, times in slowest.items():
        yield f"slowest roll beside {label}", median(times), quiet, 10
