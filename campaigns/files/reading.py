"""An uploaded file as text or as JSON, however its program saved it."""

from charset_normalizer import from_bytes

from campaigns.files.weight import values_in
from campaigns.limits import TooLarge, parse_json
from rules.engine.refusals import Malformed

MOST_JSON_VALUES = 600_000
"""Parsed, a file of small values takes twenty times its size in memory."""
LONGEST_GUESS = 200_000
"""To guess at a code page, the library holds the whole text decoded in each of ninety."""
WESTERN = ["utf_16", "cp1252"]
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"
"""What byte-order marks, wide encodings and white space put before the first bracket."""


def text_of(contents: bytes) -> str:
    if not contents.strip():
        raise Malformed("That file is empty.")
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" not in text:
        return text
    among = WESTERN if len(contents) > LONGEST_GUESS else None
    if (guess := from_bytes(contents, cp_isolation=among).best()) is None:
        raise Malformed("That is not a text file. If it is meant to be one, save it as UTF-8.")
    return str(guess).removeprefix("\ufeff")


def json_of(contents: bytes) -> object:
    require_json(contents)
    if values_in(contents) > MOST_JSON_VALUES:
        raise TooLarge(f"A JSON file can hold at most {MOST_JSON_VALUES:,} values.")
    return parse_json(text_of(contents).encode(), "That file")


def require_json(start: bytes) -> None:
    if start.startswith(PICTURES):
        raise Malformed("That is a picture. To lay it under a map, upload it in the map's editor.")
    if start.lstrip(BEFORE_JSON)[:1] not in b"{[":
        raise Malformed("That file is not JSON: it does not start with a bracket.")
