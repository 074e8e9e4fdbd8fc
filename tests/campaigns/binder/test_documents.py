"""A page's Markdown as HTML."""

import json

import pytest
from lxml import html

from campaigns.web.documents import document
from rules.common.binder.links import Target
from rules.common.binder.markup import Link
from rules.common.screen.binder.written import Written

OWN = {"is_gm": True, "can_roll": True, "page": "p", "has_asides": True}


def drawn(text, **fields):
    return html.fragment_fromstring(document(Written(text, **fields)), create_parent="div")


def commands(tree):
    return [json.loads(each) for each in tree.xpath("//@data-command")]


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> <img src=x onerror=x>",
        "[[<b>x</b>]] [[a|<i onclick=x>]]",
        '- [ ] "><b>x</b>',
        '> "><b>x</b>',
        "[x](javascript:alert(1)) ![x](https://example.org/x.png)",
        "| <b>a</b> |\n|:-:|\n| <i>b</i> |",
    ],
)
def test_peoples_text_stays_text_and_nothing_is_loaded_from_elsewhere(text):
    tree = drawn(text, **OWN)

    assert tree.xpath("//script|//img|//b|//i|//@style|//@onclick") == []
    assert all(each == "#" or each.startswith("https:") for each in tree.xpath("//@href"))


def test_a_link_leads_to_its_target_also_from_a_table_and_one_to_nothing_is_marked():
    target = Target("zone", "z", "Reactor", "m")
    targets = ((Link("Reactor", "the core"), target), (Link("Deck/Reactor", ""), target))
    tree = drawn("|a|\n|-|\n|[[Reactor\\|the core]]|\n\n[[Deck/Reactor]] [[Lab]]", targets=targets)

    assert tree.xpath("//a[@data-id='z'][@data-within='m']/text()") == ["the core", "Reactor"]
    assert tree.xpath("//*[@class='dangling']/text()") == ["Lab"]


def test_only_the_gm_can_read_a_quotation_aloud():
    text = "> [!note] It **taps**. %%Twice.%%\n> > In [[Reactor|the core]].\nStill.\n\nAfter."

    assert commands(drawn(text, **OWN)) == [
        {"type": "say", "text": "It **taps**.\n> In the core.\nStill."}
    ]
    assert commands(drawn(text)) == []
    assert "[!note]" not in drawn(text).text_content()


@pytest.mark.parametrize("has_asides", [True, False])
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("%%\n> It is Imre.\n\n%%", []),
        ("%%Later:\n\n> It is Imre.%% It is dark.", ["It is dark."]),
        ("%%One%%\n\n- > It is dark. %%It is\n\n> Imre.", ["It is dark."]),
        ("> It is dark.\n%%Stress > 3: it is Imre.%%\nAir > 2.", ["It is dark.\nAir > 2."]),
        ("> Read the [[Mutiny/Briefing#Imre]].", ["Read the Briefing."]),
    ],
)
def test_only_what_is_drawn_in_the_open_is_read_aloud(text, said, has_asides):
    targets = ((Link("Mutiny/Briefing#Imre", ""), Target("page", "b", "Briefing")),)
    tree = drawn(text, is_gm=True, has_asides=has_asides, targets=targets)

    assert [each["text"] for each in commands(tree)] == said


def test_a_quotation_with_a_whisper_is_previewed_for_its_warning():
    tree = drawn("> Dark.\n\nThen\n\n> Dark.\n> /w Ines It is\n> Imre.", **OWN)

    assert ["data-careful" in each.attrib for each in tree.xpath("//button")] == [False, True]


def test_the_gms_dice_are_rolled_in_private_and_a_players_in_the_open():
    assert [commands(drawn("[[2d6+1]]", can_roll=True, is_gm=is_gm)) for is_gm in (1, 0)] == [
        [{"type": "roll_dice", "notation": "2d6+1", "privacy": "gm"}],
        [{"type": "roll_dice", "notation": "2d6+1"}],
    ]


def test_a_box_ticks_only_for_someone_who_may_write_there():
    text = "```\n- [ ] code\n```\n- [x] Done %%so%%\n  - [ ] Under"

    assert [
        (each["line"], each["words"], each["ticked"]) for each in commands(drawn(text, **OWN))
    ] == [
        (4, "Done %%so%%", False),
        (5, "Under", True),
    ]
    assert len(drawn(text).xpath("//*[@role='checkbox'][@disabled]")) == 2


def test_all_that_a_reader_will_not_get_is_marked_as_an_aside():
    tree = drawn("Open %%one *two*\n\n# three\n`%%` open %%four", **OWN)

    assert [each.strip() for each in tree.xpath("//*[@class='aside']/text()")] == [
        *("one", "two", "three", "four")
    ]


def test_a_picture_is_found_by_the_name_of_its_file_however_it_is_written():
    text = '![[Deck Plan.png|300]] ![The plan](../art/deck%20plan.png "Title") ![[lost.png]]'
    tree = drawn(text, pictures=(("deck plan.png", "abc"),))

    assert [(each.get("src"), each.get("alt")) for each in tree.xpath("//img")] == [
        ("pictures/abc/", "Picture"),
        ("pictures/abc/", "The plan"),
    ]
    assert tree.xpath("//*[@class='dangling']/text()") == ["lost.png"]


@pytest.mark.parametrize("text", ["[" * 20_000, "|a" * 300 + "\n" + "|-" * 300 + "\nx" * 9_000])
def test_a_text_that_would_be_slow_or_huge_is_shown_as_typed(text):
    assert drawn(text).text_content() == text
