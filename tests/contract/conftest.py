"""Every test here runs against every game that is discovered, installed ones included."""

import pytest

from campaigns.core.games import systems


@pytest.fixture(params=list(systems()))
def system(request):
    return request.param
