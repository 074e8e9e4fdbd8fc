"""What a command costs, in queries and renders. `make bench` says what that comes to in time."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from cachetools import Cache, TTLCache
from django.db import connection

from campaigns.core.access import Access, identify
from campaigns.live.rendering import render
from campaigns.play import cache, store
from campaigns.play.perform import perform
from campaigns.play.queries import FIND_KEY
from campaigns.storage.database import ONE_WRITER, database_scope
from rules.boards.zones.plan import Border, Zone
from rules.engine import referee
from tests.cast import Cast, host


def renders_for(cast, sockets, command):
    """How many templates one command renders, when none can come from earlier."""
    for socket in sockets:
        socket.drain()
    render.cache_clear()
    cast.ines.ok("POST", "commands/", command)
    pushed = [socket.drain() for socket in sockets]
    assert all(pushed)
    return render.cache_info().misses


def roll(cast):
    ruth = cast.ines.character
    return {"type": "roll_skill", "character": ruth, "skill": "comtech", "faces": [2, 3, 4]}


def test_a_command_takes_a_fixed_number_of_queries(cast, django_assert_num_queries):
    access, command = identify(f"Bearer {cast.ines.token}", "").access_to(cast.id), roll(cast)

    # Begin, lock, check the credential and the key, write entities, seq and the entry, commit.
    with django_assert_num_queries(8):
        perform(access, command, "key")


def test_a_key_is_looked_up_by_index(db):
    explain = "EXPLAIN QUERY PLAN" if connection.vendor == "sqlite" else "EXPLAIN"
    with connection.cursor() as cursor:
        cursor.execute(f"{explain} {FIND_KEY}", ("campaign", "seat", "key"))
        assert "key_acts_once" in str(cursor.fetchall())


def test_the_page_takes_a_fixed_number_of_queries(cast, django_assert_max_num_queries):
    for _ in range(20):
        cast.ines.ok("POST", "commands/", roll(cast))

    with django_assert_max_num_queries(5):
        cast.ines.page()


def test_a_roll_renders_its_card_and_not_the_page(cast, socket_client):
    sockets = [socket_client.open(person, "") for person in cast.people]

    assert renders_for(cast, sockets, roll(cast)) <= 8


def test_more_spectators_cost_no_more_renders(cast, socket_client):
    sockets = [socket_client.open(person, "") for person in cast.people]
    renders_for(cast, sockets, roll(cast))
    few = renders_for(cast, sockets, roll(cast))

    sockets += [socket_client.open(cast.join(f"Fan {n}", "spectator"), "") for n in range(10)]

    assert renders_for(cast, sockets, roll(cast)) == few


@pytest.mark.parametrize("case", ["accepted", "refused", "not in memory", "overtaken"])
def test_a_slow_command_holds_up_no_other_table(cast, monkeypatch, case):
    other, resolve = Cast("stress", host("Rival"), starter=False), referee.resolve
    command = {"type": "undo", "seq": 1} if case == "refused" else roll(cast)
    tries = []

    def elsewhere(work, *arguments):
        ThreadPoolExecutor().submit(database_scope()(work), *arguments).result(30)

    def while_another_table_plays(system, world, seat, *rest):
        if seat.id == cast.ines.seat:
            tries.append(seat)
            say = {"type": "say", "text": "Meanwhile."}
            elsewhere(perform, Access(other.id, other.ines.seat), say)
            if case == "overtaken" and len(tries) == 1 and ONE_WRITER:
                elsewhere(cast.join, "Latecomer")
        return resolve(system, world, seat, *rest)

    if case == "not in memory":
        cache.forget(cast.id)
    monkeypatch.setattr(referee, "resolve", while_another_table_plays)
    answer = cast.ines.call("POST", "commands/", command)

    assert answer.status_code == (404 if case == "refused" else 200)
    assert other.ines.heard.count("Meanwhile.") == (2 if case == "overtaken" and ONE_WRITER else 1)


def test_a_table_that_nobody_has_wanted_for_a_while_leaves_memory(cast, monkeypatch):
    now = 0
    states = TTLCache(cache._states.maxsize, cache._states.ttl, timer=lambda: now)
    monkeypatch.setattr(cache, "_states", states)
    assert cast.ines.heard
    for minutes, is_held in ((9, True), (9, True), (11, False)):
        now += 60 * minutes
        cache.forget_the_idle()
        assert Cache.__len__(states) == is_held  # A TTLCache's own `len` would expire it first.
        assert bool(cache.held(cast.id)) == is_held
    assert cast.ines.heard


def test_an_open_table_keeps_no_earlier_version_of_itself(cast, socket_client):
    sockets = [socket_client.open(person, "") for person in cast.people]
    first = weakref.ref(cache.held(cast.id))

    for _ in range(2):
        renders_for(cast, sockets, roll(cast))
    gc.collect()

    assert first() is None


def test_rolling_on_and_on_leaves_no_more_memos(cast, socket_client):
    sockets = [socket_client.open(person, "") for person in cast.people]

    def memos_after(rolls):
        for _ in range(rolls):
            renders_for(cast, sockets, roll(cast))
        viewers = cache.held(cast.id).world._viewers.values()
        return sum(len(viewer.memos) for viewer in viewers)

    assert memos_after(10) + 10 > memos_after(30)


def test_a_table_read_from_the_database_holds_each_id_and_corner_once(cast):
    cache.forget(cast.id)
    world = store.current(cast.id).world

    ids = [id for border in world.all(Border) for id in border.zones]
    corners = [corner for zone in world.all(Zone) for corner in zone.outline]
    for repeated in (ids, corners):
        assert len(set(map(id, repeated))) == len(set(repeated)) < len(repeated)
