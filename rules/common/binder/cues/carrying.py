"""Fitting the cues of a parcel to the campaign that they arrive in.

Whatever a cue names is found by its id, or else by its name. If it is not found the step stays,
and reads as it would had that been deleted, so that the GM can choose again.
"""

from collections.abc import Iterable, Iterator, Mapping

from rules.common.binder.cues.cue import Cue, Named, Trigger
from rules.common.binder.cues.editing import check_step, rearranged
from rules.common.binder.cues.game import occasions_of
from rules.common.binder.cues.names import label_for, with_names
from rules.common.binder.cues.stand_ins import ids_in, maker_of, owner_of, with_step_ids
from rules.common.cast.species import species_command
from rules.common.names import name_key
from rules.common.parcels.parcel import Contents, Names
from rules.common.tables.table import Row
from rules.common.wording import listed, spaced
from rules.engine import Json, Refusal, System, View

MOST_NAMED = 6
SPECIES = "species"
"""The field by which a step names a kind of creature. That is a row, which no cue notes."""


def for_a_parcel(view: View, cue: Cue) -> Cue:
    return with_names(view, cue).as_new()


def species_named(view: View, cues: Iterable[Cue]) -> Names:
    steps = [step for cue in cues for step in cue.steps]
    named = [row for row in _species(view) if any(step.get(SPECIES) == row.id for step in steps)]
    return {SPECIES: {row.id: row.name for row in named}} if named else {}


def fit_cues(contents: Contents, new_ids: Mapping[str, str], rows: Names) -> None:
    """`new_ids` are those of the parcel's own entities, by the ids that its cues still use."""
    last = max((cue.position for cue in contents.view.all(Cue)), default=0)
    cues = sorted(contents.all(Cue), key=lambda cue: cue.position)
    contents.put(
        *(
            _fitted(contents, cue.as_new(), new_ids, rows.get(SPECIES, {})).but(position=position)
            for position, cue in enumerate(cues, last + 1)
        )
    )


def _fitted(
    contents: Contents, cue: Cue, new_ids: Mapping[str, str], species: Mapping[str, str]
) -> Cue:
    view, system = contents.view, System.of(contents.view)
    steps, trigger = _possible_steps(contents, cue), _possible_trigger(contents, cue)
    used = {owner_of(id) for step in steps for id in ids_in(system, step)}
    used |= {trigger.which} if trigger else set()
    names = [each for each in cue.names if each.id in used]
    kinds = {id: name for id, name in species.items() if id in used}
    found = {each.id: new_ids.get(each.id) or _id_here(view, each) for each in names}
    found |= {id: _species_here(view, id, name) for id, name in kinds.items()}
    called = {each.id: each.name for each in names} | kinds
    if lost := [name for id, name in called.items() if found[id] is None]:
        contents.warnings.append(
            f"The cue “{cue.title}” names {listed(lost, MOST_NAMED)}, which cannot be found here. "
            "Open it to choose again."
        )

    def here(id: str) -> str:
        owner = owner_of(id)
        return id.removesuffix(owner) + (found.get(owner) or owner)

    return cue.but(
        steps=[with_step_ids(system, step, here) for step in steps],
        trigger=trigger and trigger.but(which=here(trigger.which)),
        names=[each.but(id=here(each.id)) for each in names],
    )


def _possible_steps(contents: Contents, cue: Cue) -> list[Json]:
    system = System.of(contents.view)
    kept: list[int] = []
    for number, step in enumerate(cue.steps, 1):
        if _is_possible(system, step, number, kept):
            kept.append(number)
    if lost := [*_described(cue, kept)]:
        contents.warnings.append(
            f"Left out of the cue “{cue.title}”, as {system.title} cannot do them: "
            f"{listed(lost, MOST_NAMED)}."
        )
    return rearranged(system, cue.steps, kept)


def _is_possible(system: System, step: Json, number: int, earlier: list[int]) -> bool:
    try:
        check_step(system, step, number)
    except Refusal:
        return False
    return all(maker_of(id) in (None, *earlier) for id in ids_in(system, step))


def _described(cue: Cue, kept: list[int]) -> Iterator[str]:
    for number, step in enumerate(cue.steps, 1):
        if number not in kept:
            yield f"step {number} ({spaced(str(step.get('type'))[:40])})"


def _possible_trigger(contents: Contents, cue: Cue) -> Trigger | None:
    """A file may be a stranger's, so nothing in it runs as the GM's until they have read it."""
    if cue.trigger is None:
        return None
    if cue.trigger.on not in occasions_of(System.of(contents.view)):
        contents.warnings.append(
            f"What the cue “{cue.title}” waited for does not happen here, so it runs only by hand."
        )
        return None
    if cue.trigger.automatic:
        contents.warnings.append(f"The cue “{cue.title}” ran by itself. Here it asks you first.")
    return cue.trigger.but(automatic=False)


def _id_here(view: View, named: Named) -> str | None:
    """Of two things with its name, neither is taken."""
    things = view.by_id(named.kind)
    if named.id in things:
        return named.id
    wanted = name_key(named.name)
    ids = [id for id, thing in things.items() if name_key(label_for(view, thing)) == wanted]
    return ids[0] if len(ids) == 1 else None


def _species_here(view: View, id: str, name: str) -> str | None:
    by_id = (row for row in _species(view) if row.id == id)
    by_name = (row for row in _species(view) if name_key(row.name) == name_key(name))
    row = next(by_id, None) or next(by_name, None)
    return row.id if row else None


def _species(view: View) -> list[Row]:
    save = species_command(view)
    return [row for table in view.all(save.table) for row in table.rows] if save else []
