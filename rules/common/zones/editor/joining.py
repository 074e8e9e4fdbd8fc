"""Making borders where zones touch, and keeping them in place when a zone is redrawn."""

from collections.abc import Collection, Iterator, Sequence

from rules.boards.zones.plan import Border, LostOpening, Zone, at_zone
from rules.boards.zones.redrawing import Piece, Redrawing, redraw
from rules.boards.zones.spans import SLACK, length_along, length_of, spans_of
from rules.common.zones.editor.losses import what_changed
from rules.common.zones.editor.remembering import Heirs, outdated_openings, pass_on_memories
from rules.common.zones.memory import Glimpse
from rules.engine import Play


def rejoin(play: Play, old: Sequence[Zone], new: Sequence[Zone]) -> str:
    """Give borders to zones that take the place of others, and say what became of them."""
    redrawing = redraw(play.before, old, new)
    walls = _plain_walls(redrawing, list(outdated_openings(play.before, redrawing.old)))
    heirs = _put_borders(play, redrawing.openings, list(walls))
    kept = {heir.id for each in heirs.values() for heir in each}
    play.remove(*(border for border in redrawing.old if border.id not in kept))
    for zone in old:
        play.remove(*at_zone(play.world, LostOpening, zone.id))
    if len(old) == len(new):
        _keep_lost_openings(play, redrawing)
    pass_on_memories(play, old, new, heirs)
    return what_changed(play.before, redrawing)


def _plain_walls(redrawing: Redrawing, outdated: Collection[Glimpse]) -> Iterator[Piece]:
    """A wall border for each wall with no opening, and for each opening that is only remembered."""
    for wall in redrawing.walls:
        openings = [piece for piece in redrawing.openings if piece.wall == wall]
        remembered = {each.border for each in outdated if spans_of(each.line, wall.edge)}
        remembered -= {source.id for piece in openings for source in piece.sources}
        if remembered:
            yield from (
                Piece(wall, wall.edge, (border.walled_up(),))
                for border in redrawing.old
                if border.id in remembered
            )
        elif not openings:
            plain = (border for border in redrawing.old if border.type == "wall")
            here = tuple(border for border in plain if spans_of(border.line, wall.edge))
            yield Piece(wall, wall.edge, here)


def _put_borders(play: Play, openings: Sequence[Piece], walls: Sequence[Piece]) -> Heirs:
    """Store the new borders. Where an old border becomes several, one of them keeps its id."""
    heirs: dict[str, list[Border]] = {}
    used: set[str] = set()
    for piece in sorted((*openings, *walls), key=_priority_for_id):
        if not piece.sources:
            type = "open" if piece in openings else "wall"
            play.create(Border, **piece.wall._asdict(), line=piece.line, type=type)
            continue
        free = (
            each.id for each in piece.sources if each.id not in used and _may_keep_id(play, each)
        )
        border = play.put(_border_of(play, piece, next(free, None) or play.outside.new_id()))
        used.add(border.id)
        for id in dict.fromkeys(source.id for source in piece.sources):
            heirs.setdefault(id, []).append(border)
    return heirs


def _may_keep_id(play: Play, source: Border) -> bool:
    """A wall made only for a remembered opening must not take the id of the real opening."""
    return source.type != "wall" or play.before.get(Border, source.id).type == "wall"


def _priority_for_id(piece: Piece) -> tuple[bool, float]:
    """A peeking token holds its door's id, so a piece between the same zones gets it first."""
    is_between_the_same = any({*each.zones} == {*piece.wall.zones} for each in piece.sources)
    return (not is_between_the_same, -length_of(piece.line))


def _border_of(play: Play, piece: Piece, id: str) -> Border:
    latest = max(piece.sources, key=lambda source: source.revision)
    border = latest.but(id=id, line=piece.line, **piece.wall._asdict())
    is_unchanged = border == play.before.find(Border, id)
    return border if is_unchanged else border.but(revision=border.revision + 1)


def _keep_lost_openings(play: Play, redrawing: Redrawing) -> None:
    for border in {each.id: each for each in (*redrawing.old, *redrawing.missing)}.values():
        left = [each.line for each in redrawing.openings if {*each.wall.zones} == {*border.zones}]
        lost = length_of(border.line) - length_along(border.line, left)
        if border.type != "wall" and lost > SLACK:
            play.put(LostOpening.of(border))
