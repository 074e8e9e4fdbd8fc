"""The tree of pages, its links, and the players' journal."""

import pytest

from rules.boards.zones.plan import Zone
from rules.common.binder.links import completions, linking_to, target_of
from rules.common.binder.markup import Link, spoken
from rules.common.binder.page import DEEPEST, Page, children_of
from rules.common.characters.character import Character
from rules.common.screen.forms import form_fields
from rules.engine import Conflict, Malformed, NotAllowed, NotFound, Refusal, Unfinished
from rules.squad.missions.mission import Mission
from rules.stress.tables.acts import Act, ActTable
from tests.rules.game import GAMES, Game


@pytest.fixture
def game():
    game = Game(starter=True, seed=1)
    game.ines.does("claim_character", character=game.named(Character, "Ruth Adeyemi").id)
    return game


def page(person, title, text="", **fields):
    return person.does("create_page", title=title, text=text, **fields).events[0].about


def shared(game, text, title="Briefing", **fields):
    id = page(game.gm, title, text, **fields)
    game.gm.does("share_page", page=id, everyone=True)
    return id


def text_of(person, id):
    return person.view.get(Page, id).text


def titles(person, parent=None):
    return [person.view.get(Page, id).title for id in children_of(person.view, parent)]


@pytest.mark.parametrize("system", GAMES)
def test_a_page_is_private_until_it_is_shared_and_then_only_with_those_named(system):
    game = Game(system, starter=True, seed=1)
    heard = game.ines.heard
    id = page(game.gm, "The plot", "They are all asleep.")
    assert (titles(game.ines), game.ines.heard) == ([], heard)

    game.gm.does("share_page", page=id, seats=["ines"])
    assert [titles(each) for each in game.people] == [["The plot"], ["The plot"], [], []]
    assert game.ines.heard[-1] == "Mara shares the page “The plot”."
    with pytest.raises(NotAllowed):
        game.ines.does("edit_page", page=id, changes={"text": ""})
    with pytest.raises(NotFound):
        game.tomas.does("edit_page", page=id, changes={"text": ""})

    game.gm.does("share_page", page=id)
    assert titles(game.ines) == []


def test_sharing_a_page_shares_those_under_it_only_when_asked(game):
    top = page(game.gm, "Ship")
    middle = page(game.gm, "What is really aboard", parent=top)
    low = page(game.gm, "Manifest", parent=middle)
    for id in (top, low):
        game.gm.does("share_page", page=id, everyone=True)
    assert (titles(game.ines), titles(game.ines, top)) == (["Ship"], ["Manifest"])

    game.gm.does("share_page", page=top, everyone=True, with_those_under=True)
    assert titles(game.ines, top) == ["What is really aboard"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Ask [[Ruth Adeyemi]].", "Ask [[Ruth Adeyemi]]."),
        ("Ask [[ruth  ADEYEMI|her]].", "Ask [[ruth  ADEYEMI|her]]."),
        ("Fear [[The Tallyman]].", "Fear […]."),
        ("Fear [[Nobody at all]].", "Fear […]."),
        ("Fear [[The Tallyman|it]].", "Fear it."),
        ("| [[The Tallyman\\|it]] |", "| it |"),
        ("Go to [[Reactor]].", "Go to […]."),
        ("`[[Mutiny]]`", "`[…]`"),
        ("[[Mutiny/Briefing#The traitor]]", "[[Briefing]]"),
        ("See [this](Mutiny.md).", "See this."),
        ("See [this](https://example.org/a).", "See [this](https://example.org/a)."),
        ("![[Mutiny]]![](eggs.png)", ""),
        ("Wait [[2d6 rounds]].", "Wait [[2d6 rounds]]."),
        ("Wait in [[D4 airlock]].", "Wait in […]."),
        ("Roll on [[1d6 ways to die]].", "Roll on […]."),
        ("See [Mutiny](Act%202/Mutiny.md).", "See […]."),
        ("See [[Act 2/Mutiny|mutiny]].", "See […]."),
        ("Safe %%for now%%.", "Safe."),
        ("One\n\n%%\nIt lies.\n%%\n\nTwo", "One\n\nTwo"),
        ("Safe. %%Never closed\n\nAt all", "Safe."),
    ],
)
def test_a_reader_is_sent_no_aside_and_no_name_that_they_do_not_know(game, typed, read):
    page(game.gm, "Mutiny")
    game.gm.does("paste_random_table", title="1d6 ways to die", text="Cold")
    id = shared(game, typed)

    assert [text_of(each, id) for each in (game.gm, game.ines)] == [typed, read]


