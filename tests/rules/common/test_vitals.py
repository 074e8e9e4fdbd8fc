import pytest

from rules.common.screen.vitals import strain_of_wounds
from rules.engine import Vitals


@pytest.mark.parametrize(
    ("name", "short"),
    [("Ruth Adeyemi", "Ruth"), ("Dr. Noor Haddad", "Noor"), ("田中", "田中"), ("Chief", "Chief")],
)
def test_a_short_name_is_the_first_word_that_is_no_title(name, short):
    assert Vitals("id", name).short_name == short


def test_strain_rises_a_step_for_each_quarter_of_health_that_is_gone():
    assert [strain_of_wounds(left, 8) for left in range(8, -1, -1)] == [0, 0, 1, 1, 2, 2, 3, 3, 3]
