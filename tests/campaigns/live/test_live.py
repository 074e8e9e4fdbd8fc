import pytest

from campaigns.play import news, store
from campaigns.play.models import StoredEntity
from rules.common.zones.editor.maps import LARGEST_DECK


def test_a_command_is_pushed_before_it_is_acknowledged(cast, socket_client):
    socket = socket_client.open(cast.ines)
    command = {"type": "gain_stress", "character": cast.ines.character}

    socket.send({"key": "a", "command": command})

    pushed, ack = socket.until("ack")
    assert (ack["key"], ack["seq"]) == ("a", pushed["entry"]["seq"])
    assert [(each["name"], each["stress"]) for each in pushed["put"]] == [("Ruth Adeyemi", 1)]


def test_a_key_resent_on_a_new_socket_acts_once(cast, socket_client):
    message = {"key": "a", "command": {"type": "roll_dice", "notation": "d6"}}
    acks = []
    for _ in range(2):
        socket = socket_client.open(cast.ines)
        socket.send(message)
        acks.append(socket.until("ack")[-1]["seq"])

    assert acks == [cast.gm.seq] * 2


def test_a_bad_message_is_refused_and_the_socket_lives_on(cast, socket_client):
    socket = socket_client.open(cast.ines)

    for bad in ("{", "[]", '{"key": 1}', '{"key": "a", "command": {}}', "0" * 1_000_001):
        socket.send(bad)
        assert socket.receive()["type"] == "refused"
    socket.send({"key": "b", "command": {"type": "say", "text": "Still here."}})
    assert socket.until("ack")[-1]["key"] == "b"


def test_a_late_browser_gets_what_happened_since_its_page(cast, socket_client):
    seq = cast.ines.seq
    cast.gm.does("say", text="While you were loading.")

    (fragments,) = socket_client.open(cast.ines, f"after={seq}").catch_up

    assert "While you were loading." in fragments
    assert "While you were loading." in cast.ines.page(f"poll/?after={seq}")


def test_a_client_that_is_far_behind_or_ahead_is_told_to_reset(cast, socket_client, monkeypatch):
    monkeypatch.setattr(news, "LONGEST_REPLAY", 2)

    for after in (1, cast.gm.seq + 5):
        assert socket_client.open(cast.ines, f"format=json&after={after}").catch_up == [
            {"type": "reset"}
        ]


@pytest.mark.slow
def test_the_largest_generated_deck_opens_in_the_editor(cast, socket_client):
    made = cast.gm.does("generate_deck", name="Hulk", zones=LARGEST_DECK)
    query = f"after={cast.gm.seq}&tool=select&map={made['events'][0]['about']}"

    (push,) = socket_client.open(cast.gm, query).catch_up

    assert push.count('class="fixtures"') == push.count("data-outline=") == LARGEST_DECK


def test_a_page_too_large_for_one_push_still_goes_live(cast, socket_client, monkeypatch):
    monkeypatch.setattr("campaigns.live.feeds.LARGEST_PUSH", 512_000)
    behind = cast.gm.seq
    for _ in range(30):
        cast.gm.does("create_handout", title="Ship's log", text="word " * 4_000)
    seq = cast.gm.seq
    assert socket_client.open(cast.gm, f"after={behind}").catch_up == [{"type": "reset"}]
    assert cast.gm.page(f"poll/?after={seq}&redraw=1") == '{"type":"reset"}'

    socket = socket_client.open(cast.gm, f"after={seq}")
    socket.send({"key": "a", "command": {"type": "say", "text": "Still here."}})

    assert 'id="presence"' in socket.catch_up[0]
    assert "Still here." in str(socket.until("ack"))


def test_a_sleeping_phone_never_learns_of_an_undone_slip(cast, socket_client):
    seq = cast.ines.seq
    cast.gm.moves("The Tallyman", "Junction")
    cast.gm.does("undo")

    for query in ("", "&format=json"):
        assert "Tallyman" not in str(socket_client.open(cast.ines, f"after={seq}{query}").catch_up)


def test_nothing_of_the_creature_reaches_a_player_until_they_see_it(cast, socket_client):
    sockets = [socket_client.open(cast.ines, query) for query in ("after=0", "after=0&format=json")]
    traces = ["Tallyman", *(cast.gm.id(kind, "The Tallyman") for kind in ("character", "token"))]

    cast.gm.moves("The Tallyman", "Pump well")
    cast.gm.does("roll_skill", character=traces[1], skill="mobility")

    assert [socket.drain() for socket in sockets] == [[], []]
    received = str([socket.catch_up for socket in sockets]) + cast.ines.page()
    assert [trace for trace in traces if trace in received] == []
    cast.gm.moves("The Tallyman", "Junction")
    assert all("The Tallyman enters Junction." in str(socket.drain()) for socket in sockets)


def test_a_failed_notification_never_fails_the_command(cast):
    def explode(**_):
        raise RuntimeError

    store.committed.connect(explode)
    try:
        cast.ines.does("say", text="Saved.")
    finally:
        store.committed.disconnect(explode)

    assert cast.gm.heard[-1] == "Saved."


def test_data_from_a_newer_version_is_refused_loudly(cast):
    StoredEntity.objects.filter(kind="token").update(version=99)
    store.cache.forget(cast.id)
    cast.gm.client.raise_request_exception = False

    answer = cast.gm.call("GET", "state/")

    assert (answer.status_code, "Upgrade Bulkhead" in answer.json()["detail"]) == (500, True)
