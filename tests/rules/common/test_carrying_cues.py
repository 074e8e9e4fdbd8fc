"""A page's cues, in the campaign that the page is carried to."""

import pytest

from rules.common.binder.cues.cue import Cue
from rules.common.binder.page import Page
from rules.common.binder.parcels import UnpackPages
from rules.common.binder.random_table import RandomTable
from rules.common.zones.token import Token
from rules.engine import Refusal
from tests.rules.common.test_cues import HUSH, move, on_deck, place, prepare, words
from tests.rules.deck import Deck
from tests.rules.game import Game


@pytest.fixture
def old():
    deck = on_deck(seed=1)
    deck.page = deck.gm.does("create_page", title="Act I").events[0].about
    return deck


def carry(old, new):
    """Gives the cue as it arrives, and the warnings."""
    parcel = UnpackPages.pack(old.gm.view, old.page)
    warnings = parcel.dry_run(new.gm.view).warnings
    page = new.resolve(new.gm.seat, parcel).events[0].about
    (cue,) = (cue for cue in new.world.all(Cue) if cue.page == page)
    return cue, warnings


def test_a_cue_finds_its_zones_and_characters_by_name_and_arrives_ready(old):
    trigger = {"on": "party_enters", "which": old.zone("B")}
    id = prepare(old, place(old), move(old, "C"), page=old.page, trigger=trigger)
    old.gm.does("run_cue", cue=id)
    new = on_deck(seed=2)

    cue, warnings = carry(old, new)
    new.gm.does("run_cue", cue=cue.id)

    assert (warnings, cue.state, cue.trigger.which) == ([], "ready", new.zone("B"))
    assert Token.of(new.world, new.beast).zone == new.zone("C") != old.zone("C")


def test_a_cue_uses_the_copies_that_came_with_it_even_in_its_own_campaign(old):
    rows = [{"low": 1, "high": 6, "text": "A torch"}]
    table = {"type": "create_random_table", "title": "Loot", "dice": "d6", "rows": rows}
    old.resolve(old.gm.seat, old.system.parse({**table, "page": old.page}))
    loot = old.world.the(RandomTable).id
    share = {"type": "share_page", "page": old.page, "everyone": True}
    prepare(old, {"type": "roll_on_table", "table": loot}, share, place(old), page=old.page)

    cue, warnings = carry(old, old)

    assert old.world.get(RandomTable, cue.steps[0]["table"]).page == cue.page != old.page
    assert (cue.steps[1]["page"], cue.steps[2], warnings) == (cue.page, place(old), [])
    assert len(old.world.all(Page)) == 2


def test_what_is_missing_or_there_twice_is_named_and_stops_the_cue_until_it_is_mended(old):
    id = prepare(old, HUSH, place(old), page=old.page)
    new = Deck("E", seed=2)
    new.draw("E", "Other deck")

    cue, warnings = carry(old, new)

    assert warnings == [
        "The cue “Lights out” names Beast and E, which cannot be found here. "
        "Open it to choose again."
    ]
    assert words(new, cue.id) == words(old, id)
    with pytest.raises(Refusal, match="Beast is gone"):
        new.gm.does("run_cue", cue=cue.id)


def test_another_game_keeps_the_steps_that_it_can_do(old):
    beast = {"type": "add_creature", "species": "tallyman"}
    shown = {"type": "show", "character": "step-1-character"}
    handout = {"type": "create_handout", "title": "Memo"}
    given = {"type": "show_handout", "handout": "step-3-handout", "everyone": True}
    prepare(old, beast, shown, handout, given, page=old.page, trigger={"on": "round_passes"})

    cue, warnings = carry(old, Game("colonials", seed=2))

    assert (cue.steps, cue.trigger) == ((handout, given | {"handout": "step-1-handout"}), None)
    assert warnings == [
        "Left out of the cue “Lights out”, as Colonials cannot do them: "
        "step 1 (add creature) and step 2 (show).",
        "What the cue “Lights out” waited for does not happen here, so it runs only by hand.",
    ]


def test_no_cue_from_a_file_runs_by_itself(old):
    prepare(old, HUSH, page=old.page, trigger={"on": "round_passes", "automatic": True})

    cue, warnings = carry(old, Game(seed=2))

    assert (cue.trigger.on, cue.trigger.automatic) == ("round_passes", False)
    assert warnings == ["The cue “Lights out” ran by itself. Here it asks you first."]


def test_a_cue_still_waits_for_a_countdown_that_has_not_started_here(old):
    old.gm.does("start_countdown", name="Scuttle", left=3)
    prepare(old, HUSH, page=old.page, trigger={"on": "countdown_ends", "which": "Scuttle"})

    cue, warnings = carry(old, Game(seed=2))

    assert (cue.trigger.which, warnings) == ("Scuttle", [])


def test_a_kind_of_creature_is_found_by_its_name_or_named(old):
    new = Game(seed=2)
    husk, wraith, own = (
        game.gm.does("save_creature", name=name).events[0].about
        for game, name in ((old, "Husk"), (old, "Wraith"), (new, "Husk"))
    )
    prepare(old, *({"type": "add_creature", "species": id} for id in (husk, wraith)), page=old.page)

    cue, warnings = carry(old, new)

    assert [step["species"] for step in cue.steps] == [own, wraith]
    assert warnings == [
        "The cue “Lights out” names Wraith, which cannot be found here. Open it to choose again."
    ]
