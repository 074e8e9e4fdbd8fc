"""Reading a post, line by line, into its parts: what is said, what is whispered and what is rolled.

A line that may have been meant for fewer readers than it would get is refused, by its number.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from rules.common.talk.rolls import PREFIX, privacy_of
from rules.common.talk.whispers import SHAPE_OF_A_WHISPER, Names, simplified
from rules.engine import Malformed, View

MOST_WHISPERS = 20

WHISPER = re.compile(r"\s*/w(?:hisper)?(?:\s|$)", re.IGNORECASE)
OUT_OF_CHARACTER = re.compile(r"(\s*)/ooc(?=\s|$)", re.IGNORECASE)
OTHER_COMMAND = re.compile(r"\s*(/[^\W\d]\w*)(?![\w/])")
NOT_A_WHISPER = (
    "This looks private, but would not be. Start a line with /w NAME to whisper it, "
    "or put the command in `backticks` to talk about it."
)


@dataclass
class PostPart:
    kind: Literal["aloud", "whisper", "roll"]
    whispered_to: tuple[str, ...] = ()
    """If empty, the part goes to the same readers as the whole post."""
    lines: list[str] = field(default_factory=list)
    under_a_whisper: str = ""
    """Its first line that comes straight after a whisper, and might be taken for part of that."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def read_post(view: View, text: str) -> list[PostPart]:
    """Split a post. All open text is one part, so that no gap shows where a whisper was."""
    if aside := OUT_OF_CHARACTER.match(text):
        text = aside[1] + text[aside.end() :]
    reader, lines = _Reader(Names(view)), text.splitlines()
    for number, line in enumerate(lines, 1):
        with _naming_line(number, of=len(lines)):
            reader.read(line)
    if not reader.parts:
        raise Malformed("Type something to say.")
    if not all(part.text for part in reader.parts):
        raise Malformed(SHAPE_OF_A_WHISPER)
    return reader.parts


def is_out_of_character(text: str) -> bool:
    return bool(OUT_OF_CHARACTER.match(text))


class _Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.parts: list[PostPart] = []
        self.aloud: PostPart | None = None
        self.whispers: list[PostPart] = []
        self.above: Literal["words", "whisper", "roll", "private roll"] = "words"
        """What the last line that was not empty is."""

    @property
    def is_whispered(self) -> bool:
        """In a post that opens with a whisper, unmarked lines and open rolls stay in one."""
        return bool(self.parts) and self.parts[0].kind == "whisper"

    def read(self, line: str) -> None:
        if whisper := WHISPER.match(line):
            self._whisper(line[whisper.end() :])
        elif roll := PREFIX.match(line):
            self._refuse_if_private(line[roll.end() :], from_its_start=False)
            self._roll(line)
        elif simplified(line).strip():
            self._refuse_if_private(line)
            self._words(line)
        elif self.is_whispered:
            self.whispers[-1].lines.append(line)
        elif self.aloud and (self.above == "words" or self.aloud.lines[-1].strip()):
            # Two empty lines together would show that a line has been taken from between them.
            self.aloud.lines.append(line)

    def _whisper(self, text: str) -> None:
        seats, words = self.names.addressees(text)
        self._refuse_if_private(words, from_its_start=False)
        if PREFIX.match(words):
            raise Malformed("To roll in a whisper, write the dice like this: /w NAME [[2d6]].")
        if len(self.whispers) == MOST_WHISPERS:
            raise Malformed(f"A post can hold at most {MOST_WHISPERS} whispered lines.")
        self.whispers.append(PostPart("whisper", seats, [words]))
        self.parts.append(self.whispers[-1])
        self.above = "whisper"
        if not words and not self.is_whispered:
            raise Malformed(SHAPE_OF_A_WHISPER)

    def _roll(self, line: str) -> None:
        if privacy_of(line) != "open":
            self.parts.append(PostPart("roll", lines=[line]))
            self.above = "private roll"
        elif self.is_whispered:
            self.parts.append(PostPart("roll", self.whispers[-1].whispered_to, [line]))
        elif self.above == "whisper":
            raise Malformed(
                "Is this roll part of the whisper above? If so, write it there as [[2d6]]. "
                "If not, move it above the whisper."
            )
        else:
            self.parts.append(PostPart("roll", lines=[line]))
            self.above = "roll"

    def _words(self, line: str) -> None:
        if command := OTHER_COMMAND.match(line):
            raise Malformed(
                f"There is no {command[1][:20]} command here. Use /w to whisper and /r to roll. "
                "Only the first line can start with /ooc."
            )
        if self.above == "private roll":
            raise Malformed(
                "Is this line as private as the roll above? If so, put it on the roll's line, or "
                "start it with /w NAME. If not, move it above the roll."
            )
        if self.is_whispered:
            self.whispers[-1].lines.append(line)
            return
        if self.aloud is None:
            self.aloud = PostPart("aloud")
            place = self.parts.index(self.whispers[0]) if self.whispers else len(self.parts)
            self.parts.insert(place, self.aloud)
        if self.above == "whisper" and not self.aloud.under_a_whisper:
            self.aloud.under_a_whisper = line.strip()
        self.aloud.lines.append(line)
        self.above = "words"

    def _refuse_if_private(self, text: str, *, from_its_start: bool = True) -> None:
        if self.names.looks_private(text, from_its_start=from_its_start):
            raise Malformed(NOT_A_WHISPER)


@contextmanager
def _naming_line(number: int, of: int) -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed(f"Line {number}: {refusal}" if of > 1 else str(refusal)) from refusal
