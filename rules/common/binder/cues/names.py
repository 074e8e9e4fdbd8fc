"""What to call the things that a cue names: by today's name, or else by the last one known."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.boards.zones.plan import Border, Link, Zone
from rules.common.binder.cues.cue import Cue, Named
from rules.common.binder.cues.stand_ins import MADE, OF, ids_in, owner_of
from rules.common.binder.links import LINKABLE, Target
from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, character_behind
from rules.common.ids import is_an_id
from rules.common.sound.built_in import AMBIENCES, EFFECTS
from rules.common.tables.table import tables_in
from rules.common.tokens import BaseToken
from rules.common.wording import listed, spaced
from rules.engine import Entity, Json, NotFound, Seat, System, Value, View

Word = str | Target
"""A piece of a sentence. A target is drawn as a link."""


def label_for(view: View, thing: Entity) -> str:
    if isinstance(thing, Border | Link):
        ends = sorted(zone.name for id in thing.zones if (zone := view.find(Zone, id)))
        way = "opening" if thing.type == "open" else thing.type
        return f"the {way} between {listed(ends)}"
    return own_name(thing) or f"the {spaced(thing.kind.removeprefix('stage_'))}"


def own_name(thing: Entity) -> str:
    """Its name or title, or else that of what it holds, as a spare skin holds a skin."""
    holders = (thing, *(held for held in vars(thing).values() if isinstance(held, Value)))
    names = (getattr(each, field, "") for each in holders for field in ("name", "title", "caption"))
    return next(filter(None, names), "")


def with_names(view: View, cue: Cue) -> Cue:
    """The cue, with a note of what each thing that it names is called."""
    ids = [owner_of(id) for step in cue.steps for id in ids_in(System.of(view), step)]
    ids += [cue.trigger.which] if cue.trigger and is_an_id(cue.trigger.which) else []
    names = {each.id: each for each in cue.names if each.id in ids}
    for id in dict.fromkeys(ids):
        with suppress(NotFound):
            thing = view.find(Seat, id) or view.anything(id)
            names[id] = Named(id=id, kind=thing.kind, name=label_for(view, thing))
    return cue.but(names=tuple(names.values()))


def gone(view: View, cue: Cue, ids: Iterable[str]) -> Named | None:
    """The first of these that the cue once knew, and that is no longer there."""
    owners = {owner_of(id) for id in ids}
    known = (each for each in cue.names if each.id in owners)
    return next((each for each in known if view.recall(_today, each.kind, each.id) is None), None)


def word_for(view: View, cue: Cue, step: Json, id: str) -> Word:
    if found := OF.fullmatch(id):
        owner = word_for(view, cue, step, found[2])
        return f"{plainly([owner])}'s player" if found[1] == "player" else owner
    if found := MADE.fullmatch(id):
        return f"the {spaced(found[2].removeprefix('stage_'))} from step {found[1]}"
    if known := next((each for each in cue.names if each.id == id), None):
        return view.recall(_today, known.kind, id) or known.name
    return _part_name(view, step, id) or ("something unknown" if _is_random(id) else spaced(id))


def plainly(words: Iterable[Word]) -> str:
    return "".join(word if isinstance(word, str) else word.name for word in words)


def _today(view: View, kind: str, id: str) -> Word | None:
    thing = view.by_id(kind).get(id)
    if isinstance(thing, BaseToken) and thing.shows("character"):
        thing = view.find(Character, thing.character) or thing
    elif isinstance(thing, BaseContact):
        thing = view.find(Character, character_behind(view, id)) or thing
    if thing is None:
        return None
    return Target.of(thing) if isinstance(thing, LINKABLE) else label_for(view, thing)


def _part_name(view: View, step: Json, id: str) -> str:
    """For what is no entity: a built-in sound, a piece of gear, or a row of a rule table."""
    sound = EFFECTS.get(id) or AMBIENCES.get(id)
    if sound and ("sound" in step or "loop" in step):
        return sound.name
    owners = [view.find(Character, owner_of(each)) for each in ids_in(System.of(view), step)]
    parts = (part for whole in (*filter(None, owners), *tables_in(view)) for part in _parts(whole))
    return next((vars(part).get("name", "") for part in parts if vars(part).get("id") == id), "")


def _parts(whole: Entity) -> Iterator[Value]:
    for held in vars(whole).values():
        if isinstance(held, tuple):
            yield from (part for part in held if isinstance(part, Value))


def _is_random(id: str) -> bool:
    return len(id) >= 12 and id.isalnum() and not id.isalpha()
