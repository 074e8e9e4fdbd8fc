from rules.boards.zones.paths import distances
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.stress.sheet import Sheet
from tests.rules.deck import Deck


def test_the_starter_has_four_legal_characters_on_a_connected_deck():
    table = Deck(starter=True)
    crew = [sheet for sheet in table.world.all(Sheet) if not sheet.npc]
    points = [(sum(dict(s.attributes).values()), sum(dict(s.skills).values())) for s in crew]
    assert points == [(14, 10)] * 4
    reached = distances(table.world, table.zone("Airlock"), lambda border: border.is_way)
    assert len(reached) == len(table.world.all(Zone))


def test_nobody_has_seen_the_creature_yet():
    table = Deck(starter=True)
    table.ines.does("claim_character", character=table.sheet("Ruth Adeyemi").id)
    assert set(table.gm.sees(Token)) - set(table.ines.sees(Token)) == {"The Tallyman"}
