"""Sound files: recognising one by its contents, and making one from an upload."""

import re
from io import BytesIO
from typing import IO, BinaryIO, cast

from tinytag import ParseError, TinyTag, UnsupportedFormatError

from campaigns.core.limits import TooLarge
from campaigns.media.sound_tags import CUT_SHORT, UNKNOWN, strip_tags
from rules.engine import Malformed

LARGEST = 30_000_000
PLAYABLE = re.compile(
    r'audio/(mpeg|ogg; codecs="(vorbis|opus)"|mp4; codecs="mp4a\.[\w.]+"|wav; codecs="[13]")'
)
"""A WAV's codecs 1 and 3 are plain samples, as integers and as floats."""
UNPLAYABLE = {
    "audio/wav": "That WAV is compressed in a way that browsers cannot play. Save it as PCM.",
    "audio/ogg": "That Ogg file holds no Vorbis or Opus sound. Save it as an MP3.",
    "audio/mp4": "That file holds no AAC sound, which an M4A needs. Save it as an MP3.",
}


def write(upload: IO[bytes], draft: IO[bytes]) -> float:
    """Write a sound without its tags. Returns its length in seconds."""
    data = bytearray(upload.read(LARGEST + 1))
    if len(data) > LARGEST:
        raise TooLarge(
            f"A sound can be at most {LARGEST // 10**6} MB. Shorten it, or save it as an MP3."
        )
    if not data:
        raise Malformed("That file is empty.")
    type = type_of(BytesIO(data))
    strip_tags(data, type)
    found = _read(BytesIO(data), duration=True)
    if not PLAYABLE.fullmatch(found.mime_type or ""):
        raise Malformed(UNPLAYABLE[type])
    seconds = _length_of(found, type)
    draft.write(data)
    return seconds


def type_of(file: IO[bytes]) -> str:
    """Its content type, such as "audio/ogg"."""
    file.seek(0)
    return (_read(file, duration=False).mime_type or "").partition(";")[0]


def _length_of(found: TinyTag, type: str) -> float:
    by_size = found.filesize * 8 / (1000 * found.bitrate) if found.bitrate else 0
    # An M4A that was recorded in fragments does not state its length.
    seconds = found.duration or (by_size if type == "audio/mp4" else 0)
    if not seconds:
        raise Malformed("That file holds no sound. Save or download it again.")
    # An MP3 is only a run of frames, but most begin with a count of them.
    if type == "audio/mpeg" and by_size < 0.9 * seconds:
        raise Malformed(CUT_SHORT)
    return seconds


def _read(file: IO[bytes], *, duration: bool) -> TinyTag:
    try:
        return TinyTag.get(file_obj=cast("BinaryIO", file), duration=duration)
    except UnsupportedFormatError:
        raise Malformed(UNKNOWN) from None
    except ParseError:
        raise Malformed(CUT_SHORT) from None
