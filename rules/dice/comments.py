"""Where a roll's comment may hold a part of the sum, which must never be dropped in silence."""

import re

from rules.dice.cup import DiceError

PART_OF_A_SUM = re.compile(
    r"""
      (?<!\w) (?: [0-9]*d | [0-9]+\s*[dw]\s* ) (?: [0-9]+ | % | [fbs]\b )   # a die
    | (?<!\S) [-*/x] \s* [0-9(@]  |  ^\w+[-/][0-9]                         # not "door B-2"
    | (?<![0-9+]) \+ (?!\+)  |  [+*]\s*[0-9(@]                             # not "needs 10+"
    | \b (?: plus | minus | times ) \s+ [0-9]
    | (?<!\S) (?: [kd][hl] | c[sf] | r[ro] ) [0-9]* \b                     # a modifier
    | (?<!\S) [kr!x] [0-9] (?!d[0-9])  |  ^[krx]\s  |  (?<!\S)[krx!]$  |  [<>=] \s* -?[0-9]
    """,
    re.IGNORECASE | re.VERBOSE,
)


def require_only_words(comment: str) -> None:
    """Anything goes after a `#`."""
    words = comment.partition("#")[0].strip()
    if stray := PART_OF_A_SUM.search(words):
        raise DiceError(
            f"“{words[stray.start() :][:20]}” looks like part of the roll. Move it before the "
            "words, or if it is only a comment, start the comment with #."
        )
