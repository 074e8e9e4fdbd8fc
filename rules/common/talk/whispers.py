"""Reading whom a whisper names, and spotting lines that were probably meant as whispers.

A name is never guessed at, since a whisper to the wrong person cannot be taken back.
"""

import re
import unicodedata
from functools import cached_property
from typing import NamedTuple

from rules.common.characters.character import by_name
from rules.common.seats import gm_of
from rules.common.wording import listed
from rules.engine import Malformed, Seat, View

SHAPE_OF_A_WHISPER = "Whisper like this: /w NAME words."
MOST_NAMES = 20

NAME_ENDS = re.compile(r"[\s,:;&+]|$")
BETWEEN_NAMES = re.compile(r"\s*(?:,\s*and\s|[,;&+]|and\s|(?=@))\s*", re.IGNORECASE)
COLON = re.compile(r":|\s+:(?=\s)")
AFTER_NAMES = re.compile(rf"{COLON.pattern}|,?")
ONE_MORE_WORD = re.compile(rf"(?:{BETWEEN_NAMES.pattern})(?!I\b)(@?\w+)(:)?")

# These patterns read a line after `simplified`.
COMMAND = r"(?:w|wh?i?sp\w*|wh|msg|tell|pm|dm|gm|priv(?:ate)?|(?:g|gm|b|blind|s|self)r(?:oll)?)"
BULLET = r"[\W\d_]*"
"""What can stand before a line's first word: a list's number, a quote's mark, emphasis."""
OPENS_WITH_A_COMMAND = re.compile(rf"{BULLET}(?<!\d)(?:/\s*{COMMAND}\b|!{COMMAND}\b|!\s*w\b|/w)")
HOLDS_A_COMMAND = re.compile(rf"(?<![^\W_])(?:[/!]{COMMAND}|/\s+w)(?![\w/>'’-])")
BEFORE_A_NAME = re.compile(
    rf"(?:^{BULLET}(?:w|whispers?(?: to)?)\b|(?:/\s*|!)w(?:hisper)?|/t\b|/{COMMAND})/?[^\w/]*"
)
"""Common in ordinary writing, as in "w/o" or "and/when", so these count only before a name."""
NOT_MEANT_AS_A_COMMAND = re.compile(r"https?://\S+|`/[^`]*`")
SLASHES = str.maketrans(dict.fromkeys("\\\N{FRACTION SLASH}\N{DIVISION SLASH}\N{BIG SOLIDUS}", "/"))


class Named(NamedTuple):
    name: str
    seat: str
    rest: str


class Names:
    """The names that a whisper can use: a person's, their character's, or "GM"."""

    def __init__(self, view: View) -> None:
        self._seats = view.all(Seat)
        people = [(seat.name, seat.id) for seat in self._seats]
        people += [(each.name, each.seat) for each in by_name(view) if each.seat]
        self._whole = [("GM", gm_of(view)), *people]
        self._first = [(word, id) for name, id in people for word in name.split()[:1]]

    def addressees(self, text: str) -> tuple[tuple[str, ...], str]:
        """The seats named at the start of a text, and the rest of the text."""
        first = self._opening(text.strip())
        if first is None:
            raise Malformed(self._nobody(text))
        named = [first]
        while (second := self._next(named[-1].rest)) is not None:
            named.append(second)
            if len(named) > MOST_NAMES:
                raise Malformed(f"A whisper can name at most {MOST_NAMES} people.")
        rest = named[-1].rest
        if len(named) > 1 and not COLON.match(rest):
            # In "/w Jo, Dee is the android", Dee is the last person who should read it.
            everyone = ", ".join(each.name for each in named)
            raise Malformed(
                f"Is it for {named[1].name} too? End the names with a colon: "
                f"“/w {everyone}: …” or “/w {first.name}: {named[1].name}…”."
            )
        if (more := ONE_MORE_WORD.match(rest)) and (more[2] or more[1].lstrip("@")[0].isupper()):
            raise Malformed(
                f"{self._nobody(more[1])} If that is no name, write “/w {first.name}: …”."
            )
        if unlisted := self._before_a_colon(rest):
            raise Malformed(
                f"Is it for {unlisted} too? Put a comma between names, or a colon after the last."
            )
        words = AFTER_NAMES.sub("", rest, count=1).strip()
        return tuple(dict.fromkeys(each.seat for each in named)), words

    def looks_private(self, line: str, *, from_its_start: bool = True) -> bool:
        """Whether a person might believe that this line, or the end of it, goes to only a few."""
        line = NOT_MEANT_AS_A_COMMAND.sub("code", simplified(line))
        if not from_its_start:
            line = f"after {line}"
        if OPENS_WITH_A_COMMAND.match(line) or HOLDS_A_COMMAND.search(line):
            return True
        places = (match.end() for match in BEFORE_A_NAME.finditer(line))
        return any(self._any_name.match(line, place) for place in places)

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        names = (re.escape(simplified(name)) for name, _ in (*self._whole, *self._first))
        return re.compile(rf"(?:{'|'.join(names)})(?!\w)")

    def _next(self, rest: str) -> Named | None:
        between = BETWEEN_NAMES.match(rest)
        return self._opening(rest[between.end() :]) if between else None

    def _before_a_colon(self, rest: str) -> str:
        """The second name in "/w Jo Dee: words", which may be a reader's or a speaker's."""
        name, colon, _ = rest.partition(":")
        return name.strip() if colon and self._any_name.fullmatch(simplified(name).strip()) else ""

    def _opening(self, text: str) -> Named | None:
        """The name that a text starts with. A whole name beats the first word of another."""
        for names in (self._whole, self._first):
            found = [
                Named(name, id, rest)
                for name, id in names
                if (rest := _after(name, text)) is not None
            ]
            if found:
                return _only_one(found)
        return None

    def _nobody(self, text: str) -> str:
        if not text.strip():
            return SHAPE_OF_A_WHISPER
        known = listed(sorted(seat.name for seat in self._seats if not seat.is_spectator))
        return f"Nobody here is called “{text.split()[0][:40]}”. There are {known}."


def _only_one(found: list[Named]) -> Named:
    longest = min(found, key=lambda each: len(each.rest))
    others = [each for each in found if each.seat != longest.seat]
    if any(each.rest == longest.rest for each in others):
        raise Malformed("More than one person goes by that name. Pick one under “To”.")
    if others and not COLON.match(longest.rest):
        # Otherwise someone who called themselves "GM I" would get "/w GM I am the android".
        raise Malformed(
            f"Is it for {others[0].name} or for {longest.name}? End the name with a colon."
        )
    return longest


def _after(name: str, text: str) -> str | None:
    for written in (name, f'"{name}"', f"“{name}”", f"@{name}"):
        end = len(written)
        if text[:end].casefold() == written.casefold() and NAME_ENDS.match(text, end):
            return text[end:]
    return None


def simplified(text: str) -> str:
    """In lower case, with one kind of slash, no full-width forms and no invisible characters."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(SLASHES)
    return "".join(each for each in text if unicodedata.category(each) != "Cf")
