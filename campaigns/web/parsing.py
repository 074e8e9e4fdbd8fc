"""Bytes as text, and text as JSON. Whatever is uploaded or sent is read here."""

from codecs import BOM_UTF8

import chardet
from django.conf import settings
from pydantic_core import from_json

from campaigns.core.limits import TooLarge
from campaigns.web.weight import values_in
from rules.engine import Malformed

MOST_JSON_VALUES = 600_000
"""Parsed, a file of small values takes twenty times its size in memory."""
DEEPEST_JSON = 64

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
BLANK = b"\xef\xbb\xbf\xff\xfe \t\r\n"
"""Byte-order marks and white space."""
WESTERN = "cp1252"
REFUSED = ("cp1251", "cp1253", "cp1254", "cp932", "gb18030")
"""Almost any bytes are valid Windows-1252, so other scripts need candidates of their own to show
up. With Windows-1250 among them, an English table with one £ or ½ is taken for Polish."""

READ_AS_WESTERN = (
    "The file was read as Windows-1252. If any letters look wrong, "
    "undo the import and save the file as UTF-8."
)
SAVE_AS_UTF_8 = "Save it as UTF-8, which in Excel is “CSV UTF-8”."


def is_blank(contents: bytes) -> bool:
    return not contents.strip(BLANK)


def text_of(contents: bytes, warnings: list[str]) -> str:
    if is_blank(contents):
        raise Malformed("That file is empty.")
    found = chardet.detect(
        contents,
        max_bytes=len(contents),
        include_encodings=("ascii", *UNICODE, WESTERN, *REFUSED),
        no_match_encoding=None,
        compat_names=False,
    )
    encoding = found["encoding"]
    if (found["mime_type"] or "").startswith("image/") and encoding is None:
        raise Malformed("That is a picture, not a text file.")
    if encoding is None:
        raise Malformed("That is not a text file. If it is meant to be one, save it as UTF-8.")
    # ASCII reads the same in every code page, whichever one is named.
    if encoding not in UNICODE and not contents.isascii():
        if encoding != WESTERN:
            raise Malformed(f"That file is not in UTF-8, UTF-16 or Windows-1252. {SAVE_AS_UTF_8}")
        warnings.append(READ_AS_WESTERN)
    try:
        return contents.decode(encoding)
    except UnicodeDecodeError:
        raise Malformed("That file stops in the middle of a letter. Is it cut short?") from None


def json_of(contents: bytes, warnings: list[str]) -> object:
    """Parse an uploaded file, in whichever encoding it was saved."""
    if values_in(contents) > MOST_JSON_VALUES:
        raise TooLarge(f"A JSON file can hold at most {MOST_JSON_VALUES:,} values.")
    return parse_json(text_of(contents, warnings).encode(), "That file")


def read_json(raw: bytes) -> object:
    """Parse a request's body or a socket's message."""
    if len(raw) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise TooLarge
    return parse_json(raw, "That")


def parse_json(utf_8: bytes, what: str) -> object:
    too_deep = f"JSON can be nested at most {DEEPEST_JSON} levels deep."
    try:
        value: object = from_json(utf_8.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        # The parser has a limit of its own, which is deeper than ours.
        if "recursion" in str(error):
            raise Malformed(too_deep) from error
        raise Malformed(f"{what} is not valid JSON, or is cut short: {error}.") from error
    level = [value]
    for _ in range(DEEPEST_JSON):
        if not (level := [child for node in level for child in _children(node)]):
            break
    if any(isinstance(node, dict | list) for node in level):
        raise Malformed(too_deep)
    return value


def _children(node: object) -> list[object]:
    return list(node.values()) if isinstance(node, dict) else node if isinstance(node, list) else []
