"""The starter after an evening, beside one with ten times its maps, characters and log."""

from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

WARM_UP, ROUNDS = 20, 150
TIMES, ENTRIES = 10, 200


def grown(server, times):
    cast = Cast("stress", server.host("Mara")).with_characters()
    gm = cast.gm
    cast.token = gm.id("token", "Ruth Adeyemi")
    cast.zones = [gm.id("zone", name) for name in ("Junction", "Aft passage")]
    maps, zones, characters = (len(gm.entities(kind)) for kind in ("map", "zone", "character"))
    decks = [
        gm.does("generate_deck", name=f"Deck {number}", zones=zones // maps)["events"][0]["about"]
        for number in range(maps * (times - 1))
    ]
    places = [zone["id"] for zone in gm.entities("zone") if zone["map"] in decks]
    for number in range(characters * (times - 1)):
        sheet = gm.ok("POST", "characters/", {"name": f"Stranger {number}", "npc": True})
        gm.does("place_token", character=sheet["id"], zone=places[number])
    for deck in decks:
        gm.does("hand_out_plan", map=deck)
    for number in range(ENTRIES * times):
        cast.tomas.does("say", text=f"Line {number}.")
    return cast


def commands(cast, round):
    return {
        "roll": {"type": "roll_skill", "character": cast.ines.character, "skill": "command"},
        "move": {"type": "move_token", "token": cast.token, "to": cast.zones[round % 2]},
        "sheet edit": {
            "type": "edit_character",
            "character": cast.ines.character,
            "changes": {"role": f"Hand {round}"},
        },
    }


async def measure(server):
    usual, large = grown(server, 1), grown(server, TIMES)
    times = {work: ([], []) for work in commands(usual, 0)}
    async with seated(server, usual.people) as few, seated(server, large.people) as many:
        for round in range(WARM_UP + ROUNDS):
            for work, (of_large, of_usual) in times.items():
                of_large.append(await many.command(1, commands(large, round)[work]))
                of_usual.append(await few.command(1, commands(usual, round)[work]))
    for work, pair in times.items():
        yield (
            f"{work}, ten times the size / usual",
            *(median(each[WARM_UP:]) for each in pair),
            1.25,
        )
