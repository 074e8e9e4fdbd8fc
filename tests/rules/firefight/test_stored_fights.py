from rules.engine import Prompt, World, from_stored, to_stored
from tests.rules.firefight.conftest import at, card

ADDED_SINCE = {
    "advance": {"entered"},
    "aim": {"card"},
    "fire_lane": {"fired_from"},
    "prompt:reaction_fire": {"dice", "queue_number"},
    "token": {"actions"},
}


def from_version_one(table, entity):
    stored = to_stored(entity)
    if stored["kind"] not in ADDED_SINCE:
        return entity
    data = {
        name: value
        for name, value in stored["data"].items()
        if name not in ADDED_SINCE[stored["kind"]]
    }
    if isinstance(entity, Prompt):
        data["question"] += " It gives up the aim."
    return from_stored(table.system, {**stored, "version": 1, "data": data})


def test_a_fight_stored_in_mid_move_at_version_one_plays_on_by_todays_rules(table):
    table.add("Pawn", "red", at(-7, 20))
    table.acts("Ada", "suppress", toward=at(0, 10))
    table.aims()
    table.moves("Pawn", "trot", at(-2, 20))
    table.world = World([from_version_one(table, entity) for entity in table.world])
    assert table.prompt.question == "Ada has a snap at Pawn, who is on the move."

    table.answers(table.ines, "Snap", 6)
    table.fires("aimed", 6)
    table.moves("Ada", "trot", at(8, 0))

    assert "Fire lane at Pawn" in card(table.moves("Pawn", "crawl", at(-1, 20), 1, 1, 1))
