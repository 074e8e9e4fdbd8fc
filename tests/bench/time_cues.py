"""A player's move with 500 cues waiting for other zones, beside the same with none."""

from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

WARM_UP, ROUNDS = 20, 150
CUES = 500
WALK = ("Junction", "Aft passage")


def armed(server, count):
    cast = Cast("stress", server.host("Mara")).with_characters()
    gm = cast.gm
    cast.token = gm.id("token", "Ruth Adeyemi")
    cast.zones = [gm.id("zone", name) for name in WALK]
    others = [zone["id"] for zone in gm.entities("zone") if zone["name"] not in WALK]
    beast = gm.id("character", "The Tallyman")
    for number in range(count):
        zone = others[number % len(others)]
        steps = [
            {"type": "say", "text": f"Something taps, for the {number}th time."},
            {"type": "move_token", "token": f"token-of-{beast}", "to": zone},
        ]
        trigger = {"on": "party_enters", "which": zone}
        gm.does("create_cue", title=f"Cue {number}", steps=steps, trigger=trigger)
    return cast


async def measure(server):
    casts, times = (armed(server, CUES), armed(server, 0)), ([], [])
    async with seated(server, casts[0].people) as many, seated(server, casts[1].people) as none:
        for round in range(WARM_UP + ROUNDS):
            for cast, crowd, taken in zip(casts, (many, none), times, strict=True):
                move = {"type": "move_token", "token": cast.token, "to": cast.zones[round % 2]}
                taken.append(await crowd.command(1, move))
    yield f"move, {CUES} armed cues / none", *(median(each[WARM_UP:]) for each in times), 1.2
