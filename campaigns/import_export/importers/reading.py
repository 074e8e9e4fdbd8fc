"""What every importer is given, and what it gives back. Reading a file changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from urllib.parse import unquote

from campaigns.import_export.importers.embedded import Embedded
from campaigns.media.file_use import SLOTS
from campaigns.media.imaging.scaling import Size
from campaigns.media.stored_files import Use
from rules.common.names import name_key
from rules.common.parcels.parcel import Packed, Unpack
from rules.common.pictures import Picture
from rules.common.wording import counted, listed
from rules.engine import Command, View

MOST_NAMED = 8
IN_PARTS = "Bring it in parts."
JSON_NAMES = (".json", ".dd2vtt", ".df2vtt", ".uvtt")
SPREADSHEETS = (".csv", ".tsv")
PICTURE_NAMES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif")


@dataclass(frozen=True, eq=False)
class PictureFile:
    """A picture that is still as it was sent. Only an import that will be accepted decodes it."""

    open: Callable[[], AbstractContextManager[IO[bytes]]]
    name: str = ""


Keep = Callable[[PictureFile, Use], tuple[str, Size] | None]
"""Stores a picture, and gives its new name and its size, or None if it had to be left out."""


@dataclass(frozen=True)
class Piece:
    """One command of an import."""

    command: Command
    pictures: Mapping[str, PictureFile] = field(default_factory=dict)
    """For an `Unpack`, by the names that its entities give them, such as in `PagePicture.file`."""

    def with_pictures(self, keep: Keep, warnings: list[str]) -> Command:
        """A picture is kept under a new name, so a file can never point at one already here."""
        if not isinstance(self.command, Unpack):
            return self.command
        entities = (self._with_picture(packed, keep) for packed in self.command.entities)
        return self.command.but(entities=tuple(filter(None, entities)))

    def _with_picture(self, packed: Packed, keep: Keep) -> Packed | None:
        slot = SLOTS.get(packed.kind)
        if slot is None or (old := packed.data.get(slot.field)) is None:
            return packed
        file = self.pictures.get(str(old))
        kept = keep(file, slot.use) if file else None
        if kept is None:
            is_only_a_picture = slot.field == "file"
            return None if is_only_a_picture else packed.but(data={**packed.data, slot.field: None})
        size = {"pixels": [*kept[1]]} if packed.kind == Picture.kind else {}
        return packed.but(data={**packed.data, slot.field: kept[0], **size})


class LeftOut(NamedTuple):
    noun: str
    name: str
    why: str = ""
    """A sentence. Things with the same noun and reason are summed up in one line."""


class Document(NamedTuple):
    """A part of a file. It is read once those before it are in, and a fault costs only itself."""

    noun: str
    name: str
    read: Callable[["Source"], "Reading"]


@dataclass
class Reading:
    """What one file becomes. Its things are named by rehearsing its pieces, in their order."""

    pieces: list[Piece] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What to check."""
    left_out: list[LeftOut] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    waits: bool = False
    """Whether it names something that another file may bring, and so is best read after those."""


class LoosePictures:
    """The pictures that were sent beside the other files, for those to name."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[PictureFile]] = {}

    def add(self, picture: PictureFile) -> None:
        self._by_name.setdefault(_parts(picture.name)[0], []).append(picture)

    def find(self, path: str) -> PictureFile | None:
        """By the name of its file. Of several, the one in the folders that the path names."""
        wanted = _parts(path)

        def likeness(picture: PictureFile) -> list[bool]:
            return [own == each for own, each in zip(_parts(picture.name), wanted, strict=False)]

        return max(self._by_name.get(wanted[0], ()), key=likeness, default=None)


@dataclass(frozen=True)
class Source:
    """The circumstances of the file that is being read."""

    name: str
    """As it was sent. It may name a thing, but it never tells what kind of file this is."""
    view: View
    """The sender's, with whatever the files before this one have made."""
    embedded: Embedded
    pictures: LoosePictures = field(default_factory=LoosePictures)
    beside: tuple[str, ...] = ()
    """The names of the other files that were sent with it, apart from the pictures."""
    kind: str | None = None
    """The only kind of thing that the route takes, if it is so particular."""


def summed_up(left_out: Iterable[LeftOut]) -> list[str]:
    """As in "2 macros (Lights and Alarm). Bulkhead runs no scripts."."""
    groups: dict[tuple[str, str], list[str]] = {}
    for noun, name, why in left_out:
        groups.setdefault((noun, why), []).append(name)
    lines = []
    for (noun, why), names in groups.items():
        named = listed([*dict.fromkeys(filter(None, names))], MOST_NAMED)
        lines.append(f"{counted(len(names), noun)}{named and f' ({named})'}. {why}".strip())
    return lines


def _parts(path: str) -> list[str]:
    """From the file's name back to the top folder."""
    return name_key(unquote(path)).replace("\\", "/").split("/")[::-1]
