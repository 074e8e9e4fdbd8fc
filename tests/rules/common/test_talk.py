import pytest

from rules.common.characters.character import Character
from rules.common.talk.desk import Desk
from rules.common.talk.handouts import Handout
from rules.common.zones.token import Token
from rules.engine import Malformed, NotAllowed, NotFound, Refusal, view_of, waiting_on_me
from tests.rules.game import Game


@pytest.fixture
def game():
    return Game()


def readers(game, words):
    return [person.id for person in game.people if any(words in line for line in person.heard)]


def playing(system, name):
    game = Game(system, starter=True, seed=1)
    character = game.named(Character, name).id
    game.ines.does("claim_character", character=character)
    return game, character


@pytest.mark.parametrize(
    ("text", "told"),
    [
        *(
            (f"{prefix}2d6+1", "gm ines tomas watcher")
            for prefix in ("/r ", "/r", "!roll ", " /R ")
        ),
        *((f"{prefix} 2d6+1", "gm ines") for prefix in ("/gr", "/gmroll")),
        *((f"{prefix} 2d6+1", "gm") for prefix in ("/br", "/blindroll")),
        *((f"{prefix} 2d6+1", "ines") for prefix in ("/sr", "/selfroll")),
    ],
)
@pytest.mark.parametrize(("type", "field"), [("say", "text"), ("roll_dice", "notation")])
def test_a_prefix_rolls_and_says_for_whom(game, type, field, text, told):
    game.ines.does(type, (3, 4), **{field: text})
    assert readers(game, "Ines rolls 2d6 + 1: 8.") == told.split()


def test_a_blind_roller_is_told_only_that_they_rolled(game):
    entry = game.ines.does("say", (3, 4), text="/br 2d6")
    assert [event.roll for event in entry.events_for(game.ines.seat)] == [None]


@pytest.mark.parametrize(
    ("system", "name", "stat", "value"),
    [("stress", "Ruth Adeyemi", "ranged_combat", 2), ("firefight", "Ada Quill", "COOL", 5)],
)
def test_a_word_is_a_number_from_the_speakers_sheet(system, name, stat, value):
    game, character = playing(system, name)
    assert game.ines.does("roll_dice", notation=f"1+{stat}").events[0].roll.total == 1 + value
    entry = game.gm.does("say", text=f"/r @{stat}", speaker=character)
    assert (entry.events[0].roll.roller, entry.events[0].roll.total) == (name, value)
    with pytest.raises(Refusal, match="nor a stat"):
        game.tomas.does("roll_dice", notation=f"1+{stat}")


@pytest.mark.parametrize(
    "text",
    [
        *("/wisper gm I am the android", "Fine.\n/wisper gm I am the android", "   "),
        *("/w Nobody psst", "/w Tomas", "/w", "Look: [[/gr 2d6]]"),
    ],
)
def test_what_might_be_meant_in_private_is_never_said_aloud(game, text):
    with pytest.raises(Malformed):
        game.ines.does("say", text=text)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("/w Tomas psst", "ines tomas"),
        ("/whisper tomas, psst", "ines tomas"),
        ('/w "Wen" psst', "ines watcher"),
        ("/w gm One.\npsst", "gm ines"),
    ],
)
def test_a_whisper_reaches_only_its_two_seats(game, text, told):
    game.ines.does("say", text=text)
    assert readers(game, "psst") == told.split()


def test_a_name_that_two_people_share_is_not_guessed_at(game):
    game.world = game.world.changed(put=[game.watcher.seat.but(name="Tomas")])
    with pytest.raises(Malformed, match="More than one"):
        game.ines.does("say", text="/w Tomas psst")


def test_a_private_line_leaves_no_gap_and_keeps_its_roll(game):
    game.ines.does("say", (5, 2), text="I nod [[d6]].\n/w GM I palm the key [[d4]].\nWe go.")
    assert game.tomas.heard == ["I nod [[d6]].\nWe go.", "Ines rolls 1d6: 5."]
    assert game.gm.heard[2:] == ["I palm the key [[d4]].", "Ines rolls 1d4: 2."]


def test_only_the_gm_speaks_as_anyone():
    game, ruth = playing("stress", "Ruth Adeyemi")
    assert game.gm.does("say", text="Hm.", alias="The ship").events[0].post.speaker == "The ship"
    assert game.ines.does("say", text="Hm.", speaker=ruth).events[0].post.speaker == "Ruth Adeyemi"
    (aside,) = game.ines.does("say", text="/ooc Tea.", speaker=ruth).events
    assert (aside.post.speaker, aside.sentence) == ("", ("Tea.",))
    for fields in ({"speaker": ruth}, {"alias": "Ruth Adeyemi"}):
        with pytest.raises(NotAllowed):
            game.tomas.does("say", text="Hm.", **fields)


def test_a_split_party_hears_only_those_present():
    game, ruth = playing("stress", "Ruth Adeyemi")
    kasimir = game.named(Character, "Kasimir Voll").id
    game.tomas.does("claim_character", character=kasimir)
    game.ines.does("say", text="Together.", speaker=ruth, nearby=True)
    zone = next(each for each in game.world if getattr(each, "name", "") == "Bridge")
    game.gm.does("move_token", token=Token.of(game.world, kasimir).id, to=zone.id)
    game.ines.does("say", text="Apart.", speaker=ruth, nearby=True)
    assert readers(game, "Together.") == ["gm", "ines", "tomas"]
    assert readers(game, "Apart.") == ["gm", "ines"]


