import pytest

from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import NotAllowed, NotFound, Refusal
from tests.rules.deck import Deck


@pytest.fixture
def deck():
    deck = Deck("A : B D C")
    deck.cast("Okafor", deck.ines, "B")
    deck.cast("Beast", zone="C")
    return deck


def edit(deck, person, **changes):
    return person.does("edit_character", character=deck.sheet("Okafor").id, changes=changes)


def test_undoing_a_roll_takes_its_effects_and_leaves_its_dice_in_the_log(deck):
    edit(deck, deck.ines, stress=1)
    roll = deck.ines.does(
        "roll_skill", (2, 2, 1, 6), character=deck.sheet("Okafor").id, skill="comtech"
    )
    assert deck.sheet("Okafor").stress == 2
    assert deck.gm.does("undo").amends == (roll.seq,)
    assert deck.sheet("Okafor").stress == 1
    assert any("rolls Comtech" in line for line in deck.ines.heard)


def test_redo_brings_back_the_same_dice(deck):
    deck.ines.does("roll_skill", (6, 2), character=deck.sheet("Okafor").id, skill="comtech")
    rolled = list(deck.world)
    deck.gm.does("undo")
    deck.gm.does("redo")
    assert list(deck.world) == rolled


def test_a_deleted_creature_returns_with_its_wounds_and_its_token(deck):
    beast = deck.sheet("Beast").id
    deck.gm.does("take_damage", character=beast)
    deck.gm.does("delete_character", character=beast)
    deck.gm.does("undo")
    assert (deck.sheet("Beast").health, deck.where("Beast")) == (1, "C")


def test_an_undone_mis_drag_leaves_no_trace_for_a_player(deck):
    deck.move(deck.gm, "Okafor", "C")
    deck.gm.does("undo")
    assert (deck.ines.sees(Zone), deck.ines.sees(Token)) == (["A", "B"], ["Okafor"])
    assert "Beast" not in str(deck.ines.heard)


def test_undoing_a_secret_tells_nobody_else(deck):
    heard = deck.ines.heard
    deck.gm.does("take_damage", character=deck.sheet("Beast").id)
    deck.gm.does("undo")
    assert deck.ines.heard == heard


def test_undo_passes_over_talk_and_other_undos(deck):
    edit(deck, deck.ines, armor=1)
    edit(deck, deck.ines, armor=2)
    deck.ines.does("say", text="Oops")
    deck.gm.does("undo")
    deck.gm.does("undo")
    assert deck.sheet("Okafor").armor == 0


def test_an_old_entry_undoes_by_itself_when_later_ones_changed_other_fields(deck):
    first = edit(deck, deck.ines, skills={"comtech": 3})
    edit(deck, deck.ines, skills={"stamina": 2})
    deck.gm.does("undo", seq=first.seq)
    skills = deck.sheet("Okafor").skills
    assert (skills.comtech, skills.stamina) == (0, 2)


def test_later_play_on_the_same_field_is_named_and_can_be_rewound(deck):
    first = edit(deck, deck.ines, armor=1)
    edit(deck, deck.ines, armor=2)
    with pytest.raises(Refusal, match="armor 1 → 2") as refusal:
        deck.gm.does("undo", seq=first.seq)
    rewind = dict(refusal.value.remedy.command)
    deck.gm.does(rewind.pop("type"), **rewind)
    assert deck.sheet("Okafor").armor == 0


def test_a_player_undoes_their_own_last_harmless_action(deck):
    deck.move(deck.ines, "Okafor", "A")
    deck.ines.does("undo")
    assert deck.where("Okafor") == "B"


def test_a_player_cannot_undo_a_roll_a_reveal_or_someone_else(deck):
    deck.ines.does("roll_skill", (2, 2), character=deck.sheet("Okafor").id, skill="comtech")
    with pytest.raises(NotAllowed, match="rolled dice"):
        deck.ines.does("undo")
    deck.walk(deck.ines, "Okafor", "C")
    with pytest.raises(NotAllowed, match="what you can see"):
        deck.ines.does("undo")
    with pytest.raises(NotAllowed, match="your own last action"):
        deck.ines.does("undo", seq=deck.gm.does("pass_time", span="round").seq)


def test_a_secret_entry_is_no_entry_to_a_player(deck):
    secret = deck.gm.does("take_damage", character=deck.sheet("Beast").id)
    with pytest.raises(NotFound):
        deck.ines.does("undo", seq=secret.seq)


def test_one_undo_takes_back_a_limited_number_of_entries_and_a_redo_brings_them_all_back(
    deck, monkeypatch
):
    monkeypatch.setattr("rules.engine.undo.MOST_AT_ONCE", 2)
    first, second, _ = (edit(deck, deck.ines, armor=armor) for armor in (1, 2, 3))
    with pytest.raises(Refusal, match="at most 2 entries at once"):
        deck.gm.does("undo", seq=first.seq, rewind=True)
    deck.gm.does("undo", seq=second.seq, rewind=True)
    assert deck.sheet("Okafor").armor == 1
    deck.gm.does("redo")
    assert deck.sheet("Okafor").armor == 3
