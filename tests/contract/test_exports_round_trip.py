import io
import json
import re
import zipfile

import pytest

from campaigns.core.models import Campaign
from campaigns.play import lifecycle, log, store

from ..cast import Caller, Cast, host
from .random_play import RandomPlay


def played(system, seed):
    cast, player = Cast(system), RandomPlay(seed)
    for _ in range(30):
        state = store.current(cast.id)
        index, command = player.choose([state.view(caller.seat) for caller in cast.people])
        # Notes are a seat's own, and a host on a side needs consent to export.
        own = command["type"] in ("write_notes", "save_roll") and index > 0
        if not own and (index, command["type"]) != (0, "take_side"):
            cast.people[index].ok("POST", "commands/", command)
    cast.gm.does("set_options", hand_dice=not cast.gm.entities("options")[0]["hand_dice"])
    cast.gm.does("undo")
    return cast


def everything(campaign):
    state = store.current(campaign)
    told = [past for past in log.with_changes(state) if past.entry.events or past.changes]
    return state.seq, state.names, list(state.world), told


def test_an_export_imported_elsewhere_is_the_same_campaign(system, seed, transactional_db):
    cast = played(system, seed)
    before, state, entries = everything(cast.id), cast.gm.get("state/"), cast.gm.get("log/")
    exported = cast.gm.call("GET", "export/").content
    lifecycle.purge(Campaign.objects.get(id=cast.id))

    gm = host("Another host")
    gm.campaign = gm.uploads("/api/v1/campaigns/import/", exported).json()["id"]

    assert everything(gm.campaign) == before
    assert (gm.get("state/"), gm.get("log/")) == (state, entries)
    assert files_in(gm.call("GET", "export/").content) == files_in(exported)
    assert gm.does("say", text="Here again.")["seq"] > state["seq"]


@pytest.mark.slow
def test_an_export_imported_beside_its_campaign_differs_only_in_the_ids_of_its_seats(
    system, transactional_db
):
    cast = played(system, 0)
    cast.gm.does("write_notes", text="Mine")
    exported = cast.gm.call("GET", "export/").content
    copy = Caller(
        cast.gm.token, cast.gm.uploads("/api/v1/campaigns/import/", exported).json()["id"]
    )
    old, new = files_in(exported), files_in(copy.call("GET", "export/").content)
    new_ids = {seat["name"]: seat["id"] for seat in json.loads(new["campaign.json"])["seats"]}

    for name in ("entities.jsonl", "log.jsonl"):
        expected = old[name].decode()
        for seat in json.loads(old["campaign.json"])["seats"]:
            assert seat["id"] != new_ids[seat["name"]]
            expected = expected.replace(seat["id"], new_ids[seat["name"]])
        assert in_any_order(new[name].decode()) == in_any_order(expected)


def in_any_order(text):
    """Entities, and the seats of an audience, may be listed in the order of their ids."""
    return sorted(sorted(re.findall(r"[\w-]+", line)) for line in text.splitlines())


@pytest.mark.slow
def test_a_scenario_has_no_players_and_no_log_and_can_be_played(system, transactional_db):
    cast = played(system, 0)
    gm = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/")["id"])
    copy = store.current(gm.campaign)

    assert ([seat.role for seat in copy.seats], gm.heard) == (["gm"], [])
    held = {id for entity in copy.world for _, id in entity.references()}
    assert held <= {entity.id for entity in copy.world}
    for kind in ("character", "zone", "unit", "token"):
        assert ids_of(gm, kind) == ids_of(cast.gm, kind)
    assert "(scenario)" in gm.page()
    gm.ok("POST", "commands/", RandomPlay(0).choose([copy.view(copy.seats[0].id)])[1])


def ids_of(caller, kind):
    return [entity["id"] for entity in caller.entities(kind)]


def files_in(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
