"""Whole battles between the computer and itself, or random play.

python -m tests.rules.colonials.self_play random 100
python -m tests.rules.colonials.self_play squads 40
python -m tests.rules.colonials.self_play platoons 20
"""

import random
import sys
from collections import Counter
from itertools import combinations

from rules.colonials.army.ready_made import READY_MADE
from rules.colonials.battle.field import field_of
from rules.colonials.battle.state import BOTH, Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.computer import next_command
from rules.colonials.computer.choosing import open_offers
from rules.colonials.turn.phases import yet_to_act
from rules.engine import Offer, Prompt, Seat, checked_offer
from tests.rules.game import Game

SQUADS = [key for key in READY_MADE if key.endswith("squad")]
SQUAD_SCENARIOS = ("pump-house", "tern-ford")
PLATOONS = [key for key in READY_MADE if key.endswith("platoon")]


class RandomPlayer:
    """Gives each unit a random order from its offers, then ends the phase. It never concedes."""

    def __init__(self, seed):
        self.luck = random.Random(seed)

    def __call__(self, view):
        battle, side = view.the(Battle), view.seat.side
        for prompt in view.all(Prompt):
            return self.luck.choice(open_offers(view, prompt)).command
        if battle.phase in ("movement", "combat", "support") and (
            battle.side != side or battle.waiting
        ):
            return None
        aloft = [unit for unit in view.all(Unit) if unit.aloft]
        drops = [offer for unit in aloft[:1] for offer in open_offers(view, unit)]
        if drops and battle.phase == "movement" and self.luck.random() < 0.5:
            return self._vary(view, self.luck.choice(drops))
        for unit in yet_to_act(field_of(view)):
            offers = open_offers(view, unit)
            active = [each for each in offers if each.command.type not in ("hold", "turn_unit")]
            return self._vary(view, self.luck.choice(active or offers))
        onward = ("end_phase", "declare_ready")
        return next((o.command for o in open_offers(view) if o.command.type in onward), None)

    def _vary(self, view, offer):
        command = offer.command
        for need in offer.needs:
            if need.choices:
                value = self.luck.choice(need.choices).value
                command = command.but(**{need.field: [value] if need.type == "choices" else value})
        return offer.command if checked_offer(view, Offer("", command)).refusal else command


def muster(seed, scenario, armies=()):
    game = Game("colonials", seed=seed)
    game.gm.does("new_battle", scenario=scenario)
    for side, army in zip(BOTH, armies, strict=False):
        game.gm.does("field_army", side=side, army=army)
    players = (game.world.get(Seat, each.id) for each in (game.ines, game.tomas))
    game.world = game.world.changed(put=[seat.but(computer=True) for seat in players])
    game.ines.does("take_side", side="olive")
    game.tomas.does("take_side", side="rust")
    return game


def fight(game, olive=next_command, rust=next_command):
    """Play to the end, and return the winning side, or None for a draw."""
    while game.world.the(Battle).phase != "over":
        for person, player in ((game.ines, olive), (game.tomas, rust)):
            if command := player(person.view):
                game.resolve(person.seat, command)
                break
        else:
            raise AssertionError("Neither side has anything to do.")
    return game.world.the(Battle).winner


def beats_random_play(seed):
    """The computer takes each side and each squad in turn, against the same list."""
    side, army = BOTH[seed % 2], SQUADS[seed // 2 % len(SQUADS)]
    players = {"olive": RandomPlayer(seed), "rust": RandomPlayer(seed), side: next_command}
    return fight(muster(seed, "pump-house", (army, army)), **players) == side


def match(pair, games, scenarios):
    """Wins by list, and draws under None. The lists change sides, and then scenario."""
    wins = Counter()
    for seed in range(games):
        armies = pair[:: 1 if seed % 2 else -1]
        winner = fight(muster(seed, scenarios[seed // 2 % len(scenarios)], armies))
        wins[dict(zip(BOTH, armies, strict=True)).get(winner)] += 1
    return wins


def main(contest, games):
    if contest == "random":
        print(f"The computer won {sum(map(beats_random_play, range(games)))} of {games}.")
        return
    lists, scenarios = {
        "squads": (SQUADS, SQUAD_SCENARIOS),
        "platoons": (PLATOONS, ("kessler-flats",)),
    }[contest]
    for one, other in combinations(lists, 2):
        wins = match((one, other), games, scenarios)
        print(f"{one} {wins[one]}, {other} {wins[other]}, drawn {wins[None]}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
