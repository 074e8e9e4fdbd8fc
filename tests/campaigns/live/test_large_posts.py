"""One seat's posts cannot swell everyone's page."""

import pytest
from bs4 import BeautifulSoup

from campaigns.play.models import StoredEntry

LARGEST = 25_000
SWOLLEN = {
    "dice": "/r 1000d6",
    "rolls": "[[50d6]] " * 20,
    "escapes": '"' * 20_000,
    "lines": "a\n" * 10_000,
    "links": "<http://a.b> " * 990,
    "lists": ("- " * 9 + "a\n\nb\n") * 800,
    "comments": ("[[d6 # " + '"' * 490 + "]]") * 20,
    "labels": "[[" + "+".join(["d6[" + "&" * 40 + "]"] * 11) + "]]",
    "whispers": ("/w Tomas " + '"' * 980 + "\n") * 20,
}


def soup(html):
    return BeautifulSoup(html, "html.parser")


def stored_with_20_000_dice(cast):
    """As a post could be, before its rolls were limited together."""
    seq = cast.ines.does("say", text="[[1000d6]]")["seq"]
    row = StoredEntry.objects.get(campaign=cast.id, seq=seq)
    row.events += row.events[1:] * 19
    row.save()
    return seq


@pytest.mark.parametrize(
    "text", ["[[1000d6]] " * 20, "[[600d6]]\n/w GM [[401d6]]", "/r 501d6\n" * 2]
)
def test_a_post_has_at_most_1000_dice(cast, text):
    for route in ("preview/", "commands/"):
        refusal = cast.ines.call("POST", route, {"type": "say", "text": text}).json()
        assert "all the rolls of one post, can have at most 1,000 dice" in refusal["detail"]


@pytest.mark.parametrize("text", ["[[(600)d6]] [[(401)d6]]", "[[500d6]] [[500d6r<6]]"])
def test_dice_that_are_known_only_when_rolled_count_too(cast, text):
    refusal = cast.ines.call("POST", "commands/", {"type": "say", "text": text}).json()
    assert "at most 1,000 dice" in refusal["detail"]


@pytest.mark.parametrize("kind", SWOLLEN)
def test_a_card_is_small_on_the_page_in_search_and_in_a_push(cast, socket_client, kind):
    socket, before = socket_client.open(cast.tomas, ""), len(cast.tomas.page())
    socket.drain()
    cast.ines.does("say", text=SWOLLEN[kind])
    (push,) = socket.drain()
    found = cast.tomas.page(f"search/?seat={cast.ines.seat}")
    assert max(len(cast.tomas.page()) - before, len(push), len(found)) < LARGEST


@pytest.mark.parametrize("path", ["", "search/?kind=rolls"])
@pytest.mark.slow
def test_a_page_of_large_cards_leaves_the_earlier_ones_behind_its_button(cast, path):
    seqs = [cast.ines.does("say", text=SWOLLEN["rolls"])["seq"] for _ in range(40)]
    first = soup(html := cast.tomas.page(path))
    onward = first.select_one("button[hx-get*='before=']")["hx-get"]
    second = soup(cast.tomas.call("GET", onward).text)

    cards = [*first.select(".entry.rolled"), *second.select(".entry.rolled")]
    assert sorted(int(card["id"].split("-")[1]) for card in cards) == seqs
    assert len(html) < 500_000


def test_a_stored_card_is_abridged_and_can_be_had_whole(cast):
    before, seq = len(cast.tomas.page()), stored_with_20_000_dice(cast)
    page = cast.tomas.page()
    assert len(page) - before < LARGEST
    assert "Show all 1000 dice" in page
    assert "more parts" in page
    assert cast.tomas.call("GET", "transcript.md").text.count("and 940 more") == 20
    assert cast.tomas.page(f"entries/{seq}/").count('class="die ') == 20_000


def test_a_long_post_is_whole_only_for_its_readers(cast):
    seq = cast.ines.does("say", text=f"/w Tomas {'word ' * 3_000}end [[d6]]", faces=[4])["seq"]
    assert "Read it all" in cast.tomas.page()
    assert soup(cast.tomas.page(f"entries/{seq}/")).select_one(".words").text.endswith("end d6 = 4")
    for path in (f"{seq}/", f"{seq}/?as={cast.tomas.seat}", f"{10**30}/"):
        assert cast.gm.call("GET", f"/c/{cast.id}/entries/{path}").status_code == 404


def test_an_ordinary_post_is_not_abridged(cast):
    cast.ines.does("say", text=f"{'A word or two. ' * 400}[[10d6]] [[d20]]\n/w Tomas psst")
    assert not soup(cast.tomas.page()).select(".show-whole")


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("say", {"text": "wombat [[100d6]]\n/w Tomas wombat [[d6]]"}),
        ("say", {"text": "/r 100d6 wombat"}),
        ("roll_dice", {"notation": "100d6 wombat"}),
    ],
)
def test_the_gm_removes_a_post_or_a_roll_from_every_page(cast, socket_client, type, fields):
    seq = cast.ines.does(type, **fields)["seq"]
    remove = {"type": "remove_post", "seq": seq}
    assert soup(cast.gm.page()).select(f"#entry-{seq} .amend")
    assert "remove_post" in cast.gm.page(f"posts/{seq}/")
    assert cast.ines.call("POST", "commands/", remove).status_code == 403

    socket = socket_client.open(cast.tomas, "")
    socket.drain()
    cast.gm.ok("POST", "commands/", remove)
    for html in (*socket.drain(), *(person.page() for person in cast.people)):
        card = soup(html).select_one(f"#entry-{seq}")
        assert "The GM removed this." in card.text
        assert not card.select(".die, .words")
    assert "wombat" not in str(cast.tomas.get("log/"))
    assert "Tomas" not in soup(cast.gm.page()).select_one(f"#entry-{seq}").text
    assert cast.gm.call("POST", "commands/", remove).status_code == 409

    cast.gm.does("purge_post", seq=seq)
    assert "wombat" not in str(list(StoredEntry.objects.values()))


def test_the_gm_removes_neither_a_games_roll_nor_what_they_cannot_read(cast):
    rolled = cast.gm.does("draw_cards", characters=[cast.ines.character])
    for entry in (rolled, cast.ines.does("say", text="/sr d6")):
        answer = cast.gm.call("POST", "commands/", {"type": "remove_post", "seq": entry["seq"]})
        assert answer.status_code == 404


def test_the_dice_page_charts_a_seats_twelve_commonest_dice(cast):
    cast.ines.does("roll_dice", notation="+".join(f"d{sides}" for sides in range(2, 99)) + "+9d100")
    (luck,) = cast.tomas.get("dice/")["results"]
    assert [tally["sides"] for tally in luck["tallies"]] == [*range(2, 13), 100]
