"""The sounds that the GM can play with no upload. static/js/sound/ synthesises each by its id."""

from typing import NamedTuple


class Sound(NamedTuple):
    source: str
    """What a browser plays: the id of a built-in sound, or the name of an uploaded file."""
    name: str
    """What the GM calls it."""
    caption: str
    """What its listeners read."""


def _by_source(*sounds: Sound) -> dict[str, Sound]:
    return {sound.source: sound for sound in sounds}


EFFECTS = _by_source(
    Sound("alarm", "Alarm", "An alarm sounds"),
    Sound("door", "Door", "A door hisses, and locks home"),
    Sound("shot", "Shot", "A shot rings out"),
    Sound("struck", "Shot and hit", "A shot finds its mark"),
    Sound("hit", "Hit", "A heavy blow lands"),
    Sound("panic", "Shriek", "A shriek rises"),
    Sound("entrance", "Creature", "Something growls"),
    Sound("knock", "Knocking", "Three knocks on metal"),
    Sound("sting", "Sting", "A low chord swells"),
    Sound("chime", "Chime", "A soft chime"),
    Sound("turn", "Ping", "A console pings"),
    Sound("dice", "Dice", "Dice clatter"),
)

AMBIENCES = _by_source(
    Sound("engines", "Engines", "The engines hum"),
    Sound("drips", "Dripping", "Water drips in the dark"),
    Sound("wind", "Wind", "Wind howls"),
    Sound("reactor", "Meltdown", "Machinery labours, under a siren"),
    Sound("vents", "In the vents", "Something moves in the vents"),
    Sound("heartbeat", "Heartbeat", "A heart pounds"),
)