@pytest.mark.parametrize(("words", "read"), [("eggs.png", ""), ("Eggs", ""), ("Wet", "\\|Wet")])
def test_a_pictures_name_is_not_sent_as_its_description(game, words, read):
    id = shared(game, "")
    game.gm.does("add_page_picture", page=id, name="eggs.png", file="f1")
    game.gm.does("edit_page", page=id, changes={"text": f"![{words}](art/eggs.png)"})

    assert text_of(game.ines, id) == f"![[f1{read}]]"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Safe.\n%%So far,\nshe lies.\n%%", "Safe.\n%%In Act I,\nshe lies.\n%%"),
        ("Safe.", "Safe.\n%%Mind:\nshe lies, twice.\n%%"),
    ],
)
def test_crossed_edits_are_not_merged_if_that_would_open_an_aside(game, first, second):
    was = "Safe.\n%%Mind:\nshe lies.\n%%"
    id = shared(game, was)
    typed = {"field": "changes.text", "was": was}
    game.gm.does("edit_page", page=id, changes={"text": first})
    with pytest.raises(Conflict) as refusal:
        game.gm.does("edit_page", page=id, changes={"text": second}, typed=typed)
    assert refusal.value.remedy.command["changes"] == {"text": second}

    game.gm.does("edit_page", page=id, changes={"text": f"Hello.\n{was}"}, typed=typed)
    assert text_of(game.ines, id).split() == ["Hello.", "Safe."]


@pytest.mark.parametrize("kind", ["page", "handout"])
def test_readers_get_nothing_half_typed_from_a_gm_who_plays_a_side(kind):
    game = Game("colonials", starter=True, seed=1)
    game.gm.does("take_side", side="olive")
    game.ines.does("take_side", side="rust")
    own = {kind: game.gm.does(f"create_{kind}", title="Orders").events[0].about}
    typed = {"field": "changes.text", "was": "", "unfinished": True}
    game.gm.does(f"edit_{kind}", **own, changes={"text": "Hold"}, typed=typed)
    game.gm.does("share_page" if kind == "page" else "show_handout", **own, seats=["ines"])

    with pytest.raises(Unfinished):
        game.gm.does(f"edit_{kind}", **own, changes={"text": "Hold [[The ambu"}, typed=typed)


def test_a_gap_is_filled_once_the_reader_learns_the_name_and_not_by_a_good_guess(game):
    id = shared(game, "[[Reactor]], [[The Tallyman]]")
    page(game.ines, "The Tallyman")
    assert text_of(game.ines, id) == "[…], […]"

    ruth = game.named(Character, "Ruth Adeyemi").id
    game.gm.does("reveal_zone", zone=game.named(Zone, "Reactor").id, characters=[ruth])
    assert text_of(game.ines, id) == "[[Reactor]], […]"


@pytest.mark.parametrize("secret", ["The Tallyman", "Reactor", "Mutiny"])
def test_a_players_character_named_after_a_secret_fills_no_gap(game, secret):
    page(game.gm, "Mutiny")
    id = shared(game, f"[[{secret}]]")
    table = game.gm.does("create_random_table", title="Omens", rows=[{"text": f"[[{secret}]]!"}])
    ruth = game.named(Character, "Ruth Adeyemi").id
    game.ines.does("edit_character", character=ruth, changes={"name": secret.upper()})
    game.tomas.does("create_character", name=secret)
    game.gm.does("roll_on_table", table=table.events[0].about)

    assert {(text_of(each, id), each.heard[-1]) for each in game.people[1:]} == {("[…]", "[…]!")}


def test_a_link_to_a_character_who_is_yet_to_be_made_mends_for_its_readers(game):
    id = shared(game, "[[Pell]]")
    game.tomas.does("create_character", name="Pell")

    assert text_of(game.ines, id) == "[[Pell]]"


