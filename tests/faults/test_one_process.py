"""Faults, against a real server on SQLite, with real browsers watching. Soak repeats them."""

import json
import random
import resource
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.cast import Cast
from tests.faults.live_play import playing
from tests.services import eventually


@pytest.fixture
def server(tmp_path, started_once):
    installation = started_once.copy_to(tmp_path)
    with installation.serving():
        yield installation


@pytest.fixture
def cast(server):
    return Cast("stress", server.caller(server.token)).with_characters()


def test_kill_9_and_a_clean_stop_in_mid_play(server, cast, tabs, soak):
    luck = random.Random(0)
    with playing(cast, [cast.ines] * 4, [tabs.of(cast.ines)]) as play:
        for round in range(24 if soak else 2):
            time.sleep(luck.uniform(0, 0.2))
            play.type_a_line()
            if round % 4 == 1:
                server.process.terminate()
                assert server.process.wait(60) == 0
            server.kill()
            play.type_a_line()
            server.start()
            play.wait_for_progress()
    assert play.refusals == set()


def test_a_stop_is_not_held_up_by_connections_that_go_on_asking(server, cast):
    def ask_until_it_is_gone():
        with suppress(httpx.TransportError):
            for _ in range(5_000):
                cast.ines.get("state/")

    with ThreadPoolExecutor(4) as askers:
        asking = [askers.submit(ask_until_it_is_gone) for _ in range(4)]
        cast.gm.does("say", text="Last orders.")
        server.process.terminate()

        assert server.process.wait(60) == 0
        assert [each.exception() for each in asking] == [None] * 4


def test_a_clean_stop_finishes_requests_and_closes_sockets_properly(server, cast):
    with cast.ines.socket() as live, socket.create_connection(("127.0.0.1", server.port)) as slow:
        live.recv(30)
        slow.sendall(b"GET /healthz HTTP/1.1\r\nHo")
        server.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            live.recv(30)
        assert (closed.value.rcvd.code, server.process.wait(60)) == (1000, 0)


def test_a_stop_gives_up_on_a_request_that_is_stuck(server, cast):
    with (
        closing(sqlite3.connect(server.data / "bulkhead.sqlite3")) as rival,
        ThreadPoolExecutor() as asker,
    ):
        rival.execute("BEGIN IMMEDIATE")
        stuck = asker.submit(cast.ines.does, "say", text="Never said.")
        time.sleep(1)  # Nothing outside shows that it has begun to wait for the database.
        server.process.terminate()

        assert server.process.wait(60) == 0
        assert isinstance(stuck.exception(), httpx.TransportError)
    server.kill()
    server.start()
    assert "Never said." not in cast.ines.heard


def test_thirty_writers_at_one_table_and_then_a_full_disk(server, cast, tabs, soak):
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    with playing(cast, [cast.ines] * 30, [tabs.of(cast.ines)]) as play:
        for _ in range(60 if soak else 1):
            play.wait_for_progress(1)
        assert play.refusals == set()
        for _ in range(5 if soak else 1):
            # No file may be written past 40 kB, which is how a full disk feels to a process.
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (40_000, unlimited[1]))
            refused = cast.tomas.call("POST", "commands/", {"type": "say", "text": "Typed never."})
            assert (refused.status_code, refused.json()["code"]) == (507, "disk_full")
            assert "Ruth Adeyemi" in cast.tomas.page()
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
            play.wait_for_progress(1)
    assert play.refusals <= {"disk_full"}


def test_a_reader_that_stalls_is_dropped_and_the_others_play_on(server, cast, soak):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    post = {"type": "say", "text": "\N{SATELLITE}" * 20_000}

    with (
        cast.tomas.socket(sock=narrow, max_queue=1, close_timeout=0),
        cast.ines.socket() as keen,
    ):

        def present_after_posting(count):
            for _ in range(count):
                keen.send(json.dumps({"command": post}))
                while json.loads(keen.recv(30))["type"] != "ack":
                    pass
            return cast.gm.get("news/")["present"]

        assert cast.tomas.seat in present_after_posting(10)
        before = server.megabytes("VmRSS")
        present_after_posting(2_000 if soak else 150)
        eventually(lambda: present_after_posting(0) == [cast.ines.seat], 10)

    assert server.megabytes("VmRSS") - before < 40
