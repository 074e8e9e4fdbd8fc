"""Preparing a cue, and running it."""

import pytest

from rules.common.binder.cues.common_steps import PHRASES
from rules.common.binder.cues.cue import MOST_STEPS, Cue
from rules.common.binder.cues.game import By, CueRules
from rules.common.binder.cues.names import plainly
from rules.common.binder.cues.wording import FIELD, step_in_words
from rules.common.reveal_warnings import WouldReveal, require_no_reveal
from rules.common.sound.loops import Loop
from rules.common.zones.token import Token
from rules.engine import Conflict, Malformed, NotAllowed, NotFound, Refusal, offers, resolve
from tests.contract.random_play import proposed
from tests.rules.deck import Deck
from tests.rules.game import GAMES, Game

HUSH = {"type": "say", "text": "The fans wind down."}


def on_deck(**options):
    deck = Deck("A : B D C | E", **options)
    deck.ruth = deck.cast("Ruth", deck.ines, "A")
    deck.beast = deck.cast("Beast")
    return deck


@pytest.fixture
def deck():
    return on_deck()


def prepare(game, *steps, title="Lights out", **fields):
    return game.gm.does("create_cue", title=title, steps=list(steps), **fields).events[0].about


def words(game, id):
    cue = game.world.get(Cue, id)
    return [plainly(step_in_words(game.gm.view, cue, step)) for step in cue.steps]


def place(deck, zone="E", **fields):
    return {"type": "place_token", "character": deck.beast, "zone": deck.zone(zone), **fields}


def move(deck, zone, who=None):
    return {"type": "move_token", "token": f"token-of-{who or deck.beast}", "to": deck.zone(zone)}


def test_a_cue_does_what_its_steps_would_do_one_by_one():
    by_cue, by_hand = on_deck(seed=3), on_deck(seed=3)
    steps = [
        {"type": "start_countdown", "name": "Air", "left": 2},
        place(by_cue, "C"),
        {"type": "set_door", "border": by_cue.border("B", "C"), "state": "propped"},
        {"type": "draw_cards", "characters": [by_cue.ruth, by_cue.beast]},
        {"type": "move_token", "token": by_cue.token("Ruth"), "to": by_cue.zone("B")},
        {"type": "take_damage", "character": by_cue.ruth, "amount": 9},
        {"type": "say", "text": "It takes [[2d6]] seconds.\n/w Ines It knows you."},
        {"type": "pass_time", "span": "turn"},
    ]
    cue, _ = prepare(by_cue, *steps), prepare(by_hand, *steps)
    entry = by_cue.gm.does("run_cue", cue=cue)
    told = [
        event
        for step in steps
        for event in by_hand.resolve(by_hand.gm.seat, by_hand.system.parse(step)).events
    ]

    assert list(entry.events[1:]) == told
    assert [x for x in by_cue.world if x.id != cue] == [x for x in by_hand.world if x.id != cue]


def test_it_is_one_entry_with_one_undo_and_is_ticked_off(deck):
    cue = prepare(deck, HUSH, {"type": "unnerve", "by": "stress"})
    before, entries = list(deck.world), len(deck.log)
    deck.gm.does("run_cue", cue=cue)
    after, ran = list(deck.world), deck.world.get(Cue, cue)
    assert (len(deck.log), ran.state, ran.ticked_at) == (entries + 1, "done", "Turn 1")
    assert deck.ines.heard[-2:] == [HUSH["text"], "Ruth's stress rises to 1."]
    assert "Lights out" not in " ".join(deck.ines.heard)

    deck.gm.does("undo")
    assert list(deck.world) == before
    assert HUSH["text"] not in deck.ines.heard
    deck.gm.does("redo")
    assert list(deck.world) == after


def test_a_second_run_must_be_asked_for_and_can_be_undone(deck):
    cue = prepare(deck, HUSH)
    deck.gm.does("run_cue", cue=cue)
    with pytest.raises(Refusal, match="has been run already") as refused:
        deck.gm.does("run_cue", cue=cue)
    assert deck.resolve(deck.gm.seat, deck.system.parse(refused.value.remedy.command)).undoable
    deck.gm.does("rearm_cue", cue=cue)
    deck.gm.does("run_cue", cue=cue)
    assert deck.ines.heard.count(HUSH["text"]) == 3


