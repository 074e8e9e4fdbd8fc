"""Text as every search compares it with what was typed."""

import re
import unicodedata

UNSOUNDED = (
    r"\u00ad\u200b-\u200d\ufe0f"  # Soft hyphens, joiners, and the mark for a coloured emoji
    r"\u0300-\u036f"  # Latin, Greek and Cyrillic accents
    r"\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670"  # Hebrew and Arabic vowel points
)
AS_TYPED = {
    **{"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"},
    **{"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-"},
}
"""What has no accent to take off, but is missing from many keyboards."""
HARD_TO_TYPE = re.compile(f"[{UNSOUNDED}{''.join(AS_TYPED)}]")


def folded(text: str) -> str:
    """Without case or accents. Each character is folded alone, so a prefix folds to a prefix."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return HARD_TO_TYPE.sub(lambda found: AS_TYPED.get(found[0], ""), decomposed)
