"""No text field on any page can write over an edit that its sender has not seen."""

import json
from functools import partial
from html.parser import HTMLParser

import pytest

from campaigns.live.page import page_of
from campaigns.live.rendering import render
from campaigns.play.state import CampaignState
from rules.common.tables.table import RuleTable
from rules.engine import Conflict, Focus, Malformed, fields_of, with_value

from ..rules.game import Game


class TextFields(HTMLParser):
    """One field of each kind: its command, its place in that, its text, and if it is long."""

    def __init__(self):
        super().__init__()
        self.found = {}
        self.area = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_text = tag == "textarea" or (tag == "input" and "type" not in given)
        if is_text and {"data-command", "data-field"} <= given.keys():
            command, place = json.loads(given["data-command"]), given["data-field"]
            field = [command, place, given.get("value") or "", tag == "textarea"]
            self.found[command["type"], command.get("table"), place] = field
            self.area = field if tag == "textarea" else None

    def handle_data(self, text):
        if self.area:
            self.area[2], self.area = text.removeprefix("\n"), None


def text_fields(game):
    focuses = [Focus()]
    for each in {type(entity): entity for entity in game.gm.view}.values():
        if isinstance(each, RuleTable):
            focuses.append(Focus(table=each.id, row=each.rows[0].id))
        else:
            focuses += [Focus(sheet=each.id, edit=edit) for edit in (False, True)]
            focuses.append(Focus(pick=each.id, tool="select"))
    state = CampaignState(
        "id", 1, "Table", False, False, game.system, game.world, game.outside.names
    )
    fields = TextFields()
    for focus in focuses:
        for panel in page_of(state, game.gm.seat, focus, frozenset()).panels.values():
            fields.feed(render(panel))
    return fields.found.values()


def saves(game, command, place, was, text, **typed):
    command = with_value(command, tuple(place.split(".")), text)
    typed = {"field": place, "was": was, **typed}
    return game.resolve(game.gm.seat, game.system.parse({**command, "typed": typed}))


def after_one_edit(system):
    """Each field in turn, on a table where it alone has been changed to "One edit"."""
    game = Game(system, starter=True, seed=0)
    start, fields = game.world, text_fields(game)
    assert fields
    for command, place, was, is_long in fields:
        game.world = start
        try:
            entry = saves(game, command, place, was, "One edit")
        except Malformed:
            assert not is_long  # A line may hold notation, such as dice.
            continue
        assert "conflict" not in [event.kind for event in entry.events], (command, place)
        yield game, start, partial(saves, game, command, place), was, is_long


def as_text(world):
    return json.dumps([fields_of(entity) for entity in world])


def test_a_stale_save_keeps_both_texts_or_is_refused(system):
    for game, _, save, was, is_long in after_one_edit(system):
        if is_long:
            save(was, "Another edit")
            assert r"One edit\nAnother edit" in as_text(game.world), save
        else:
            with pytest.raises(Conflict, match="One edit"):
                save(was, "Another edit")


def test_typing_on_in_a_long_text_adds_nothing_to_the_log_or_to_undo(system):
    for game, start, save, _, is_long in after_one_edit(system):
        if is_long:
            entry = save("One edit", "One edit, and more", continues=True)
            assert (entry.events, entry.undoable) == ((), False), save
            if save.args[1]["type"] != "write_notes":
                game.gm.does("undo")
                assert as_text(game.world) == as_text(start), save
