import pytest

from rules.common.characters.character import Character, initials_of
from rules.engine import Malformed, NotAllowed, Refusal
from tests.rules.deck import Deck
from tests.rules.screens import panel


@pytest.fixture
def table():
    table = Deck()
    okafor = table.cast("Okafor", table.ines, notes="Owes money")
    table.gm.does("edit_character", character=okafor, changes={"gm_notes": "An informer"})
    table.cast("Beast")
    return table


def known_to(person):
    return str([entity.as_json() for entity in person.view]) + str(person.heard)


def test_notes_stay_with_the_player_and_the_gms_notes_with_the_gm(table):
    knows = {
        person.id: [
            word for word in ("Owes money", "informer", "Beast") if word in known_to(person)
        ]
        for person in table.people
    }
    assert knows == {
        "gm": ["Owes money", "informer", "Beast"],
        "ines": ["Owes money"],
        "tomas": [],
        "watcher": [],
    }


def test_a_character_is_claimed_once(table):
    okafor = table.sheet("Okafor").id
    with pytest.raises(Refusal, match="Ines already plays Okafor"):
        table.tomas.does("claim_character", character=okafor)
    table.ines.does("assign_character", character=okafor)
    table.tomas.does("claim_character", character=okafor)
    assert table.tomas.view.get(Character, okafor).mine


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [({"seat": "tomas"}, Malformed), ({"npc": True}, Malformed), ({"gm_notes": ""}, NotAllowed)],
)
def test_a_player_cannot_edit_what_is_not_theirs_to_set(table, changes, refusal):
    with pytest.raises(refusal):
        table.ines.does("edit_character", character=table.sheet("Okafor").id, changes=changes)


def test_a_spectator_talks_and_does_not_play(table):
    table.watcher.does("say", text="Run!")
    assert table.ines.heard[-1] == "Run!"
    with pytest.raises(NotAllowed, match="Spectators"):
        table.watcher.does("create_character", name="Wen")


@pytest.mark.parametrize(
    ("name", "initials"), [("The Tallyman", "T"), ("田中", "田"), ("Zoë Ælin", "ZÆ"), ("=1+1", "1")]
)
def test_initials(name, initials):
    assert initials_of(name) == initials


@pytest.mark.parametrize(
    ("system", "death"), [("stress", {"dead": True}), ("squad", {"condition": "dead"})]
)
def test_the_dead_give_way_to_the_living_and_cannot_be_taken(system, death):
    table = Deck("A : B", system=system)
    abara = table.cast("Abara", table.ines, "A")
    table.gm.does("edit_character", character=abara, changes=death)
    assert panel(table.ines, "party", sheet="party").inputs["choosing"]

    zhou = table.cast("Zhou", table.ines, "B")
    assert panel(table.ines, "side").inputs["shown"] == zhou
    assert panel(table.ines, "actions").inputs["name"] == "Zhou"

    table.gm.does("assign_character", character=abara)
    with pytest.raises(NotAllowed, match="Abara is dead"):
        table.tomas.does("claim_character", character=abara)
