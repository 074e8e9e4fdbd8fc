"""Over HTTP: the routes by which a seat could help itself to another's secrets."""

import pytest

from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from rules.common.records import SeatRecord
from tests.cast import Cast

pytestmark = pytest.mark.django_db(transaction=True)


def forget_records(cast):
    """As a campaign was stored before seats had records."""
    with (
        store.writing(cast.id) as transaction,
        transaction.recording(ServerEntry.CHANGE_SEAT, cast.gm.seat) as play,
    ):
        for record in play.world.all(SeatRecord):
            play.remove(record)


def ways_to_look(cast):
    gm = cast.gm
    answers = (
        gm.call("GET", f"/c/{cast.id}/?as={cast.ines.seat}"),
        gm.call("GET", "export/"),
        gm.call("POST", "scenario/", {}),
    )
    return [answer.status_code < 300 for answer in answers]


@pytest.mark.parametrize("has_records", [True, False])
def test_a_spell_as_a_spectator_does_not_make_a_second_character_a_first(has_records):
    cast = Cast("stress").with_characters()
    if not has_records:
        forget_records(cast)
    for role in ("spectator", "player"):
        cast.gm.ok("PATCH", f"seats/{cast.ines.seat}/", {"role": role})
    (android,) = (each for each in cast.gm.entities("character") if each["secret_android"])

    cast.ines.claims(android["name"])
    assert "secret_android" not in cast.ines.get(f"characters/{android['id']}/")
    assert f"May Ines play {android['name']}" in cast.gm.page()

    offers = {each["label"]: each["command"] for each in cast.gm.get("offers/")["offers"]}
    cast.gm.ok("POST", "commands/", offers["Allow it"])
    assert cast.ines.get(f"characters/{android['id']}/")["secret_android"]


def test_a_spare_gives_up_nothing_by_an_edit_or_an_export():
    cast = Cast("stress").with_characters()
    (android,) = (each for each in cast.gm.entities("character") if each["secret_android"])
    route = f"characters/{android['id']}/"
    assert cast.ines.call("PATCH", route, {"seat": cast.ines.seat}).status_code == 403
    exported = cast.ines.call("GET", f"{route}export/").text
    assert (android["name"] in exported, "secret_android" in exported) == (True, False)


def test_the_table_is_told_what_a_guest_takes_under_a_new_name():
    cast = Cast("stress").with_characters()
    cast.join("Not Ines").claims("Imre Solano")
    assert cast.tomas.heard[-2:] == ["Not Ines joins the table.", "Not Ines plays Imre Solano."]


@pytest.mark.parametrize("has_records", [True, False])
@pytest.mark.parametrize("trick", ["none", "spectator", "removal", "computer"])
def test_a_host_cannot_look_during_the_muster(trick, has_records):
    cast = Cast("colonials", starter=False)
    cast.gm.does("take_side", side="rust")
    cast.ines.does("take_side", side="olive")
    cast.ines.does("create_army", name="Night raid", copy_of="raiding-squad")
    if not has_records:
        forget_records(cast)
    if trick == "removal":
        cast.gm.ok("DELETE", f"seats/{cast.ines.seat}/")
    elif trick != "none":
        cast.gm.ok("PATCH", f"seats/{cast.ines.seat}/", {"role": "spectator"})
    if trick == "computer":
        cast.gm.ok("POST", "computer/olive/")

    assert ways_to_look(cast) == [False] * 3
    assert "Night raid" not in cast.gm.page() + str(cast.gm.get("state/"))


def test_with_consent_the_host_looks_and_a_scenario_starts_afresh():
    cast = Cast("colonials", starter=False)
    cast.gm.does("take_side", side="rust")
    cast.ines.does("take_side", side="olive")
    cast.gm.does("ask_consent", right="look")
    cast.ines.does("answer_prompt", prompt=cast.ines.entities("prompt")[0]["id"], answer=["yes"])
    assert ways_to_look(cast) == [True] * 3
    copy = cast.gm.ok("POST", "scenario/", {})
    assert store.current(copy["id"]).world.all(SeatRecord) == ()


@pytest.mark.parametrize("system", ["stress", "squad", "firefight"])
def test_a_request_goes_with_the_seat_that_made_it(system):
    cast = Cast(system)
    first, second, *_ = cast.ines.entities("character")
    cast.gm.does("edit_character", character=second["id"], changes={"notes": "A secret"})
    cast.ines.claims(first["name"])
    cast.ines.claims(second["name"])
    assert len(cast.gm.entities("prompt")) == 1
    cast.gm.ok("DELETE", f"seats/{cast.ines.seat}/")
    assert cast.gm.entities("prompt") == []
