"""Cues through the server: who is sent what, the dialog for a step, exports and scenarios."""

import html
import json
import re

import pytest

from campaigns.play import computer, store
from rules.common.binder.cues import running
from tests.cast import Caller, Cast, host
from tests.rules.game import GAMES

HUSH = {"type": "say", "text": "The fans wind down."}


@pytest.fixture
def cast(db):
    return Cast("stress").with_characters()


def prepare(cast, *steps, title="Secret ambush", **fields):
    return cast.gm.does("create_cue", title=title, steps=steps, **fields)["events"][0]["about"]


def trap(cast, *steps, automatic=True):
    trigger = {"on": "party_enters", "which": cast.gm.id("zone", "Junction")}
    return prepare(cast, *steps, trigger={**trigger, "automatic": automatic})


def the_cue(gm):
    (cue,) = gm.entities("cue")
    return cue


class Dialog:
    """Follows the buttons of the dialog for a step, and sends its form as the browser would."""

    def __init__(self, gm, cue, query=""):
        self.gm, self.text = gm, gm.page(f"cues/{cue}/step/{query}")

    @property
    def links(self):
        found = re.findall(r'hx-get="([^"]+)"[^>]*>([^<]+)</button>', self.text)
        return {html.unescape(label): html.unescape(url) for url, label in found}

    def taps(self, *labels):
        for label in labels:
            self.text = self.gm.page(self.links[label])
        return self

    def choice(self, label):
        return re.search(rf'value="([^"]+)"[^>]*> ?{html.escape(label)}<', self.text)[1]

    def sends(self, button="[^<]+", **fields):
        form = rf'<form[^>]* data-command="([^"]+)"(?:(?!</form>).)*>{button}</button>'
        command = json.loads(html.unescape(re.search(form, self.text, re.DOTALL)[1]))
        command["step" if "step" in command else "changes"] |= fields
        return self.gm.ok("POST", "commands/", command)


def sentences(gm, cue):
    return [step["words"] for step in gm.get(f"cues/{cue}/")["steps"]]


def test_a_cue_that_runs_by_itself_is_the_gms_words_and_names_no_cue(cast):
    trap(cast, HUSH)
    answer = cast.ines.moves("Ruth Adeyemi", "Junction")
    assert HUSH["text"] not in json.dumps(answer)

    ran = cast.ines.get("log/")["entries"][-1]
    assert (ran["seat"], ran["type"], len(ran["events"])) == (cast.gm.seat, "change", 1)
    assert cast.gm.get("log/")["entries"][-1]["type"] == "run_cue"
    assert cast.ines.get(f"search/?q=fans&seat={cast.ines.seat}")["entries"] == []
    transcript = cast.ines.call("GET", "transcript.md").text
    assert re.search(r"\*\*Mara\*\*.*\n> The fans", transcript)
    sent = [
        transcript,
        cast.ines.page(),
        *(json.dumps(cast.ines.get(x)) for x in ("log/", "state/")),
    ]
    assert not re.search(r"Secret ambush|run_cue|due_cue|The cue", " ".join(sent))


def test_a_cue_that_shows_a_player_nothing_does_not_move_her_seq(cast):
    trap(cast, {"type": "start_countdown", "name": "Hunger", "secret": True})
    move = cast.ines.moves("Ruth Adeyemi", "Junction")
    assert the_cue(cast.gm)["state"] == "done"
    assert cast.ines.seq == move["seq"] < cast.gm.seq


def test_a_preview_sets_nothing_off(cast):
    token, zone = cast.ines.id("token", "Ruth Adeyemi"), cast.gm.id("zone", "Junction")
    move = {"type": "move_token", "token": token, "to": zone}
    before = cast.ines.ok("POST", "preview/", move)
    trap(cast, HUSH)
    assert cast.ines.ok("POST", "preview/", move) == before
    cast.gm.ok("POST", "preview/", move)
    assert (the_cue(cast.gm)["state"], cast.gm.entities("prompt")) == ("ready", [])


def test_a_fault_in_a_cue_does_not_fail_the_players_command(cast, monkeypatch, caplog):
    cue = trap(cast, HUSH)
    monkeypatch.setattr(running, "run_steps", lambda play, cue: 1 / 0)
    cast.ines.moves("Ruth Adeyemi", "Junction")
    assert cast.gm.get(f"cues/{cue}/")["due"]
    assert "A cue could not run by itself" in caplog.text


