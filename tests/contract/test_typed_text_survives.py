"""No text field on any page can write over an edit that its sender has not seen."""

import json
from html.parser import HTMLParser

from campaigns.play.page import page_of
from campaigns.play.rendering import render
from campaigns.play.table import Table
from rules.common.tables.table import RuleTable
from rules.engine.panels import Focus
from rules.engine.patches import fields_of, with_value
from rules.engine.refusals import Conflict, Malformed
from tests.rules.game import Game


class TextFields(HTMLParser):
    """One field of each kind, as its command, its place in that and its text."""

    def __init__(self):
        super().__init__()
        self.found = {}
        self.area = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_text = tag == "textarea" or (tag == "input" and "type" not in given)
        if is_text and {"data-command", "data-field"} <= given.keys():
            command, place = json.loads(given["data-command"]), given["data-field"]
            field = [command, place, given.get("value") or ""]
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
    table = Table("id", 1, "Table", False, False, game.system, game.world, game.outside.names)
    fields = TextFields()
    for focus in focuses:
        for panel in page_of(table, game.gm.seat, focus, frozenset()).panels.values():
            fields.feed(render(panel))
    return fields.found.values()


def saves(game, command, place, was, text):
    command = with_value(command, tuple(place.split(".")), text)
    typed = {"field": place, "was": was}
    return game.resolve(game.gm.seat, game.system.parse({**command, "typed": typed}))


def test_a_stale_save_keeps_both_texts_or_is_refused(system):
    game = Game(system, starter=True, seed=0)
    start, tried = game.world, 0
    for command, place, was in text_fields(game):
        game.world = start
        try:
            first = saves(game, command, place, was, "One edit")
        except Malformed:
            continue  # It holds notation, such as dice.
        assert "conflict" not in [event.kind for event in first.events], (command, place)
        tried += 1
        try:
            saves(game, command, place, was, "Another edit")
        except Conflict as conflict:
            assert conflict.remedy.command["typed"]["was"] == "One edit"
        else:
            world = json.dumps([fields_of(entity) for entity in game.world])
            assert r"One edit\nAnother edit" in world, (command, place)
    assert tried or system == "toy"
