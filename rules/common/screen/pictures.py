"""A map's picture, and the GM's form for it."""

from rules.common.pictures import PLACEMENT, EditPicture, picture_on, removal
from rules.common.screen.drawing import SCALE
from rules.common.screen.forms import form
from rules.engine import Drawing, Panel, View, checked_offer


def backdrop(view: View, map: str, adjusting: bool) -> Drawing:
    """The whole picture. A seat that may see only the explored parts gets tiles instead."""
    picture = picture_on(view, map)
    if picture is None or not picture.shows("file"):
        return Drawing("maps/backdrop.html", "backdrop")
    box = (picture.left, picture.top, picture.width, picture.height)
    return Drawing(
        "maps/backdrop.html",
        "backdrop",
        picture=picture.id,
        file=picture.file,
        box=tuple(f"{value * SCALE:.1f}" for value in box),
        corner=f"{(box[0] + box[2]) * SCALE:.1f} {(box[1] + box[3]) * SCALE:.1f}",
        adjusting=adjusting,
    )


def picture_form(view: View, map: str) -> Panel:
    """Uploading, placing and removing a map's picture."""
    picture = picture_on(view, map)
    if picture is None:
        return Panel("maps/picture_form.html", "picture-form", map=map)
    fields = form("placement", picture, EditPicture(picture=picture.id, changes={}), PLACEMENT)
    remove = checked_offer(view, removal(picture))
    return Panel("maps/picture_form.html", "picture-form", map=map, form=fields, remove=remove)
