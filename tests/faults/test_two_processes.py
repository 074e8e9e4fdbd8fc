"""Two real processes on PostgreSQL and Redis, with one table's players split between them."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cast import Cast
from tests.faults.live_play import playing
from tests.process import Installation
from tests.services import eventually
from tests.webhook import open_channel


@pytest.fixture
def channel():
    with open_channel() as channel:
        yield channel


@pytest.fixture
def servers(tmp_path, postgresql, redis, channel):
    """Started at the same moment, so that they race to migrate and to make the secret key."""
    settings = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
    settings |= {"BULKHEAD_WEBHOOK_HOSTS": channel.origin, "BULKHEAD_NUDGE_SECONDS": "1"}
    both = [Installation(tmp_path, **settings) for _ in range(2)]
    with (tmp_path / "log").open("w") as log:
        try:
            for server in both:
                server.errors = log
                server.launch()
            for server in both:
                server.ready()
                eventually(lambda server=server: health(server)[1].get("redis") == "ok")
            yield both
        finally:
            for server in both:
                server.kill()
    assert "hunter2" not in (tmp_path / "log").read_text()


@pytest.fixture
def cast(servers):
    return Cast("stress", servers[0].host("Mara")).with_characters()


def health(server):
    answer = server.caller("").call("GET", "/healthz")
    return answer.status_code, answer.json()


def next_of(type, live):
    """A heartbeat would repair what Redis failed to carry, so none may come first."""
    while (message := json.loads(live.recv(30)))["type"] != type:
        assert message["type"] != "heartbeat"
    return message


def test_pushes_pings_presence_keys_and_nudges_cross_between_processes(servers, cast, channel):
    tomas, say = cast.tomas.at(servers[1]), {"type": "say", "text": "Once."}
    with tomas.socket() as far:
        next_of("ready", far)
        eventually(lambda: cast.gm.get("news/")["present"] == [tomas.seat], 10)

        cast.ines.moves("Ruth Adeyemi", "Junction")
        assert "token" in {each["kind"] for each in next_of("entry", far)["put"]}
        cast.gm.ok("POST", f"maps/{cast.gm.id('map', 'Main deck')}/pings/", {"x": 1, "y": 1})
        assert next_of("ping", far)["text"].startswith("Mara points at")
        twice = (
            each.ok("POST", "commands/", say, **{"Idempotency-Key": "k"})
            for each in (tomas, cast.tomas)
        )
        assert next(twice) == next(twice) == next_of("entry", far)["entry"]

        cast.gm.ok("DELETE", f"seats/{tomas.seat}/")
        with pytest.raises(ConnectionClosed, match="4403"):
            far.recv(30)
    eventually(lambda: cast.gm.get("news/")["present"] == [], 10)

    assert "Stop it first" in servers[0].run("restore", "any.zip").stderr

    cast.gm.ok("PUT", "webhook/", {"url": f"{channel.origin}/hook"})
    cast.gm.does("wait_for", seats=[cast.ines.seat])
    cast.gm.at(servers[1]).does("say", text="Both now mean to nudge.")
    assert "Ines" in channel.posts.get(timeout=30)["content"]
    cast.gm.ok("PATCH", "", {"name": "Renamed"})
    cast.gm.does("wait_for", seats=[cast.join("Zoë").seat])
    assert "Zoë" in channel.posts.get(timeout=30)["content"]


def each_dies_in_turn(play, servers, redis, postgresql):
    redis.stop()
    eventually(lambda: health(servers[0]) == (200, {"status": "ok", "redis": "away"}))
    play.type_a_line()
    play.wait_for_progress()
    redis.start()
    eventually(lambda: all(health(each)[1]["redis"] == "ok" for each in servers))

    postgresql.stop()
    play.type_a_line()
    assert health(servers[0])[0] == 503
    postgresql.start()
    play.wait_for_progress()

    servers[1].kill()
    play.type_a_line()
    servers[1].start()
    play.wait_for_progress()


def test_redis_postgresql_and_a_process_each_die_in_mid_play(
    servers, cast, tabs, redis, postgresql, soak
):
    near, far = cast.ines, cast.ines.at(servers[1])
    writers = [near, far] * (15 if soak else 2)
    with playing(cast, writers, [tabs.of(near), tabs.of(far)]) as play:
        for _ in range(4 if soak else 1):
            each_dies_in_turn(play, servers, redis, postgresql)
    assert play.refusals <= {"unavailable"}
