"""A record of what a roll's successes did, so that it can be reversed if the GM overrules it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import JsonValue

from rules.common.telling import tell_of
from rules.engine import (
    ALL_SEEING,
    Play,
    Prompt,
    World,
    differences,
    fields_of,
    value_at,
    with_value,
)
from rules.stress.dice.open_roll import Edit, Effect, OpenRoll
from rules.stress.nerves.stress_level import shift_stress
from rules.stress.scene.combatant import Combatant
from rules.stress.sheet import Sheet


@contextmanager
def recording_effects(play: Play, roll: OpenRoll) -> Iterator[None]:
    """Record on a roll each change made in the block, as the effect of its next successes."""
    before, made = play.world, len(play.created)
    yield
    effect = Effect(
        spent=roll.spent,
        blow=roll.blow,
        edits=tuple(_edits(play, before)),
        prompts=tuple(each.id for each in play.created[made:] if isinstance(each, Prompt)),
        fallen=tuple(
            each for each in before.all(Combatant) if play.get(Sheet, each.character).dead
        ),
    )
    play.change(roll, effects=(*roll.effects, effect))


def take_back(play: Play, roll: OpenRoll) -> None:
    """Reverse, latest first, the effects of the successes that a roll no longer has."""
    touched: dict[str, None] = {}
    while roll.spent > roll.successes and roll.effects:
        *earlier, effect = roll.effects
        _reverse(play, effect)
        touched |= dict.fromkeys(edit.entity for edit in effect.edits)
        roll = play.change(roll, effects=earlier, spent=effect.spent, blow=effect.blow)
    for sheet in filter(None, (play.world.find(Sheet, id) for id in touched)):
        health = "" if sheet.npc else f": health {sheet.health}"
        tell_of(play, sheet, f"no longer feels what was overruled{health}.")
    if roll.spent > roll.successes:
        play.tell(
            "What this roll has already done stays. Undo it, or edit the sheet.", to=ALL_SEEING
        )


def _edits(play: Play, before: World) -> Iterator[Edit]:
    for entity in (*play.touched(Sheet), *play.touched(Combatant)):
        was = before.find(type(entity), entity.id)
        old, new = fields_of(was or entity), fields_of(entity)
        for path in differences(old, new):
            texts = [json.dumps(value_at(each, path)) for each in (old, new)]
            yield Edit(entity=entity.id, path=path, before=texts[0], after=texts[1])


def _reverse(play: Play, effect: Effect) -> None:
    for fighter in effect.fallen:
        is_out = not Combatant.of(play.world, fighter.character)
        if is_out and play.world.find(Sheet, fighter.character):
            play.put(fighter)
    for id in effect.prompts:
        if prompt := play.world.find(Prompt, id):
            play.remove(prompt)
    for edit in effect.edits:
        if entity := play.world.find(Sheet, edit.entity) or play.world.find(Combatant, edit.entity):
            _reverse_edit(play, entity, edit)


def _reverse_edit(play: Play, entity: Sheet | Combatant, edit: Edit) -> None:
    """Whatever has happened to the same field since is kept."""
    before, after, fields = json.loads(edit.before), json.loads(edit.after), fields_of(entity)
    value: JsonValue = value_at(fields, edit.path)
    match entity, edit.path, value:
        case Sheet() as sheet, ("stress",), _:
            shift_stress(play, sheet, before - after)
            return
        case Sheet() as sheet, ("health",), _:
            value = min(max(sheet.health + before - after, 0), sheet.full_health)
        case Sheet(), ("injuries",), list(injuries) if value != after:
            value = [each for each in injuries if each in before or each not in after]
        case _ if value == after:
            value = before
    play.put(entity.model_validate(with_value(fields, edit.path, value)))