def test_a_step_that_does_not_fit_is_named_and_nothing_happens(deck):
    cue = prepare(deck, HUSH, place(deck), move(deck, "E"))
    before = deck.world
    for attempt in (deck.gm.warning, deck.gm.does):
        with pytest.raises(Refusal) as refused:
            attempt("run_cue", cue=cue)
        assert (
            str(refused.value) == "Step 3 (Beast goes to E) does not fit: Beast is already there."
        )
    assert deck.world is before


def test_what_is_gone_is_named_and_blocks_the_offer(deck):
    cue = prepare(deck, {"type": "unnerve", "by": "stress"}, place(deck))
    deck.gm.does("delete_character", character=deck.beast)
    refusal = deck.gm.offers(cue)["Run it"].refusal
    assert refusal == "Step 2 (Beast appears in E) does not fit: Beast is gone."
    deck.gm.does("undo")
    assert not deck.gm.offers(cue)["Run it"].refusal


def test_a_step_can_name_a_token_that_another_cue_will_place(deck):
    later, first = prepare(deck, move(deck, "C")), prepare(deck, place(deck))
    with pytest.raises(Refusal, match="Beast is not on the map"):
        deck.gm.does("run_cue", cue=later)
    deck.gm.does("run_cue", cue=first)
    deck.gm.does("run_cue", cue=later)
    assert deck.where("Beast") == "C"


def test_a_step_can_name_what_an_earlier_one_makes_wherever_that_is_moved(deck):
    made = {"type": "create_character", "name": "Shape", "npc": True}
    steps = (made, place(deck, character="step-1-character"), move(deck, "C", "step-1-character"))
    cue = prepare(deck, *steps, HUSH)
    deck.gm.does("move_cue_step", cue=cue, number=4, to=1)
    assert words(deck, cue)[-1] == "The character from step 2 goes to C"
    for type, fields in (("remove_cue_step", {}), ("move_cue_step", {"to": 4})):
        with pytest.raises(Refusal, match="Step 3 needs what step 2 makes"):
            deck.gm.does(type, cue=cue, number=2, **fields)
    deck.gm.does("run_cue", cue=cue)
    assert deck.where("Shape") == "C"


def test_a_step_can_be_for_whoever_plays_a_character_or_stop_a_loop_by_its_sound(deck):
    whisper = {**HUSH, "to": [f"player-of-{deck.ruth}"]}
    loop = (
        {"type": "start_loop", "sound": "engines"},
        {"type": "stop_loop", "loop": "loop-of-engines"},
    )
    cue = prepare(deck, whisper, *loop)
    deck.gm.does("assign_character", character=deck.ruth, seat="tomas")
    deck.gm.does("run_cue", cue=cue)
    assert [HUSH["text"] in each.heard for each in (deck.ines, deck.tomas)] == [False, True]
    assert not deck.world.all(Loop)


def test_text_from_a_page_is_read_without_its_asides_or_brackets(deck):
    text = "[[Beast|Something]] waits for [[d6]] hours. %%It is asleep.%% step-1-token"
    deck.gm.does("run_cue", cue=prepare(deck, {"type": "say", "text": text}), dice=[4])
    assert deck.ines.heard[-2] == "Something waits for [[d6]] hours. step-1-token"


def test_a_link_of_any_spelling_is_read_as_the_page_would_draw_it(deck):
    text = "[[Mutiny/Beast#Its nest]] eats [them](Eggs.md) in [[Nowhere]].![](true-form.png)"
    deck.gm.does("run_cue", cue=prepare(deck, {"type": "say", "text": text}))
    assert deck.ines.heard[-1] == "Beast eats them in Nowhere."
    with pytest.raises(Refusal, match="Step 1"):
        deck.gm.does("run_cue", cue=prepare(deck, {"type": "say", "text": "[[2d6+]] hours"}))


