"""An alien is named only to those who can see it, and by the name that they know."""

import pytest

from rules.engine import NotFound
from rules.squad.contacts import Contact
from rules.squad.moves.civilians import Promise
from tests.rules.squad.conftest import PARTIAL, SUCCESS, Squad


def everything_known_to(person):
    offers = [person.offers(entity.id) for entity in person.view]
    return str((person.heard, [entity.as_json() for entity in person.view], offers))


def skirmish(table):
    """Reyes trades fire with the Stalker, opens it up to Okafor, and bargains with Odile."""
    reyes = table.reyes
    reyes.digs_in(ward=table.contact("Odile"))
    reyes.shoots(*SUCCESS, 1)
    table.stalker_attacks("Odile", deed="It screams")
    reyes.spends("open_up", to=table.okafor.id)
    reyes.picks("pass", dice=[1])
    reyes.does("persuade_civilians", *SUCCESS, at="Odile", leverage="Water")
    table.gm_picks("leverage")
    reyes.picks("promise")


def test_a_squadmate_out_of_sight_learns_no_names():
    table = Squad("A : B | C", at="ACBA")
    skirmish(table)
    known = everything_known_to(table.tomas)
    for secret in ("Stalker", "Odile", "It screams", table.stalker.id, table.contact("Stalker")):
        assert secret not in known
    assert "Reyes fires at something unseen (Rifle)." in table.tomas.heard
    assert table.okafor.forwards == ["+1 against something unseen, from Reyes"]
    assert table.tomas.view.the(Promise).to.name == "civilians"
    assert table.ines.view.the(Promise).to.name == "Odile"


def test_an_alias_stands_for_the_name_in_all_that_players_read():
    table = Squad("A : B")
    table.gm.does("edit_token", token=table.token("Stalker"), alias="A shape")
    table.log.clear()
    skirmish(table)
    assert table.ines.sees(Contact) == ["A shape", "Odile"]
    assert "Stalker" not in str((table.ines.heard, table.okafor.forwards))
    assert "Shoot to Kill: A shape" in table.ines.offers(table.reyes.id)


def test_a_hidden_target_is_refused_like_one_that_does_not_exist():
    table = Squad("A | B")
    for target in (table.contact("Stalker"), table.stalker.id, "absent"):
        with pytest.raises(NotFound, match=r"^There is no such contact\.$"):
            table.reyes.does("shoot_to_kill", target=target)


def test_an_attack_from_the_dark_does_not_name_the_attacker_to_the_holder():
    table = Squad("A | B")
    table.reyes.digs_in(PARTIAL)
    table.stalker_attacks("Reyes")
    assert table.reyes.question.question.startswith("Something unseen attacks Reyes")
    assert "Stalker" not in everything_known_to(table.ines)


def test_players_never_learn_an_aliens_threshold(table, reyes):
    reyes.shoots(*SUCCESS, 2)
    assert table.ines.heard[-1] == "Stalker takes 2 damage."
    assert "Threshold 7 of 9" in table.gm.heard[-1]


def test_with_no_map_an_alien_is_secret_until_the_gm_shows_it_or_it_walks_into_overwatch(table):
    table.gm.does("add_alien", species="crawler")
    table.reyes.does("go_into_overwatch")
    table.gm.does("alien_acts", alien=table.id("Crawler"))
    assert "Crawler" not in everything_known_to(table.ines)
    table.gm_picks(table.reyes.id)
    assert "Crawler" in table.tomas.sees(Contact)


def test_a_hidden_token_is_no_contact_and_no_line_of_fire_is_suggested():
    table = Squad("A : B")
    table.gm.does("edit_token", token=table.token("Stalker"), hidden=True)
    assert table.ines.sees(Contact) == ["Odile"]
    table.reyes.does("go_into_overwatch")
    table.stalker_attacks("Reyes")
    assert table.gm_question().suggested == ()


def test_a_soldier_with_an_alias_still_acts_under_their_own_name():
    table = Squad("A : B")
    table.gm.does("set_alias", character=table.reyes.id, alias="Ghost")
    table.gm.does("grant_forward", character=table.reyes.id)
    table.reyes.shoots(*SUCCESS, 1)
    assert "Reyes takes +1 on the next roll, from the GM." in table.tomas.heard
    assert "Reyes fires at Stalker (Rifle)." in table.tomas.heard


def test_a_contact_names_its_token_even_beside_a_namesake():
    table = Squad("A : B")
    for name in ("Stalker", "Odile"):
        table.gm.does("edit_token", token=table.token(name), alias="A shape")

    tokens = {each.id: each.token for each in table.ines.view.all(Contact)}
    assert tokens == {table.contact(name): table.token(name) for name in ("Stalker", "Odile")}


def test_a_contact_does_not_name_a_token_that_is_out_of_sight():
    table = Squad("A | B", at="AABB")
    table.reyes.does("go_into_overwatch")
    table.gm.does("alien_acts", alien=table.stalker.id)
    table.gm_picks(table.reyes.id)

    assert table.ines.view.get(Contact, table.contact("Stalker")).token is None
