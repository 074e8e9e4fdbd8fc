"""A new GM's checklist fits the campaign that it stands in."""

import re
from html import unescape

import pytest

from tests.cast import Cast
from tests.rules.game import GAMES


def steps_of(gm):
    checklist = re.search(r'<details class="checklist.*?</details>', gm.page(), re.DOTALL)[0]
    return [unescape(step) for step in re.findall(r"<span>(.*?)</span>", checklist)[1:]]


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_campaign_has_steps_of_its_own_that_name_nobody_from_the_starter(db, game):
    starter = Cast(game).gm
    people = [each["name"] for each in starter.entities("character")]
    steps_in_the_starter = steps_of(starter)

    steps = steps_of(Cast(game, starter, starter=False).gm)

    assert len(steps) >= 3
    assert steps != steps_in_the_starter
    words = set(re.findall(r"\w+", " ".join(steps)))
    assert not [name for name in people if name.split()[-1] in words]
