"""Random fights that fill in what an offer needs, which the contract's random play never does."""

import random
from contextlib import suppress

from rules.engine import Prompt, Refusal, offers
from rules.squad.characters.alien_action import AlienAction
from rules.squad.fight.positions import Hold, Watch
from rules.squad.missions.memorial import Fallen
from rules.squad.sheet import Sheet, soldiers
from tests.rules.squad.conftest import Squad

FIGHTING = {
    *("shoot_to_kill", "close_quarters", "go_into_overwatch", "entrench", "alien_acts"),
    *("spend_hold", "answer_prompt", "dismiss_prompt", "give_aid", "grant_forward"),
}


def filled_in(offer, luck):
    command = offer.command.as_json()
    for need in offer.needs:
        values = [choice.value for choice in need.choices]
        if need.type == "choice" and values:
            command[need.field] = luck.choice(values)
        elif need.type == "choices":
            command[need.field] = [value for value in values if luck.random() < 0.8]
    return command


def test_a_fight_never_strands_an_action_a_position_or_a_death(seed):
    table, luck = Squad("A : B D C", seed=seed), random.Random(seed)
    table.set("Stalker", max_threshold=60, damage="d6")
    for _ in range(150):
        view = table.gm.view
        subjects = view.all(Prompt) if luck.random() < 0.7 else ()
        subject = luck.choice(subjects or view.all(Sheet))
        fitting = [each for each in offers(view, subject) if each.command.type in FIGHTING]
        command = (
            filled_in(luck.choice(fitting), luck) if luck.random() < 0.95 else {"type": "undo"}
        )
        with suppress(Refusal):
            table.resolve(table.gm.seat, table.system.parse(command))

        world = table.world
        assert all(prompt.is_needed(world) for prompt in world.all(Prompt))
        assert world.all(Prompt) or not (world.all(AlienAction) or world.all(Watch))
        for position in (*world.all(Hold), *world.all(Watch)):
            assert world.get(Sheet, position.character).is_up
        assert all(sheet.is_up == (sheet.threshold > 0) for sheet in world.all(Sheet))
        assert len(world.all(Fallen)) == sum(each.is_dead for each in soldiers(world))
    assert any(event.startswith("Stalker attacks") for event in table.gm.heard)