def test_a_link_leads_to_the_nearest_of_its_name_and_mends_when_the_name_appears(game):
    def leads_to(written, source=""):
        target = target_of(game.gm.view, Link(written, ""), source)
        return target and target.id

    assert leads_to("Summary") is None
    acts = [page(game.gm, title) for title in ("Act I", "Act II")]
    summaries = [page(game.gm, "Summary", parent=act) for act in acts]
    assert [leads_to("summary", act) for act in acts] == summaries
    assert leads_to("Act II/Summary.md#End", acts[0]) == summaries[1]

    about_it = page(game.gm, "Reactor")
    assert leads_to("Reactor") == about_it
    assert leads_to("Reactor", about_it) == game.named(Zone, "Reactor").id
    page(game.ines, "The Tallyman")
    assert leads_to("The Tallyman") == game.named(Character, "The Tallyman").id


def test_each_thing_lists_only_the_links_to_it_that_the_seat_can_read(game):
    ruth = game.named(Character, "Ruth Adeyemi")
    shared(game, "[[Ruth Adeyemi]]")
    shared(game, "%%[[Ruth Adeyemi]]%%", "Aside")
    page(game.gm, "Traitors", "[[Ruth Adeyemi|she]]")
    notes = {"notes": "[[ruth adeyemi]] hides here."}
    game.gm.does("edit_zone", zone=game.named(Zone, "Galley").id, changes=notes)

    assert [[each.name for each in linking_to(p.view, ruth)] for p in game.people[:2]] == [
        ["Aside", "Briefing", "Galley", "Traitors"],
        ["Briefing"],
    ]


def test_completion_puts_names_that_start_so_first_and_holds_no_secret(game):
    page(game.gm, "Tally sheet")

    assert [each.name for each in completions(game.gm.view, "tal")] == [
        "Tally sheet",
        "The Tallyman",
    ]
    assert completions(game.ines.view, "tal") == []


def test_completion_minds_accents_no_more_than_find_does(game):
    page(game.gm, "Zoë’s bunk")

    assert [each.name for each in completions(game.gm.view, "zoe's")] == ["Zoë’s bunk"]


def test_renaming_mends_the_gms_links_in_the_same_undo_and_leaves_the_journal_alone(game):
    text = "[[Junction]], [[junction|here]], [there](Junction.md), [food](Galley.md)"
    own, journal = page(game.gm, "Plot", text), page(game.ines, "Junction", "[[Junction]]")
    game.gm.does("edit_zone", zone=game.named(Zone, "Junction").id, changes={"name": "Hub"})
    assert text_of(game.gm, own) == "[[Hub]], [[Hub\\|here]], [[Hub\\|there]], [food](Galley.md)"
    assert text_of(game.gm, journal) == "[[Junction]]"

    game.gm.does("undo")
    assert text_of(game.gm, own) == text


def test_a_new_name_cannot_open_an_aside(game):
    id = shared(game, "[[Junction]] is safe. %%It is not.%%")
    game.gm.does("edit_zone", zone=game.named(Zone, "Junction").id, changes={"name": "Hub %%nest"})

    assert text_of(game.ines, id) == "[…] is safe."


def test_pages_are_moved_and_never_under_themselves(game):
    one, two, three = (page(game.gm, title) for title in ("One", "Two", "Three"))
    game.gm.takes("Move up", three)
    game.gm.takes("Move down", one)
    assert titles(game.gm) == ["Three", "One", "Two"]

    game.gm.does("move_page", page=two, parent=one)
    with pytest.raises(Refusal, match="under itself"):
        game.gm.does("move_page", page=one, parent=two)
    out = game.gm.does("move_page", page=two)
    game.gm.does("move_page", page=one, parent=two)
    with pytest.raises(Refusal, match="under itself"):
        game.gm.does("undo", seq=out.seq)


def test_the_tree_has_a_greatest_depth(game):
    parent = None
    for _ in range(DEEPEST):
        parent = page(game.gm, "Down", parent=parent)
    with pytest.raises(Refusal, match="at most 12 deep"):
        page(game.gm, "Too far", parent=parent)


def test_deleting_a_page_takes_those_under_it_and_one_undo_brings_them_back(game):
    top = page(game.gm, "Act I")
    page(game.gm, "Scene", parent=top)
    game.gm.takes("Delete with its pages", top)
    assert game.gm.view.all(Page) == ()

    game.gm.does("undo")
    assert titles(game.gm, top) == ["Scene"]


def test_a_box_is_ticked_even_if_its_line_has_moved(game):
    id = page(game.gm, "To do", "New line\r\n- [ ] Wake\n> 1. [X] Eat")
    game.gm.does("tick_box", page=id, line=1, words="Wake")
    game.gm.does("tick_box", page=id, line=3, ticked=False)
    assert text_of(game.gm, id) == "New line\n- [x] Wake\n> 1. [ ] Eat"

    with pytest.raises(Conflict, match="no longer"):
        game.gm.does("tick_box", page=id, line=2, words="Sleep")


