"""Seeded play that knows no rules: it takes what is offered."""

import random
from collections import Counter

from rules.engine import checked_offer
from rules.engine.offers import proposals


class RandomPlay:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.taken = Counter()

    def choose(self, views, wanted=frozenset()):
        """One of these views' indexes and a command: of a wanted type, or of a seldom taken one.

        Only as many proposals are checked as it takes to find an open one.
        """
        by_type = {}
        for index, view in enumerate(views):
            for proposal in proposed(view):
                by_type.setdefault(proposal.command.type, []).append((index, proposal))
        draws = {type: self.luck.expovariate(self._weight(type)) for type in sorted(by_type)}
        for type in sorted(draws, key=lambda type: (type not in wanted, draws[type])):
            for index, proposal in self.luck.sample(by_type[type], len(by_type[type])):
                if is_open(views[index], proposal):
                    self.taken[type] += 1
                    return index, proposal.command.as_json()
        raise AssertionError("Nobody is offered anything.")

    def _weight(self, type):
        # A table at which things are destroyed as often as they are made is soon empty.
        gentle = 0.1 if type.startswith(("delete_", "remove_")) else 1
        return gentle / (1 + self.taken[type])


def proposed(view):
    for subject in (None, *view):
        yield from view.recall(proposals, subject)


def is_open(view, proposal):
    offer = checked_offer(view, proposal)
    return offer is not None and not offer.refusal


def open_offers(view):
    return (proposal for proposal in proposed(view) if is_open(view, proposal))
