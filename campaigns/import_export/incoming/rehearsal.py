"""Playing an import on a draft of the campaign, to learn what it makes and what it cannot."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pydantic_core import to_json

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.reading import (
    IN_PARTS,
    MOST_NAMED,
    Document,
    LeftOut,
    Piece,
    Reading,
    Source,
    summed_up,
)
from campaigns.media.quota import QUOTAS
from campaigns.play.state import CampaignState
from campaigns.play.surroundings import surroundings
from campaigns.web.weight import require_light, weight
from rules.common.binder.importing import MOST_STEPS, PICTURE, ROW, ImportTogether, Thing, things_in
from rules.common.names import name_key, name_of
from rules.common.parcels.parcel import Unpack
from rules.common.wording import listed
from rules.engine import Refusal, View, World, plain_errors, resolve, view_of

MOST_PICTURES = QUOTAS["pictures"].files
MOST_LINES = 100
"""Of warnings for one file, and again of what it leaves out."""


class TooMuchAtOnce(TooLarge):
    """The fault of the whole import, and so of no one document in it."""


@dataclass
class FileReport:
    """What one file comes to."""

    name: str
    pieces: list[Piece] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    namesakes: set[Thing] = field(default_factory=set)
    """Those of its things that share a name with something that is already there."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """Each warning, with the documents that it is said of."""
    left_out: list[LeftOut] = field(default_factory=list)
    fault: Refusal | None = None
    is_a_picture: bool = False

    @property
    def warnings(self) -> list[str]:
        lines = (
            f"{listed(names, MOST_NAMED)}: {remark}" if names else remark
            for remark, names in self.remarks.items()
        )
        return _abridged(lines)

    @property
    def omissions(self) -> list[str]:
        return _abridged(summed_up(self.left_out))

    def warn(self, warnings: Iterable[str], of: str = "") -> None:
        for warning in warnings:
            names = self.remarks.setdefault(warning.removeprefix(f"{of}: "), [])
            if of and of not in names:
                names.append(of)


@dataclass(frozen=True)
class _Draft:
    world: World
    steps: int = 0
    pictures: frozenset[object] = frozenset()
    weight: int = 0


class Rehearsal:
    def __init__(self, state: CampaignState, seat: str) -> None:
        self._system, self._seat = state.system, state.seat(seat)
        self._outside = surroundings(state.id, state.system, state.names)
        self._draft = _Draft(state.world)

    @property
    def view(self) -> View:
        return view_of(self._system, self._draft.world, self._seat)

    def play(self, reading: Reading, source: Source) -> FileReport:
        """A refusal leaves the draft as it was."""
        report, draft, before = FileReport(source.name), self._draft, self.view
        try:
            self._play(reading, report)
            self._play_documents(reading.documents, source, report)
            if not report.pieces:
                raise Refusal(
                    " ".join(["Nothing in that file can be imported.", *report.omissions])
                )
        except Refusal:
            self._draft = draft
            raise
        report.namesakes = _namesakes(report.things, before)
        return report

    def _play_documents(
        self, documents: list[Document], source: Source, report: FileReport
    ) -> None:
        queue, waited = deque(documents), set()
        while queue:
            noun, name, read = document = queue.popleft()
            try:
                with plain_errors():
                    reading = read(replace(source, view=self.view))
                if reading.waits and document not in waited:
                    waited.add(document)
                    queue.append(document)
                    continue
                self._play(reading, report, name)
                queue.extendleft(reversed(reading.documents))
            except TooMuchAtOnce:
                raise
            except Refusal as fault:
                report.left_out.append(LeftOut(noun, name, str(fault)))

    def _play(self, reading: Reading, report: FileReport, document: str = "") -> None:
        draft, things, warnings = self._draft, [], list(reading.warnings)
        for piece in reading.pieces:
            draft, command = self._counting(draft, piece), piece.command
            outcome = resolve(self._system, draft.world, self._seat, command, self._outside)
            if isinstance(command, Unpack):
                warnings += command.dry_run(view_of(self._system, draft.world, self._seat)).warnings
            things += things_in(self._system, outcome.changes)
            draft = replace(draft, world=outcome.world)
        self._draft = draft
        report.pieces += reading.pieces
        report.things += things
        report.left_out += reading.left_out
        report.warn(warnings, document)

    def _counting(self, draft: _Draft, piece: Piece) -> _Draft:
        """The limits on one entry. What a single command may hold is its reader's business."""
        steps, pictures = draft.steps + 1, draft.pictures.union(piece.pictures.values())
        heaviness = draft.weight + weight(to_json(piece.command))
        try:
            if len(pictures) > MOST_PICTURES:
                raise TooLarge(f"One import can hold at most {MOST_PICTURES:,} pictures.")
            if steps > MOST_STEPS:
                most = f"{MOST_STEPS:,} characters, maps and items"
                raise TooLarge(f"One import can hold at most {most}. {IN_PARTS}")
            if steps > 1:
                require_light("That import", heaviness, advice=IN_PARTS)
        except TooLarge as fault:
            raise TooMuchAtOnce(str(fault)) from None
        if steps > 1 and ImportTogether not in self._system.commands.values():
            raise Refusal(f"{self._system.title} imports one thing at a time.")
        return _Draft(draft.world, steps, pictures, heaviness)


def _namesakes(things: list[Thing], view: View) -> set[Thing]:
    kinds = {thing.category.kind for thing in things} - {ROW, PICTURE.kind}
    names = {
        (kind.kind, name_key(name_of(each)))
        for kind in view.system.kinds
        if kind.kind in kinds
        for each in view.all(kind)
    }
    return {thing for thing in things if (thing.category.kind, name_key(thing.name)) in names}


def _abridged(lines: Iterable[str]) -> list[str]:
    whole = list(lines)
    rest = len(whole) - MOST_LINES
    return [*whole[:MOST_LINES], f"There are {rest:,} more like these."] if rest > 1 else whole
