"""A sheet must draw in any state, since a page that cannot be drawn shuts its player out."""

import re

import pytest

from campaigns.web.templatetags.controls import icon
from rules.common.screen.zones.symbols import FEATURES, ICONS
from tests.cast import Cast
from tests.process import ROOT

STATES = {
    "stress": (
        {"stress": 3, "stance": {"asleep": True, "grabbed": True}},
        {"health": 0},
        {"dead": True},
        {"dead": False, "android": True},
    ),
    "squad": tuple(
        {"condition": condition}
        for condition in ("last_stand", "down", "needs_extraction", "dying", "dead")
    ),
}


@pytest.mark.parametrize("system", STATES)
def test_a_sheet_opens_for_its_player_and_the_gm_whatever_has_befallen_it(db, system):
    cast = Cast(system, starter=False)
    cast.ines.does("create_character", name="Abara")
    id = cast.ines.id("character", "Abara")

    for changes in STATES[system]:
        cast.gm.does("edit_character", character=id, changes=changes)

        for person in (cast.ines, cast.gm):
            assert f'id="sheet-{id}"' in person.page(f"?sheet={id}")
            assert f'id="editor-{id}"' in person.page(f"?sheet={id}&edit=1")


def test_every_badge_and_symbol_has_an_icon():
    sources = (path.read_text() for path in (ROOT / "rules").rglob("*.py"))
    badges = {name for text in sources for name in re.findall(r'icon="([\w-]+)"', text)}
    assert "skull" in badges

    for name in (*badges, *ICONS.values(), *(symbol.icon for symbol in FEATURES.values())):
        assert "<svg" in icon(name)
