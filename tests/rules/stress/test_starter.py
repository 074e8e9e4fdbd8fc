from rules.boards.map import Map
from rules.boards.zones.paths import shortest_path
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.stress.characters.growth import guidance
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import agenda_of
from rules.stress.tables.defaults import DEFAULTS
from rules.stress.tables.injuries import INJURIES
from tests.rules.deck import Deck


def test_the_starter_has_five_legal_characters_with_an_agenda_for_each_act():
    world = Deck(starter=True).world
    crew = [sheet for sheet in world.all(Sheet) if not sheet.npc]

    assert len(crew) == 5
    assert [step.advice for each in crew for step in guidance(world, each) if not step.done] == []
    assert all(agenda_of(world, sheet.id, act) for sheet in crew for act in (1, 2, 3))


def test_both_decks_can_be_reached_from_the_airlock():
    table = Deck(starter=True)
    start = table.zone("Airlock")

    assert len(table.world.all(Map)) == 2
    for zone in table.world.all(Zone):
        assert shortest_path(table.world, start, zone.id, through_locks=True) is not None


def test_nobody_has_seen_the_creatures_yet():
    table = Deck(starter=True)
    table.ines.does("claim_character", character=table.sheet("Ruth Adeyemi").id)

    assert not any(token.npc for token in table.ines.view.all(Token))


def test_the_tables_are_complete_and_refer_only_to_rows_that_exist():
    view = Deck().gm.view
    sizes = {kind.title: len(rows) for kind, rows in DEFAULTS.items()}

    assert [sizes[each] for each in ("Careers", "Talents", "Gear", "Creatures")] == [6, 12, 20, 3]
    assert [row.least for row in INJURIES] == [10 * a + b for a in range(1, 7) for b in range(1, 7)]
    for table in map(view.the, DEFAULTS):
        for column, choices in table.column_choices(view).items():
            cells = (getattr(row, column) for row in table.rows)
            used = {id for cell in cells for id in (cell if isinstance(cell, tuple) else [cell])}
            assert used - {None} <= {choice.value for choice in choices}
