"""How much the lines of an export may hold. Writing one and reading one both pass through here."""

from collections.abc import Iterable, Iterator

from campaigns.import_export.archives.layout import ENTITIES, LOG
from campaigns.web import weight as limits
from campaigns.web.weight import require_light, weight, weight_in_a_world

Line = tuple[int, bytes]

CHANGES = b',"changes":[{"before":'
NO_UNDO = "A very large change in the log can no longer be undone."


def weighed_entities(lines: Iterable[Line]) -> Iterator[Line]:
    total = 0
    for number, line in lines:
        require_light(f"Line {number} of {ENTITIES}", weight(line))
        total += weight_in_a_world(line)
        require_light("The campaign", total, limits.HEAVIEST_WORLD)
        yield number, line


def weighed_entries(lines: Iterable[Line], warnings: list[str]) -> Iterator[Line]:
    """A log may be of any length. An entry that is too large to read keeps only its words."""
    for number, line in lines:
        if weight(line) > limits.HEAVIEST_PIECE:
            line = _without_changes(line)
            require_light(f"Line {number} of {LOG}", weight(line))
            if NO_UNDO not in warnings:
                warnings.append(NO_UNDO)
        yield number, line


def _without_changes(line: bytes) -> bytes:
    """Cut the changes out as text, since the line is too large to parse. Only flags follow them."""
    start, end = line.find(CHANGES), line.rfind(b"}]")
    if not 0 < start < end:
        return line
    return line[:start] + line[end + 2 :].replace(b',"undoable":true', b"")
