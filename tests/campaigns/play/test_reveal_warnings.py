import json
from urllib.parse import urlencode

from tests.cast import Cast

WARNING = "Ines, Tomas and the spectators will learn of The Tallyman."


def entrance(cast, zone="Junction"):
    token, to = cast.gm.id("token", "The Tallyman"), cast.gm.id("zone", zone)
    return {"type": "move_token", "token": token, "to": to}


def test_a_preview_names_who_would_learn_what_and_shows_them_nothing(cast):
    before = [each.get("state/") for each in cast.people]

    assert cast.gm.ok("POST", "preview/", entrance(cast))["warning"] == WARNING
    assert cast.gm.ok("POST", "preview/", entrance(cast, "Med bay"))["warning"] == ""
    assert [each.get("state/") for each in cast.people] == before


def test_a_careful_preview_leaves_out_mere_exploring(cast):
    token, to = cast.gm.id("token", "Ruth Adeyemi"), cast.gm.id("zone", "Berths")
    explore = {"type": "move_token", "token": token, "to": to}

    assert "will learn of Berths" in cast.gm.ok("POST", "preview/", explore)["warning"]
    assert cast.gm.ok("POST", "preview/?careful=true", explore)["warning"] == ""
    assert cast.gm.ok("POST", "preview/?careful=true", entrance(cast))["warning"] == WARNING


def test_a_careful_command_is_refused_with_the_warning_and_leaves_its_key_unused(cast):
    command, key, before = entrance(cast), {"Idempotency-Key": "once"}, cast.gm.seq

    refused = cast.gm.call("POST", "commands/?careful=true", command, **key)
    assert refused.status_code == 409
    assert (refused.json(), cast.gm.seq) == ({"code": "would_reveal", "detail": WARNING}, before)

    entry = cast.gm.ok("POST", "commands/", command, **key)
    assert cast.gm.ok("POST", "commands/?careful=true", command, **key) == entry
    assert cast.ines.heard[-2:] == ["The Tallyman enters Junction.", "First sight of The Tallyman."]


def test_a_careful_command_that_reveals_nothing_goes_through(cast):
    entry = cast.gm.ok("POST", "commands/?careful=true", entrance(cast, "Med bay"))
    assert entry["events"][0]["text"] == "The Tallyman goes from Cold store to Med bay."


def test_a_player_is_neither_warned_nor_stopped_by_what_they_cannot_see(cast):
    cast.gm.moves("The Tallyman", "Med bay")
    cast.ines.moves("Ruth Adeyemi", "Junction")
    sides = {cast.gm.id("zone", "Junction"), cast.gm.id("zone", "Med bay")}
    (door,) = (each for each in cast.gm.entities("border") if set(each["zones"]) == sides)
    command = {"type": "set_door", "border": door["id"], "state": "propped"}

    assert "The Tallyman" in cast.gm.ok("POST", "preview/", command)["warning"]
    assert cast.ines.ok("POST", "preview/", command)["warning"] == ""
    cast.ines.ok("POST", "commands/?careful=true", command)


def test_a_form_opens_with_its_warning(cast):
    zone = cast.gm.id("zone", "Bridge")
    query = urlencode({"command": json.dumps({"type": "reveal_zone", "zone": zone}), "for": zone})
    assert "the spectators will learn of Bridge." in cast.gm.page(f"ask/?{query}")


def test_a_host_who_plays_a_side_gets_nothing_from_a_draft(transactional_db):
    cast = Cast("firefight")
    cast.gm.does("end_fight")
    cast.gm.does("set_two_sides", on=True)
    cast.ines.does("take_side", side="blue")
    near = cast.ines.entities("token")[0]["at"]
    kroll = cast.gm.id("character", "Warden Kroll")
    cast.gm.does("remove_token", token=cast.gm.id("token", "Warden Kroll"))
    place = {"type": "place_token", "character": kroll, "at": [near[0] + 1, near[1]]}
    assert "will learn of Warden Kroll" in cast.gm.ok("POST", "preview/", place)["warning"]

    cast.gm.does("take_side", side="red")

    assert cast.gm.ok("POST", "preview/", place)["warning"] == ""
    cast.gm.ok("POST", "commands/?careful=true", place)