def test_a_repeated_key_runs_a_cue_once_and_sets_it_off_once(cast):
    cue = trap(cast, HUSH)
    token, zone = cast.ines.id("token", "Ruth Adeyemi"), cast.gm.id("zone", "Junction")
    move = {"type": "move_token", "token": token, "to": zone}
    for caller, command in (
        (cast.ines, move),
        (cast.gm, {"type": "run_cue", "cue": cue, "again": True}),
    ):
        first, second = (
            caller.ok("POST", "commands/", command, **{"Idempotency-Key": "k"}) for _ in "12"
        )
        assert first == second
    assert the_cue(cast.gm)["runs"] == 2


def test_a_gm_who_comes_back_is_asked_and_told_what_no_longer_fits(cast):
    beast, hold = cast.gm.id("character", "The Tallyman"), cast.gm.id("zone", "Cargo hold")
    move = {"type": "move_token", "token": f"token-of-{beast}", "to": hold}
    cue = trap(cast, {"type": "unnerve", "by": "stress"}, move)
    assert set(cast.gm.get(f"cues/{cue}/")["seen_by"]) == {cast.ines.seat, cast.tomas.seat}
    cast.gm.moves("The Tallyman", "Cargo hold")
    cast.ines.moves("Ruth Adeyemi", "Junction")

    cause = "The Tallyman is already there."
    assert "Secret ambush" in cast.gm.get("news/")["waiting"][0]
    assert f"Step 2 does not fit: {cause}" in cast.gm.page()
    assert [step["misfit"] for step in cast.gm.get(f"cues/{cue}/")["steps"]] == ["", cause]
    for route in ("preview/", "commands/"):
        answer = cast.gm.call("POST", route, {"type": "run_cue", "cue": cue}).json()
        assert answer["detail"] == f"Step 2 (The Tallyman goes to Cargo hold) does not fit: {cause}"
    assert "Secret ambush" not in cast.gm.page(f"?as={cast.ines.seat}&page={cue}")


def test_a_careful_run_stops_before_a_secret(cast):
    beast, zone = cast.gm.id("token", "The Tallyman"), cast.gm.id("zone", "Junction")
    cue = prepare(cast, HUSH, {"type": "move_token", "token": beast, "to": zone})
    answer = cast.gm.call("POST", "commands/?careful=true", {"type": "run_cue", "cue": cue})
    assert answer.json()["code"] == "would_reveal"
    assert HUSH["text"] not in cast.ines.heard


def test_the_gm_can_edit_a_cues_words_afterwards_and_still_undo_it(cast):
    cue = prepare(
        cast, HUSH, {"type": "say", "text": "It tpas."}, {"type": "unnerve", "by": "stress"}
    )
    seq = cast.gm.does("run_cue", cue=cue)["seq"]
    assert "It tpas." in cast.gm.page(f"posts/{seq}/")
    assert "remove_post" not in cast.gm.page(f"posts/{seq}/")
    assert {"Change this post", "Undo this"} <= set(re.findall(r'title="([^"]+)"', cast.gm.page()))
    cast.gm.does("edit_post", seq=seq, part=1, text="It taps.")
    assert "It taps." in cast.ines.heard
    cast.gm.does("delete_post", seq=seq)
    assert HUSH["text"] not in cast.ines.heard
    cast.gm.does("undo", seq=seq)
    assert the_cue(cast.gm)["state"] == "ready"


def test_a_step_is_picked_for_a_creature_that_an_earlier_step_adds(cast):
    gm, cue = cast.gm, prepare(cast)
    Dialog(gm, cue).taps("A zone", "Galley", "Add a creature…").sends()
    dialog = Dialog(gm, cue).taps("A character", "The Tallyman 2", "Move to…")
    dialog.sends(to=dialog.choice("Main deck: Workshop"))
    assert the_cue(gm)["steps"][1]["token"] == "token-of-step-1-character"
    gm.does("run_cue", cue=cue)
    (token,) = (each for each in gm.entities("token") if each["name"] == "The Tallyman 2")
    assert token["zone"] == gm.id("zone", "Workshop")


def test_what_cannot_be_done_yet_can_be_picked(cast):
    gm, cue = cast.gm, prepare(cast)
    gm.does("create_character", name="Stowaway", npc=True)
    dialog = Dialog(gm, cue).taps("A character", "Stowaway", "Move to…")
    assert "Stowaway is not on the map." in dialog.text
    dialog.sends(to=dialog.choice("Main deck: Galley"))
    Dialog(gm, cue).taps("The table in general").sends("End the fight")
    assert sentences(gm, cue) == ["Stowaway goes to Galley", "The fight ends"]


