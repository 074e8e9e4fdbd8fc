import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common.binder.plain_text import plain
from rules.common.finding.excerpts import excerpt, marked
from rules.common.finding.words import Fit, Query
from rules.common.folding import folded


def fit(typed, title="", text="", part_of=""):
    return Query(typed).fit(folded(title), folded(text), folded(part_of))


def bracketed(result):
    return "".join(f"[{words}]" if is_marked else words for words, is_marked in result.pieces)


@pytest.mark.parametrize(
    ("typed", "text", "shown"),
    [
        ("well pum", "The pump well", "The [pum]p [well]"),
        ("PUMP well", "The pump well.", "The [pump well]."),
        ("zoe", "Ask Zoë first", "Ask [Zoë] first"),
        ("zoë", "Ask ZOE first", "Ask [ZOE] first"),
        ("zoë", "Ask Zoe\u0308 first", "Ask [Zoe\u0308] first"),
        ("aelin lodz", "Ælin of Łódź", "[Ælin] of [Łódź]"),
        ("strasse 4", "Große Straße 4", "Große [Straße 4]"),
        ("gros", "Große", "[Groß]e"),
        ("istanbul", "İSTANBUL", "[İSTANBUL]"),
        ("οδος", "Η ΟΔΌΣ", "Η [ΟΔΌΣ]"),
        ("реакт", "Главный Реактор", "Главный [Реакт]ор"),
        ("captain's", "The captain’s log", "The [captain]’[s] log"),
        ("田中", "船長の田中です", "船長の[田中]です"),
        ("ai", "これはＡＩです", "これは[ＡＩ]です"),
        ("ガス", "毒ｶﾞｽ室", "毒[ｶﾞｽ]室"),
        ("하", "한국 선원", "[한]국 선원"),
        ("น้ำ", "ถังน้ำมัน", "ถัง[น้ำ]มัน"),
        ("سفينة", "السَّفِينَة", "ال[سَّفِينَة]"),
        ("lock", "The airlock", "The air[lock]"),
        ("air", "A chair, and air", "A chair, and [air]"),
        ("<b>x", "<b>x</b>", "<[b]>[x]</[b]>"),
        ("👽", "It is 👽", "It is [👽]"),
    ],
)
def test_words_are_found_and_marked_however_they_are_written(typed, text, shown):
    assert fit(typed, text=text) is not None
    assert bracketed(marked(Query(typed), text)) == shown


@pytest.mark.parametrize("typed", ["pump hatch", "air", "12", "", " ", ".*", "(", "\\"])
def test_all_the_words_must_be_there_and_a_short_one_must_start_a_word(typed):
    assert fit(typed, "Pump 112", "Repair the chair (.*\\).") is None


def test_titles_rank_before_text():
    ranked = [
        fit("cold store", "Cold store"),
        fit("cold store", "The cold store key"),
        fit("cold store", "Store, cold"),
        fit("cold store", "Coldstore"),
        fit("cold store", "Cold open", "A store."),
        fit("cold store", "Act I", "In the cold store."),
        fit("cold store", "Act I", "The store is cold."),
        fit("cold store", "Act I", "Scold and restore."),
    ]
    assert ranked == list(Fit)


def test_a_tables_name_narrows_its_rows_but_does_not_find_them_all():
    assert fit("panic freeze", "Freeze", part_of="Panic") is not None
    assert fit("panic", "Freeze", part_of="Panic") is None


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("# Act *one*\n\n> **Run** to [[Reactor|the core]].", "Act one Run to the core."),
        ("- [x] Lift ~~it~~\n  - `now`, ***or _never_***", "Lift it now, or never"),
        ("See [the wiki](https://example.org/zebra) ![[zebra.png]]", "See the wiki"),
        ("| d6 | Loot |\n| --- | --- |\n| 1 | [[2d6]] flares |", "d6 · Loot · 1 · 2d6 flares ·"),
        ("> [!note] Hush %%they lie%%", "Hush they lie"),
        ("<b>x</b> =1+1 and 2 * 3 in a_b_c #4", "<b>x</b> =1+1 and 2 * 3 in a_b_c #4"),
    ],
)
def test_an_excerpt_has_the_words_that_a_reader_sees(markdown, words):
    assert plain(markdown) == words


def test_an_excerpt_lies_round_the_words_that_the_title_lacks():
    text = f"Reactor notes. {'Ünd sö ön. ' * 50}The välve sticks. {'And so on. ' * 50}"

    shown = bracketed(excerpt(Query("reactor valve"), text, 60, title="Reactor"))

    assert shown == "…Ünd sö ön. Ünd sö ön. The [välve] sticks. And so on. And so…"


@given(st.text(max_size=80), st.text(min_size=1, max_size=4), st.text(max_size=80))
def test_whatever_is_found_is_marked_within_its_excerpt(before, word, after):
    query, text = Query(word), f"{before} {word} {after}"
    result = excerpt(query, text, 160)

    assert "".join(words for words, _ in result.pieces) == result.text
    assert bool(result.marks) == (query.fit("", folded(text)) is not None)
