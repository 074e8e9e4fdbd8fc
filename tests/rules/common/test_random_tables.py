import pytest

from rules.boards.zones.plan import Zone
from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.drawing import DEEPEST, MOST_ROLLS
from rules.common.binder.tables.reading import as_cells
from rules.common.binder.tables.rolling import RollOnRows
from rules.common.sides.side import Side
from rules.engine import Malformed, NotAllowed, NotFound, Refusal, preview_command
from tests.rules.game import GAMES, Game


@pytest.fixture
def game():
    return Game(hand_dice=True)


def table(game, title, text, **fields):
    return game.gm.does("paste_random_table", title=title, text=text, **fields).events[0].about


def cells(game, id):
    heading, lines = as_cells(game.world.get(RandomTable, id))
    return [heading[0], *(" ".join(line) for line in lines)]


def told(person, entry):
    return [event.text(person.game.outside.names) for event in entry.events_for(person.seat)]


def row_for(person, entry):
    (event,) = (each for each in entry.events_for(person.seat) if each.kind == "table_row")
    return event


@pytest.mark.parametrize("slug", GAMES)
def test_an_open_roll_tells_everyone_the_row_and_only_the_gm_the_title(slug):
    game = Game(slug)
    id = table(game, "Betrayals", "d6\n1-3 A flare\n4-6 A torch")
    entry = game.gm.does("roll_on_table", [4], table=id)
    assert told(game.gm, entry) == ["Mara rolls Betrayals · d6: 4.", "A torch"]
    for person in (game.ines, game.watcher):
        assert told(person, entry) == ["Mara rolls Table · d6: 4.", "A torch"]


def test_a_gm_who_plays_a_side_still_rolls_and_is_told_once():
    game = Game("colonials", starter=True, seed=0)
    first, second = (side.key for side in game.world.all(Side))
    game.ines.does("take_side", side=first)
    game.gm.does("take_side", side=second)
    assert not game.gm.seat.sees_all
    entry = game.gm.does("roll_on_table", table=table(game, "Weather", "Rain %%for now%%"))
    assert told(game.gm, entry) == ["Mara rolls Weather · d1: 1.", "Rain %%for now%%"]
    assert (
        told(game.ines, entry) == told(game.watcher, entry) == ["Mara rolls Table · d1: 1.", "Rain"]
    )


def test_a_secret_roll_tells_only_the_gm_and_nobody_else_can_roll(game):
    id = table(game, "Loot", "A flare")
    entry = game.gm.does("roll_on_table", [1], table=id, secret=True)
    assert [bool(told(person, entry)) for person in game.people] == [True, False, False, False]
    with pytest.raises(NotFound):
        game.ines.does("roll_on_table", table=id)
    with pytest.raises(NotAllowed):
        game.resolve(game.ines.seat, RollOnRows(dice="d6", rows=[{"low": 1, "text": "Mine"}]))


def test_each_seat_is_told_only_the_names_that_it_knows_and_no_aside(game):
    game.gm.does("create_page", title="The nest")
    letter = game.gm.does("create_page", title="Letter").events[0].about
    game.gm.does("share_page", page=letter, seats=["ines"])
    text = "A [[Letter]] about [[The nest|a place]]. %%It lies.%%"
    entry = game.gm.does("roll_on_table", [1], table=table(game, "Clues", text))
    gm, ines, tomas = (row_for(person, entry) for person in game.people[:3])
    assert (gm.sentence, [link.name for link in gm.links]) == ((text,), ["Letter", "The nest"])
    assert (ines.sentence, [link.id for link in ines.links]) == (
        ("A [[Letter]] about a place.",),
        [letter],
    )
    assert (tomas.sentence, tomas.links) == (("A […] about a place.",), ())


def test_a_title_that_reads_as_dice_goes_unnamed(game):
    game.gm.does("create_page", title="2d6 eggs")
    entry = game.gm.does("roll_on_table", [1], table=table(game, "Clues", "See [[2d6 eggs]]"))
    assert row_for(game.ines, entry).sentence == ("See […]",)


