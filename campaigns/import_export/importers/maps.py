"""Importing a map. All the slow work comes before the one command, so that play never waits."""

import math
import re
from contextlib import ExitStack
from pathlib import PurePath
from typing import TypeGuard

from campaigns.core.access import Access
from campaigns.import_export.embedded import Embedded, picture_from_file
from campaigns.import_export.importers import foundry_scene, universal_vtt, watabou
from campaigns.import_export.importers.drafting import drafts_of, things_to_check
from campaigns.import_export.importers.survey.plan import WallPlan
from campaigns.import_export.importers.survey.zoning import require_few_walls, survey
from campaigns.play import store
from campaigns.play.perform import perform, preview
from rules.common.wording import listed
from rules.common.zones.editor.layout import LayOutMap, LayOutMaps, StoredPicture
from rules.engine import LONGEST_NAME, Refusal, plain_errors

FORMATS = (universal_vtt, foundry_scene, watabou)
MAP_FILES = "a Universal VTT map, a Foundry scene or a Watabou dungeon"


def is_a_map(contents: object) -> TypeGuard[dict[str, object]]:
    return isinstance(contents, dict) and any(each.recognises(contents) for each in FORMATS)


def _require_map_import(access: Access) -> None:
    """Refuse whoever could not import any map, before any slow work."""
    system, blank = store.current(access.campaign).system, LayOutMap(name="Unread")
    if blank.type not in system.commands:
        raise Refusal(f"{system.title} is not played on zone maps, so it cannot import one.")
    preview(access, blank.as_json())


def import_map(
    access: Access, contents: dict[str, object], embedded: Embedded, file_name: str
) -> tuple[str, list[str]]:
    """Make a map of each level in a file. Returns the first's id, and what the GM should check."""
    _require_map_import(access)
    layouts = []
    with ExitStack() as stack:
        for plan in plans_of(contents):
            kept = plan.picture and stack.enter_context(
                picture_from_file(access, "pictures", embedded, plan.picture, plan.warnings)
            )
            picture = StoredPicture(file=kept[0], pixels=kept[1]) if kept else None
            layouts.append(layout_of(plan, file_name, picture))
        command, warnings = layouts[0] if len(layouts) == 1 else _together(layouts)
        entry = perform(access, command.as_json())
    return next(event.about for event in entry.events if event.about), warnings


def plans_of(contents: dict[str, object]) -> list[WallPlan]:
    format = next(each for each in FORMATS if each.recognises(contents))
    plans: list[WallPlan] = format.read(contents)
    # A wall can be on every level, and is then surveyed for each.
    require_few_walls(sum(len(plan.walls) + len(plan.gaps) for plan in plans))
    return plans


def _together(layouts: list[tuple[LayOutMap, list[str]]]) -> tuple[LayOutMaps, list[str]]:
    maps = tuple(map for map, _ in layouts)
    names = listed([map.name for map in maps])
    warnings = [f"Each level is a map of its own: {names}. Link them where the stairs are."]
    everywhere = set.intersection(*(set(own) for _, own in layouts))
    for map, own in layouts:
        warnings += [f"{map.name}: {each}" for each in own if each not in everywhere]
    warnings += [each for each in layouts[0][1] if each in everywhere]
    return LayOutMaps(maps=maps), warnings


def layout_of(
    plan: WallPlan, file_name: str, picture: StoredPicture | None = None
) -> tuple[LayOutMap, list[str]]:
    found = survey(plan)
    zones = drafts_of(found, plan.remarks)
    with plain_errors():
        command = LayOutMap(
            name=_one_line(plan.name) or _name_from(file_name) or "Imported map",
            zones=tuple(zones),
            gaps=(*found.gaps, *found.cuts),
            picture=picture,
            picture_width=plan.picture_width,
        )
    warnings = [*plan.warnings, *things_to_check(found, zones, command.fitting())]
    if picture and not _fits(picture, plan):
        warnings.insert(0, "The picture is not the shape of the map. The Picture tool moves it.")
    return command, warnings


def _fits(picture: StoredPicture, plan: WallPlan) -> bool:
    _, _, width, height = plan.ground.bounds
    return math.isclose(picture.pixels[0] / picture.pixels[1], width / height, rel_tol=0.02)


def _name_from(file_name: str) -> str:
    words = _one_line(re.sub(r"[-_]", " ", PurePath(file_name).stem))
    return (words[:1].upper() + words[1:])[:LONGEST_NAME]


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())[:LONGEST_NAME]
