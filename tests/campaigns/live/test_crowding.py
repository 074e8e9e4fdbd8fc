"""The limits on sockets, by seat and by campaign."""

import pytest

from campaigns.live import crowding
from tests.sockets import Closed, Socket


def refusal_for(socket_client, caller):
    headers = {"host": "testserver", "authorization": f"Bearer {caller.token}"}
    socket = Socket(socket_client, caller.campaign, "format=json", headers)
    socket_client.sockets.append(socket)
    refusal = socket.receive()
    with pytest.raises(Closed, match="4429"):
        socket.receive()
    assert refusal["code"] == "too_many_sockets"
    return refusal["detail"]


def test_a_seat_has_twenty_sockets_and_closing_one_makes_room(cast, socket_client, rate_limits):
    for _ in range(20):
        socket_client.open(cast.ines)

    assert "at most 20 tabs" in refusal_for(socket_client, cast.ines)
    socket_client.sockets.pop(0).close()
    assert socket_client.open(cast.ines).drain() == []


def test_a_full_campaign_still_lets_each_seat_in_once(
    cast, socket_client, rate_limits, monkeypatch
):
    monkeypatch.setattr(crowding, "MOST_FOR_A_CAMPAIGN", 3)
    for _ in range(3):
        socket_client.open(cast.watcher)

    socket_client.open(cast.gm)

    assert "A campaign can be live in at most 3" in refusal_for(socket_client, cast.gm)
