import pytest

from tests.cast import Cast


@pytest.fixture
def bare(transactional_db):
    """A cast whose campaign is empty."""
    return Cast("stress", starter=False)


@pytest.fixture
def gm(bare):
    return bare.gm
