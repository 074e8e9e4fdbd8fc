"""Reading a stat line as people paste it. The main game's words stand for any game's."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.cast.stat_lines import read_stat_line
from rules.stress.cast.npcs import AddNpc
from tests.rules.game import Game

VOCABULARY = AddNpc().vocabulary(Game().gm.view)
NUMBERS = {"strength": 4, "agility": 3, "wits": 2, "empathy": 3, "close_combat": 2, "command": 1}


def read(text):
    return read_stat_line(text, VOCABULARY)


@pytest.mark.parametrize(
    "text",
    [
        "Strength 4, Agility 3, Wits 2, Empathy 3. Skills: Close Combat 2, Command 1",
        "STRENGTH 4, AGILITY 3, WITS 2, EMPATHY 3\r\nSKILLS: CLOSE COMBAT 2, COMMAND 1\r\n",
        "str 4 agi 3 wit 2 emp 3 close combat 2 command 1",
        "STR4 AGL3 WIT2 EMP3 CloseCombat2 Cmd1",
        "Str. 4; Agi: 3; Wits = 2; Emp (3); Close Combat +2 and Command – 1.",
        "Strength-4/Agility-3/Wits-2/Empathy-3/Close-Combat-2/Command-1",
        "\ufeffStrength\u00a04, Agil\u00adity\u202f3, Wits ２, Empathy\u200b 3, "
        "Close\u00a0Combat 2, Command 1",
        "Strength\n4\nAgility\n3\nWits\n2\nEmpathy 3\nSkills\nClose\nCom-\nbat 2, Com-\nmand 1",
        "4 Strength, 3 Agility, 2 Wits, 3 Empathy, 2 Close Combat, 1 Command",
        "**Strength** 4, **Agility:** 3, '''Wits''' 2, _Empathy_ 3\n"
        "## Skills\n- [[Close Combat]] 2\n- Command 1",
        "Strength 4 (Close Combat 2), Agility 3, Wits 2, Empathy 3 (Command 1)",
        "STR AGI WIT EMP\n4 3 2 3\nClose Combat 2 • Command 1",
        "| STR | AGI | WIT | EMP |\n|:---:|---|---|---|\n| 4 | 3 | 2 | 3 |\n\n"
        "Close Combat 2, Command 1",
        "Strength\tAgility\tWits\tEmpathy\tPiloting\tClose Combat\tCommand\n4\t3\t2\t3\t\t2\t1",
        "Strength,4\nAgility,3\nWits,2.0\nEmpathy,3\nClose Combat,2\nCommand,1\nStrength,4",
    ],
)
def test_the_same_numbers_are_read_however_they_are_written(text):
    line = read(text)

    assert (line.numbers, line.texts, line.things, line.problems) == (NUMBERS, {}, [], [])


@pytest.mark.parametrize(
    ("text", "name", "role"),
    [
        ("Sgt. Zoë O'Neil\nSTR 4", "Sgt. Zoë O'Neil", None),
        ("Ansa Reyl STR 4", "Ansa Reyl", None),
        ("Ansa Reyl: STR 4", "Ansa Reyl", None),
        ("# **Ansa Reyl**\n*Dock marshal*\nSTR 4", "Ansa Reyl", "Dock marshal"),
        ("田中, Dock marshal. STR 4", "田中", "Dock marshal"),
        ("Ansa (Dock marshal) – STR 4", "Ansa", "Dock marshal"),
        ("== Ansa ==\n| strength = 4", "Ansa", None),
        ("```csv\nName,STR,Comtech\nAnsa,4,\n```", "Ansa", None),
        ("Ansa (STR 4)", "Ansa", None),
        ("STR 4\nName: Guard Captain Rhee\nCareer: Marshal", "Guard Captain Rhee", "Marshal"),
        ("Commander Ash\nSTR 4", "Commander Ash", None),
        ("Guard 2, STR 4", "Guard 2", None),
        ("Gri\ufb03n, O\ufb03cer\nSTR 4", "Griffin", "Officer"),
        ("<b>x</b>\nSTR 4", "<b>x</b>", None),
        ("=1+1 Bot\nSTR 4", "=1+1 Bot", None),
        ("Name;Role;STR;Comtech\nAnsa;Marshal;4;", "Ansa", "Marshal"),
    ],
)
def test_a_name_and_a_role_come_first_or_have_a_label(text, name, role):
    line = read(text)

    assert (line.texts.get("name"), line.texts.get("role")) == (name, role)
    assert (line.numbers, line.things, line.problems) == ({"strength": 4}, [], [])


def test_a_labelled_name_comes_before_a_title_above_it():
    line = read("Chapter two\nName: Ansa\nSTR 4")

    assert (line.texts, line.not_understood) == ({"name": "Ansa"}, ["Chapter two"])


def test_talents_and_gear_are_matched_to_the_tables():
    line = read(
        "Ansa, Guard\nTalents: SEEN WORSE and Dogged\nKit: a guard carbine, knife, kit, "
        "2 Calmative patches, Flare pistol ×2, \ufb02oodlamp. Signature item: A tin whistle"
    )

    assert (line.ids("career"), line.ids("talent")) == (["guard"], ["seen-worse", "dogged"])
    assert line.ids("gear") == [
        *("guard-carbine", "rigging-knife", "trauma-kit", "calmative-patch", "calmative-patch"),
        *("flare-pistol", "flare-pistol", "floodlamp"),
    ]
    assert (line.texts["signature_item"], line.problems) == ("A tin whistle", [])


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("STR 4, Cooking 2", ["Cooking 2"]),
        ("Strenght 3, STR 4", ["Strenght 3"]),
        ("Agility four, STR 4", ["Agility four"]),
        ("STR 4, Wits 2.5, Empathy d6, Agility", ["Wits 2.5, Empathy d6, Agility"]),
        ("STR 4. Gear: pistol, Pry bar of doom", ["pistol, Pry bar of doom"]),
        ("STR 4. Pulse rifle (Armor 3, Pry bar)", ["Pulse rifle (Armor 3, Pry bar)"]),
        ("STR 4. Agenda: take command 2 days in", ["Agenda: take command 2 days in"]),
        ("Personality: Grim\nSTR 4", ["Personality: Grim"]),
        ("STR 4, Command, 2 dogs", ["Command, 2 dogs"]),
        ("STR 4\nAGI\nWIT\n3\n2", ["AGI WIT 3 2"]),
        ("STR 4, Wits 3E+01", ["Wits 3E+01"]),
        ("STR 4, Wits 12345678901", ["Wits 12345678901"]),
    ],
)
def test_what_is_not_understood_is_handed_back_and_changes_nothing(text, unknown):
    line = read(text)

    assert line.not_understood == unknown
    assert (line.numbers, line.things, line.texts) == ({"strength": 4}, [], {})


def test_the_numbers_in_brackets_after_gear_are_not_the_characters():
    line = read("Riot shell (Armor 5), Wits 3")

    assert (line.numbers, line.ids("gear")) == ({"wits": 3}, ["riot-shell"])
    assert line.not_understood == ["(Armor 5)"]


def test_a_value_out_of_range_or_given_twice_is_remarked_on():
    line = read("STR 12, Agility −1, Wits 3, Comtech -2, WIT 4, Stress 2, Empathy 3, EMP 3")

    assert line.numbers == {"strength": 8, "agility": 1, "wits": 3, "comtech": 0, "empathy": 3}
    assert line.problems == [
        "Strength 12 is outside 1 to 8, so it is 8.",
        "Agility −1 is outside 1 to 8, so it is 1.",
        "Comtech −2 is outside 0 to 5, so it is 0.",
        "Wits 4 is left out, since Wits 3 comes before it.",
        "Stress 2 is left out: the GM's characters have none.",
    ]


KNOWN = ("STR", "Wits", "Pry bar", "Guard", "Name", "Skills", "and", "x", "4", "12", "d6")
MARKS = (",", ":", "\n", "\t", "|", "(", ")", "[", "]", "-", ".", '"', ";", "*")


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from((*KNOWN, *MARKS, "Zork", "Zork")), max_size=14))
def test_no_unknown_word_is_ever_dropped(words):
    line = read(" ".join(words))

    kept = " ".join((*line.texts.values(), *line.not_understood))
    assert len(re.findall("Zork", kept)) == words.count("Zork")
