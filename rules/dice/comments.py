"""Refusing a roll whose comment looks like part of the sum, so that no term is silently lost."""

import re
from collections.abc import Container

from rules.dice.cup import DiceError

PART_OF_A_SUM = re.compile(
    r"""
      (?<!\w) (?: [0-9]*d | [0-9]+\s*[dw]\s* ) (?: [0-9]+ | % | [fbs]\b )   # a die
    | (?<![a-z0-9]) [0-9]+ [d\N{CYRILLIC SMALL LETTER KA}] [0-9]           # in any script
    | (?<![^\s(\[,;:]) [-*/x✕\N{CYRILLIC SMALL LETTER HA}] \s* [0-9(@]  |  (?<!\S) — [0-9]
    | (?: ^[^\W\d]{2,} | (?-i: [^\W\dA-Z]{2,} ) ) [-/] (?: [0-9]{1,2}\b | @ )   # not "door B-2"
    | (?<![0-9+]) \+ (?!\+)  |  [+*]\s*[0-9(@]                             # not "needs 10+"
    | \b (?: plus | minus | times ) \s+ [0-9]
    | (?<![^\s(]) (?: [kd][hl] | c[sf] | r[ro] ) [0-9]* \b                 # a modifier
    | (?<!\S) [kr!x] [0-9] (?!d[0-9])  |  ^[krx]\s  |  (?<!\S)[krx]$  |  [<>=≤≥] \s* -?[0-9]
    | ^ (?-i: i?e | ir | [tfb] | kb | p[hl]? | min? | max? | ra | df ) [0-9]+ \b   # a chat bot's
    | ^ (?: keep | drop ) \s+ (?: the \s+ )? (?: [0-9]+ $ | highest | lowest )
    """,
    re.IGNORECASE | re.VERBOSE,
)
SIGN_AND_WORD = re.compile(r"(?<!\S)(?:[-/]\s*|(?:x|plus|minus|times)\s+)(\w+)", re.IGNORECASE)
ADVANTAGE = re.compile(r"\(?(?:(?:dis)?adv(?:antage)?|dis)\)?", re.IGNORECASE)


def require_only_words(comment: str, stats: Container[str]) -> None:
    """Refuse a comment that looks like dice notation. Text after a `#` is not checked."""
    words = comment.partition("#")[0].strip()
    signed_stats = (each for each in SIGN_AND_WORD.finditer(words) if each[1].lower() in stats)
    if stray := PART_OF_A_SUM.search(words) or next(signed_stats, None):
        raise DiceError(
            f"“{words[stray.start() :][:20]}” looks like part of the roll. Move it before the "
            "words, or if it is only a comment, start the comment with #."
        )
