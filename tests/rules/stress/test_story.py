import pytest

from rules.engine import Refusal
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Agenda


@pytest.fixture
def table(table):
    table.cast("Spare")
    table.gm.does("join_party", character=table.sheet("Spare").id)
    for name in ("Okafor", "Brandt", "Spare"):
        for act in (1, 2, 3):
            sheet = table.sheet(name).id
            table.gm.does("write_agenda", character=sheet, act=act, text=f"{name} {act}")
    return table


def agendas(person):
    return sorted(agenda.text for agenda in person.view.all(Agenda))


def next_act(table):
    table.gm.does("end_act")
    table.answers(table.gm, "Answer", answer=[])
    table.gm.does("start_act")


def test_each_act_deals_new_agendas_in_secret(table):
    assert agendas(table.ines) == []

    table.gm.does("start_act")
    assert (agendas(table.ines), agendas(table.watcher)) == (["Okafor 1"], [])
    next_act(table)

    assert agendas(table.ines) == ["Okafor 2"]
    assert "Okafor 2" in table.ines.heard[-1]
    assert "Okafor 2" not in str(table.tomas.heard)


def test_there_are_three_acts(table):
    table.gm.does("start_act")
    next_act(table)
    next_act(table)

    with pytest.raises(Refusal, match="no Act to start"):
        next_act(table)


def test_a_signature_item_removes_one_stress_once_in_each_act(table):
    table.set(stress=3, signature_item="A ring")
    table.gm.does("start_act")

    table.acts("use_signature_item")
    with pytest.raises(Refusal, match="only once"):
        table.acts("use_signature_item")
    next_act(table)
    table.acts("use_signature_item")

    assert table.okafor.stress == 1


def test_the_review_awards_a_story_point_up_to_three_and_experience(table):
    table.set("Brandt", story_points=3)
    table.gm.does("start_act")
    table.gm.does("end_act")

    table.answers(table.gm, "Answer", answer=[table.okafor.id, table.brandt.id])

    assert (table.okafor.story_points, table.brandt.story_points) == (1, 3)
    assert (table.okafor.experience, table.sheet("Spare").experience) == (2, 0)


def test_a_traitors_player_takes_another_character_with_only_its_current_secrets(table):
    table.gm.does("start_act")
    next_act(table)
    table.set(stress=2)

    table.gm.does("turn_traitor", character=table.okafor.id)
    table.ines.does("claim_character", character=table.sheet("Spare").id)
    table.answers(table.gm, "Allow it")

    assert (agendas(table.ines), table.ines.sees(Sheet)) == (["Spare 2"], ["Brandt", "Spare"])
    assert (table.okafor.npc, table.okafor.stress) == (True, 0)
    assert "Spare 1" not in str(table.ines.heard)


def test_at_the_end_the_gm_may_reveal_every_agenda(table):
    table.gm.does("turn_traitor", character=table.okafor.id)

    table.gm.does("reveal_agendas")

    assert len(agendas(table.watcher)) == 9
