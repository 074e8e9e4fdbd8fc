import pytest

from rules.common.binder.page import Page, PagePicture, branch, children_of
from rules.common.binder.random_table import RandomTable
from rules.engine import Malformed, NotAllowed, Refusal
from tests.contract.binder.parcels import chapter, packed, table
from tests.rules.game import Game


@pytest.fixture
def game():
    return Game()


def page(title, **fields):
    return packed("page", id=title.replace(" ", ""), title=title, **fields)


def outline(game):
    tops = children_of(game.world, None)
    return [each.title for top in tops for each in branch(game.world, top)]


def test_pages_keep_their_tree_and_order_and_follow_the_campaigns_own(game):
    game.gm.does("create_page", title="Zed")
    entities = [
        *(page("Deck 10", parent="Ship"), page("Deck 2", parent="Ship")),
        *(page("Crew", position=7), page("Ship", position=3)),
        packed("page_picture", id="plan", page="Ship", name="plan.png", file="plan"),
    ]
    game.gm.does("unpack_pages", entities=entities)
    assert outline(game) == ["Zed", "Ship", "Deck 2", "Deck 10", "Crew"]
    (event,) = game.log[-1].entry.events
    assert event.sentence == ("The page “Ship” is imported, with 3 pages and 1 picture.",)
    assert event.about == game.world.the(PagePicture).page != "Ship"


def test_pages_arrive_private_and_only_the_gm_hears_of_them(game):
    game.gm.does("unpack_pages", entities=chapter("mutiny"))
    assert len(game.gm.view.all(Page)) == 2
    assert not game.ines.view.all(Page)
    assert not game.log[-1].entry.events_for(game.ines.seat)


def test_tables_come_in_with_no_page(game):
    game.gm.does("unpack_pages", entities=[table("A torch")])
    assert game.log[-1].entry.events[0].about == game.world.the(RandomTable).id


@pytest.mark.parametrize(
    ("entities", "refusal", "cause"),
    [
        ([], Malformed, "no page and no random table"),
        ([page("A", parent="B")], Malformed, "refers to a page that it lacks"),
        ([page("A", parent="B"), page("B", parent="A")], Refusal, "under itself"),
    ],
)
def test_a_damaged_tree_is_refused(game, entities, refusal, cause):
    with pytest.raises(refusal, match=cause):
        game.gm.does("unpack_pages", entities=entities)


def test_a_player_brings_in_no_pages(game):
    with pytest.raises(NotAllowed):
        game.ines.does("unpack_pages", entities=[page("Mine")])
