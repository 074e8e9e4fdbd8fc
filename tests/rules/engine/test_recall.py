from rules.boards.map import Map
from rules.engine import NotFound, World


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


def test_work_that_catches_an_error_still_catches_it_on_a_later_world():
    def name_of(world, id):
        return world.get(Map, id).name

    def name_if_any(world, id):
        try:
            return world.recall(name_of, id)
        except NotFound:
            return ""

    aft = Map(id="a", name="Aft")
    world = World([aft])
    assert world.recall(name_if_any, "a") == "Aft"
    assert world.changed(removed=[aft]).recall(name_if_any, "a") == ""
