"""A post is read once, line by line, and a private line never goes astray."""

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

from rules.engine import Malformed, Refusal, check_command
from tests.rules.game import Game

EVERYONE = "gm ines tomas watcher"

LOOKALIKES = [
    *("/w:{} {}", "/w, {} {}", "/w{} {}", "/w-{} {}", "/w/{} {}", "/ w {} {}", "//w {} {}"),
    *("\\w {} {}", "\\w{} {}", "!w {} {}", "!whisper {} {}", ".w {} {}", "?w {} {}", "7w {} {}"),
    *("w/ {} {}", "w {} {}", "Whisper to {}: {}", "/wisper {} {}", "/whsiper {} {}"),
    *("／w {} {}", "／ｗ {} {}", "\N{DIVISION SLASH}w {} {}", "/\N{ZERO WIDTH SPACE}w {} {}"),
    *("\N{ZERO WIDTH NO-BREAK SPACE}/w {} {}", "\N{LEFT-TO-RIGHT MARK}/w {} {}"),
    *("/msg {} {}", "/tell {} {}", "/t {} {}", "/pm {} {}", "/dm {} {}", "/gm {} {}"),
    *("- /w {} {}", "> /w {} {}", "1. /w {} {}", "**/w {} {}**", "_/w {} {}_", "(/w {} {})"),
    *("/flüstern {} {}", "/ц {} {}", "- /t {} {}", "I nod. /w/{} {}", "I sneak !gr 2d6 {} {}"),
    *("> /msg {} {}", "- /w{} {}", "I nod. /w {} {}", "I nod/w {} {}", "I nod. /tell {} {}"),
    *("It`s odd. /w {} {} isn`t it", "/r 2d6 /w {} {}", "/r 2d6 # /w {} {}", "/r 2d6[/w {} {}]"),
    *("[[2d6 /w {} {}]]", "/w Wen Hello. /w {} {}", "/w Wen /w {} {}", "I sneak /gr 2d6 {} {}"),
]
WHISPERS = [
    *("/w {} {}", "/W {} {}", "/whisper {} {}", "/w @{} {}", '/w "{}" {}', "/w {}: {}"),
    *("/w {}, {}", "  /w {} {}", "\t/w\t{}\t{}", "\xa0/w\xa0{}\xa0{}", "/w\u3000{}\u3000{}"),
]
BREAKS = ["\n", "\r\n", "\r", "\n\n", "\v", "\f", "\x85", "\u2028", "\u2029"]


@pytest.fixture
def game():
    return Game(seed=1)


def readers(game, words):
    return " ".join(each.id for each in game.people if any(words in line for line in each.heard))


def preview(person, **fields):
    command = person.game.system.parse({"type": "say", **fields})
    check_command(person.view, command)
    return command.preview(person.view).parts


def renamed(game, person, name):
    game.world = game.world.changed(put=[person.seat.but(name=name)])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("/w Tomas one\n/w GM two", {"one": "ines tomas", "two": "gm ines"}),
        ("/r 2d6 to pick\n/w GM two", {"to pick": EVERYONE, "two": "gm ines"}),
        ("/w GM one\n/r 2d6", {"one": "gm ines", "rolls 2d6": "gm ines"}),
        ("/w GM one\n\ntwo\n/r d6\nthree", dict.fromkeys(("two", "rolls", "three"), "gm ines")),
        ("/w GM one\n/w Tomas two\nthree", {"three": "ines tomas"}),
        ("\N{ZERO WIDTH SPACE}\n/w GM one\ntwo", {"two": "gm ines"}),
        ("/w GM :) one", {":) one": "gm ines"}),
        ("/w GM\none", {"one": "gm ines"}),
        ("/w Tomas one\n/gr 2d6", {"one": "ines tomas", "rolls": "gm ines"}),
        ("one\n/w GM two\nthree", {"one": EVERYONE, "two": "gm ines", "three": EVERYONE}),
        ("one\n/r d4\n/sr d8", {"one": EVERYONE, "1d4": EVERYONE, "1d8": "ines"}),
        ("/gr d4\n/r d8", {"1d4": "gm ines", "1d8": EVERYONE}),
        ("/r d4\n*one*", {"*one*": EVERYONE}),
        ("/ooc /w GM one\ntwo", {"one": "gm ines", "two": "gm ines"}),
        ("/ooc one\n/w GM two", {"one": EVERYONE, "two": "gm ines"}),
        ("/w Tomas, GM: one", {"one": "gm ines tomas"}),
        ("/w Tomas, Wen and Mara: one", {"one": EVERYONE}),
        ("/w GM: Tomas is one", {"Tomas is one": "gm ines"}),
        ("/w GM Tomas is one", {"Tomas is one": "gm ines"}),
        ("/w GM: Tomas: one", {"Tomas: one": "gm ines"}),
        ("/w GM question: one", {"question: one": "gm ines"}),
        ("/w GM, at 10:30 or so: one", {"at 10:30 or so: one": "gm ines"}),
    ],
)
def test_each_line_goes_to_its_own_readers(game, text, told):
    game.ines.does("say", text=text)
    assert {words: readers(game, words) for words in told} == told


