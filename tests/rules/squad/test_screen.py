from tests.rules.screens import labels, panel
from tests.rules.squad.conftest import Squad


def card_on(table, name):
    return labels(panel(table.ines, "picked", pick=table.token(name)))


def test_tapping_someone_on_the_map_offers_the_moves_that_are_meant_for_them():
    table = Squad("A : B")

    assert card_on(table, "Stalker") == ["Shoot to Kill: Stalker", "Recon: Stalker"]
    assert card_on(table, "Odile") == ["Recon: Odile", "Civilian-Military Interaction: Odile"]
    assert card_on(table, "Okafor") == []


def test_a_tap_never_aims_at_a_namesake():
    table = Squad("A : B")
    for name in ("Stalker", "Odile"):
        table.gm.does("edit_token", token=table.token(name), alias="A shape")

    assert card_on(table, "Stalker") == ["Shoot to Kill: A shape", "Recon: A shape"]
    assert card_on(table, "Odile") == ["Recon: A shape", "Civilian-Military Interaction: A shape"]


def test_a_living_alien_acts_from_its_token():
    table = Squad("A : B")

    def acts(name):
        return f"{name} acts…" in labels(panel(table.gm, "actions", token=table.token(name)))

    assert (acts("Stalker"), acts("Odile"), acts("Reyes")) == (True, False, False)
    table.set("Stalker", threshold=0)
    assert not acts("Stalker")
