"""When a cue falls due, and what a player can tell of that."""

import pytest

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.names import plainly
from rules.common.binder.cues.triggers import MOST_AT_ONCE, DueCue
from rules.common.binder.cues.wording import trigger_in_words
from rules.engine import Malformed, NotAllowed, NotFound, Refusal, open_prompts, waiting_on_me
from rules.squad.missions.mission import Mission
from tests.rules.deck import Deck
from tests.rules.game import Game
from tests.rules.stress.conftest import Crew

from .test_cues import HUSH, prepare


@pytest.fixture(params=["stress", "squad"])
def deck(request):
    deck = Deck("A : B : C", system=request.param, seed=1)
    deck.ruth = deck.cast("Ruth", deck.ines, "A")
    return deck


@pytest.fixture
def stress():
    return Game("stress", seed=1)


def waits(game, on, which="", *steps, automatic=False):
    trigger = {"on": on, "which": which, "automatic": automatic}
    return prepare(game, *(steps or [HUSH]), trigger=trigger)


def trap(deck, zone, *steps, automatic=False):
    return waits(deck, "party_enters", deck.zone(zone), *steps, automatic=automatic)


def due(game):
    return {prompt.cue for prompt in open_prompts(game.world, DueCue)}


def state(game, cue):
    return game.world.get(Cue, cue).state


def test_entering_a_zone_asks_the_gm_and_tells_the_player_nothing(deck):
    cue = trap(deck, "B")
    entry = deck.move(deck.ines, "Ruth", "B")
    assert due(deck) == {cue}
    assert waiting_on_me(deck.gm.view) == ("The cue “Lights out” is due.",)
    assert deck.gm.view.the(DueCue).cause == "Ruth has entered B."
    assert not deck.ines.view.all(DueCue)
    assert [each.text({}) for each in entry.events] == ["Ruth goes from A to B."]

    deck.gm.takes("Run it")
    assert (due(deck), state(deck, cue), deck.ines.heard[-1]) == (set(), "done", HUSH["text"])
    deck.move(deck.ines, "Ruth", "A")
    deck.move(deck.ines, "Ruth", "B")
    assert not due(deck)


def test_passing_through_counts_and_does_not_stop_the_walk(deck):
    cue = trap(deck, "B")
    deck.move(deck.ines, "Ruth", "C")
    assert (deck.where("Ruth"), due(deck)) == ("C", {cue})


def test_a_group_sets_a_cue_off_once(deck):
    deck.cast("Jun", deck.tomas, "A")
    trap(deck, "C", automatic=True)
    deck.gm.does("gather_party", zone=deck.zone("C"))
    assert deck.ines.heard.count(HUSH["text"]) == 1


@pytest.mark.parametrize(("dice", "zone"), [((2, 2), "C"), ((6, 6), "A")])
def test_a_move_that_overwatch_holds_up_sets_a_cue_off_only_if_it_arrives(dice, zone):
    crew = Crew("A : B : C", seed=1)
    thug = crew.cast("Thug", zone="B")
    crew.set(health=1)
    crew.takes("rivet-pistol", "Thug")
    crew.gm.does("manoeuvre", character=thug, move="overwatch")
    cue = trap(crew, "C", automatic=True)
    crew.move(crew.ines, "Okafor", "C")
    assert (crew.where("Okafor"), state(crew, cue)) == ("A", "ready")
    crew.answers(crew.gm, "Fire Rivet pistol", *dice)
    assert (crew.where("Okafor"), due(crew)) == (zone, set())
    assert crew.ines.heard.count(HUSH["text"]) == (zone == "C")


def test_the_gms_characters_count_only_as_anyone(deck):
    _, anyone = trap(deck, "C"), waits(deck, "anyone_enters", deck.zone("C"))
    deck.cast("Beast", zone="C")
    assert due(deck) == {anyone}


def test_dismissing_the_question_leaves_the_cue_for_next_time(deck):
    cue = trap(deck, "B")
    deck.move(deck.ines, "Ruth", "B")
    deck.gm.takes("Dismiss")
    assert (due(deck), state(deck, cue)) == (set(), "ready")
    assert "Lights out" not in " ".join(deck.ines.heard)
    deck.move(deck.ines, "Ruth", "A")
    deck.move(deck.ines, "Ruth", "B")
    assert due(deck) == {cue}


