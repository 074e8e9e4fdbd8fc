"""An invented Foundry adventure, in the shape that version 13 saves."""

from tests.campaigns.import_export.carrying import actor
from tests.campaigns.import_export.importers.map_files import scene

BITES = (
    (
        (1, 2),
        "<b>RATTLE:</b> It drums on the pipes. Everyone gets +1 STRESS LEVEL, and a Panic Roll.",
    ),
    ((3, 5), "<p><strong>Tail sweep</strong> It attacks with eight Base Dice, Damage 2.</p>"),
    ((6, 6), "Beak: 10 Base Dice, base Damage 3, armor-piercing. An elder uses 12 Base Dice."),
)


def id_of(name):
    return name.replace(" ", "").ljust(16, "0")[:16]


def document(name, **fields):
    return {"_id": id_of(name), "name": name, "folder": None, "sort": 0, **fields}


def link(kind, name, label=None):
    return f"@UUID[{kind}.{id_of(name)}]" + (f"{{{label}}}" if label else "")


def journal(name, pages, **fields):
    pages = [document(title, type="text", text={"content": text}) for title, text in pages.items()]
    return document(name, pages=pages, **fields)


def roll_table(name, rows, **fields):
    results = [{"type": "text", "range": [*span], "description": text} for span, text in rows]
    return document(name, formula="1d6", results=results, **fields)


def item(name, type, description="", **attributes):
    values = {name: {"value": value} for name, value in attributes.items()}
    system = {"attributes": values, "general": {"comment": {"value": description}}}
    return document(name, type=type, system=system)


def crawler():
    creature = {**actor("creature"), "_id": id_of("Bilge crawler"), "img": "art/crawler.png"}
    creature["system"]["rTables"] = "Crawler attacks"
    return creature


def person(name, *, npc):
    sheet = {**actor("character"), **document(name), "img": "icons/svg/mystery-man.svg"}
    sheet["system"]["header"]["npc"] = npc
    sheet["system"]["notes"] = f"<p>Knows {link('JournalEntry', 'The real cargo', 'a thing')}.</p>"
    return sheet


def adventure(**changes):
    hook = (
        f"<p>{link('Actor', 'Dr Quill')} hides the {link('Item', 'Brine lance', 'lance')} in "
        f"{link('Scene', 'Hut', 'the hut')}. Roll on {link('RollTable', 'Flotsam')}.</p>"
    )
    pins = [{"x": 650, "y": 650, "entryId": id_of("The real cargo")}, {"x": 0, "y": 0}]
    return {
        "name": "Slack water",
        "description": "<p>A night on a <em>dead</em> tug.</p>",
        "img": "art/cover.png",
        "folders": [
            document("Story", type="JournalEntry"),
            document("Act I", type="JournalEntry", folder=id_of("Story")),
            document("Monsters", type="Actor"),
        ],
        "journal": [
            journal("Arrival", {"The hook": hook}, folder=id_of("Act I")),
            journal("The real cargo", {"The real cargo": "<p>Eggs.</p>"}, folder=id_of("Story")),
        ],
        "tables": [
            roll_table("Flotsam", [((1, 3), "A boot"), ((4, 6), "A flare")]),
            roll_table("Crawler attacks", BITES),
        ],
        "items": [
            item(
                "Brine lance", "weapon", "<p>Never fire it indoors.</p>", damage=3, bonus=1, range=3
            ),
            item("Night owl", "talent", "<p>Needs little light.</p>"),
            item("Cracked rib", "critical-injury"),
        ],
        "actors": [
            crawler(),
            person("Dr Quill", npc=True),
            person("Wren Aldous", npc=False),
            document("The tug", type="spacecraft", system={"attributes": {}}),
        ],
        "scenes": [scene(_id=id_of("Hut"), background={"src": "maps/the%20hut.png"}, notes=pins)],
        "macros": [document("Lights"), document("Alarm")],
        "playlists": [document("Drones")],
        "cards": [],
        "combats": [],
        **changes,
    }
