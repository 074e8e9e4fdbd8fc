"""A shown picture is served only to those who are shown it, and travels with its campaign."""

import pytest

from campaigns.media import file_use
from campaigns.play import store
from tests.campaigns.import_export.carrying import picture
from tests.campaigns.import_export.test_exports import exported, imported
from tests.cast import Caller


def statuses(cast, address):
    """For the GM, Ines, Tomas and the spectator."""
    return [each.call("GET", f"/c/{cast.id}/{address}/").status_code for each in cast.people]


def test_an_uploaded_picture_goes_to_the_seats_named_and_to_no_others(cast):
    assert cast.gm.uploads(f"showing/picture/?seat={cast.ines.seat}", picture()).status_code == 201

    (showing,) = cast.ines.entities("stage_showing")
    address = f"pictures/{showing['picture']}"
    assert statuses(cast, address) == [200, 200, 404, 404]
    assert cast.gm.call("GET", f"/c/{cast.id}/display/{address}/").status_code == 404
    assert address in cast.gm.page(f"?as={cast.ines.seat}")
    assert address not in cast.tomas.page() + cast.gm.page("display/")

    cast.gm.does("show", handout=showing["handout"])
    assert statuses(cast, address) == [200] * 4
    assert address in cast.gm.page("display/")


def test_a_misspelt_audience_is_refused_and_not_taken_for_everyone(cast):
    answer = cast.gm.uploads(f"showing/picture/?seats={cast.ines.seat}", picture())

    assert (answer.status_code, cast.gm.entities("stage_showing")) == (400, [])
    assert "not “seats”" in answer.json()["detail"]


@pytest.mark.parametrize("leaves", [("DELETE", None), ("PATCH", {"role": "spectator"})])
def test_what_was_up_or_looping_for_a_seat_ends_when_it_leaves_play(cast, leaves):
    (method, body), seat = leaves, cast.join("Noor").seat  # Nothing else refers to this seat.
    cast.gm.uploads(f"showing/picture/?seat={seat}", picture())
    cast.gm.does("start_loop", sound="wind", seats=[seat])
    cast.gm.does("start_loop", sound="vents", seats=[seat, cast.ines.seat])
    cast.gm.does("start_loop", sound="engines")

    cast.gm.ok(method, f"seats/{seat}/", body)

    assert cast.gm.entities("stage_showing") == []
    loops = {each["source"]: each["seats"] for each in cast.gm.entities("sound_loop")}
    assert loops == {"vents": [cast.ines.seat], "engines": []}


def test_an_entrances_portrait_is_still_served_when_the_creature_has_gone(cast):
    creature = cast.gm.id("character", "The Tallyman")
    cast.gm.uploads(f"characters/{creature}/portrait/", picture())
    address = f"portraits/{cast.gm.get(f'characters/{creature}/')['portrait']}"
    entrance = cast.gm.does("set_scene", title="Hold", cast=[creature])
    cast.gm.does("end_scene")

    assert statuses(cast, address) == [200] * 4
    cast.gm.does("undo", seq=entrance["seq"], rewind=True)
    assert statuses(cast, address) == [200, 404, 404, 404]


def test_a_portrait_is_served_while_it_is_shown_in_the_scene_or_in_a_fight(cast):
    made = cast.gm.does("create_character", name="Hale", npc=True)
    hale = made["events"][0]["about"]
    cast.gm.uploads(f"characters/{hale}/portrait/", picture())
    address = f"portraits/{cast.gm.get(f'characters/{hale}/')['portrait']}"

    for type, fields, seen in (
        ("show", {"character": hale, "seats": [cast.tomas.seat]}, [200, 404, 200, 404]),
        ("set_scene", {"title": "Office", "cast": [hale]}, [200] * 4),
        ("draw_cards", {"characters": [hale]}, [200] * 4),
    ):
        cast.gm.does(type, **fields)
        assert statuses(cast, address) == seen
        cast.gm.does("undo")
        assert statuses(cast, address) == [200, 404, 404, 404]


def test_an_export_keeps_the_scene_and_what_is_up_and_a_scenario_saves_its_entrances(cast):
    cast.gm.does("set_scene", title="Hold", cast=[cast.gm.id("character", "The Tallyman")])
    cast.gm.uploads("scene/picture/", picture())
    cast.gm.uploads(f"showing/picture/?seat={cast.ines.seat}", picture())
    address = f"pictures/{cast.ines.entities('stage_scene')[0]['picture']}/"
    assert b'"entrance"' in exported(cast.gm)["entities.jsonl"]

    copy = imported(cast.gm, exported(cast.gm))
    scenario = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/")["id"])

    assert copy.entities("stage_showing")[0]["seats"] == [
        seat["id"] for seat in copy.get("seats/")["results"] if seat["name"] == "Ines"
    ]
    assert scenario.entities("stage_showing") == []
    assert b'"entrance"' not in exported(scenario)["entities.jsonl"]
    for each in (copy, scenario):
        assert each.call("GET", f"/c/{each.campaign}/{address}").status_code == 200


def test_a_program_is_told_of_a_moment_only_if_it_comes_to_its_seat(cast):
    cast.gm.does("take_damage", character=cast.ines.character)

    hers, his = (each.get("log/")["entries"][-1]["events"][0] for each in (cast.ines, cast.tomas))

    assert (hers["moment"]["heading"], his["moment"], hers["text"]) == ("Hurt", None, his["text"])


def test_an_archived_campaign_shows_nothing_that_nobody_could_take_down(cast):
    cast.gm.uploads("showing/picture/", picture())
    assert "Put aside" in cast.ines.page()

    cast.gm.ok("PATCH", "", {"archived": True})

    assert "Put aside" not in cast.ines.page()


def test_a_scenes_lost_picture_is_named_in_plain_words(cast):
    cast.gm.does("set_scene", title="The mess")
    cast.gm.does("edit_scene", picture="gone")
    state = store.current(cast.id)

    (warning,) = file_use.lost_among(state, file_use.in_use(state))

    assert "picture of the scene “The mess”" in warning