def test_a_cue_that_runs_by_itself_is_the_gms_entry_and_no_players_to_change(deck):
    trap(deck, "B", automatic=True)
    move = deck.move(deck.ines, "Ruth", "B")
    ran = deck.log[-1].entry
    assert (ran.seat, ran.type, deck.ines.heard[-1]) == ("gm", "run_cue", HUSH["text"])
    for type, fields in (("edit_post", {"text": "Mine"}), ("delete_post", {}), ("undo", {})):
        with pytest.raises(NotAllowed):
            deck.ines.does(type, seq=ran.seq, **fields)
    with pytest.raises(Refusal, match=f"^Later play stands on that: “{HUSH['text']}”$"):
        deck.ines.does("undo", seq=move.seq)


def test_one_that_no_longer_fits_asks_instead(deck):
    cue = trap(deck, "B", HUSH, {"type": "end_scene"}, automatic=True)
    deck.move(deck.ines, "Ruth", "B")
    assert (deck.where("Ruth"), due(deck)) == ("B", {cue})
    assert HUSH["text"] not in deck.ines.heard


@pytest.mark.parametrize("since", ["nothing", "skip_cue", "run_cue", "delete_cue"])
def test_a_players_undo_does_not_betray_a_cue_that_she_has_not_seen(deck, since):
    cue = trap(deck, "B", {**HUSH, "to": ["tomas"]})
    move = deck.move(deck.ines, "Ruth", "B")
    if since != "nothing":
        with pytest.raises(NotFound):
            deck.ines.does("undo", seq=deck.gm.does(since, cue=cue).seq)
    deck.ines.does("undo")
    assert (deck.where("Ruth"), due(deck)) == ("A", set())
    deck.gm.does("redo", seq=move.seq)
    assert len(due(deck)) == (since == "nothing")


@pytest.mark.parametrize("dismissed", [False, True])
def test_a_cue_stays_due_for_a_second_player_when_the_first_steps_back(deck, dismissed):
    deck.cast("Jun", deck.tomas, "A")
    cue = trap(deck, "B")
    deck.move(deck.ines, "Ruth", "B")
    if dismissed:
        deck.gm.takes("Dismiss")
    deck.move(deck.tomas, "Jun", "B")
    deck.ines.does("undo")
    assert (deck.where("Ruth"), due(deck)) == ("A", {cue})


def test_undo_and_redo_set_nothing_running(deck):
    cue = trap(deck, "B", automatic=True)
    move = deck.move(deck.ines, "Ruth", "B")
    deck.gm.does("undo")
    assert (due(deck), state(deck, cue)) == ({cue}, "ready")
    deck.gm.does("redo")
    deck.gm.does("undo", seq=move.seq, rewind=True)
    assert (deck.where("Ruth"), due(deck), state(deck, cue)) == ("A", set(), "ready")
    deck.gm.does("redo")
    assert (deck.where("Ruth"), due(deck)) == ("B", set())
    assert deck.ines.heard.count(HUSH["text"]) == 1


def test_cues_do_not_set_each_other_running(deck):
    def sends_her_to(zone):
        return {"type": "move_token", "token": deck.token("Ruth"), "to": deck.zone(zone)}

    there = trap(deck, "B", sends_her_to("C"), automatic=True)
    back = trap(deck, "C", sends_her_to("B"), automatic=True)
    deck.move(deck.ines, "Ruth", "B")
    assert (deck.where("Ruth"), state(deck, there), due(deck)) == ("C", "done", {back})
    deck.gm.takes("Run it")
    assert (deck.where("Ruth"), due(deck)) == ("B", set())


def test_only_so_many_run_at_once_and_in_the_order_they_were_made(deck):
    texts = [f"Line {number}." for number in range(MOST_AT_ONCE + 2)]
    for text in texts:
        trap(deck, "B", {"type": "say", "text": text}, automatic=True)
    deck.move(deck.ines, "Ruth", "B")
    assert (deck.ines.heard[-MOST_AT_ONCE:], len(due(deck))) == (texts[:MOST_AT_ONCE], 2)


def test_a_cue_outlives_its_zone_and_works_again_if_that_is_undone(deck):
    cue = trap(deck, "C")
    deck.gm.does("delete_zone", zone=deck.zone("C"))
    words = trigger_in_words(deck.gm.view, deck.world.get(Cue, cue))
    assert plainly(words) == "When the party enters C"
    deck.gm.does("undo")
    deck.move(deck.gm, "Ruth", "C")
    assert due(deck) == {cue}