@pytest.mark.parametrize("line_break", BREAKS)
@pytest.mark.parametrize("whisper", WHISPERS)
def test_a_whisper_is_one_however_it_is_spaced(game, whisper, line_break):
    game.ines.does("say", text=f"Hello.{line_break}{whisper.format('GM', 'psst')}")
    assert (game.gm.heard, game.tomas.heard) == (["Hello.", "psst"], ["Hello."])


@pytest.mark.parametrize("lookalike", LOOKALIKES)
def test_what_only_looks_like_a_whisper_is_refused_by_its_line(game, lookalike):
    line = lookalike.format("GM", "psst")
    for text, start in ((line, "(?!Line)"), (f"Hello.\n\n{line}", "Line 3: ")):
        with pytest.raises(Malformed, match=f"^{start}"):
            game.ines.does("say", text=text)


@pytest.mark.parametrize(
    "text",
    [
        "Tea w/o milk, and/or coffee w/ Tomas, at 5 a.m./p.m.",
        "Run! Tell Tomas! Whisper it.",
        "We walk. Wen waits.",
        "The player/GM split, he/him, 10/10 would.",
        "https://example.org/w/index.php?to=/w and https://w.example.org/gm",
        "Type `/w GM hello` to whisper.",
        "/usr/bin/env is down",
        "¯\\_(ツ)_/¯ @GM what now?",
        "[[2W6]] or [[10/2]]",
    ],
)
def test_ordinary_writing_is_said_aloud(game, text):
    game.ines.does("say", text=text)
    assert game.watcher.heard[0] == text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/w Tomas, Wen secret", "Is it for Wen too.*“/w Tomas, Wen: …” or “/w Tomas: Wen…”"),
        ("/w Tomas and GM secret", "Is it for GM too"),
        ("/w @Tomas @Wen secret", "Is it for Wen too"),
        ("/w Tomas,Wen secret", "Is it for Wen too"),
        ("/w Tomas, Dee secret", "Nobody here is called “Dee”.*“/w Tomas: …”"),
        ("/w Tomas and dee: secret", "Nobody here is called “dee”"),
        ("/w Tomas Wen: secret", "Is it for Wen too"),
        ("/w GM /r 2d6", "To roll in a whisper"),
        ("Hello.\n/w GM: !roll d6 to steal", "Line 2: To roll in a whisper"),
        ("Hello.\n/w GM I steal it.\n/r 2d6 to steal", "Line 3: Is this roll part of the whisper"),
        ("/gr 2d6\nto betray them", "Line 2: Is this line as private as the roll"),
        ("/w Tomas Hello.\n/gr 2d6\nto betray him", "Line 3: Is this line as private"),
        ("Hello.\n/w GM\nI am the android.", "Line 2: Whisper like this"),
        ("Hello.\n/w Tomsa psst", "Line 2: Nobody here is called “Tomsa”"),
        ("Hello.\n/ooc Tea.", "Line 2: There is no /ooc"),
        ("/w GM psst\n" * 21, "Line 21: A post can hold at most 20"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(game, text, reason):
    with pytest.raises(Malformed, match=reason):
        game.ines.does("say", text=text)


@pytest.mark.parametrize("words", ["I'm hurt", "come here"])
def test_a_comma_may_follow_the_only_name(game, words):
    game.ines.does("say", text=f"/w Tomas, {words}")
    assert readers(game, words) == "ines tomas"


def test_nobody_catches_a_whisper_by_choosing_their_name(game):
    renamed(game, game.tomas, "GM I")
    with pytest.raises(Malformed, match="Is it for GM or for GM I"):
        game.ines.does("say", text="/w GM I am the android")
    game.ines.does("say", text="/w GM: I am the android\n/w GM I: Hello.")
    assert (readers(game, "android"), readers(game, "Hello")) == ("gm ines", "ines tomas")


def test_the_to_list_covers_the_lines_that_name_nobody(game):
    game.ines.does("say", text="one\n/r d4\n/w GM two\n/sr d8", to=["tomas"])
    told = [readers(game, words) for words in ("one", "1d4", "two", "1d8")]
    assert told == ["ines tomas", "ines tomas", "gm ines", "ines"]


def test_what_is_said_aloud_is_the_first_part_that_an_edit_can_name(game):
    game.ines.does("say", text="/r d6\n/w GM psst\nHello.")
    game.ines.does("edit_post", seq=1, part=1, text="hush")
    assert (readers(game, "Hello."), readers(game, "hush")) == (EVERYONE, "gm ines")


def test_a_whisper_between_paragraphs_leaves_no_gap(game):
    game.ines.does("say", text="One.\n\n/w GM psst\n\nTwo.")
    assert game.tomas.heard == ["One.\n\nTwo."]


@pytest.mark.parametrize("rest", ["\n/w GM psst", " /w GM psst", "\r\\w GM psst", " # /w:GM psst"])
def test_no_other_route_says_a_whisper_aloud(game, rest):
    game.ines.does("say", text="Hello.")
    for type, fields in (
        ("roll_dice", {"notation": f"2d6 to pick{rest}"}),
        ("save_roll", {"name": "Pick", "notation": f"2d6 to pick{rest}"}),
        ("edit_post", {"seq": 1, "text": f"Hello.{rest}"}),
    ):
        with pytest.raises(Malformed):
            game.ines.does(type, **fields)


def test_a_private_prefix_is_not_overruled(game):
    with pytest.raises(Malformed, match="disagree"):
        game.ines.does("roll_dice", notation="/sr d6", privacy="open")


def test_deleting_whispers_does_not_tell_one_reader_of_the_other(game):
    game.ines.does("say", text="/w Tomas one\n/w Wen two")
    (told,) = game.ines.does("delete_post", seq=1).events_for(game.tomas.seat)
    assert told.audience.seats == ("ines", "tomas")


def test_the_preview_says_who_would_read_each_part(game):
    parts = preview(game.ines, text="one\n/w Tomas, GM: two\n/br 2d6+1 why\n/sr d4\n/r d8")
    assert [(part.kind, part.text, part.readers, part.seats) for part in parts] == [
        ("aloud", "one", "Everyone", None),
        ("whisper", "two", "Only you, Mara and Tomas", ("gm", "tomas")),
        ("roll", "2d6 + 1 why", "Only Mara", ("gm",)),
        ("roll", "1d4", "Only you", ()),
        ("roll", "1d8", "Everyone", None),
    ]


def test_the_preview_points_out_an_open_line_under_a_whisper(game):
    def warning(text):
        return game.system.parse({"type": "say", "text": text}).preview(game.ines.view).warning

    assert warning("I nod.\n/w GM I lie.\nTwice.").startswith("“Twice.” is not whispered.")
    assert warning("I nod.\n/w GM I lie.") == warning("/w GM I lie.\nTwice.") == ""


NAMES = {"GM": "gm", "mara": "gm", "Tomas": "tomas", "WEN": "watcher"}
PRIVATE_LINES = st.tuples(
    st.sampled_from(WHISPERS) | st.sampled_from(WHISPERS + LOOKALIKES), st.sampled_from([*NAMES])
)
OTHER_LINES = st.tuples(
    st.sampled_from(["{1}", "> {1} [[d6]]", "/r 2d6 {1}", "/gr d6 {1}", "/sr d6 {1}", "```", ""]),
    st.none(),
)


@given(
    lines=st.lists(st.tuples(PRIVATE_LINES | OTHER_LINES, st.sampled_from(BREAKS)), max_size=6),
    opening=st.sampled_from(["", "", "\n", "/ooc "]),
    to=st.sampled_from([None, ["tomas"], ["gm", "watcher"]]),
)
def test_in_any_mix_of_lines_a_whisper_reaches_only_whom_it_names(lines, opening, to):
    game = Game(seed=1)
    text = opening + "".join(
        shape.format(name, f"word{number}x") + line_break
        for number, ((shape, name), line_break) in enumerate(lines)
    )
    try:
        game.ines.does("say", text=text, to=to)
    except Refusal:
        event("refused")
        return
    parts = preview(game.ines, text=text, to=to)
    for number, ((shape, name), _) in enumerate(lines):
        if "{" not in shape:
            continue
        word = f"word{number}x"
        told = set(readers(game, word).split())
        assert name is None or told == {"ines", NAMES[name]}
        (part,) = (part for part in parts if word in part.text)
        assert told == set(EVERYONE.split() if part.seats is None else ("ines", *part.seats))


@pytest.mark.parametrize("text", ["[[2d6+[[1d4]]]]", "[[ [[1d4]]d6 ]]", "[[2d6[fire] + [[1d4]] ]]"])
def test_a_roll_within_a_roll_is_refused_and_not_rolled_in_part(game, text):
    with pytest.raises(Malformed, match="round brackets"):
        game.ines.does("say", text=text)
    game.ines.does("say", text=f"Not `{text}`")
    assert game.tomas.heard == [f"Not `{text}`"]
