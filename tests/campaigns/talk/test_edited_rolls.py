"""However a post is edited, a roll shows its own result or none."""

import pytest
from bs4 import BeautifulSoup

from campaigns.play.models import StoredEntry

TWO = "A [[1d100]] and B [[1d100]]"


def card(cast, seq):
    return BeautifulSoup(cast.tomas.page(), "html.parser").select_one(f"#entry-{seq}")


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        (["B [[1d100]]"], "B 1d100 = 22"),
        (["A [[1d100]]"], "A 1d100 = 11"),
        ([f"So: {TWO}, I hope"], "So: A 1d100 = 11 and B 1d100 = 22, I hope"),
        (["B [[1d100]] and A [[1d100]]"], "B 1d100 = 22 and A 1d100 = 11"),
        (["[[1d100]]"], "[[1d100]]"),
        (["C [[1d100]]"], "C [[1d100]]"),
        (["A [[1d20]] and B [[1d100]]"], "A [[1d20]] and B 1d100 = 22"),
        (["B [[1d100]] B [[1d100]]"], "B [[1d100]] B [[1d100]]"),
        ([f"C [[1d100]] {TWO}"], "C [[1d100]] A 1d100 = 11 and B 1d100 = 22"),
        (["A [[1d100]]", "[[1d100]]", "B [[1d100]]"], "B 1d100 = 22"),
        (["Oops.", TWO], "A 1d100 = 11 and B 1d100 = 22"),
    ],
)
def test_a_roll_keeps_its_own_result_or_none(cast, edits, shown):
    seq = cast.ines.does("say", text=TWO, faces=[11, 22])["seq"]
    for text in edits:
        cast.ines.does("edit_post", seq=seq, text=text)
    assert card(cast, seq).select_one(".words").text == shown
    assert [total.text for total in card(cast, seq).select(".total")] == ["11", "22"]


def test_the_api_lists_the_results_that_are_left(cast):
    seq = cast.ines.does("say", text=TWO, faces=[11, 22])["seq"]
    cast.ines.does("edit_post", seq=seq, text="B [[1d100]]")
    (entry,) = cast.tomas.get(f"search/?kind=posts&seat={cast.ines.seat}")["entries"]
    assert entry["events"][0]["post"]["results"] == [["1d100", 22]]


def test_a_reworded_roll_says_what_it_was_rolled_for_until_its_post_is_deleted(cast):
    seq = cast.ines.does("say", text="Luck [[d20]]", faces=[20])["seq"]
    cast.ines.does("edit_post", seq=seq, text="Attack [[d20]]")
    assert "Before the edit: “Luck [[d20]]”" in card(cast, seq).text
    assert "before the edit: “Luck [[d20]]”" in cast.tomas.call("GET", "transcript.html").text

    cast.ines.does("delete_post", seq=seq)
    assert "Luck" not in card(cast, seq).text + str(cast.tomas.get("log/"))


@pytest.mark.parametrize("first", ["\\[[1d100]]", "~~~\n[[1d100]]\n~~~", "``[[1d100]]``"])
def test_a_roll_that_markdown_shows_as_typed_lends_its_result_to_no_other(cast, first):
    seq = cast.ines.does("say", text=f"{first}\nB [[1d100]]", faces=[11, 22])["seq"]
    assert [roll.text for roll in card(cast, seq).select(".inline-roll")] == ["1d100 = 22"]


def test_a_post_stored_as_edited_with_no_first_words_shows_its_results_only_on_their_cards(cast):
    seq = cast.ines.does("say", text=TWO, faces=[11, 22])["seq"]
    row = StoredEntry.objects.get(campaign=cast.id, seq=seq)
    row.events[0]["sentence"], row.events[0]["post"]["state"] = ["B [[1d100]]"], "edited"
    row.save()
    assert card(cast, seq).select_one(".words").text == "B [[1d100]]"
