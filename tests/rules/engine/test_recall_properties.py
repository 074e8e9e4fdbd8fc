"""`recall` and the lenses, against the same functions run on a world that has no memos."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import Entity, NotFound, Seat, World, view_of
from rules.engine._memo.recall import UntrackedRead

IDS = ("a", "b", "c")
SEATS = (Seat(id="gm", name="GM", role="gm", sees_all=True), Seat(id="p", name="P", role="player"))


class Crate(Entity):
    kind = "crate"
    weight: int
    points_to: str


class Lamp(Entity):
    kind = "lamp"
    weight: int
    points_to: str


def lit(world, seat):
    lamps = world.seen_through(lamps_that_are_on, seat)
    return [crate for lamp in lamps if (crate := world.find(Crate, lamp.points_to))]


def lamps_that_are_on(world, seat):
    lamps = world.all(Lamp)
    return lamps if seat.sees_all else [lamp for lamp in lamps if lamp.weight]


GAME = SimpleNamespace(lenses={"crate": lit, "lamp": lamps_that_are_on})


def total(entities):
    return sum(crate.weight for crate in entities.all(Crate))


def weight_of(entities, id):
    return entities.get(Crate, id).weight


def is_heavy(entities, id):
    """It catches what an inner call raises."""
    try:
        return entities.recall(weight_of, id) > 1
    except NotFound:
        return None


def follow(entities, id):
    """Which kinds it reads depends on what it has read so far."""
    crate = entities.find(Crate, id)
    if crate is None:
        return entities.recall(total)
    if crate.weight == 0:
        return len(entities.by_id("lamp"))
    if crate.weight == 1:
        return entities.recall(is_heavy, crate.points_to)
    lamp = entities.find(Lamp, crate.points_to)
    return lamp and lamp.weight


def summary(entities, id):
    return entities.recall(follow, id), entities.recall(is_heavy, id)


def everything(entities, id):
    return entities.all(Crate), entities.all(Lamp)


class Uncached:
    """Reads plain lists, and runs every function afresh."""

    def __init__(self, entities):
        self.entities = sorted(entities, key=lambda entity: entity.id)

    def all(self, kind):
        return tuple(each for each in self.entities if each.kind == kind.kind)

    def by_id(self, kind):
        return {each.id: each for each in self.entities if each.kind == kind}

    def find(self, kind, id):
        return self.by_id(kind.kind).get(id)

    get = World.get

    def recall(self, work, *args):
        return work(self, *args)

    def seen_through(self, lens, seat):
        return lens(self, seat)

    def view(self, seat):
        return Uncached({each for lens in GAME.lenses.values() for each in lens(self, seat)})


ids = st.sampled_from(IDS)
things = st.one_of(
    st.builds(kind, id=ids, weight=st.integers(0, 2), points_to=ids) for kind in (Crate, Lamp)
)
questions = st.tuples(
    st.sampled_from((None, *SEATS)), st.sampled_from((follow, is_heavy, summary, everything)), ids
)
steps = st.tuples(
    st.integers(0, 3),
    st.lists(things, max_size=2),
    st.lists(things, max_size=1),
    st.lists(st.tuples(st.integers(0, 2), questions), min_size=1, max_size=4),
)


@settings(max_examples=150, deadline=None)
@given(st.lists(steps, min_size=4, max_size=15))
def test_any_version_of_a_world_or_view_recalls_what_a_fresh_run_gives(script):
    """Versions branch and are read out of order, as drafts, previews and slow threads do."""
    versions = [(World(), {})]
    for back, put, removed, asked in script:
        world, plain = versions[max(-len(versions), -1 - back)]
        gone = {(each.kind, each.id) for each in removed}
        plain = {key: each for key, each in plain.items() if key not in gone}
        plain |= {(each.kind, each.id): each for each in put}
        versions.append((world.changed(put, removed), plain))
        for back, (seat, work, id) in asked:
            world, plain = versions[max(-len(versions), -1 - back)]
            cached, fresh = world, Uncached(plain.values())
            if seat:
                cached, fresh = view_of(GAME, world, seat), fresh.view(seat)
            assert cached.recall(work, id) == work(fresh, id)


WORLD = World([Lamp(id="a", weight=1, points_to="a")])


@pytest.mark.parametrize(
    "work",
    [
        lambda world: tuple(world),
        len,
        lambda world: world.changed().all(Lamp),
        lambda world: view_of(GAME, world, SEATS[0]).all(Lamp),
    ],
    ids=["iterating", "counting", "a changed world", "a view"],
)
def test_a_read_of_the_world_that_cannot_be_noted_is_an_error(work):
    work(WORLD)
    with pytest.raises(UntrackedRead):
        WORLD.recall(work)


@pytest.mark.parametrize(
    "work",
    [tuple, lambda view: view.anything("a"), lambda view: view.since(view)],
    ids=["iterating", "anything", "since"],
)
def test_a_read_of_a_view_that_cannot_be_noted_is_an_error(work):
    view = view_of(GAME, WORLD, SEATS[0])
    work(view)
    with pytest.raises(UntrackedRead):
        view.recall(work)


def test_a_result_that_goes_on_reading_is_an_error():
    lazy = WORLD.recall(lambda world: (world.find(Lamp, id) for id in IDS))
    with pytest.raises(UntrackedRead):
        next(lazy)
