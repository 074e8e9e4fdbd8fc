"""Copying a campaign as it stands, without its players, their journal and its log, to run again."""

from django.utils import timezone

from campaigns.core import models
from campaigns.core.access import Access
from campaigns.core.codes import new_id
from campaigns.import_export.archives.exporting import may_take, state_for_export
from campaigns.import_export.archives.layout import ExportedEntry, ExportedSeat, Manifest
from campaigns.import_export.archives.storing import storing_campaign, with_seats, write_entries
from campaigns.media import file_use, stored_files
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import CampaignState
from campaigns.play.surroundings import surroundings
from rules.common.binder.cues.scenarios import reset_cues
from rules.common.binder.page import Page
from rules.common.records import SeatRecord
from rules.common.stage.entrances import Entrance
from rules.dice.cup import Cup
from rules.engine import LONGEST_NAME, Play, Seat, World, run_upkeep

SUFFIX = " (scenario)"


def save_scenario(
    host: models.Host, access: Access, name: str | None = None
) -> tuple[models.Campaign, list[str]]:
    """The copy, and what was left out of it."""
    state = state_for_export(access, "save a scenario")
    kept = [each for each in _without_guests(state, access.seat) if may_take(access.seat, each)]
    gm = ExportedSeat(id=new_id(), name=host.name, role="gm")
    entities = [with_seats(each, {access.seat: gm.id}) for each in kept]

    name = name or state.name[: LONGEST_NAME - len(SUFFIX)] + SUFFIX
    manifest = Manifest(name=name, system=state.system.slug, seq=1, seats=(gm,))
    with storing_campaign(host, manifest, state.system, entities) as (campaign, copy):
        first = ExportedEntry(
            seq=1, at=timezone.now(), seat=gm.id, type=ServerEntry.CREATE_CAMPAIGN
        )
        write_entries(copy, [first])
        used = file_use.in_use(copy)
        for file in used:
            if stored_files.is_whole(state.id, *file):
                stored_files.copy(state.id, copy.id, *file)
    return campaign, file_use.lost_among(copy, used)


def _without_guests(state: CampaignState, gm: str) -> World:
    """The world with every guest removed, so that their characters and sides are free to take."""
    outside = surroundings(state.id, state.system, state.names)
    play = Play(state.system, state.world, state.world.get(Seat, gm), outside, Cup(outside.dice))
    reset_cues(play)
    for seat in state.seats:
        if seat.id != gm:
            play.remove(seat)
    play.remove(*(page for page in state.world.all(Page) if page.journal))
    run_upkeep(play)
    return play.world.changed(removed=(*play.world.all(SeatRecord), *play.world.all(Entrance)))
