import pytest

from rules.dice.fairness import chi_squared_tail, tally


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (11.070, 5, 0.05), (21.666, 9, 0.01), (0, 4, 1)],
)
def test_the_tail_matches_the_printed_tables(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(tail, abs=1e-4)


def test_a_loaded_die_is_told_from_an_even_one_given_enough_rolls():
    even = [1, 2, 3, 4, 5, 6] * 10
    assert tally(6, even).chance == 1
    assert tally(6, even + [6] * 40).chance < 0.001
    assert tally(6, [6] * 29).chance is None


def test_a_large_die_is_gathered_into_ranges_that_cover_it():
    bars = tally(25, list(range(1, 26))).bars
    assert (bars[0].faces, bars[-1].faces) == ("1–3", "25")
    assert all(bar.count == bar.expected for bar in bars)
