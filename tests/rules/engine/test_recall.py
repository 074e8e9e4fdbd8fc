from rules.boards.map import Map
from rules.engine import World


def test_work_is_done_again_only_when_something_that_it_read_has_changed():
    runs = []

    def name_of(world, id):
        runs.append(id)
        return world.get(Map, id).name

    def shouted(world, id):
        return world.recall(name_of, id).upper()

    first = World([Map(id="a", name="Aft"), Map(id="b", name="Bow")])
    elsewhere = first.changed(put=[Map(id="b", name="Bridge")])
    renamed = elsewhere.changed(put=[Map(id="a", name="Attic")])
    answers = [world.recall(shouted, "a") for world in (first, elsewhere, renamed, first)]
    assert (answers, runs) == (["AFT", "AFT", "ATTIC", "AFT"], ["a", "a"])
