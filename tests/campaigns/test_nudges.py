import pytest
from django.utils import timezone

from campaigns.models import Webhook
from campaigns.talk.nudges import attend
from tests.cast import Cast
from tests.process import Installation
from tests.webhook import open_channel


@pytest.fixture
def channel(cast, settings):
    with open_channel() as channel:
        settings.WEBHOOK_ORIGINS = [channel.origin]
        cast.gm.ok("PUT", "webhook/", {"url": f"{channel.origin}/api/webhooks/1/hush"})
        yield channel


def said(cast, channel):
    attend(cast.id)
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


def test_someone_at_the_table_is_nudged_only_if_they_leave(cast, channel, wire):
    wire.open(cast.ines)
    wait_for(cast, cast.ines)
    assert (attend(cast.id), channel.drain()) == (60, [])
    wire.hang_up()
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
    attend(cast.id)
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
    assert attend(cast.id) == pause
    assert len(said(cast, channel)) == 1

    Webhook.objects.update(not_before=timezone.now())
    assert len(said(cast, channel)) == 1


@pytest.mark.parametrize("status", [404, 401, 307])
def test_a_refusal_or_a_redirect_stops_nudges_and_tells_the_gm(cast, channel, status):
    channel.script = [(status, {"Location": f"{channel.origin}/elsewhere"}, "")]
    wait_for(cast, cast.ines)
    attend(cast.id)
    assert len(said(cast, channel)) == 1
    assert str(status) in cast.gm.get("webhook/")["problem"]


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


def test_a_real_server_nudges_by_itself(tmp_path):
    server = Installation(tmp_path)
    with open_channel() as channel:
        server.environment.update(BULKHEAD_WEBHOOK_HOSTS=channel.origin, BULKHEAD_NUDGE_SECONDS="1")
        with server.serving():
            cast = Cast("colonials", server.host("Mara"))
            cast.ines.does("take_side", side="olive")
            cast.gm.ok("PUT", "webhook/", {"url": f"{channel.origin}/hook"})
            assert "**Ines**: Olive plays turn 1." in channel.posts.get(timeout=60)["content"]
