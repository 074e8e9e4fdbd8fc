"""An actor as a sheet. What a sheet has no place for goes into its notes, with a warning."""

from collections.abc import Iterator, Mapping

from rules.common.characters.commands import least_used_colour
from rules.common.foundry_html import as_markdown
from rules.common.parcels.foundry import Converted
from rules.common.parcels.parcel import Packed
from rules.common.tables.table import MOST_ROWS, AnyTable
from rules.common.wording import listed, title_of
from rules.engine import LONGEST_TEXT, Entity, Json, Malformed, View
from rules.stress.cast.species import SaveCreature
from rules.stress.characters.parcels import UnpackSheet
from rules.stress.foundry.attacks import attacks_of
from rules.stress.foundry.document import Document
from rules.stress.foundry.items import GEAR_TYPES, description_of, gear_from, supply_from
from rules.stress.harm.conditions import PERIODS
from rules.stress.sheet import MOST_STORY_POINTS, MOST_STRESS, Sheet
from rules.stress.stats.gear import SUPPLIES
from rules.stress.stats.skills import HUMAN_BEST, Skill
from rules.stress.stats.states import Beast, Condition, Hardship
from rules.stress.story.agendas import Agenda, Story
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.creatures import AttackTable, CreatureTable
from rules.stress.tables.talents import TalentTable

MOST_ITEMS = 500
BEST = 8

ATTRIBUTES = {"strength": "str", "agility": "agl", "wits": "wit", "empathy": "emp"}
SKILLS: Mapping[Skill, str] = {
    "heavy_machinery": "heavyMach",
    "stamina": "stamina",
    "close_combat": "closeCbt",
    "mobility": "mobility",
    "piloting": "piloting",
    "ranged_combat": "rangedCbt",
    "observation": "observation",
    "comtech": "comtech",
    "survival": "survival",
    "manipulation": "manipulation",
    "medical_aid": "medicalAid",
    "command": "command",
}
CAREERS = (
    *("Marine", "Marshal", "Agent", "Kid", "Medic", "Mercenary"),
    *("Officer", "Pilot", "Roughneck", "Scientist", "Synthetic"),
    *("Homebrew", "Wildcatter", "Entertainer"),
)
HARDSHIPS: tuple[Hardship, ...] = ("starving", "dehydrated", "exhausted", "freezing")
PROSE = {"appearance": "Appearance", "relOne": "Buddy", "relTwo": "Rival", "special": "Special"}
UNTRACKED = {
    "general.radiation": "Radiation",
    "general.cash": "Cash",
    "general.panic": "Panic",
    "general.acidSplash": "Acid",
    "header.resolve": "Resolve",
}


def read_actor(view: View, fields: Json) -> Converted:
    actor = Document(fields, [])
    _require_readable(actor)
    items = [Document(item, actor.warnings) for item in actor.listed("items")]
    is_creature = actor.type == "creature"
    sheet = _creature(view, actor) if is_creature else _person(view, actor, items)
    talents = {item: _row_named(view, TalentTable, item.name) for item in _of(items, "talent")}
    sheet = sheet.but(
        gear=gear_from(actor, items), talents=list(dict.fromkeys(filter(None, talents.values())))
    )
    unplaced = [item for item in items if not (talents.get(item) or item.type in GEAR_TYPES)]
    notes = list(_notes(actor, items, [item for item in unplaced if item.type != "agenda"]))

    entities: list[Entity] = []
    aims = (f"{item.name}\n{description_of(item)}".strip() for item in _of(items, "agenda"))
    if agenda := actor.joined([actor.text("general.agenda"), *aims], "agenda"):
        if view.seat.is_gm:
            act = max(1, view.the(Story).act)
            entities.append(Agenda(id="aim", character=sheet.id, act=act, text=agenda, holder=""))
        else:
            notes.insert(0, f"Agenda: {agenda}")
            actor.warn("only the GM deals agendas, so this one is in your notes.")
    if (picture := fields.get("img")) and not str(picture).startswith("icons/svg/"):
        actor.warn("the file names a portrait, but does not hold it. Upload it on the sheet.")

    markdown = actor.joined([*map(as_markdown, notes)], "notes")
    sheet = sheet.but(**{"gm_notes" if sheet.npc else "notes": markdown})
    # A row that the same import adds has another id by the time that the sheet arrives.
    rows = {TalentTable.kind: {id: item.name for item, id in talents.items() if id}}
    if sheet.beast:
        rows[CreatureTable.kind] = {sheet.beast.species: sheet.name}
    packed = tuple(Packed.of(entity) for entity in (sheet, *entities))
    species = _species(view, actor, sheet, "\n\n".join(filter(None, notes))[:LONGEST_TEXT])
    commands = (*species, UnpackSheet(entities=packed, rows=rows))
    return Converted(commands, actor.warnings)


def _require_readable(actor: Document) -> None:
    expected = {"character": "str", "synthetic": "str", "creature": "speed"}.get(actor.type)
    if expected is None:
        raise Malformed(
            f"That Foundry file is of the type “{actor.type}”. "
            "Only a character, a synthetic or a creature can be imported."
        )
    attributes = actor.get("attributes")
    if not isinstance(attributes, dict) or expected not in attributes:
        raise Malformed("That Foundry actor is not from the alienrpg system.")
    if len(actor.listed("items")) > MOST_ITEMS:
        raise Malformed(f"That actor has more than {MOST_ITEMS} items.")


