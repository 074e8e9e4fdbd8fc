import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.merging import lines_of, merge

TEXTS = st.lists(st.sampled_from(["a", "b", "c", "d", "e", ""]), max_size=8).map("\n".join)


@pytest.mark.parametrize(
    ("original", "first", "second", "both"),
    [
        ("", "hers", "his", "hers|his"),
        ("a", "a|hers", "a|his", "a|hers|his"),
        ("a|b|c", "A|b|c", "a|b|C", "A|b|C"),
        ("a||b", "A||b", "a||B", "A||B"),
        ("a|b|c", "a|hers|c", "a|his|c", "a|hers|his|c"),
        ("a|b|c", "a|c", "a|b|c|d", "a|c|d"),
        ("a|b|c", "a|c", "a|B|c", "a|B|c"),
        ("a|b", "A|b", "top|a|b", "top|A|b"),
        ("a\r\nb", "a\r\nb\r\nc", "A|b", "A|b|c"),
    ],
)
def test_edits_of_different_lines_are_joined_and_of_one_line_both_stand(
    original, first, second, both
):
    texts = (each.replace("|", "\n") for each in (original, first, second))
    assert merge(*texts) == both.replace("|", "\n")


@given(TEXTS, TEXTS, TEXTS)
def test_no_new_line_is_lost_and_none_is_made_up(original, first, second):
    both, typed = set(merge(original, first, second).split("\n")), {*lines_of(f"{first}\n{second}")}
    assert typed - {*lines_of(original), ""} <= both <= typed | {""}


@given(TEXTS, TEXTS)
def test_an_edit_that_meets_none_or_itself_is_unchanged(original, edited):
    for first, second in ((original, edited), (edited, original), (edited, edited)):
        assert lines_of(merge(original, first, second)) == lines_of(edited)
