"""A sheet must draw in any state, since a page that cannot be drawn shuts its player out."""

import re
from dataclasses import replace

import pytest

from campaigns.core.games import systems
from campaigns.web.templatetags.controls import icon
from rules.common.characters.character import DEAD
from rules.common.screen.tokens import with_icons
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
    for slug in ("stress", "squad", "firefight"):
        sources = (path.read_text() for path in (ROOT / "rules" / slug).rglob("*.py"))
        states = {name for text in sources for name in re.findall(r'Badge\(state="(\w+)"', text)}
        assert states == set(systems()[slug].icons) - {DEAD.state}

    badges = (name for game in systems().values() for name in game.icons.values())
    for name in (*badges, *ICONS.values(), *(symbol.icon for symbol in FEATURES.values())):
        assert "<svg" in icon(name)


def test_a_program_is_told_each_badges_label_icon_and_tone(cast, socket_client):
    ruth = cast.ines.character
    socket = socket_client.open(cast.ines, f"after={cast.ines.seq}&format=json")

    cast.gm.does("edit_character", character=ruth, changes={"dead": True})

    pushed = [each for told in socket.drain() for each in told["put"] if each["kind"] == "token"]
    for tokens in (pushed, cast.ines.entities("token")):
        (badges,) = (each["badges"] for each in tokens if each["name"] == "Ruth Adeyemi")
        assert badges == [{"label": "Dead", "icon": "skull", "tone": "harm"}]


def test_a_badge_that_its_game_gives_no_icon_is_a_circle():
    game = replace(systems()["stress"], icons={})
    assert with_icons(game, [DEAD]) == ((DEAD, "circle"),)
