"""`bulkhead password` is another process, of which a running server hears nothing."""

import json

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.cast import Cast

WHISPER = {"type": "say", "text": "/w GM A secret."}


@pytest.mark.parametrize("sender", ["the revoked socket", "a player"])
def test_an_open_socket_neither_acts_nor_hears_after_it(started_once, tmp_path, sender):
    server = started_once.copy_to(tmp_path)
    with server.serving():
        cast = Cast("stress", server.caller(server.token), starter=False)
        assert "still work: 1" in server.run("password", "Mara").stderr
        with cast.gm.socket() as socket:
            assert json.loads(socket.recv(30))["type"] == "ready"

            assert "still work: none" in server.run("password", "Mara").stderr

            heard = []
            with pytest.raises(ConnectionClosedError, match="4403"):  # noqa: PT012
                if sender == "a player":
                    cast.ines.ok("POST", "commands/", WHISPER)
                else:
                    socket.send(json.dumps({"command": {"type": "say", "text": "Still here."}}))
                while True:
                    heard.append(json.loads(socket.recv(30))["type"])
        assert set(heard) <= {"heartbeat"}
        assert "Still here." not in cast.tomas.heard