def test_a_hidden_zone_goes_unnamed():
    game = Game(starter=True, seed=1)
    zone = next(each for each in game.world.all(Zone) if not game.ines.view.find(Zone, each.id))
    entry = game.gm.does("roll_on_table", table=table(game, "Noises", f"From [[{zone.name}]]"))
    assert row_for(game.ines, entry).sentence == ("From […]",)
    assert row_for(game.gm, entry).links[0].within == zone.map


def test_rolls_and_tables_within_a_row_are_rolled_too(game):
    table(game, "Guns", "A pistol %%jammed\nA rifle")
    id = table(game, "Loot", "[[2d6 credits]] and [[Guns|a gun]] %%[[d4]], [[Guns]] left%% here")
    entry = game.gm.does("roll_on_table", [1, 3, 4, 1, 2, 1], table=id)
    assert told(game.ines, entry)[1:] == [
        "7 credits and a gun (A pistol) here",
        "Mara rolls 2d6 credits: 7.",
    ]
    assert told(game.gm, entry)[1:] == [
        "7 credits and a gun (A pistol %%jammed%%) %%2, A pistol jammed left%% here",
        *("Mara rolls 2d6 credits: 7.", "Mara rolls Guns · d2: 1."),
        *("Mara rolls d4: 2.", "Mara rolls Guns · d2: 1."),
    ]


def test_roll_twice_more_passes_over_its_own_row(game):
    id = table(game, "Loot", "A flare\nA torch\n[[Loot]] and [[Loot]]")
    entry = game.gm.does("roll_on_table", [3, 3, 1, 2], table=id)
    assert row_for(game.ines, entry).sentence == ("A flare and A torch",)


def test_tables_cannot_loop_and_go_only_so_deep(game):
    table(game, "Pong", "pong [[Ping]]")
    entry = game.gm.does("roll_on_table", [1, 1], table=table(game, "Ping", "ping [[Pong]]"))
    assert row_for(game.ines, entry).sentence == ("ping pong […]",)
    assert "“Ping” is not rolled further: it leads back to the same row." in told(game.gm, entry)

    ids = [table(game, f"T{n}", f"t [[T{n + 1}]]") for n in range(DEEPEST + 1)]
    entry = game.gm.does("roll_on_table", [1] * DEEPEST, table=ids[0])
    assert "“T5” is not rolled: tables go only 5 deep." in told(game.gm, entry)

    id = table(game, "Many", "x" + " [[d1]]" * 50)
    entry = game.gm.does("roll_on_table", [1] * (1 + MOST_ROLLS), table=id)
    assert "A roll leads to at most 30 more, so some are left." in told(game.gm, entry)


@pytest.mark.parametrize(
    ("text", "fields", "row"),
    [
        ("d66\n11-36 Low\n41-66 High", {"faces": [4, 2]}, "High"),
        ("d100\n01-99 Low\n00 Top", {"faces": [100]}, "Top"),
        ("d100\n01-99 Low\n00 Top", {"faces": [0]}, "Top"),
        ("d100\n01-41 Low\n42-00 High", {"faces": [4, 2]}, "High"),
        ("d100\n00-09 Bottom\n10-99 High", {"faces": [100]}, "Bottom"),
        ("2d6\n2-12 Calm\n13+ Panic", {"faces": [6, 4], "modifier": 3}, "Panic"),
        ("d6\n1-2 A\n5-6 B", {"faces": [3]}, "3 is on no row."),
        ("d6\n1-4 A\n3-6 B", {"faces": [3]}, "A\nB"),
    ],
)
def test_the_total_picks_the_row(game, text, fields, row):
    entry = game.gm.does("roll_on_table", table=table(game, "T", text), **fields)
    assert row_for(game.ines, entry).sentence == (row,)
    assert entry.events[0].roll.by_hand


def test_the_server_rolls_what_follows_from_a_face_entered_by_hand(game):
    entry = game.gm.does("roll_on_table", [3], table=table(game, "T", "A [[d4]]"), faces=[1])
    assert row_for(game.ines, entry).sentence == ("A 3",)
    without = Game()
    with pytest.raises(Refusal, match="does not allow hand-entered"):
        without.gm.does("roll_on_table", table=table(without, "T", "A"), faces=[1])