def test_on_open_ground_a_voice_carries_25_metres():
    game, ada = playing("firefight", "Ada Quill")
    teo = game.named(Character, "Teo Vance").id
    game.tomas.does("claim_character", character=teo)
    (token,) = (each for each in game.world if getattr(each, "character", "") == teo)
    for words, y in (("Near.", 12), ("Far.", 11.5)):
        game.arrange(lambda play, y=y: play.change(token, at=(20, y)))
        game.ines.does("say", text=words, speaker=ada, nearby=True)
    assert ("tomas" in readers(game, "Near."), "tomas" in readers(game, "Far.")) == (True, False)


def test_a_soldiers_three_scores_can_be_named():
    game = Game("squad")
    game.ines.does("create_character", name="Reyes", sheet={"aim": 1, "will": 0, "defense": 2})
    assert game.ines.does("roll_dice", notation="100*AIM+10*DEF+WILL").events[0].roll.total == 120


def test_a_roll_outlives_the_editing_deletion_and_purging_of_its_post(game):
    seq = game.ines.does("say", (2,), text="I leap [[d6 over the pit]].").seq

    def post():
        words, dice = game.log[seq - 1].entry.events
        return words.post.state, words.text({}), dice.roll.total, dice.roll.note

    game.ines.does("edit_post", seq=seq, text="I step [[d20]].")
    assert post() == ("edited", "I step [[d20]].", 2, "over the pit")
    game.ines.does("delete_post", seq=seq)
    assert post() == ("deleted", "", 2, "over the pit")
    with pytest.raises(Refusal, match="has been deleted"):
        game.ines.does("edit_post", seq=seq, text="Back.")
    game.gm.does("purge_post", seq=seq)
    assert post() == ("purged", "", 2, "")


@pytest.mark.parametrize(
    ("who", "type", "fields", "refusal"),
    [
        ("gm", "edit_post", {"text": "Mine now."}, NotAllowed),
        ("tomas", "delete_post", {}, NotAllowed),
        ("ines", "purge_post", {}, NotAllowed),
        ("ines", "pin_post", {}, NotAllowed),
        ("ines", "edit_post", {"text": "Hi.\n/w gm psst"}, Malformed),
        ("ines", "edit_post", {"text": "Hi.", "part": 1}, NotFound),
        ("gm", "purge_post", {"seq": 2}, NotFound),
        ("gm", "pin_post", {"seq": 99}, NotFound),
    ],
)
def test_a_post_is_changed_only_by_whoever_may(game, who, type, fields, refusal):
    game.ines.does("say", text="Hello.")
    game.ines.does("say", text="/w Tomas psst")
    with pytest.raises(refusal):
        getattr(game, who).does(type, **{"seq": 1, **fields})


def test_editing_a_whispered_line_tells_nobody_else(game):
    game.ines.does("say", text="Hello.\n/w Tomas psst")
    game.ines.does("edit_post", seq=1, part=1, text="hush")
    assert game.gm.heard == ["Hello."]
    assert game.tomas.heard == ["Hello.", "hush", "Ines edits a post."]


def test_a_desk_is_its_seats_alone_and_no_undo_reaches_it(game):
    game.ines.does("write_notes", text="Trust nobody.")
    game.ines.does("save_roll", name="Luck", notation="d6")
    game.ines.does("save_roll", name="Luck", notation="/sr d8")
    (desk,) = game.ines.view.all(Desk)
    assert (desk.notes, [roll.notation for roll in desk.rolls]) == ("Trust nobody.", ["/sr d8"])
    through_her_eyes = view_of(game.system, game.world, game.ines.seat.but(watched=True))
    assert game.gm.view.all(Desk) == through_her_eyes.all(Desk) == ()
    with pytest.raises(Refusal, match="nothing to undo"):
        game.gm.does("undo")
    with pytest.raises(Refusal, match="stops too early"):
        game.ines.does("save_roll", name="Bad", notation="2d6+")


def test_a_handout_is_had_by_those_it_is_shown_to(game):
    def holders():
        return [person.id for person in game.people if person.view.all(Handout)]

    id = game.gm.does("create_handout", title="Order 9", text="Crew expendable.").events[0].about
    assert holders() == readers(game, "Order 9") == ["gm"]
    game.gm.does("show_handout", handout=id, seats=["ines"])
    assert holders() == readers(game, "Order 9") == ["gm", "ines"]
    assert "seats" not in game.ines.view.get(Handout, id).as_json()
    game.gm.does("show_handout", handout=id, everyone=True)
    assert len(holders()) == 4
    game.gm.does("show_handout", handout=id)
    assert holders() == ["gm"]


def test_each_game_says_whose_turn_it_is():
    game, ruth = playing("stress", "Ruth Adeyemi")
    game.gm.does("draw_cards", (1,), characters=[ruth])
    assert waiting_on_me(game.ines.view) == ("Ruth Adeyemi acts on card 1",)

    game, _ = playing("firefight", "Ada Quill")
    assert waiting_on_me(game.ines.view) == ("Ada Quill acts in turn 1",)

    game = Game("colonials", starter=True, seed=1)
    game.ines.does("take_side", side="olive")
    assert waiting_on_me(game.ines.view) == ("Olive plays turn 1",)
    assert waiting_on_me(game.gm.view) == ()
