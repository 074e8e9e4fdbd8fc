import pytest

from rules.colonials.tables.stats import stats_of
from tests.rules.colonials.skirmish import Skirmish
from tests.rules.game import Game


@pytest.fixture
def combat():
    return Skirmish("combat")


@pytest.fixture
def movement():
    return Skirmish("movement")


@pytest.fixture
def support():
    return Skirmish("support")


@pytest.fixture(scope="session")
def stats():
    return stats_of(Game("colonials").world)
