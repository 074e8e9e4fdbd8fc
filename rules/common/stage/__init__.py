"""What the GM puts in front of the players: pictures, scenes, and a creature's entrance."""

from rules.common.stage import entrances, scenes, showing
from rules.engine import Part

STAGE = Part(
    kinds=(showing.Showing, scenes.Scene, entrances.Entrance),
    commands=(showing.Show, showing.TakeDown, scenes.SetScene, scenes.EditScene, scenes.EndScene),
    lenses={showing.Showing: showing.shown_showings, scenes.Scene: scenes.shown_scenes},
    reveals={showing.Showing: showing.describe, scenes.Scene: scenes.describe},
    offers=(showing.showing_offers, scenes.scene_offers),
    upkeep=(showing.narrow_showings, scenes.keep_one_scene, entrances.announce_entrances),
)
"""A game lists it after any part with upkeep, so that an entrance follows whatever that does."""
