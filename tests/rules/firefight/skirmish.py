"""Seeded play that wants to win: it takes good shots, and otherwise heads for the enemy."""

import random

from rules.engine import Prompt, checked_offers, offers
from rules.firefight import offers as proposals
from rules.firefight.fight import Fight
from rules.firefight.ground.pieces import Ground, Token


class Skirmisher:
    def __init__(self, seed):
        self.luck = random.Random(seed)

    def choose(self, view):
        """The next command from this view alone, or None while it must wait."""
        for prompt in view.all(Prompt):
            return self.luck.choice(open_among(offers(view, prompt))).command
        token = view.find(Token, view.the(Fight).up)
        if token is None or not (token.mine or view.seat.sees_all):
            return None
        enemies, ground = proposals.enemies(view, token), view.the(Ground)
        anywhere = (self.luck.uniform(0, ground.width), self.luck.uniform(0, ground.depth))
        goal = self.luck.choice([anywhere, *(enemy.at for enemy in enemies)])
        path = proposals.path_toward(view, token, goal)
        proposed = (
            *(offer for enemy in enemies for offer in proposals.attacks(view, token, enemy)),
            *proposals.moves(view, token, path),
            *proposals.assaults(view, token, path),
            *proposals.toward_a_point(view, token, goal),
            *proposals.on_the_spot(token),
        )
        possible = open_among(checked_offers(view, proposed))
        return self.luck.choices(possible, list(map(worth, possible)))[0].command


def open_among(found):
    return [offer for offer in found if not offer.refusal]


def worth(offer):
    if offer.preview.odds:
        return 20 * offer.preview.odds[-1].chance
    return {"aim": 3, "reload": 2, "interact": 0.1, "face": 0.1}.get(offer.command.type, 0.5)
