"""Play on a zone map: tokens, doors, and the fog that the server keeps."""

from rules.boards.zones.plan import Border, Map, Zone
from rules.common.zones import fog
from rules.common.zones.doors import Peek, SetDoor, StopPeeking
from rules.common.zones.memory import Memory, remember
from rules.common.zones.moves import MoveToken, PlaceToken, RemoveToken, place_newcomers
from rules.common.zones.offers import zone_offers
from rules.common.zones.token import Token
from rules.common.zones.witness import announce_sightings
from rules.engine.system import Part

ZONES = Part(
    kinds=(Map, Zone, Border, Token, Memory),
    commands=(MoveToken, PlaceToken, RemoveToken, Peek, StopPeeking, SetDoor),
    lenses={
        Map: fog.shown_maps,
        Zone: fog.shown_zones,
        Border: fog.shown_borders,
        Token: fog.shown_tokens,
    },
    offers=(zone_offers,),
    upkeep=(place_newcomers, remember, announce_sightings),
)
