"""Every test here runs against every game that is discovered, the toy game included."""

import pytest

from rules.engine import systems


@pytest.fixture(params=list(systems()))
def system(request):
    return request.param
