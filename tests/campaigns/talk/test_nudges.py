import json
import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.talk.models import Webhook
from campaigns.talk.nudges import send_due
from tests.cast import Cast
from tests.process import Installation
from tests.services import certify_localhost
from tests.webhook import open_channel


@pytest.fixture
def channel(cast, settings):
    with open_channel() as channel:
        settings.WEBHOOK_ORIGINS = [channel.origin]
        cast.gm.ok("PUT", "webhook/", {"url": f"{channel.origin}/api/webhooks/1/hush"})
        yield channel


def fails_at(cast, settings, origin):
    settings.WEBHOOK_ORIGINS = [origin]
    cast.gm.ok("PUT", "webhook/", {"url": f"{origin}/api/webhooks/1/hush"})
    wait_for(cast, cast.ines)
    send_due(cast.id)


def assert_leaves_a_trace(cast, caplog, words):
    """In the server's log, and for the GM alone in the API, the dialog and the table's log."""
    traces = (
        caplog.text,
        cast.gm.get("webhook/")["failure"],
        cast.gm.page("nudges/"),
        cast.gm.heard[-1],
    )
    for trace in traces:
        assert words in trace
        assert "hush" not in trace
    assert words not in cast.ines.page()


def said(cast, channel):
    send_due(cast.id)
    return [post["content"] for post in channel.drain()]


def wait_for(cast, *people):
    cast.gm.does("wait_for", seats=[person.seat for person in people])


def test_all_who_are_waited_on_go_into_one_message_once(cast, channel):
    assert said(cast, channel) == []
    wait_for(cast, cast.ines, cast.tomas)
    assert said(cast, channel) == [
        "**Night shift**\n"
        "Waiting for **Tomas**: the GM asks for a post.\n"
        "Waiting for **Ines**: the GM asks for a post.\n"
        f"<http://testserver/c/{cast.id}/>"
    ]
    cast.ines.does("say", text="Here.")
    assert said(cast, channel) == []
    wait_for(cast, cast.ines)
    assert len(said(cast, channel)) == 1


def test_someone_at_the_table_is_nudged_only_if_they_leave(cast, channel, socket_client):
    socket_client.open(cast.ines)
    wait_for(cast, cast.ines)
    assert (send_due(cast.id), channel.drain()) == (60, [])
    socket_client.close_all()
    assert len(said(cast, channel)) == 1


def test_a_nudge_holds_no_secret(cast, channel):
    cast.gm.does("draw_cards", characters=[cast.gm.id("character", "The Tallyman")])
    assert cast.gm.get("news/")["waiting"]
    assert said(cast, channel) == []

    cast.gm.does(
        "ask_for_roll", skill="observation", characters=[cast.ines.character], reason="Egg"
    )
    (message,) = said(cast, channel)
    assert message.splitlines()[1:-1] == ["Someone has something to answer."]


def test_names_cannot_mention_or_overflow(cast, channel):
    crowd = [cast.join(f"@everyone [x](y) {number} {'*' * 50}") for number in range(20)]
    wait_for(cast, *crowd)
    send_due(cast.id)
    (post,) = channel.drain()
    assert post["allowed_mentions"] == {"parse": []}
    assert r"\@everyone \[x\]\(y\)" in post["content"]
    assert len(post["content"]) <= 2_000
    assert post["content"].endswith("/>")


@pytest.mark.parametrize(
    ("answer", "pause"),
    [((429, {"Retry-After": "7"}, '{"retry_after": 7.5}'), 7.5), ((502, {}, "<html>"), 60)],
)
def test_a_busy_service_is_tried_again_no_sooner_than_it_asks(cast, channel, answer, pause):
    channel.script = [answer]
    wait_for(cast, cast.ines)
    assert send_due(cast.id) == pause
    assert len(said(cast, channel)) == 1

    Webhook.objects.update(not_before=timezone.now())
    assert len(said(cast, channel)) == 1


@pytest.mark.parametrize("status", [404, 401, 307])
def test_a_refusal_or_a_redirect_stops_nudges_and_tells_the_gm(cast, channel, status):
    channel.script = [(status, {"Location": f"{channel.origin}/elsewhere"}, "")]
    wait_for(cast, cast.ines)
    send_due(cast.id)
    assert len(said(cast, channel)) == 1
    assert str(status) in cast.gm.get("webhook/")["problem"]


