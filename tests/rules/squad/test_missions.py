import pytest

from rules.boards.zones.paths import distances
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import NotAllowed, Refusal
from rules.squad.contacts import Contact
from rules.squad.missions.memorial import Fallen
from rules.squad.missions.mission import Mission
from rules.squad.sheet import npcs, soldiers
from tests.rules.deck import Deck
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, Squad


def test_a_mission_is_secret_until_its_briefing(table):
    planned = table.gm.does("plan_mission", title="Night Ferry", briefing="Hold the pier.")
    mission = planned.events[0].about
    table.gm.does("edit_mission", mission=mission, changes={"notes": "The ferry is bait."})
    assert "Ferry" not in str((table.ines.heard, list(table.ines.view)))
    with pytest.raises(Refusal, match="End First contact first"):
        table.gm.does("begin_mission", mission=mission)
    table.end_mission()
    table.gm.does("begin_mission", mission=mission)
    assert table.ines.heard[-2:] == ["Mission 2 begins: Night Ferry.", "Hold the pier."]
    assert not table.ines.view.get(Mission, mission).shows("notes")


def test_the_end_restores_threshold_and_ammo_and_clears_the_field(table, reyes, okafor):
    reyes.shoots(*PARTIAL)
    reyes.picks("ammo", dice=[1])
    table.stalker_attacks("Reyes", 4)
    reyes.digs_in()
    okafor.does("go_into_overwatch")
    okafor.does("recon", *SUCCESS)
    table.end_mission()
    assert (reyes.sheet.threshold, reyes.ammo, reyes.hold) == (10, 3, 0)
    assert (okafor.forwards, table.questions, table.ines.sees(Contact)) == ([], [], [])
    assert table.ines.view.the(Mission).debrief == "Okafor and Reyes came home."


def test_the_gm_is_asked_who_of_the_injured_is_extracted_and_told_who_will_die(
    table, reyes, okafor
):
    reyes.falls(*PARTIAL)
    reyes.picks("injury")
    okafor.falls(*MISS)
    end = table.gm.offers(table.world.the(Mission).id)["End the mission…"]
    assert [choice.label for choice in end.needs[0].choices] == ["Reyes"]
    assert end.preview.warning == "Okafor will die."
    table.end_mission()
    assert table.ines.sees(Fallen) == ["Okafor", "Reyes"]


def test_the_memorial_outlasts_the_sheet_and_the_dead_leave_the_map():
    table = Squad("A : B")
    table.reyes.trains_as("marksman")
    table.reyes.falls(*MISS)
    table.end_mission()
    assert "Reyes" not in table.gm.sees(Token)
    fallen = table.world.the(Fallen).id
    with pytest.raises(NotAllowed):
        table.tomas.does("write_epitaph", fallen=fallen, text="Owed me money.")
    table.ines.does("write_epitaph", fallen=fallen, text="Never missed.")
    table.reyes.does("delete_character")
    name = table.tomas.view.the(Fallen)
    assert (name.name, name.soldier_class, name.mission) == ("Reyes", "Marksman", "First contact")
    assert name.epitaph == "Never missed."


def test_the_starter_has_four_soldiers_three_kinds_of_alien_and_civilians_on_one_map():
    table = Deck(system="squad", starter=True)
    squad, others = soldiers(table.world), npcs(table.world)
    assert [sorted((s.aim, s.will, s.defense)) for s in squad] == [[0, 1, 2]] * 4
    assert len({soldier.soldier_class for soldier in squad}) == 4
    assert len({npc.role for npc in others if npc.is_alien}) == 3
    assert sum(npc.civilian for npc in others) == 2
    reached = distances(table.world, table.zone("Landing zone"), lambda border: border.is_way)
    assert len(reached) == len(table.world.all(Zone))
    table.ines.does("claim_character", character=squad[0].id)
    assert table.ines.sees(Contact) == ["Crawler"]
