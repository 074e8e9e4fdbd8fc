"""Play on a zone map: tokens, doors, the editor, and the fog that the server keeps."""

from rules.boards.map import Map
from rules.boards.zones.plan import Border, Link, LostOpening, SightRule, Zone
from rules.common.limits import Limit
from rules.common.pictures import PICTURES, Picture
from rules.common.zones import aliases, doors, fog, lights, moves, placing, reveals
from rules.common.zones.describing import DESCRIBERS
from rules.common.zones.editor import EDITS
from rules.common.zones.editor.layout import PictureFrame, frame_new_pictures
from rules.common.zones.editor.offers import editor_offers
from rules.common.zones.editor.undoing import refuse_misfits
from rules.common.zones.memory import Memory, remember
from rules.common.zones.offers import zone_offers
from rules.common.zones.options import MapOptions, SetMapOptions
from rules.common.zones.sightings import announce_sightings
from rules.common.zones.token import Sight, Token, within_earshot
from rules.engine import Part, in_secret, in_the_open

ZONES = Part(
    kinds=(
        *(Map, Zone, Border, Link, SightRule, Token, Memory, MapOptions),
        *(LostOpening, PictureFrame, aliases.Alias),
        *PICTURES.kinds,
    ),
    commands=(
        *(moves.MoveToken, moves.MoveTokens, doors.Peek, doors.StopPeeking, doors.SetDoor),
        *(placing.PlaceToken, placing.GatherParty, placing.EditToken, placing.RemoveToken),
        *(reveals.RevealZone, reveals.HideZone, reveals.HandOutPlan, SetMapOptions),
        *(aliases.SetAlias, lights.SetLights),
        *EDITS,
        *PICTURES.commands,
    ),
    lenses={
        Map: fog.shown_maps,
        Zone: fog.shown_zones,
        Border: fog.shown_borders,
        Link: fog.shown_links,
        LostOpening: in_secret(LostOpening),
        SightRule: in_secret(SightRule),
        Picture: fog.shown_pictures,
        Sight: fog.shown_sight,
        Token: fog.shown_tokens,
        aliases.Alias: aliases.shown_aliases,
        MapOptions: in_the_open(MapOptions),
    },
    reveals=DESCRIBERS,
    offers=(zone_offers, editor_offers, *PICTURES.offers),
    upkeep=(
        *(Limit(Map, "maps", 200), Limit(Link, "ladders, lifts and vents", 2_000)),
        *(refuse_misfits, frame_new_pictures, aliases.keep_aliases),
        *(placing.place_newcomers, doors.end_blocked_peeks, remember, announce_sightings),
    ),
    earshot=within_earshot,
)
