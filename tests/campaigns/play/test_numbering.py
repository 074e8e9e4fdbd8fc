"""A `seq` tells a seat nothing of what it was not shown."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from campaigns.core.models import Campaign
from campaigns.play import cache, news, store
from campaigns.play.models import StoredEntry
from campaigns.play.numbering import next_seq

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)


def hidden_things(cast):
    cast.tomas.does("say", text="/w GM I am the android.")
    cast.tomas.does("write_notes", text="Trust nobody.")
    cast.gm.does("roll_dice", notation="/sr d6")
    cast.gm.does("create_character", name="Lurker", npc=True)
    cast.gm.does("undo")


def on_page(caller, query=""):
    return int(re.search(r'id="seq" value="(\d+)"', caller.page(query))[1])


def every_seq_given(cast, socket_client, caller):
    socket = socket_client.open(caller)
    socket_client.send_heartbeat(cast.id)
    caller.ok("PUT", "news/", {"seq": 2**53})
    beat = socket.until("heartbeat")[-1]
    return {caller.seq, on_page(caller), beat["seq"], caller.get("news/")["seen"]}


@pytest.mark.parametrize("who", ["ines", "watcher"])
def test_it_stands_still_while_only_hidden_things_happen(cast, socket_client, who):
    caller = getattr(cast, who)
    seq = cast.gm.does("say", text="All quiet.")["seq"]
    before = store.current(cast.id)

    hidden_things(cast)

    assert every_seq_given(cast, socket_client, caller) == {seq}
    assert caller.call("GET", f"/c/{cast.id}/poll/?after={seq}").status_code == 204
    cache.forget(cast.id)  # As after a restart.
    assert caller.seq == seq
    cache.hold(before)  # As in another process.
    assert caller.seq == seq


def test_the_gm_is_not_shown_that_players_whisper_even_when_viewing_as_one(cast):
    seq = cast.gm.does("say", text="All quiet.")["seq"]

    whisper = cast.ines.does("say", text="/w Tomas psst")["seq"]
    notes = cast.ines.does("write_notes", text="Tomas knows.")["seq"]

    assert (cast.gm.seq, on_page(cast.gm, f"?as={cast.ines.seat}")) == (seq, seq)
    assert (cast.tomas.seq, cast.ines.seq) == (whisper, notes)


def test_it_moves_when_a_view_changes_without_a_word(cast):
    handout = cast.gm.does("create_handout", title="Log")["events"][0]["about"]
    cast.gm.does("show_handout", handout=handout, seats=[cast.ines.seat])
    others = cast.tomas.seq

    edit = cast.gm.does("edit_handout", handout=handout, changes={"text": "Day 19."})

    assert (cast.ines.seq, cast.tomas.seq) == (edit["seq"], others)


def test_a_gap_is_the_time_that_passed_whatever_happened_in_it(cast, monkeypatch):
    def gap(start, meanwhile):
        monkeypatch.setattr(store.timezone, "now", lambda: start)
        first = cast.gm.does("say", text="One.")["seq"]
        meanwhile(cast)
        monkeypatch.setattr(store.timezone, "now", lambda: start + timedelta(seconds=3))
        return cast.gm.does("say", text="Two.")["seq"] - first

    soon = datetime.now(UTC) + timedelta(hours=1)
    assert gap(soon, hidden_things) == gap(soon + timedelta(hours=1), id) == 3_000_000


def test_numbers_rise_with_the_time_after_the_clock_is_put_back():
    last = next_seq(1, NOON, NOON)
    morning = NOON - timedelta(hours=5)

    assert next_seq(last, NOON, morning) == last + 1
    assert next_seq(last + 1, morning, morning + timedelta(seconds=2)) == last + 2_000_001


def test_hidden_entries_do_not_make_a_replay_too_long(cast, socket_client, monkeypatch):
    monkeypatch.setattr(news, "LONGEST_REPLAY", 2)
    seq = cast.ines.seq
    hidden_things(cast)
    cast.gm.does("say", text="Wake up.")

    (told,) = socket_client.open(cast.ines, f"format=json&after={seq}").catch_up

    assert told["entry"]["events"][0]["text"] == "Wake up."


def test_a_tab_that_saw_entries_which_a_restore_took_back_starts_afresh(cast, socket_client):
    backed_up = store.current(cast.id).seq
    lost = cast.gm.does("say", text="Not in the backup.")["seq"]
    StoredEntry.objects.filter(seq=lost).delete()
    Campaign.objects.update(seq=backed_up)
    cache.forget(cast.id)

    assert cast.gm.does("say", text="Play goes on.")["seq"] > lost

    assert socket_client.open(cast.ines, f"after={lost}").catch_up == [{"type": "reset"}]
    assert cast.ines.page(f"poll/?after={lost}") == '{"type":"reset"}'
