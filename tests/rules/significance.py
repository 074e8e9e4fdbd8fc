"""Whether a count of wins shows a claim about the chance of winning, by an exact binomial test."""

from math import comb

LEVEL = 0.05
"""A false claim passes at most this often."""


def is_shown_below(chance, count, games):
    """Whether so low a count would be rare, if each game added to it with this chance."""
    ways = (comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in range(count + 1))
    return sum(ways) < LEVEL
