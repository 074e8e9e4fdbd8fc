import pytest

from rules.engine import Refusal
from rules.stress.characters.growth import guidance
from tests.rules.stress.conftest import Crew


def test_the_sheet_shows_what_is_left_and_allows_more(table):
    table.set(career="rigger", attributes={"strength": 5, "agility": 4}, skills={"stamina": 3})
    attributes, skills, *_ = guidance(table.world, table.okafor)
    assert attributes.advice.startswith("Attributes: 1 point left")
    assert skills.advice.startswith("Skills: 7 points left")

    table.set(attributes={"wits": 5})
    assert guidance(table.world, table.okafor)[0].advice.startswith("Attributes: 2 points over")


def test_a_career_has_a_kit(table):
    table.set(career="chief")

    table.acts("take_kit")

    assert [item.name for item in table.okafor.gear] == ["Rivet pistol", "Floodlamp"]


def test_a_talent_changes_a_pool_a_panic_total_or_the_number_of_pushes(table):
    table.set(talents=["back-door", "seen-worse", "second-opinion"])
    assert table.reckoning("roll_skill", skill="comtech") == "Wits 2 + Back door 1"

    table.rolls("survival", 2, 2)
    table.pushes(2, 2, 2)
    table.pushes(2, 2, 2, 2)
    with pytest.raises(Refusal, match="only twice"):
        table.pushes()

    assert str(table.acts("roll_panic", 6)[0].reckoning) == "Die 6 + stress 2 − Seen worse 2"


def test_a_failed_analysis_stresses_the_whole_team_wherever_they_are():
    table = Crew("A : B D C")
    table.move(table.gm, "Brandt", "C")
    table.set(talents=["analyst"])

    table.acts("try", 2, 2, to="analyse")
    table.ines.does("close_roll", roll=table.open_roll)

    assert (table.okafor.stress, table.brandt.stress) == (1, 1)


def test_five_experience_buy_a_skill_level_or_a_talent(table):
    table.set(experience=11)

    table.acts("spend_experience", skill="comtech")
    table.acts("spend_experience", talent="dogged")

    assert (table.okafor.skills.comtech, table.okafor.talents) == (1, ("dogged",))
    with pytest.raises(Refusal, match="there is 1"):
        table.acts("spend_experience", skill="comtech")


def test_the_offers_to_spend_experience_can_be_taken_as_they_stand(table):
    table.set(experience=10)

    table.ines.takes("Raise a skill…", table.okafor.id)
    table.ines.takes("Learn a talent…", table.okafor.id)

    assert (table.okafor.skills.heavy_machinery, table.okafor.talents) == (1, ("seen-worse",))


def test_one_carries_twice_strength_freely_and_four_times_at_most(table):
    table.gains("Anvil", weight=4)
    assert table.reckoning("roll_skill", skill="mobility") == "Agility 2"
    table.gains("Another", weight=4)
    assert table.reckoning("roll_skill", skill="mobility") == "Agility 2 − overloaded 2"

    with pytest.raises(Refusal, match="at most 8"):
        table.gains("Straw", weight=0.5)


def test_only_the_best_worn_armor_counts(table):
    table.takes("work-suit")
    shell = table.takes("riot-shell")
    assert table.okafor.protection == 5

    table.acts("edit_gear", item=shell, changes={"in_hand": False})
    assert table.okafor.protection == 2


def test_gear_is_handed_to_someone_in_the_same_zone():
    table = Crew("A : B")
    lamp, knife = table.takes("floodlamp"), table.takes("rigging-knife")

    table.acts("give_gear", item=lamp, target=table.brandt.id)
    table.move(table.gm, "Brandt", "B")

    assert [(item.name, item.power) for item in table.brandt.gear] == [("Floodlamp", 4)]
    with pytest.raises(Refusal, match="same zone"):
        table.acts("give_gear", item=knife, target=table.brandt.id)


def test_a_drug_lowers_stress_and_is_used_up(table):
    table.set(stress=3)

    table.acts("use_drug", item=table.takes("calmative-patch"))

    assert (table.okafor.stress, table.okafor.gear) == (1, ())