def test_sixty_six_even_rows_are_not_rolled_as_tens_and_units(game):
    id = table(game, "Names", "\n".join(f"Name {number}" for number in range(1, 67)))
    assert row_for(game.gm, game.gm.does("roll_on_table", [67, 7], table=id)).sentence == (
        "Name 7",
    )


def test_weights_keep_the_die_and_the_ranges_in_step(game):
    id = table(game, "Loot", "A\nB")
    row = game.gm.does("add_random_row", table=id, text="C").events[0].about
    game.gm.does("edit_random_row", table=id, row=row, changes={"weight": 3})
    game.gm.does("remove_random_row", table=id, row="r1")
    game.gm.does("paste_random_table", table=id, text="Weight,Text\n2,D")
    assert cells(game, id) == ["Weight", "1 B", "3 C", "2 D"]
    game.gm.does("edit_random_table", table=id, changes={"weighted": False})
    assert cells(game, id) == ["d6", "1 B", "2–4 C", "5–6 D"]


def test_a_new_row_fills_the_first_gap_and_pasted_rows_follow_on(game):
    id = table(game, "Loot", "d6\n1 A\n3-4 C")
    game.gm.does("add_random_row", table=id, text="B")
    game.gm.does("paste_random_table", table=id, text="D\nE")
    game.gm.does("paste_random_table", table=id, text="7+ F")
    game.gm.does("edit_random_row", table=id, row="r1", changes={"range": "1 or less"})
    assert cells(game, id) == ["d6", "1 or less A", "2 B", "3–4 C", "5 D", "6 E", "7+ F"]


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("edit_random_row", {"row": "r1", "changes": {"range": "9-7"}}, "the likes of 7-9"),
        ("edit_random_row", {"row": "r1", "changes": {"weight": 2}}, "goes by ranges"),
        ("edit_random_table", {"changes": {"dice": "2d6 rats"}}, "dice and nothing else"),
        ("edit_random_table", {"changes": {"dice": "d1!"}}, "could not end"),
        ("edit_random_table", {"changes": {"page": "x"}}, "Only a table's title"),
    ],
)
def test_a_bad_edit_gets_the_cause(game, command, fields, cause):
    id = table(game, "Loot", "d2\n1 A\n2 B")
    with pytest.raises(Malformed, match=cause):
        game.gm.does(command, table=id, **fields)


def test_two_edits_of_a_row_that_cross_are_both_kept(game):
    id = table(game, "Loot", "Rope\nGun")
    for text in ("Wet rope", "Long rope"):
        typed = {"field": "changes.text", "was": "Rope"}
        game.gm.does("edit_random_row", table=id, row="r1", changes={"text": text}, typed=typed)
    assert cells(game, id) == ["Weight", "1 Wet rope\nLong rope", "1 Gun"]


def test_the_preview_shows_how_a_paste_is_read(game):
    text = "Loot\nd6\tFind\n1-Feb\tRope\nsix\tGun"
    command = game.system.parse({"type": "paste_random_table", "text": text})
    preview = preview_command(game.gm.view, command)
    assert (preview.dice, preview.summary) == ("Loot: 2 rows, on d6", "1–2\tRope\n–\tsix Gun")
    for fault in ("“1-Feb” is read as 1–2", "kept in the row: “six”", "No row has 3–6"):
        assert fault in preview.warning


def test_a_table_is_copied_moved_and_deleted_and_outlives_its_page(game):
    page = game.gm.does("create_page", title="Hold").events[0].about
    id = table(game, "Loot", "A")
    game.gm.takes("Put on a page…", id, page=page)
    copy = game.gm.takes("Copy", id).events[0].about
    assert game.world.get(RandomTable, copy).page == page
    game.gm.takes("Delete", id)
    game.gm.does("delete_page", page=page)
    assert [(each.title, each.page) for each in game.world.all(RandomTable)] == [("Loot 2", None)]
    assert game.ines.heard == []
