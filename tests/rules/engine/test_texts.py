import pytest

from rules.common.characters.character import Character
from rules.common.talk.desk import Desk
from rules.common.talk.handouts import Handout
from rules.engine import Conflict, Malformed, NotAllowed, Unfinished, with_value
from rules.stress.story.agendas import Agenda
from tests.rules.game import Game

CROSSED = "Two edits of the {} crossed. Both are kept there, so read it over."


def gives(person, type, **fields):
    return person.does(type, **fields)


def types(person, command, field, was, text, **typed):
    fields = with_value(command, tuple(field.split(".")), text)
    return gives(person, **fields, typed={"field": field, "was": was, **typed})


class Ship(Game):
    def __init__(self):
        super().__init__(starter=True, seed=1)
        self.ruth = self.named(Character, "Ruth Adeyemi").id
        self.ines.does("claim_character", character=self.ruth)
        self.edit = {"type": "edit_character", "character": self.ruth}
        gives(self.gm, **self.edit, changes={"notes": ""})

    @property
    def sheet(self):
        return self.world.get(Character, self.ruth)

    def notes(self, person, was, text, **typed):
        return types(person, self.edit, "changes.notes", was, text, **typed)

    def spell(self, person, *texts):
        for number, text in enumerate(texts):
            self.notes(person, self.sheet.notes, text, continues=number > 0)


@pytest.fixture
def ship():
    return Ship()


def test_crossed_edits_are_both_kept_and_only_their_writers_are_told(ship):
    ship.notes(ship.gm, "", "Owes the company.")
    ship.notes(ship.ines, "", "Hates the cat.")

    assert ship.sheet.notes == "Owes the company.\nHates the cat."
    told = [person.id for person in ship.people if CROSSED.format("notes") in person.heard]
    assert told == ["gm", "ines"]


def test_crossed_private_notes_are_no_news_to_the_gm(ship):
    for text in ("Phone", "Laptop"):
        entry = types(ship.ines, {"type": "write_notes"}, "text", "", text)

    assert [desk.notes for desk in ship.ines.view.all(Desk)] == ["Phone\nLaptop"]
    assert [person.id for person in ship.people if entry.reached(person.seat)] == ["ines"]
    assert not entry.reached(ship.ines.seat.but(watched=True))


def test_two_edits_of_a_post_are_both_kept(ship):
    edit = {"type": "edit_post", "seq": ship.ines.does("say", text="One\nTwo").seq}
    types(ship.ines, edit, "text", "One\nTwo", "1\nTwo")
    types(ship.ines, edit, "text", "One\nTwo", "One\n2")

    assert "1\n2" in ship.tomas.heard


def test_emptying_an_agenda_spares_what_was_added_meanwhile(ship):
    write = {"type": "write_agenda", "character": ship.ruth, "act": 2}
    gives(ship.gm, **write, text="Old\nNew")

    types(ship.gm, write, "text", "Old", "")

    agendas = (each for each in ship.world.all(Agenda) if each.character == ship.ruth)
    assert [each.text for each in agendas if each.act == 2] == ["New"]


def test_a_name_changed_meanwhile_is_refused_with_a_way_to_insist(ship):
    types(ship.gm, ship.edit, "changes.name", "Ruth Adeyemi", "Ruth Okafor")

    with pytest.raises(Conflict, match="changed to “Ruth Okafor”") as refused:
        types(ship.ines, ship.edit, "changes.name", "Ruth Adeyemi", "Ruthie")
    gives(ship.ines, **refused.value.remedy.command)

    assert ship.sheet.name == "Ruthie"


def test_texts_too_long_to_stand_together_are_refused(ship):
    ship.notes(ship.gm, "", "a" * 15_000)

    with pytest.raises(Conflict, match="no room for both"):
        ship.notes(ship.ines, "", "b" * 15_000)


def test_trimmed_space_and_another_kind_of_line_break_are_no_conflict(ship):
    gives(ship.gm, **ship.edit, changes={"notes": "a\r\nb", "name": "Ruth "})

    ship.notes(ship.ines, "a\nb", "c")
    types(ship.ines, ship.edit, "changes.name", "Ruth ", "Ruthie")

    assert (ship.sheet.notes, ship.sheet.name) == ("c", "Ruthie")
    assert CROSSED.format("notes") not in ship.ines.heard


def test_a_conflict_quotes_nothing_to_someone_who_may_not_write_there(ship):
    with pytest.raises(NotAllowed):
        types(ship.ines, ship.edit, "changes.gm_notes", "A guess", "x" * 20_000)


@pytest.mark.parametrize("field", ["changes.stress", "changes.nothing", "character", ""])
def test_only_a_text_can_be_named(ship, field):
    with pytest.raises(Malformed):
        gives(ship.ines, **ship.edit, changes={"stress": 1}, typed={"field": field, "was": ""})


def test_a_spell_of_typing_is_one_line_of_the_log_and_one_undo(ship):
    ship.spell(ship.ines, "Before")
    heard = len(ship.gm.heard)
    ship.spell(ship.ines, "Before, a", "Before, and")
    gives(ship.gm, **ship.edit, changes={"stress": 2})
    ship.notes(ship.ines, "Before, and", "Before, and after", continues=True)

    assert len(ship.gm.heard) == heard + 2
    ship.ines.does("undo")
    assert (ship.sheet.notes, ship.sheet.stress) == ("Before", 2)
    ship.gm.does("redo")
    assert ship.sheet.notes == "Before, and after"


def test_typing_never_joins_an_edit_by_someone_else_or_one_that_is_undone(ship):
    ship.spell(ship.ines, "Hers")
    ship.spell(ship.gm, "The GM's")
    assert ship.notes(ship.ines, "The GM's", "Hers again", continues=True).undoable

    ship.ines.does("undo")
    assert ship.notes(ship.ines, "The GM's", "Hers again", continues=True).undoable


def test_continuing_cannot_keep_a_change_out_of_the_log(ship):
    ship.spell(ship.ines, "a")
    typed = {"field": "changes.notes", "was": "a", "continues": True}
    gives(ship.ines, **ship.edit, changes={"notes": "b", "stress": 3}, typed=typed)
    assert "Ruth Adeyemi: stress 0 → 3." in ship.gm.heard

    for was, name in (("Ruth Adeyemi", "Ruth"), ("Ruth", "Ripley")):
        types(ship.ines, ship.edit, "changes.name", was, name, continues=True)
    assert ship.tomas.heard[-1] == "Ruth: name Ruth → Ripley."


def test_an_unfinished_text_is_saved_only_where_none_but_its_writers_can_read_it(ship):
    handout = ship.gm.does("create_handout", title="Orders").events[0].about
    edit = {"type": "edit_handout", "handout": handout}
    ship.notes(ship.gm, "", "Half a th", unfinished=True)
    types(ship.gm, edit, "changes.text", "", "Crew exp", unfinished=True)
    ship.gm.does("show_handout", handout=handout, seats=["ines"])

    with pytest.raises(Unfinished):
        types(ship.gm, edit, "changes.text", "Crew exp", "Crew expendable", unfinished=True)

    assert [each.text for each in ship.ines.view.all(Handout) if each.id == handout] == ["Crew exp"]
    assert ship.sheet.notes == "Half a th"
