import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Link, Zone
from rules.common.reveal_warnings import WouldReveal, require_no_reveal
from rules.engine import Outcome, Seat
from tests.contract.random_play import RandomPlay
from tests.rules.deck import Deck
from tests.rules.game import GAMES, Game


@pytest.fixture(params=["stress", "squad"])
def deck(request):
    """Ines stands in A, and sees B. Tomas is alone in E. Nobody watches."""
    deck = Deck("A : B D C | E", system=request.param)
    deck.world = deck.world.changed(removed=[deck.world.get(Seat, "watcher")])
    deck.cast("Okafor", deck.ines, "A")
    deck.cast("Brandt", deck.tomas, "E")
    deck.beast = deck.cast("Beast", zone="C")
    return deck


def stopped(game, type, **fields):
    """The question that the GM is asked, if any. The command is played either way."""
    before, warning = game.world, game.gm.warning(type, **fields)
    assert game.world is before
    game.gm.does(type, **fields)
    command, question = game.system.parse({"type": type, **fields}), ""
    try:
        require_no_reveal(game.system, before, Outcome(game.world, (), ()), game.gm.seat, command)
    except WouldReveal as refusal:
        question = str(refusal)
    assert warning.endswith(question)
    return question


def test_moving_a_creature_names_those_who_will_see_it(deck):
    def move(zone):
        return stopped(deck, "move_token", token=deck.token("Beast"), to=deck.zone(zone))

    assert move("B") == "Ines will learn of Beast."
    assert [move("A"), move("C")] == ["", ""]
    assert move("E") == "Tomas will learn of Beast."


def test_those_who_learn_the_same_share_a_sentence(deck):
    deck.world = deck.world.changed(put=[Seat(id="wen", name="Wen", role="spectator")])
    deck.gm.does("set_map_options", shared_sight=True)

    warning = deck.gm.warning("move_tokens", tokens=[deck.token("Beast")], to=deck.zone("B"))

    assert warning == "Ines, Tomas and the spectators will learn of Beast."


def test_sharing_sight_says_what_each_will_learn(deck):
    assert stopped(deck, "set_map_options", shared_sight=True) == (
        "Ines will learn of E. Tomas will learn of A and B."
    )


def test_a_token_that_arrives_is_named_as_the_players_will_know_it(deck):
    deck.gm.does("remove_token", token=deck.token("Beast"))
    place = {"character": deck.beast, "zone": deck.zone("B")}

    assert deck.gm.warning("place_token", **place, hidden=True) == ""
    assert stopped(deck, "place_token", **place, alias="A shape") == "Ines will learn of A shape."
    assert stopped(deck, "set_alias", character=deck.beast, alias="It") == ""
    assert stopped(deck, "set_alias", character=deck.beast, alias="") == (
        "Ines will learn of the true name of Beast."
    )


def test_unhiding_a_token_is_warned_of_and_so_is_undoing_its_hiding(deck):
    deck.move(deck.gm, "Beast", "B")
    deck.gm.does("edit_token", token=deck.token("Beast"), hidden=True)

    unhide = deck.gm.warning("edit_token", token=deck.token("Beast"), hidden=False)

    assert unhide == stopped(deck, "undo") == "Ines will learn of Beast."


def test_revealing_a_hidden_zone_names_all_who_will_have_it_in_sight(deck):
    deck.gm.does("hide_zone", zone=deck.zone("B"))
    deck.move(deck.gm, "Beast", "B")
    to_brandt = {"zone": deck.zone("B"), "characters": [deck.sheet("Brandt").id]}

    assert deck.gm.warning("reveal_zone", **to_brandt) == "Tomas will learn of B."
    assert stopped(deck, "reveal_zone", zone=deck.zone("B")) == (
        "Ines will learn of B and Beast. Tomas will learn of B."
    )


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("order", ["BC", "CB"])
def test_merging_an_unknown_zone_into_an_explored_one_is_warned_of(deck, order, hidden):
    deck.gm.does("remove_token", token=deck.token("Beast"))
    if hidden:
        deck.gm.does("hide_zone", zone=deck.zone("C"))

    warning = stopped(deck, "merge_zones", zones=[deck.zone(name) for name in order])

    assert warning == "Ines will learn of C."


