"""Statistics over many seeded battles. With -s, each prints its result."""

from itertools import combinations

import pytest

from tests.rules.colonials import self_play
from tests.rules.significance import is_shown_below

pytestmark = pytest.mark.soak


def test_the_computer_beats_random_play_nine_times_in_ten():
    """It must win 96 of 100. Ninety would not show it: a weaker computer often wins as many."""
    games = 100
    wins = sum(map(self_play.beats_random_play, range(games)))

    print(f"The computer won {wins} of {games}.")
    assert is_shown_below(1 / 10, games - wins, games)


@pytest.mark.parametrize("pair", list(combinations(self_play.SQUADS, 2)), ids=" against ".join)
def test_no_ready_made_squad_wins_over_three_games_in_four(pair):
    """Neither may win over 139 of 200. It takes that many games to tell 65% from 75% reliably."""
    games = 200
    wins = self_play.match(pair, games, self_play.SQUAD_SCENARIOS)

    print(wins)
    assert all(is_shown_below(3 / 4, wins[squad], games) for squad in pair)