def _person(view: View, actor: Document, items: list[Document]) -> Sheet:
    is_gm, is_synthetic = view.seat.is_gm, actor.type == "synthetic"
    npc = is_gm and actor.flag("header.npc")
    passes = is_synthetic and actor.flag("header.synthstress")
    android = is_synthetic and not passes
    best = BEST if is_gm and (is_synthetic or npc) else HUMAN_BEST
    attributes = {
        name: actor.number(f"attributes.{key}", title_of(name), 1, best, 2)
        for name, key in ATTRIBUTES.items()
    }
    strength, career = attributes["strength"], _career(actor)
    row = _row_named(view, CareerTable, career)
    if career and not row and not is_synthetic:
        actor.warn(f"this campaign has no career called {career}, so it is kept as the role.")
    return Sheet.model_validate(
        {
            "id": "actor",
            "name": actor.name,
            "npc": npc,
            "colour": "red" if npc else least_used_colour(view),
            "role": career,
            "career": row,
            "android": android,
            "secret_android": passes,
            "attributes": attributes,
            "skills": {
                name: actor.number(f"skills.{key}", title_of(name), 0, 5)
                for name, key in SKILLS.items()
            },
            "health": actor.number("header.health", "Health", 0, strength, strength),
            "stress": actor.number(
                "header.stress", "stress", 0, 0 if android or npc else MOST_STRESS
            ),
            "experience": actor.number("general.xp", "experience", 0, 999),
            "story_points": actor.number("general.sp", "story points", 0, MOST_STORY_POINTS),
            "signature_item": actor.one_line(actor.text("general.sigItem"), "The signature item"),
            "supplies": {supply: supply_from(actor, items, supply) for supply in SUPPLIES},
            "conditions": _conditions(actor, has_needs=not android),
        }
    )


def _creature(view: View, actor: Document) -> Sheet:
    view.require_gm("bring in a creature")
    health = actor.number("header.health", "Health", 0, 99, 1)
    beast = Beast(
        species=_row_named(view, CreatureTable, actor.name) or "unknown",
        speed=actor.number("attributes.speed", "speed", 1, 5, 1),
        health=max(1, health, actor.number("header.health.max", "full Health", 0, 99)),
        mobility=actor.number("general.mobility", "Mobility", 0, 20),
        observation=actor.number("general.observation", "Observation", 0, 20),
    )
    return Sheet(
        id="actor",
        name=actor.name,
        role="Creature",
        npc=True,
        colour="red",
        beast=beast,
        health=health,
        armor=actor.number("attributes.armorrating", "armor", 0, 20),
    )


def _species(view: View, actor: Document, sheet: Sheet, text: str) -> Iterator[SaveCreature]:
    """A creature's kind, unless the campaign has one of that name which can attack already."""
    if sheet.beast is None:
        return
    table = view.the(CreatureTable)
    if known := table.named(sheet.name):
        if view.the(AttackTable).of(known.id):
            actor.warn("it attacks as this campaign's creature of the same name does.")
        else:
            actor.warn("this campaign's creature of that name has no attacks. Add them under Cast.")
    elif len(table.rows) < MOST_ROWS:
        numbers = sheet.beast.model_dump(exclude={"species"})
        attacks = attacks_of(view, actor) or None
        yield SaveCreature(
            name=sheet.name, text=text, armor=sheet.armor, attacks=attacks, **numbers
        )


def _career(actor: Document) -> str:
    given = str(actor.get("general.career") or "").strip()
    by_code = {str(code): name for code, name in enumerate(CAREERS, 1)}
    return by_code.get(given) or actor.one_line("" if given == "0" else given, "The career")


def _conditions(actor: Document, *, has_needs: bool) -> list[Condition]:
    statuses = set()
    for effect in actor.listed("effects"):
        if not effect.get("disabled") and isinstance(named := effect.get("statuses"), list):
            statuses |= {str(status)[:40] for status in named}
    statuses |= {name for name in HARDSHIPS if actor.flag(f"general.{name}")}
    # Version 4 has a boolean for every condition, of which a sheet knows only some.
    if isinstance(general := actor.get("general"), dict):
        statuses |= {name[:40] for name, value in general.items() if value is True}
    kept = [name for name in HARDSHIPS if name in statuses and has_needs]
    if others := sorted(statuses - {*kept}):
        actor.warn(f"these conditions are left out: {listed(others[:10])}.")
    return [Condition(name=name, every=PERIODS[name]) for name in kept]


def _notes(actor: Document, items: list[Document], unplaced: list[Document]) -> Iterator[str]:
    yield actor.text("notes")
    yield actor.text("general.notes")
    yield actor.text("general.comment")
    yield actor.text("adhocitems")
    for key, label in PROSE.items():
        if text := actor.text(f"general.{key}"):
            yield f"{label}: {text}"
    for path, label in UNTRACKED.items():
        value = actor.get(path)
        if isinstance(value, str | int | float) and str(value).strip("$0.,- ") not in ("", "False"):
            actor.warn(f"{label.lower()} has no place on the sheet, and is in the notes.")
            yield f"{label}: {str(value).replace(chr(0), '')}"
    for item in unplaced:
        lack = "is not in this campaign's Talents" if item.type == "talent" else "has no rule here"
        actor.warn(f"the {item.type.replace('-', ' ')} {item.name} {lack}, and is in the notes.")
        yield f"{item.name}: {description_of(item)}".removesuffix(": ")
    for item in items:
        if item.type in GEAR_TYPES and (text := description_of(item)):
            yield f"{item.name}: {text}"


def _of(items: list[Document], type: str) -> list[Document]:
    return [item for item in items if item.type == type]


def _row_named(view: View, table: type[AnyTable], name: str) -> str | None:
    row = view.the(table).named(name)
    return row.id if row else None