def test_purging_its_words_leaves_the_games_own_rolls_whole(deck):
    steps = ({"type": "say", "text": "[[d6 eggs]]"}, {"type": "roll_panic", "character": deck.ruth})
    entry = deck.gm.does("run_cue", cue=prepare(deck, *steps), dice=[4, 2])
    panic = entry.events[3:]
    deck.gm.does("purge_post", seq=entry.seq)

    assert "eggs" not in " ".join(deck.ines.heard)
    assert panic[0].roll
    assert deck.log[entry.seq - 1].entry.events[3:] == panic


def test_a_secret_that_is_shown_and_hidden_again_is_still_warned_of(deck):
    cue = prepare(deck, place(deck, "B"), move(deck, "E"))
    assert "Ines" in deck.gm.warning("run_cue", cue=cue)
    command = deck.system.parse({"type": "run_cue", "cue": cue})
    outcome = resolve(deck.system, deck.world, deck.gm.seat, command, deck.outside)
    with pytest.raises(WouldReveal, match="will learn of Beast"):
        require_no_reveal(deck.system, deck.world, outcome, deck.gm.seat, command)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"type": "undo"}, "cannot hold the command undo"),
        ({"type": "redo"}, "cannot hold"),
        ({"type": "run_cue", "cue": "any"}, "cannot hold"),
        ({"type": "rearm_cue", "cue": "any"}, "cannot hold"),
        ({"type": "create_cue", "title": "Again"}, "cannot hold"),
        ({"type": "answer_prompt", "prompt": "any"}, "cannot hold"),
        ({"type": "delete_post", "seq": 1}, "cannot hold"),
        ({"type": "write_notes", "text": "Mine"}, "cannot hold"),
        ({"type": "wait_for", "seats": []}, "cannot hold"),
        ({**HUSH, "typed": {"field": "text", "was": ""}}, "cannot have “typed”"),
        ({"type": "dance"}, "has no command 'dance'"),
        ({"type": "say"}, "Text is required"),
        ({"type": "heal", "character": "step-2-character"}, "only what an earlier step makes"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused_by_its_number(deck, step, cause):
    with pytest.raises(Malformed, match=f"Step 2: .*{cause}"):
        prepare(deck, HUSH, step)
    with pytest.raises(Malformed, match=cause):
        deck.gm.does("add_cue_step", cue=prepare(deck, HUSH), step=step)


def test_a_cue_from_a_doctored_export_cannot_run_itself(deck):
    steps = [{"type": "run_cue", "cue": "loop", "again": True}]
    deck.arrange(lambda play: play.put(Cue(id="loop", title="Loop", steps=steps)))
    with pytest.raises(Refusal, match=r"Step 1 .* cannot hold the command run_cue"):
        deck.gm.does("run_cue", cue="loop")


@pytest.mark.parametrize("system", GAMES)
def test_no_import_and_nothing_about_cues_can_be_a_step(system):
    for type, command in Game(system).system.commands.items():
        if type.startswith(("unpack", "lay_out", "import")) or "cue" in type.split("_"):
            assert not command.can_be_prepared, type


def test_steps_have_limits(deck):
    with pytest.raises(Refusal, match=f"at most {MOST_STEPS} steps"):
        deck.gm.does("add_cue_step", cue=prepare(deck, *[HUSH] * MOST_STEPS), step=HUSH)
    with pytest.raises(Malformed, match="at most 100,000 characters"):
        prepare(deck, *[{"type": "say", "text": "a" * 20_000}] * 5)
    with pytest.raises(Malformed, match="null character"):
        prepare(deck, {"type": "set_clock", "changes": {"day": "\0"}})


def test_an_offer_for_a_step_that_has_since_moved_is_refused(deck):
    cue = prepare(deck, HUSH, place(deck))
    removal = deck.gm.offers(cue)["Remove step 1"].command
    deck.resolve(deck.gm.seat, removal)
    with pytest.raises(Conflict):
        deck.resolve(deck.gm.seat, removal)
    assert words(deck, cue) == ["Beast appears in E"]


def test_a_step_is_changed_in_part_or_replaced(deck):
    cue = prepare(deck, {**HUSH, "alias": "The ship"})
    deck.gm.does("edit_cue_step", cue=cue, number=1, changes={"alias": None, "to": ["ines"]})
    assert words(deck, cue) == ["Read aloud, only to Ines: “The fans wind down.”"]
    deck.gm.does("edit_cue_step", cue=cue, number=1, changes=place(deck))
    assert deck.world.get(Cue, cue).steps == (place(deck),)


def test_steps_read_as_sentences_with_todays_names(deck):
    cue = prepare(
        deck,
        {"type": "say", "text": "> **Cold** air.\n\n" + "It goes on and on. " * 50},
        {"type": "move_token", "token": deck.token("Ruth"), "to": deck.zone("B")},
        place(deck, hidden=True, alias="A shape"),
        {"type": "set_door", "border": deck.border("B", "C"), "state": "locked"},
        {"type": "set_lights", "zones": [deck.zone("A"), deck.zone("B")], "lights": "off"},
        {"type": "unnerve", "by": "stress"},
        {"type": "start_countdown", "name": "Reactor", "left": 1, "secret": True},
        {"type": "play_sound", "sound": "alarm", "seats": ["tomas"]},
        {"type": "roll_armor", "character": deck.ruth, "modifier": 2},
        {"type": "edit_character", "character": deck.ruth, "changes": {"health": 1}},
    )
    deck.gm.does("edit_character", character=deck.ruth, changes={"name": "Ruth Adeyemi"})
    first, *rest = words(deck, cue)
    assert first.startswith("Read aloud: “Cold air. It goes on")
    assert first.endswith("…”")
    assert rest == [
        "Ruth Adeyemi goes to B",
        "Beast appears in E (hidden, alias “A shape”)",
        "Lock the door between B and C",
        "Lights off in A and B",
        "One stress for everyone",
        "Start the countdown “Reactor”: 1 Turn (secret)",
        "Play the sound Alarm for Tomas",
        "Roll armor: Ruth Adeyemi (modifier 2)",
        "Change the sheet of Ruth Adeyemi: health 1",
    ]


@pytest.mark.parametrize("system", GAMES)
def test_whatever_is_offered_reads_without_an_id(system):
    game = Game(system, starter=True, seed=1)
    steps = {each.command.type: each.command for each in proposed(game.gm.view)}
    for command in (
        each for type in game.system.commands if (each := steps.get(type)) and each.can_be_prepared
    ):
        (sentence,) = words(game, prepare(game, command.as_json()))
        assert not any(entity.id in sentence for entity in game.gm.view), sentence
        assert not {*"{}[]_"} & {*sentence}, sentence
        assert "unknown" not in sentence


def test_phrases_name_real_commands_and_fields():
    def fields(phrase):
        if isinstance(phrase, By):
            return {phrase.field}.union(*map(fields, phrase.phrases.values()))
        return {name for name, _, _ in FIELD.findall(phrase)}

    stress = Game("stress").system.commands
    for slug in GAMES:
        system = Game(slug).system
        commands = {**Game("firefight").system.commands, **system.commands}
        for rules in system.declared(CueRules):
            for type, phrase in rules.phrases.items():
                # The shared phrases are for Stress Dice's commands, where it has them.
                kind = (stress.get(type) if rules.phrases is PHRASES else None) or commands[type]
                assert fields(phrase) <= kind.model_fields.keys(), type


def test_players_have_nothing_to_do_with_cues(deck):
    cue = prepare(deck, HUSH)
    assert not deck.ines.view.all(Cue)
    assert not [each for each in offers(deck.ines.view) if "cue" in each.command.type]
    with pytest.raises(NotFound):
        deck.ines.does("run_cue", cue=cue)
    with pytest.raises(NotAllowed):
        deck.ines.does("create_cue", title="Mine")


def test_a_gm_on_a_side_can_tell_and_show_but_give_no_orders():
    game = Game("firefight", starter=True, seed=1)
    orders = prepare(game, HUSH, {"type": "remove_token", "token": game.world.all(Token)[0].id})
    game.gm.does("set_two_sides", on=True)
    game.gm.does("take_side", side="red")
    for attempt in (game.gm.warning, game.gm.does):
        with pytest.raises(Refusal, match=r"Step 2 .* While you play a side"):
            attempt("run_cue", cue=orders)
    game.gm.does("run_cue", cue=prepare(game, HUSH, {"type": "play_sound", "sound": "alarm"}))
    assert HUSH["text"] in game.ines.heard
