"""Text comes out as it was typed, or the file is refused with the cause."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.web.parsing import READ_AS_WESTERN, json_of, read_json, text_of
from rules.engine import Malformed

WESTERN = ("Bosun’s bar", "½ ration", "Flare ×2", "7–9", "Épée", "Größe", "20°C", "£5", "“Big”…")
OTHERS = ("田中", "Нож", "łódź", "🙂", "\u200b", "★★★", "+AGE-", "<meta charset=gbk>", "\x7f")


def table(*names):
    return "Name,Bonus dice,Weight\r\n" + "".join(f"{name},0,1\r\n" for name in names)


@given(
    st.lists(st.sampled_from(WESTERN + OTHERS), min_size=1, max_size=4).map("".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
)
def test_unicode_is_never_taken_for_anything_else(name, encoding):
    text, warnings = table(name, "Fire axe"), []
    assert (text_of(text.encode(encoding), warnings), warnings) == (text, [])


@pytest.mark.parametrize("name", WESTERN)
@pytest.mark.parametrize("rows_above", [2, 20_000])
def test_windows_1252_is_read_and_said_so(name, rows_above):
    text, warnings = table(*["Fire axe"] * rows_above, name), []
    assert (text_of(text.encode("cp1252"), warnings), warnings) == (text, [READ_AS_WESTERN])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("Пожарный топор", "Фонарь", "Верёвка")),
        ("cp1253", ("Τσεκούρι", "Σχοινί")),
        ("cp1254", ("Yangın baltası", "Savaş bıçağı", "Şarjör")),
        ("shift_jis", ("消防斧", "懐中電灯", "ロープ")),
        ("gbk", ("消防斧", "手电筒", "绳子")),
    ],
)
def test_another_code_page_is_refused_with_the_way_out(encoding, names):
    with pytest.raises(Malformed, match="Save it as UTF-8"):
        text_of(table(*names).encode(encoding), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_ends_within_a_letter_is_refused(encoding):
    with pytest.raises(Malformed, match=r"cut short|not a text file"):
        json_of('{"name": "Relé hut, café'.encode(encoding)[:-1], [])


def test_a_request_may_start_with_a_byte_order_mark():
    assert read_json('{"text": "é"}'.encode("utf-8-sig")) == {"text": "é"}
