"""Serving uploaded sounds. A seat gets only those that have been played for it."""

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns.live.visits import Visit
from campaigns.media import sound_files, stored_files
from campaigns.media.views import CACHING
from campaigns.play import log
from campaigns.web.downloads import in_ranges
from rules.common.sound.loops import Loop
from rules.common.sound.recordings import Recording
from rules.engine import NotFound


@require_safe
def sound(request: HttpRequest, campaign: str, name: str) -> HttpResponseBase:
    visit = Visit.of(request, campaign)
    if not (stored_files.is_whole(campaign, "sounds", name) and _may_hear(visit, name)):
        raise NotFound("There is no such sound.")
    path = stored_files.path_of(campaign, "sounds", name)
    with path.open("rb") as file:
        type = sound_files.type_of(file)
    return in_ranges(request, path, type, CACHING)


def _may_hear(visit: Visit, name: str) -> bool:
    view = visit.view
    on_the_board = (recording.file for recording in view.all(Recording))
    looping = (loop.source for loop in view.all(Loop))
    return name in (*on_the_board, *looping) or any(
        event.sound == name for event in log.events_naming(visit.state, visit.seat, name)
    )