def test_a_clock_that_was_once_years_ahead_does_not_silence_nudges(cast, channel):
    Webhook.objects.update(not_before=timezone.now() + timedelta(days=1_000))
    wait_for(cast, cast.ines)
    assert len(said(cast, channel)) == 1


def test_a_certificate_that_is_not_trusted_leaves_a_trace(cast, settings, caplog, tmp_path):
    with open_channel(certify_localhost(tmp_path)) as channel:
        fails_at(cast, settings, channel.origin)
    assert_leaves_a_trace(cast, caplog, "does not trust the TLS certificate of 127.0.0.1")
    assert (channel.drain(), cast.gm.get("webhook/")["problem"]) == ([], "")


def test_a_service_that_does_not_speak_tls_leaves_a_trace(
    cast, channel, settings, caplog, monkeypatch
):
    monkeypatch.setattr(
        "tests.webhook.Handler.handle", lambda self: self.wfile.write(b"Hello there")
    )
    fails_at(cast, settings, channel.origin.replace("http:", "https:"))
    assert_leaves_a_trace(cast, caplog, "No TLS connection could be made")


@pytest.mark.parametrize(
    ("listens", "words"), [(False, "cannot be reached"), (True, "did not answer")]
)
def test_a_service_that_is_down_leaves_a_trace(cast, settings, caplog, monkeypatch, listens, words):
    monkeypatch.setattr("campaigns.talk.webhook.TIMEOUT", 0.1 if listens else 10)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        fails_at(cast, settings, f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert_leaves_a_trace(cast, caplog, words)


def test_a_fault_of_the_servers_own_leaves_a_trace(cast, channel, settings, caplog, monkeypatch):
    monkeypatch.setattr("campaigns.talk.webhook.post", lambda url, text: 1 / 0)
    fails_at(cast, settings, channel.origin)
    assert_leaves_a_trace(cast, caplog, "a fault of its own")


def test_a_forum_channels_refusal_is_explained(cast, channel, settings, caplog):
    channel.script = [(400, {}, json.dumps({"message": "It needs a thread", "code": 220001}))]
    fails_at(cast, settings, channel.origin)
    assert_leaves_a_trace(cast, caplog, "?thread_id=")
    assert "forum channel" in cast.gm.get("webhook/")["problem"]


def test_the_gm_hears_once_of_failures_in_a_row_and_a_success_clears_them(cast, channel, caplog):
    channel.script = [(502, {}, "[]"), (503, {}, "")]
    wait_for(cast, cast.ines)
    for _ in range(3):
        Webhook.objects.update(not_before=timezone.now())
        send_due(cast.id)
    assert caplog.text.count("A nudge for campaign") == 2
    assert sum("A nudge failed" in line for line in cast.gm.heard) == 1
    assert (cast.gm.get("webhook/")["failure"], len(channel.drain())) == ("", 3)


@pytest.mark.parametrize("url", ["{}1/x", "{}@example.invalid/x", "{}.example.invalid/", "{}/a b"])
def test_only_an_allowed_origin_is_accepted(cast, channel, url):
    before = Webhook.objects.get().url
    assert cast.gm.call("PUT", "webhook/", {"url": url.format(channel.origin)}).status_code == 400
    assert Webhook.objects.get().url == before


def test_an_origin_that_is_no_longer_allowed_is_not_called(cast, channel, settings):
    settings.WEBHOOK_ORIGINS = []
    wait_for(cast, cast.ines)
    assert said(cast, channel) == []
    assert "posts only to" in cast.gm.get("webhook/")["problem"]


def test_the_address_is_the_gms_to_set_and_is_never_sent_back(cast, channel):
    assert "hush" not in str(cast.gm.get("webhook/")) + cast.gm.page("nudges/")
    assert {cast.ines.call(verb, "webhook/").status_code for verb in ("GET", "DELETE")} == {403}
    cast.gm.ok("DELETE", "webhook/")
    assert cast.gm.get("webhook/")["host"] is None


@pytest.mark.slow
def test_a_real_server_nudges_by_itself(tmp_path):
    server = Installation(tmp_path)
    with open_channel() as channel:
        server.environment.update(BULKHEAD_WEBHOOK_HOSTS=channel.origin, BULKHEAD_NUDGE_SECONDS="1")
        with server.serving():
            cast = Cast("colonials", server.host("Mara"))
            cast.ines.does("take_side", side="olive")
            cast.gm.ok("PUT", "webhook/", {"url": f"{channel.origin}/hook"})
            assert "**Ines**: Olive plays turn 1." in channel.posts.get(timeout=60)["content"]
