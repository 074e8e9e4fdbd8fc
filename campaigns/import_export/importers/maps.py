"""Reading a map. All the slow work comes before its command, so that play never waits."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import TypeGuard
from urllib.parse import unquote

from campaigns.import_export.importers import foundry_scene, universal_vtt, watabou
from campaigns.import_export.importers.drafting import drafts_of, things_to_check
from campaigns.import_export.importers.reading import Keep, PictureFile, Piece, Reading, Source
from campaigns.import_export.importers.survey.plan import WallPlan
from campaigns.import_export.importers.survey.zoning import require_few_walls, survey
from rules.common.wording import counted, listed
from rules.common.zones.editor.layout import LayOutMap, LayOutMaps, StoredPicture
from rules.engine import LONGEST_NAME, Command, Refusal, System, View, check_command, plain_errors

FORMATS = (universal_vtt, foundry_scene, watabou)
MAP_FILES = "a Universal VTT map, a Foundry scene or a Watabou dungeon"
OUT_OF_SHAPE = "The picture is not the shape of the map. The Picture tool moves it."


def is_a_map(contents: object) -> TypeGuard[dict[str, object]]:
    return isinstance(contents, dict) and any(each.recognises(contents) for each in FORMATS)


@dataclass(frozen=True, kw_only=True)
class Levels(Piece):
    """A map for each level of a file. Its `pictures` go by the levels' numbers."""

    maps: tuple[LayOutMap, ...]
    grounds: tuple[tuple[float, float], ...]
    """Each level's width and height."""

    def with_pictures(self, keep: Keep, warnings: list[str]) -> Command:
        maps = list(self.maps)
        for level, file in self.pictures.items():
            if kept := keep(file, "pictures"):
                name, (width, height) = kept
                picture = StoredPicture(file=name, pixels=(width, height))
                maps[int(level)] = maps[int(level)].but(picture=picture)
                across, down = self.grounds[int(level)]
                if not math.isclose(width / height, across / down, rel_tol=0.02):
                    warnings.insert(0, OUT_OF_SHAPE)
        return _as_one(maps)


def require_map_import(view: View) -> None:
    """Refuse whoever could not import any map, before any slow work."""
    system, blank = System.of(view), LayOutMap(name="Unread")
    if blank.type not in system.commands:
        raise Refusal(f"{system.title} is not played on zone maps, so it cannot import one.")
    check_command(view, blank)


def read_map(contents: dict[str, object], source: Source) -> Reading:
    require_map_import(source.view)
    plans, pictures = plans_of(contents), {}
    for level, plan in enumerate(plans):
        if plan.picture:
            pictures[str(level)] = PictureFile(partial(source.embedded.picture, plan.picture))
        elif found := source.pictures.find(plan.picture_path or ""):
            pictures[str(level)], plans[level] = found, replace(plan, picture_path=None)
    layouts = [layout_of(plan, source.name) for plan in plans]
    maps = tuple(map for map, _ in layouts)
    grounds = tuple(plan.ground.bounds[2:] for plan in plans)
    piece = Levels(_as_one(maps), pictures, maps=maps, grounds=grounds)
    return Reading([piece], layouts[0][1] if len(maps) == 1 else _of_all_levels(layouts))


def _as_one(maps: Sequence[LayOutMap]) -> Command:
    return maps[0] if len(maps) == 1 else LayOutMaps(maps=tuple(maps))


def plans_of(contents: dict[str, object]) -> list[WallPlan]:
    format = next(each for each in FORMATS if each.recognises(contents))
    plans: list[WallPlan] = format.read(contents)
    # A wall can be on every level, and is then surveyed for each.
    require_few_walls(sum(len(plan.walls) + len(plan.gaps) for plan in plans))
    return plans


def _of_all_levels(layouts: list[tuple[LayOutMap, list[str]]]) -> list[str]:
    names = listed([map.name for map, _ in layouts])
    warnings = [f"Each level is a map of its own: {names}. Link them where the stairs are."]
    everywhere = set.intersection(*(set(own) for _, own in layouts))
    for map, own in layouts:
        warnings += [f"{map.name}: {each}" for each in own if each not in everywhere]
    warnings += [each for each in layouts[0][1] if each in everywhere]
    return warnings


def layout_of(plan: WallPlan, file_name: str) -> tuple[LayOutMap, list[str]]:
    found = survey(plan)
    zones = drafts_of(found, plan.remarks)
    with plain_errors():
        command = LayOutMap(
            name=_one_line(plan.name) or _name_from(file_name) or "Imported map",
            zones=tuple(zones),
            gaps=(*found.gaps, *found.cuts),
            picture_width=plan.picture_width,
        )
    to_check = list(things_to_check(found, zones, command.fitting()))
    if plan.remarks and not zones:
        to_check.append(f"Left out, with no zone to go in: {counted(len(plan.remarks), 'note')}.")
    return command, [*_asking_for_the_picture(plan), *plan.warnings, *to_check]


def _asking_for_the_picture(plan: WallPlan) -> Iterator[str]:
    if (path := plan.picture_path) is not None:
        name = f" ({unquote(path.rpartition('/')[2])[:80]})" if path else ""
        yield f"A scene holds no picture. Upload it{name}, and it will lie under the zones."


def _name_from(file_name: str) -> str:
    words = _one_line(re.sub(r"[-_]", " ", PurePath(file_name).stem))
    return (words[:1].upper() + words[1:])[:LONGEST_NAME]


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())[:LONGEST_NAME]
