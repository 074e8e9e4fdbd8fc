import json

import pytest

from campaigns.web.documents import document
from rules.common.screen.binder.written import Written
from rules.stress.foundry.document import Document
from tests.campaigns.import_export.carrying import actor, imported, refusal
from tests.cast import Cast

IMPORT = "characters/import/"


def test_a_character_arrives_with_gear_talents_and_agenda_and_one_undo_removes_it(cast):
    before = cast.gm.get("state/")["entities"]

    sheet = imported(cast.gm, IMPORT, actor("character"))

    warnings = " ".join(sheet.pop("warnings"))
    assert sheet == cast.gm.get(f"characters/{sheet['id']}/")
    assert sheet["attributes"] == {"strength": 4, "agility": 3, "wits": 5, "empathy": 2}
    assert {skill: level for skill, level in sheet["skills"].items() if level} == {
        "heavy_machinery": 1, "ranged_combat": 2, "piloting": 3, "comtech": 2, "medical_aid": 1,
    }  # fmt: skip
    numbers = [sheet[name] for name in ("health", "stress", "experience", "story_points")]
    assert numbers == [3, 2, 4, 1]
    assert (sheet["career"], sheet["talents"]) == ("pilot", ["reckless"])
    assert sheet["supplies"] == {"air": 5, "water": 3, "food": None, "power": None}
    assert [each["name"] for each in sheet["conditions"]] == ["exhausted"]
    gun, hook, jacket, flares = sheet["gear"]
    assert [gun[name] for name in ("bonus", "damage", "reach", "reloads")] == [1, 2, "medium", 2]
    assert (gun["in_hand"], hook["dropped"], hook["skill"]) == (True, True, "close_combat")
    assert (jacket["armor"], flares["name"], flares["weight"]) == (3, "Flare ×2", 0.5)
    assert sheet["notes"].startswith("Owes Okoro & Sons.\nSleeps badly.")
    assert "Night owl: Needs little light." in sheet["notes"]
    assert all(word in warnings for word in ("Night owl", "cash", "portrait"))
    (agenda,) = (each for each in cast.gm.entities("agenda") if each["character"] == sheet["id"])
    assert agenda["text"] == "Get the tug home, whoever is left."
    assert "tug home" not in json.dumps(cast.ines.get("state/"))

    cast.gm.does("undo")
    assert cast.gm.get("state/")["entities"] == before


def test_an_old_synthetic_and_a_creature(cast):
    android = imported(cast.gm, IMPORT, actor("old_synthetic"))
    creature = imported(cast.gm, IMPORT, actor("creature"))

    assert android["attributes"] == {"strength": 7, "agility": 4, "wits": 6, "empathy": 2}
    assert (android["android"], android["health"], android["warnings"]) == (True, 7, [])
    assert (android["gear"][0]["bonus"], android["gear"][0]["in_hand"]) == (1, True)
    assert any("sample cold" in each["text"] for each in cast.gm.entities("agenda"))
    numbers = [creature["beast"][name] for name in ("speed", "health", "mobility", "observation")]
    assert (numbers, creature["health"], creature["armor"]) == ([2, 8, 9, 0], 6, 5)
    assert "Bilge" not in json.dumps([cast.ines.get("state/"), cast.ines.heard])


def test_a_player_gets_only_what_they_could_have_made(cast):
    sheet = imported(cast.ines, IMPORT, actor("character"))
    android = imported(cast.ines, IMPORT, actor("old_synthetic"))

    assert (sheet["mine"], sheet["experience"], sheet["story_points"]) == (True, 0, 0)
    assert "experience, story points and conditions" in " ".join(sheet["warnings"])
    assert sheet["notes"].startswith("Agenda: Get the tug home")
    assert (android["android"], android["attributes"]["strength"]) == (False, 5)
    assert refusal(cast.ines, IMPORT, actor("creature")) == "Only the GM can bring in a creature."
    assert refusal(cast.watcher, IMPORT, b"unread").startswith("Spectators")


