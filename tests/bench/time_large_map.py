"""A move on 200 zones beside one on 20, each with 30 tokens and six seats who know it all."""

from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast

WARM_UP, ROUNDS = 20, 120


class Deck:
    def __init__(self, server, size):
        cast = Cast("stress", server.host("Mara"), starter=False)
        gm = cast.gm
        players = [cast.ines, cast.tomas, *(cast.join("Player") for _ in range(3))]
        self.people = [*players, gm]
        made = gm.does("generate_deck", name="Deck", zones=size)
        zones = sorted(gm.entities("zone"), key=lambda zone: zone["centre"])
        # A player goes to and fro through a door, and the GM puts a window in a wall of their zone.
        borders = gm.entities("border")
        self.ends, self.wall = next(
            (door["zones"], wall["id"])
            for door in borders
            for wall in borders
            if (door["type"], wall["type"]) == ("door", "wall")
            and set(door["zones"]) & set(wall["zones"])
        )
        for number in range(30):
            owner = players[number] if number < 5 else gm
            sheet = owner.ok("POST", "characters/", {"name": f"No. {number}", "npc": owner is gm})
            zone = self.ends[0] if number < 5 else zones[number * size // 30]["id"]
            gm.does("place_token", character=sheet["id"], zone=zone)
        gm.does("hand_out_plan", map=made["events"][0]["about"])
        self.token = gm.id("token", "No. 0")

    def move(self, round):
        return {"type": "move_token", "token": self.token, "to": self.ends[(round + 1) % 2]}


async def measure(server):
    small, large = Deck(server, 20), Deck(server, 200)
    times = {"small": [], "large": [], "edit": []}
    async with seated(server, small.people) as few, seated(server, large.people) as many:
        for round in range(WARM_UP + ROUNDS):
            times["small"].append(await few.command(0, small.move(round)))
            times["large"].append(await many.command(0, large.move(round)))
        for round in range(ROUNDS // 2):
            edit = {"type": "set_border", "border": large.wall, "to": ("window", "wall")[round % 2]}
            times["edit"].append(await many.command(5, edit, listeners=[5]))
    small, large, edit = (median(taken[WARM_UP:]) for taken in times.values())
    yield "move on 200 zones / on 20", large, small, 1.3
    yield "border edit on 200 zones / move", edit, large, 10