def test_a_step_opens_on_its_own_values_or_else_can_be_replaced(cast):
    galley = cast.gm.id("zone", "Galley")
    cue = prepare(cast, {**HUSH, "to": [cast.ines.seat]}, {"type": "hide_zone", "zone": galley})
    dialog = Dialog(cast.gm, cue, "?number=1&change=1")
    assert f"{HUSH['text']}</textarea>" in dialog.text
    assert re.search(f'value="{cast.ines.seat}"[^>]* checked', dialog.text)
    dialog.sends(text="Hush.")
    Dialog(cast.gm, cue, "?number=2&change=1").taps("Play a sound…").sends()
    assert sentences(cast.gm, cue)[0] == "Read aloud, only to Ines: “Hush.”"
    assert sentences(cast.gm, cue)[1].startswith("Play the sound")


@pytest.mark.parametrize("system", GAMES)
def test_every_usual_step_and_kind_of_subject_opens_in_every_game(db, system):
    cast = Cast(system)
    cast.gm.does("create_handout", title="Orders")
    cue = prepare(cast)
    for label in Dialog(cast.gm, cue).links:
        dialog = Dialog(cast.gm, cue).taps(label)
        if label.endswith("…"):
            dialog.sends()
        else:
            assert dialog.links or "<form" in dialog.text, label
    assert "Show Orders" in sentences(cast.gm, cue)
    assert "Step 1" not in cast.gm.page(f"?page={cue}")
    assert cast.ines.call("GET", f"/c/{cast.id}/cues/{cue}/step/").status_code == 404


def test_a_card_says_when_its_trigger_cannot_come(cast):
    start = prepare(cast, {"type": "start_countdown", "name": "Hunger"})
    prepare(cast, HUSH, trigger={"on": "countdown_ends", "which": "Hunger"})
    assert "that cannot happen" not in cast.gm.page()
    cast.gm.does("edit_cue_step", cue=start, number=1, changes={"name": "Thirst"})
    assert "that cannot happen" in cast.gm.page()


def test_the_computers_turn_sets_a_cue_running_and_it_plays_on(db, monkeypatch):
    monkeypatch.setattr(computer, "wake", lambda state: None)
    cast = Cast("colonials")
    for side in ("olive", "rust"):
        cast.gm.ok("POST", f"computer/{side}/")
    prepare(cast, HUSH, trigger={"on": "turn_begins", "automatic": True})
    while the_cue(cast.gm)["state"] == "ready":
        assert computer.step(store.current(cast.id))
    assert (
        cast.ines.get("log/?before=9007199254740991&limit=1")["entries"][0]["seat"] == cast.gm.seat
    )
    assert computer.step(store.current(cast.id))


def test_a_long_list_keeps_a_due_cue_in_sight(cast):
    for number in range(25):
        prepare(cast, HUSH, title=f"Cue {number}")
    cue = trap(cast, HUSH, automatic=False)
    cast.ines.moves("Ruth Adeyemi", "Junction")
    assert f'id="cue-{cue}"' in cast.gm.page()
    assert "Run it: Cue 24" not in cast.gm.page()
    assert "Cue 24" in cast.gm.page("cues/")


def test_an_export_keeps_a_step_for_the_same_person_under_a_new_seat(cast):
    cue = prepare(cast, {**HUSH, "to": [cast.ines.seat]})
    other = host("Zoë")
    export = cast.gm.call("GET", "export/").content
    copy = other.uploads("/api/v1/campaigns/import/", export).json()
    gm = Caller(other.token, copy["id"])
    ines = next(seat for seat in store.current(copy["id"]).seats if seat.name == "Ines")
    assert the_cue(gm)["steps"][0]["to"] == [ines.id] != [cast.ines.seat]
    gm.does("run_cue", cue=cue)


def test_a_scenarios_cues_are_ready_again_and_whisper_to_whoever_takes_the_character(cast):
    cue = trap(cast, {**HUSH, "to": [cast.ines.seat]})
    cast.ines.moves("Ruth Adeyemi", "Junction")
    gm = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/", {})["id"])
    assert (the_cue(gm)["state"], the_cue(gm)["ticked_at"]) == ("ready", "")
    (step,) = gm.get(f"cues/{cue}/")["steps"]
    assert step["words"].startswith("Read aloud, only to Ruth Adeyemi's player")
    assert step["misfit"] == "Nobody plays Ruth Adeyemi."


def test_the_usual_steps_that_cannot_be_picked_come_last_and_say_what_they_lack(db):
    cast = Cast("stress", starter=False)
    cast.gm.does("generate_deck", name="Derelict")
    text = Dialog(cast.gm, prepare(cast)).text

    assert "Move someone… <small>Make a character first." in text
    assert text.index("<button disabled>") > text.index("Start a loop…")
