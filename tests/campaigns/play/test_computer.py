import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.play import cache, computer, store
from campaigns.play.server_entries import ServerEntry
from tests.cast import Cast

TIMEOUT = 60


@pytest.fixture
def cast(transactional_db, monkeypatch):
    """A battle in which it is Olive's move, and the host plays Rust."""
    cast = Cast("colonials")
    cast.gm.does("take_side", side="rust")
    # Workers of its own, so that none is still reading when the database is emptied.
    with ThreadPoolExecutor(2) as workers:
        monkeypatch.setattr(computer, "_workers", workers)
        yield cast


@pytest.fixture
def asleep():
    """Nothing wakes the computer, so a test takes its steps one by one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(computer, "wake", lambda state: None)
        yield patch


def step(cast):
    return computer.step(store.current(cast.id))


def await_the_hosts_turn(cast):
    deadline = time.monotonic() + TIMEOUT
    while not any(
        each.kind == "battle" and each.side == "rust" for each in store.current(cast.id).world
    ):
        assert time.monotonic() < deadline, "The computer never finished its turn."
        time.sleep(0.05)


def test_the_computer_takes_a_seat_and_plays_its_turn(cast):
    seat = cast.gm.ok("POST", "computer/olive/")["seat"]
    await_the_hosts_turn(cast)
    assert {"id": seat, "name": "Computer", "role": "player"} in cast.gm.get("seats/")["results"]
    played = [each["type"] for each in cast.gm.get("log/")["entries"] if each["seat"] == seat]
    assert (played[0], played[-1]) == ("take_side", "end_phase")
    assert "move_team" in played


def test_after_a_restart_a_page_load_wakes_it(cast, asleep):
    cast.gm.ok("POST", "computer/olive/")
    step(cast)
    cache.forget(cast.id)
    asleep.undo()
    cast.watcher.page()
    await_the_hosts_turn(cast)
    assert "Turn 1: Rust to move." in cast.gm.heard


def test_two_processes_that_wake_at_one_seq_give_one_command(cast, asleep):
    cast.gm.ok("POST", "computer/olive/")
    state = store.current(cast.id)
    computer.step(state)
    computer.step(state)
    # Another process does not share the lock, and may have last looked before the first wrote.
    asleep.setattr(store, "current", lambda campaign: state)
    computer.step(state)
    asleep.undo()
    assert len(cast.stored_since(state.seq)) == 1


def test_it_waits_after_an_undo_until_it_is_told_to_play_on(cast, asleep):
    cast.gm.ok("POST", "computer/olive/")
    assert step(cast)
    cast.gm.does("undo")
    cast.gm.does("say", text="Let me think.")
    assert not step(cast)
    cast.ines.ok("POST", "computer/olive/")
    assert step(cast)


def test_a_relieved_computer_stops_and_keeps_its_seat_for_next_time(cast, asleep):
    seat = cast.gm.ok("POST", "computer/olive/")["seat"]
    cast.gm.does("leave_side", side="olive")
    assert not step(cast)
    assert cast.gm.ok("POST", "computer/olive/")["seat"] == seat


def test_only_the_gm_seats_it_and_only_on_a_free_side(cast, asleep):
    assert cast.ines.call("POST", "computer/olive/").status_code == 403
    assert (
        cast.gm.call("POST", "computer/rust/").json()["detail"] == "Mara already holds that side."
    )
    assert cast.gm.call("POST", "computer/purple/").status_code == 404
    other = Cast("stress", cast.gm).gm.call("POST", "computer/olive/")
    assert "no computer opponent" in other.json()["detail"]


def test_a_host_who_plays_needs_consent_to_view_as_another(cast):
    cast.ines.does("take_side", side="olive")
    as_ines = f"/c/{cast.id}/?as={cast.ines.seat}"
    assert cast.gm.call("GET", as_ines).status_code == 403
    cast.gm.does("ask_consent", right="look")
    cast.ines.does("answer_prompt", prompt=cast.ines.entities("prompt")[0]["id"], answer=["yes"])
    assert cast.gm.call("GET", as_ines).status_code == 200


def test_an_operators_command_does_not_wake_it(cast, asleep):
    woken = []
    asleep.setattr(computer, "wake", woken.append)

    with store.writing(cast.id) as transaction:
        transaction.record(ServerEntry.RESTORE, None)
    assert woken == []

    with store.writing(cast.id) as transaction:
        transaction.record(ServerEntry.CHANGE_CAMPAIGN, cast.gm.seat)
    assert woken == [store.current(cast.id)]
