"""Seeded play that knows no rules: it takes what is offered."""

import random
from collections import Counter

from rules.engine.offers import offers


class RandomPlay:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.taken = Counter()

    def choose(self, views, wanted=frozenset()):
        """One of these views' indexes and a command: of a wanted type, or of a seldom taken one."""
        by_type = {}
        for index, view in enumerate(views):
            for offer in open_offers(view):
                by_type.setdefault(offer.command.type, []).append((index, offer))
        types = sorted(by_type.keys() & wanted or by_type)
        (type,) = self.luck.choices(types, [self._weight(type) for type in types])
        self.taken[type] += 1
        index, offer = self.luck.choice(by_type[type])
        return index, offer.command.as_json()

    def _weight(self, type):
        # A table at which things are destroyed as often as they are made is soon empty.
        gentle = 0.1 if type.startswith(("delete_", "remove_")) else 1
        return gentle / (1 + self.taken[type])


def open_offers(view):
    subjects = (None, *view)
    return [
        offer for subject in subjects for offer in view.recall(offers, subject) if not offer.refusal
    ]
