"""Naming the zones that a survey found, and listing what the GM should check."""

from collections import Counter
from collections.abc import Iterator, Sequence

import shapely

from campaigns.import_export.importers.survey.plan import Remark
from campaigns.import_export.importers.survey.zoning import Survey
from rules.boards.zones.fitting import Fitting, Gap
from rules.boards.zones.geometry import EPSILON, Outline, area_of, centre_of, middle_of
from rules.boards.zones.plan import MOST_MARKERS, Marker
from rules.common.wording import counted, listed
from rules.common.zones.editor.layout import DraftZone
from rules.engine import LONGEST_TEXT, Malformed

ROW = 6.0
"""Zones are numbered as a page is read, in rows this many metres deep."""
WIDEST_CORRIDOR = 4.6
CAVE_CORNERS = 30
MOST_NAMED = 5


def drafts_of(found: Survey, remarks: Sequence[Remark]) -> list[DraftZone]:
    cuts = shapely.STRtree([shapely.Point(middle_of(cut.line)) for cut in found.cuts])
    kinds = [(_kind_of(each, cuts), each) for each in found.inside]
    kinds += [("Outside", each) for each in found.outside]
    kinds.sort(key=lambda each: (centre_of(each[1])[1] // ROW, centre_of(each[1])[0]))
    areas = shapely.STRtree([area_of(outline) for _, outline in kinds])
    homes: dict[int, list[Remark]] = {}
    for remark in remarks if kinds else ():
        homes.setdefault(int(areas.nearest(shapely.Point(remark.at))), []).append(remark)

    drafts, total, so_far = [], Counter(kind for kind, _ in kinds), Counter[str]()
    for index, (kind, outline) in enumerate(kinds):
        so_far[kind] += 1
        name = f"{kind} {so_far[kind]}" if total[kind] > 1 else kind
        own = homes.get(index, [])
        notes = "\n\n".join(each.note for each in own if each.note).replace("\0", "")
        if len(notes) > LONGEST_TEXT:
            raise Malformed(f"The notes of one room can have at most {LONGEST_TEXT:,} characters.")
        labels = [each.marker for each in own if each.marker][:MOST_MARKERS]
        markers = tuple(Marker(symbol="custom", label=label) for label in labels)
        drafts.append(DraftZone(name=name, outline=outline, notes=notes, markers=markers))
    return drafts


def things_to_check(found: Survey, zones: Sequence[DraftZone], fitting: Fitting) -> Iterator[str]:
    if found.lost_rooms:
        yield f"Left out, as beyond the edge of the picture: {counted(found.lost_rooms, 'room')}."
    if not zones:
        yield "No walls enclose anything here, so its zones need drawing. Start with the Room tool."
        return
    if strays := [gap for gap in fitting.strays if gap.type != "open"]:
        near = listed(list(dict.fromkeys(_zone_near(zones, gap) for gap in strays)), MOST_NAMED)
        count = counted(len(strays), "opening")
        yield f"Left out, as not in a wall between two zones: {count}, near {near}."
    if apart := _cut_off(zones, fitting):
        names = listed(apart, MOST_NAMED)
        yield f"No way leads to {names}. Add a door, or delete what is solid rock."
    if caves := [zone.name for zone in zones if len(zone.outline) > CAVE_CORNERS]:
        names = listed(caves, MOST_NAMED)
        yield f"Curved walls and caves may need splitting or merging by hand: see {names}."
    cuts = set(found.cuts)
    if any(gap in cuts for wall in fitting.walls for gap, _ in wall.openings):
        yield "Open borders divide large spaces and cross doorless openings. Merge any you dislike."
    if found.lost_walls:
        count = counted(found.lost_walls, "piece")
        yield f"Pillars and stubs inside a zone are left out, and block no sight: {count} of wall."
    yield "Zones are only numbered. Tap one to name it."


def _kind_of(outline: Outline, cuts: shapely.STRtree) -> str:
    area = area_of(outline)
    width = 2 * shapely.maximum_inscribed_circle(area, 0.1).length
    is_long = area.area > (1.9 if width < 2.3 else 3.5) * width**2
    is_crossing = len(cuts.query(area.exterior, "dwithin", EPSILON)) > 1
    return "Corridor" if width < WIDEST_CORRIDOR and (is_long or is_crossing) else "Room"


def _cut_off(zones: Sequence[DraftZone], fitting: Fitting) -> list[str]:
    """The zones that cannot be walked to from the largest part of the map."""
    parts = [{index} for index in range(len(zones))]
    for (one, other), _, openings in fitting.walls:
        if parts[one] is not parts[other] and any(gap.type != "window" for gap, _ in openings):
            larger, smaller = sorted((parts[one], parts[other]), key=len, reverse=True)
            larger |= smaller
            for index in smaller:
                parts[index] = larger
    indoors = [index for index, zone in enumerate(zones) if not zone.name.startswith("Outside")]
    main = max((parts[index] for index in indoors), key=len, default=set())
    return [zones[index].name for index in indoors if index not in main]


def _zone_near(zones: Sequence[DraftZone], gap: Gap) -> str:
    middle = middle_of(gap.line)
    distances = shapely.distance([area_of(zone.outline) for zone in zones], shapely.Point(middle))
    return zones[int(distances.argmin())].name