def test_a_page_that_is_too_long_says_what_to_do(game):
    with pytest.raises(Malformed, match="Move some to a page under it"):
        game.gm.does("edit_page", page=page(game.gm, "Epic"), changes={"text": "a" * 20_001})


def test_any_player_writes_in_the_journal_and_crossed_edits_are_both_kept(game):
    id = page(game.ines, "Clues", "One\n\nTwo")
    typed = {"field": "changes.text", "was": "One\n\nTwo"}
    game.tomas.does("edit_page", page=id, changes={"text": "One!\n\nTwo"}, typed=typed)
    game.ines.does("edit_page", page=id, changes={"text": "One\n\nTwo [[Us]]"}, typed=typed)
    assert {text_of(each, id) for each in game.people} == {"One!\n\nTwo [[Us]]"}

    with pytest.raises(NotAllowed):
        game.watcher.does("edit_page", page=id, changes={"text": ""})
    with pytest.raises(NotAllowed, match="whoever began"):
        game.tomas.does("delete_page", page=id)
    game.ines.does("delete_page", page=id)


@pytest.mark.parametrize("text", ["It is [[The Tallyman|nothing]].", "%%They are wrong.%%"])
def test_the_gm_cannot_hide_anything_in_the_journal(game, text):
    id = page(game.ines, "Clues")
    with pytest.raises(Refusal, match="everyone reads"):
        game.gm.does("edit_page", page=id, changes={"text": text})
    game.gm.does("edit_page", page=id, changes={"text": "Ask [[Ruth Adeyemi]]."})


def test_no_page_crosses_between_the_journal_and_the_gms_own(game):
    own, journal = shared(game, "Orders"), page(game.ines, "Clues")
    for moved, parent in ((own, journal), (journal, own)):
        with pytest.raises(Refusal, match="journal"):
            game.gm.does("move_page", page=moved, parent=parent)
    with pytest.raises(NotAllowed):
        page(game.ines, "Ours", parent=own)


def test_a_quotation_is_spoken_with_its_links_as_words_and_without_its_asides():
    text = "The [[Reactor]] hums %%lie%%, [[Plot/Ship|she]] says, for [[d6]] hours. ![[core.png]]"

    assert spoken(text) == "The Reactor hums, she says, for [[d6]] hours."


def test_an_acts_notes_are_among_the_backlinks_and_follow_a_rename(game):
    acts, galley = game.gm.view.the(ActTable), game.named(Zone, "Galley")
    changes = {"notes": "Start in [[Galley]].", "opening": "[[Galley]]"}
    game.gm.does("edit_row", table=acts.id, row=acts.rows[1].id, changes=changes)
    assert [each.name for each in linking_to(game.gm.view, galley)] == [acts.rows[1].name]
    assert linking_to(game.ines.view, galley) == ()
    assert [each.has_links for each in form_fields(Act, changes)] == [True, False]

    game.gm.does("edit_zone", zone=galley.id, changes={"name": "Mess"})
    act = game.gm.view.the(ActTable).rows[1]
    assert (act.notes, act.opening) == ("Start in [[Mess]].", "[[Galley]]")


def test_a_name_is_offered_only_if_a_link_to_it_would_work(game):
    for title in ("Zoë <b>", "Zoë | 田中", "Zoë ]", "Zoë 100%%"):
        page(game.gm, title)

    assert [each.name for each in completions(game.gm.view, "zoë")] == ["Zoë <b>"]


def test_a_missions_notes_are_among_the_backlinks_and_follow_a_rename():
    game = Game("squad", starter=True, seed=1)
    mission, zone = game.world.the(Mission), game.named(Zone, "Forecourt")
    changes = {"notes": "Land in [[Forecourt]].", "briefing": "[[Forecourt]]"}
    game.gm.does("edit_mission", mission=mission.id, changes=changes)
    assert [each.name for each in linking_to(game.gm.view, zone)] == [mission.title]
    assert linking_to(game.ines.view, zone) == ()

    game.gm.does("edit_zone", zone=zone.id, changes={"name": "Yard"})
    mission = game.world.the(Mission)
    assert (mission.notes, mission.briefing) == ("Land in [[Yard]].", "[[Forecourt]]")
