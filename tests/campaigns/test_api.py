import pytest

from campaigns.core.games import systems
from tests.cast import Caller, host


def test_creating_a_campaign_gives_its_invitation_and_page(transactional_db):
    mara = host("Mara")

    answer = mara.call("POST", "/api/v1/campaigns/", {"name": "Tug", "system": "stress"})

    created = answer.json()
    assert (answer.status_code, len(created["id"]) >= 12) == (201, True)
    assert "Tug" in mara.call("GET", created["url"]).text
    joined = Caller("").ok("POST", "/api/v1/join/", {"invite": created["invite"], "name": "Ines"})
    assert joined["campaign"] == created["id"]


def test_an_unknown_game_is_refused_with_the_known_ones(transactional_db):
    answer = host("Mara").call("POST", "/api/v1/campaigns/", {"name": "Tug", "system": "chess"})

    assert (answer.status_code, "stress" in answer.json()["detail"]) == (400, True)


def test_a_guest_cannot_create_campaigns(cast):
    new = {"name": "Mine", "system": "stress"}

    assert cast.ines.call("POST", "/api/v1/campaigns/", new).status_code == 403


def test_a_roll_and_its_push_list_every_die(cast):
    ruth = cast.ines.character
    entry = cast.ines.does("roll_skill", character=ruth, skill="comtech", faces=[6, 2, 3])
    (push,) = (o for o in cast.ines.get("offers/")["offers"] if o["command"]["type"] == "push_roll")

    (event,) = cast.ines.ok("POST", "commands/", {**push["command"], "faces": [6, 4, 5]})["events"]

    assert set(entry) == {"seq", "at", "seat", "type", "undone", "amends", "own", "events"}
    assert (event["kind"], event["total"], event["by_hand"]) == ("roll", 2, True)
    assert [(die["face"], die["label"]) for die in event["dice"]] == [
        *[(6, "base"), (6, "base"), (4, "base")],
        (5, "stress"),
    ]


def test_a_preview_gives_the_reckoning_and_odds_and_changes_nothing(cast):
    seq = cast.gm.seq
    roll = {"type": "roll_skill", "character": cast.ines.character, "skill": "observation"}

    preview = cast.ines.ok("POST", "preview/", {**roll, "modifier": -2})

    assert preview["explanation"] == "Wits 3 + Observation 1 − modifier 2"
    assert preview["odds"]["success"] == pytest.approx(11 / 36)
    assert cast.gm.seq == seq


def test_a_key_acts_once_and_cannot_serve_another_command(cast):
    roll, key = {"type": "roll_dice", "notation": "20d100"}, {"Idempotency-Key": "k"}

    first = cast.ines.ok("POST", "commands/", roll, **key)

    assert cast.ines.ok("POST", "commands/", roll, **key) == first
    assert cast.ines.call("POST", "commands/", {**roll, "notation": "d6"}, **key).status_code == 409
    assert cast.tomas.ok("POST", "commands/", roll, **key)["seq"] > first["seq"]


def test_the_log_pages_both_ways_and_leaves_out_what_a_seat_was_not_told(cast):
    start = cast.gm.seq
    for number in range(5):
        cast.gm.does("say", text=str(number))
        cast.gm.does("create_character", name="Lurker", npc=True)

    def pages(url):
        while url:
            page = cast.ines.get(url)
            yield "".join(entry["events"][0]["text"] for entry in page["entries"])
            url = page["next"]

    assert list(pages(f"log/?after={start}&limit=2")) == ["01", "23", "4"]
    assert list(pages(f"log/?before={2**53}&limit=2"))[:2] == ["34", "12"]


def test_the_page_fetches_earlier_entries(cast):
    seqs = [cast.gm.does("say", text=f"Line {number}.")["seq"] for number in range(55)]

    assert "Line 4." not in cast.ines.page()
    assert f"before={seqs[5]}" in cast.ines.page()
    assert "Line 4." in cast.ines.page(f"log/?before={seqs[5]}")


def test_sheets_are_a_resource_whose_writes_can_be_undone(cast):
    sheet = cast.ines.ok("POST", "characters/", {"name": "Pell", "skills": {"comtech": 2}})
    path = f"characters/{sheet['id']}/"

    changed = cast.ines.ok("PATCH", path, {"skills": {"command": 1}})
    assert (changed["skills"]["comtech"], changed["skills"]["command"]) == (2, 1)
    assert cast.ines.call("PATCH", path, {"name": "X", "stress": -1}).status_code == 400
    assert cast.tomas.call("PATCH", path, {"name": "X"}).status_code == 403
    assert "notes" not in cast.tomas.get(path)

    cast.ines.ok("DELETE", path)
    assert cast.ines.call("GET", path).status_code == 404
    cast.gm.does("undo")
    assert cast.ines.get(path) == changed


def test_a_map_holds_what_the_caller_has_explored(cast):
    (listed,) = cast.ines.get("maps/")["results"]
    path = f"maps/{listed['id']}/"
    passage = cast.gm.id("zone", "Aft passage")

    names = {zone["name"] for zone in cast.ines.get(path)["zones"]}

    assert names == {"Airlock", "Aft passage", "Junction", "Fore passage"}
    assert len(cast.gm.get(f"{path}sight/?from={passage}")["zones"]) == 3
    assert cast.ines.call("GET", f"{path}sight/?from={passage}").status_code == 403


def test_odds_need_no_token(client):
    odds = client.get("/api/v1/rules/stress/odds/?base=1&stress=0").json()

    assert odds == pytest.approx({"success": 1 / 6, "panic": 0, "success_with_push": 91 / 216})
    assert client.get("/api/v1/rules/stress/odds/?base=-1").status_code == 400


def test_the_schema_describes_every_command(client):
    schemas = client.get("/api/schema/").json()["components"]["schemas"].values()

    described = {each.get("properties", {}).get("type", {}).get("const") for each in schemas}

    assert {type for game in systems().values() for type in game.commands} <= described


def test_health(db, client):
    assert client.get("/healthz").json() == {"status": "ok"}
