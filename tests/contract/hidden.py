"""Following each id and each text of a world, to tell which of them a seat has been shown."""

import json
import re
from itertools import count

from rules.common.tables.table import RuleTable
from rules.engine import Seat

TAG = re.compile(r"zq\d+z")
TEXTS = ("name", "title", "text", "notes", "gm_notes")


class Tags:
    """Makes texts unlike any other, so that one can be told from the same words in a rule."""

    def __init__(self):
        self.numbers = count()

    def on(self, text):
        return f"{text[:60]} zq{next(self.numbers)}z"

    def on_world(self, play):
        for entity in play.world:
            texts = {name: getattr(entity, name, "") for name in TEXTS}
            tagged = {name: self.on(text) for name, text in texts.items() if text}
            if tagged and not isinstance(entity, Seat | RuleTable):
                play.change(entity, **tagged)

    def on_command(self, command):
        texts = {name: command[name] for name in ("name", "title") if command.get(name)}
        return command | {name: self.on(text) for name, text in texts.items()}


class Knowledge:
    """What one seat's views have held. Nothing else may be in anything that it is sent."""

    def __init__(self):
        self.ids = set()
        self.tags = set()

    def learn(self, view):
        self.ids |= {entity.id for entity in view}
        self.tags |= set(TAG.findall(json.dumps([entity.as_json() for entity in view])))

    def leaks(self, world, sent):
        """The hidden ids and texts in what was sent, each with its surroundings."""
        hidden = {each.id for each in world if not isinstance(each, Seat)} - self.ids
        found = {id for id in hidden if len(id) > 12 and id in sent}
        found |= set(TAG.findall(sent)) - self.tags
        return [sent[max(0, sent.index(each) - 120) : sent.index(each) + 60] for each in found]
