"""Kinds of room over REST, and in a map's file."""

from tests.cast import Cast


def kinds(caller, map):
    found = caller.get(f"maps/{map}/")
    return {zone["name"]: (zone["room"], found["rooms"][zone["id"]]) for zone in found["zones"]}


def test_a_map_gives_each_chosen_and_guessed_kind_and_its_file_keeps_them(cast):
    gm, map = cast.gm, cast.gm.id("map", "Main deck")
    gm.does("edit_zone", zone=gm.id("zone", "Galley"), changes={"room": "brig"})

    here = kinds(gm, map)
    assert (here["Galley"], here["Bridge"]) == (("brig", "brig"), (None, "bridge"))

    other = Cast("squad", starter=False).gm
    parcel = gm.call("GET", f"maps/{map}/export/").content
    arrived = other.uploads("import/", parcel).json()
    assert kinds(other, arrived["id"]) == here
