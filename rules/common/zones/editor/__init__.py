"""The zone map editor: every change that the GM can make to the map itself."""

from rules.common.zones.editor import borders, details, layout, maps, outlines

EDITS = (
    *(maps.CreateMap, maps.GenerateDeck, maps.EditMap, maps.DeleteMap),
    *(layout.LayOutMap, layout.LayOutMaps),
    *(outlines.DrawZone, outlines.ReshapeZone, outlines.MoveZone, outlines.SplitZone),
    *(outlines.MergeZones, outlines.DuplicateZone, outlines.DeleteZone),
    *(borders.SetBorder, borders.SetWall),
    *(details.EditZone, details.AddMarker, details.RemoveMarker, details.ForceSight),
    *(details.LinkZones, details.SetLink, details.RemoveLink),
)