def test_editing_what_the_players_know_already_asks_nothing(deck):
    assert stopped(deck, "split_zone", zone=deck.zone("B"), stroke=[(7, 2), (8, 2)]) == ""
    assert stopped(deck, "merge_zones", zones=[deck.zone("B 2"), deck.zone("B")]) == ""
    assert stopped(deck, "edit_zone", zone=deck.zone("A"), changes={"name": "Hall"}) == ""


def test_opening_a_door_stops_the_gm_only_if_a_secret_is_behind_it(deck):
    door = {"border": deck.border("B", "C"), "state": "propped"}
    assert deck.gm.warning("set_door", **door) == "Ines will learn of Beast and C."
    deck.gm.does("edit_token", token=deck.token("Beast"), hidden=True)

    assert deck.gm.warning("set_door", **door) == "Ines will learn of C."
    assert stopped(deck, "set_door", **door) == ""


def test_a_sight_rule_and_a_light_are_warned_of(deck):
    deck.gm.does("edit_zone", zone=deck.zone("C"), changes={"dark": True})
    pair = {"zone": deck.zone("E"), "other": deck.zone("C")}

    assert stopped(deck, "force_sight", **pair, sight="always") == "Tomas will learn of C."
    assert stopped(deck, "edit_zone", zone=deck.zone("C"), changes={"dark": False}) == (
        "Tomas will learn of Beast."
    )


def test_secret_ways_are_warned_of(deck):
    door = deck.border("B", "C")
    deck.gm.does("set_border", border=door, secret=True)
    zones = (deck.zone("E"), deck.zone("C"))
    vent = deck.arrange(lambda play: play.create(Link, zones=zones, type="vent", secret=True))

    assert stopped(deck, "set_border", border=door, secret=False) == (
        "Ines will learn of a secret door in B."
    )
    assert stopped(deck, "set_link", link=vent.id, secret=False) == (
        "Tomas will learn of a secret vent in E."
    )


def test_a_plan_names_its_rooms_and_a_long_list_is_cut_short(deck):
    assert stopped(deck, "hand_out_plan", map=deck.world.the(Map).id) == (
        "Ines will learn of C and E. Tomas will learn of A, B and C."
    )
    deck.draw(" D ".join("FGHIJKLMNOPQRST"), "Keel")

    assert deck.gm.warning("hand_out_plan", map=deck.named(Zone, "F").map) == (
        "Ines and Tomas will learn of F, G, H, I, J, K, Keel, L, M, N, O, P and 4 more."
    )


def test_a_player_is_told_nothing_of_what_lies_behind_a_door(deck):
    deck.move(deck.ines, "Okafor", "B")
    deck.gm.does("set_map_options", shared_sight=True)
    door = deck.border("B", "C")

    assert deck.ines.warning("move_token", token=deck.token("Okafor"), to=door) == ""
    assert deck.ines.warning("set_door", border=door, state="propped") == ""


def test_the_secrets_of_a_story_are_warned_of():
    game = Deck()
    okafor = game.cast("Okafor", game.ines)
    game.gm.does("edit_character", character=okafor, changes={"secret_android": True})
    game.gm.does("write_agenda", character=okafor, act=2, text="Keep the sample.")
    voss = game.cast("Voss")
    everyone = "Ines, Tomas and the spectators will learn of"

    assert stopped(game, "reveal_agendas") == f"{everyone} Okafor's agenda."
    assert stopped(game, "reveal_android", character=okafor) == (
        "Tomas and the spectators will learn of Okafor being an android."
    )
    assert stopped(game, "join_party", character=voss) == f"{everyone} Voss's sheet."


@pytest.mark.parametrize("slug", GAMES)
def test_a_draft_takes_no_dice_and_changes_nothing_that_follows(slug, seed):
    games, player = [Game(slug, starter=True, seed=seed) for _ in range(2)], RandomPlay(seed)
    for _ in range(40):
        _, command = player.choose([games[0].gm.view])
        type = command.pop("type")
        games[0].gm.warning(type, **command)
        first, second = (game.gm.does(type, **command) for game in games)
        assert first == second
    assert list(games[0].world) == list(games[1].world)
