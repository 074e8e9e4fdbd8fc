"""A creature's picture is the GM's until one of its kind is seen, and travels with its campaign."""

from campaigns.media import file_use, stored_files
from campaigns.play import store
from tests.campaigns.import_export.carrying import picture
from tests.campaigns.import_export.test_exports import exported, imported
from tests.campaigns.pictures.test_shown_pictures import statuses
from tests.cast import Cast


def with_a_picture(cast, command):
    portrait = cast.gm.uploads("species/picture/", picture()).json()["portrait"]
    assert statuses(cast, f"portraits/{portrait}") == [200, 404, 404, 404]
    entry = cast.gm.does(command, name="Mite", portrait=portrait)
    return entry["events"][0]["about"], portrait


def test_players_get_the_picture_only_once_they_see_one_of_its_kind(cast):
    mite, portrait = with_a_picture(cast, "save_creature")
    address = f"portraits/{portrait}"
    cast.gm.does("add_creature", species=mite, zone=cast.gm.id("zone", "Junction"), hidden=True)
    assert statuses(cast, address) == [200, 404, 404, 404]
    for route in (f"display/{address}/", f"{address}/?as={cast.ines.seat}"):
        assert cast.gm.call("GET", f"/c/{cast.id}/{route}").status_code == 404

    cast.gm.does("edit_token", token=cast.gm.id("token", "Mite"), hidden=False)

    assert statuses(cast, address) == [200] * 4
    assert cast.ines.uploads("species/picture/", picture()).status_code == 403


def test_an_aliens_picture_is_exported_and_is_named_if_it_is_lost(db):
    cast = Cast("squad")
    mite, portrait = with_a_picture(cast, "save_alien")

    copy = imported(cast.gm, exported(cast.gm))
    copy.does("add_alien", species=mite)

    assert portrait in [each["portrait"] for each in copy.entities("character")]
    assert stored_files.is_whole(copy.campaign, "portraits", portrait)
    stored_files.path_of(cast.id, "portraits", portrait).unlink()
    state = store.current(cast.id)
    (warning,) = file_use.lost_among(state, file_use.in_use(state))
    assert "picture of Mite is missing" in warning


def test_only_the_gm_gets_the_list_of_who_to_place(cast):
    _, portrait = with_a_picture(cast, "save_creature")
    address = f"/c/{cast.id}/place/?at={cast.gm.id('zone', 'Aft passage')}"

    assert portrait in cast.gm.call("GET", address).text
    assert [each.call("GET", address).status_code for each in cast.people[1:]] == [403] * 3
    assert cast.gm.call("GET", f"{address}&as={cast.ines.seat}").status_code == 403