def test_time_passes(stress):
    round, turn, third, ninth, night = (
        waits(stress, *trigger)
        for trigger in (
            ["round_passes"],
            ["turn_begins"],
            ["turn_begins", 3],
            ["turn_begins", 9],
            ["shift_begins", "night"],
        )
    )
    stress.gm.does("set_clock", changes={"shift": "evening"})
    for span, newly in (
        ("round", {round}),
        ("turn", {turn}),
        ("turn", {third}),
        ("shift", {ninth, night}),
    ):
        before = due(stress)
        stress.gm.does("pass_time", span=span)
        assert due(stress) - before == newly


def test_a_countdown_that_a_cue_will_start_ends_but_one_that_is_stopped_does_not(stress):
    start = prepare(stress, {"type": "start_countdown", "name": "Reactor", "left": 1})
    cue = waits(stress, "countdown_ends", "Reactor")
    stress.gm.does("run_cue", cue=start)
    (countdown,) = stress.world.by_id("countdown")
    stress.gm.does("remove_countdown", countdown=countdown)
    stress.gm.does("start_countdown", name="Air", left=1)
    stress.gm.does("pass_time", span="turn")
    assert not due(stress)
    stress.gm.does("run_cue", cue=start, again=True)
    stress.gm.does("pass_time", span="turn")
    assert due(stress) == {cue}


@pytest.mark.parametrize("hand_dice", [False, True])
def test_time_and_an_act_set_cues_running_while_rolls_are_due(hand_dice):
    crew = Crew("A : B", seed=1, hand_dice=hand_dice)
    crew.set(supplies={"air": 1})
    crew.gm.does("start_countdown", name="Air", left=2)
    panic, wait = {"type": "unnerve", "by": "panic"}, {"type": "pass_time", "span": "turn"}
    cues = [
        waits(crew, "turn_begins", "", panic, automatic=True),
        waits(crew, "countdown_ends", "Air", wait, automatic=True),
        waits(crew, "act_starts", 1, wait, automatic=True),
    ]
    crew.passes("turn")
    crew.passes("turn")
    crew.gm.does("start_act")
    assert [crew.world.get(Cue, cue).runs for cue in cues] == [1, 1, 1]


def test_an_act_starts(stress):
    first, _ = waits(stress, "act_starts", 1), waits(stress, "act_starts", 2)
    stress.gm.does("start_act")
    assert due(stress) == {first}
    assert plainly(trigger_in_words(stress.gm.view, stress.world.get(Cue, first))) == (
        "When Act I starts"
    )


def test_a_mission_ends_and_the_next_begins():
    game = Game("squad", seed=1)
    first = game.world.the(Mission).id
    second = game.gm.does("plan_mission", title="Low water").events[0].about
    ends, begins = waits(game, "mission_ends", first), waits(game, "mission_begins", second)
    game.gm.does("end_mission", mission=first, extracted=[])
    assert due(game) == {ends}
    game.gm.does("begin_mission", mission=second)
    assert due(game) == {ends, begins}


def test_a_gm_on_a_side_is_asked_when_the_enemy_ends_a_turn_or_the_battle():
    game = Game("colonials", starter=True, seed=1)
    game.gm.does("take_side", side="olive")
    game.ines.does("take_side", side="rust")
    second, end = waits(game, "turn_begins", 2), waits(game, "battle_ends", automatic=True)
    while (battle := next(iter(game.world.by_id("battle").values()))).turn == 1:
        assert not due(game)
        person = game.gm if battle.side == "olive" else game.ines
        person.does("end_phase", side=battle.side, phase=battle.phase)
    assert game.gm.view.the(DueCue).cue == second
    game.ines.does("concede", side="rust")
    assert state(game, end) == "done"


def test_a_firefight_begins_and_ends():
    game = Game("firefight", seed=1, starter=True)
    if next(iter(game.world.by_id("fight").values())).on:
        game.gm.does("end_fight")
    begins, ends = waits(game, "turn_begins", 1), waits(game, "fight_ends")
    game.gm.does("start_fight")
    assert due(game) == {begins}
    game.gm.does("end_fight")
    assert due(game) == {begins, ends}


@pytest.mark.parametrize(
    ("trigger", "cause"),
    [
        (["mission_ends"], "Here it can wait for: party_enters"),
        (["party_enters"], "needs a “which”"),
        (["party_enters", "nowhere"], "not one of the choices"),
        (["turn_begins", "0"], "from 1 to 999"),
        (["round_passes", 2], "takes no “which”"),
    ],
)
def test_a_trigger_that_could_never_come_is_refused(stress, trigger, cause):
    with pytest.raises(Malformed, match=cause):
        waits(stress, *trigger)