def test_an_actor_is_read_in_any_encoding(cast):
    text = json.dumps(actor("character"), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        sheet = imported(cast.gm, IMPORT, text.encode(encoding))
        assert sheet["name"] == "Zoë Brandvold"
        assert ("Windows-1252" in sheet["warnings"][0]) == (encoding == "cp1252")


def item(name, type, header, **attributes):
    values = {name: {"value": value} for name, value in attributes.items()}
    return {"name": name, "type": type, "system": {"header": header, "attributes": values}}


def test_version_4_has_traits_in_the_header_and_supplies_on_active_items(cast):
    file, on = actor("character"), {"active": "true"}
    file["system"]["consumables"] = {name: {"value": 0} for name in ("air", "food", "water")}
    file["system"]["general"] |= {"career": {"value": "14"}, "hypoxia": True, "jumpy": False}
    file["system"]["header"]["resolve"] = {"value": 4}
    file["items"] = [
        item("Riveter", "weapon", {**on, "fullauto": True, "armorpiercing": False}, range=3),
        item("Lance", "weapon", {**on, "fullauto": False, "armorpiercing": True}, power=2),
        item("Hardsuit", "armor", on, airsupply=4),
        item("Bottle", "item", on, airsupply="2", water=1),
        item("Tins", "item", {"active": "fLocker"}, food=6),
    ]

    sheet = imported(cast.gm, IMPORT, file)

    traits = [(each["full_auto"], each["piercing"]) for each in sheet["gear"][:2]]
    assert traits == [(True, False), (False, True)]
    assert sheet["supplies"] == {"air": 6, "water": 1, "food": None, "power": 2}
    assert (sheet["role"], "Resolve: 4" in sheet["notes"]) == ("Entertainer", True)
    said = " ".join(sheet["warnings"])
    assert "conditions are left out: hypoxia." in said
    assert "Tins: it is not active" in said


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("<h2>Debts</h2><ul><li>Ana<li>B<b>o</b></ul>", "Debts\nAna\nBo"),
        ('<a title="a > b">Relé</a>&nbsp;&amp; <!-- <p>no</p> -->co', "Relé & co"),
        ("<style>p {}</style><table><tr><th>Air<td>5<tr><td>Out</table>", "Air 5\nOut"),
        ("Has @UUID[Item.abc]{a line gun}.", "Has a line gun."),
        ("R&D, 1 < 2\nheight <average", "R&D, 1 < 2\nheight <average"),
        ("<div>" * 150 + "Deep", "Deep"),
        ("<p>One</p></body></html><p>Two</p>", "One\nTwo"),
        ("", ""),
    ],
    ids=lambda text: text[:12],
)
def test_notes_keep_their_words(html, words):
    assert Document({"name": "Ada", "system": {"notes": html}}, []).text("notes") == words


def test_a_wrong_file_is_refused_with_its_cause(cast):
    deep = {**actor("character")["system"], "notes": "<div>" * 5_000}
    for contents, cause in (
        (b"", "empty"),
        (json.dumps(actor("character")).encode()[:500], "cut short"),
        ([1, 2], "not a Foundry actor"),
        ({**actor("character"), "type": "spacecraft"}, "“spacecraft”"),
        ({**actor("character"), "system": {"abilities": {}}}, "not from the alienrpg"),
        ({**actor("character"), "system": deep}, "nested at most 200 levels"),
    ):
        assert cause in refusal(cast.gm, IMPORT, contents)
    assert "at most 2 MB" in refusal(cast.ines, IMPORT, b" " * 2_000_001)


@pytest.mark.django_db(transaction=True)
def test_another_game_says_that_it_cannot_use_an_actor():
    gm = Cast("squad", starter=False).gm
    assert "Squad Moves cannot use" in refusal(gm, IMPORT, actor("character"))


def test_notes_are_drawn_as_foundry_showed_them(cast):
    file = actor("creature")
    file["system"]["notes"] = "<p># 1: 2*3*4 _mm_</p><p>[[/r 1d6]]{eggs}, [[2d6]] legs</p>"

    notes = imported(cast.gm, IMPORT, file)["gm_notes"]

    assert document(Written(notes)).startswith("<p># 1: 2*3*4 _mm_<br />\neggs (1d6), 2d6 legs")
    assert cast.gm.entities("creature_table")[0]["rows"][-1]["text"].startswith("# 1: 2*3*4 _mm_")
