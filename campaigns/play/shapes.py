"""The JSON that REST and the socket send. These models also describe it in the OpenAPI schema."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import BaseModel, ConfigDict, Field

from campaigns.core import models
from campaigns.play.state import CampaignState
from campaigns.web.addresses import own_link, shared_link
from rules.dice.cup import Die
from rules.engine import (
    Entry,
    Event,
    Json,
    Likeness,
    Need,
    Offer,
    PartPreview,
    Post,
    Preview,
    Seat,
    Term,
)

Seq = Annotated[int, Field(ge=0, le=2**62)]


class EntityInfo(BaseModel):
    """As much of one entity as the caller may know."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str


class State(BaseModel):
    seq: int = Field(description="The last entry that told or showed the caller anything.")
    entities: list[EntityInfo]


class MomentInfo(BaseModel):
    kind: str = Field(description="`caption`, `title`, `entrance` or `picture`.")
    heading: str
    title: str
    text: str
    picture: str | None
    likenesses: tuple[Likeness, ...]


class EventInfo(BaseModel):
    kind: str
    text: str
    about: str | None = Field(description="The entity that it brought in, if any.")
    post: Post | None = Field(description="For a post: its speaker, and what has become of it.")
    only: tuple[str, ...] | None = Field(description="For a whisper: the seats that can read it.")
    sound: str | None = Field(description="The effect that goes with it, such as `hit`, if any.")
    moment: MomentInfo | None = Field(description="How it comes to the caller's screen.")


class RollInfo(EventInfo):
    total: int
    dice: tuple[Die, ...]
    title: str
    roller: str
    reckoning: tuple[Term, ...]
    by_hand: bool
    read_as: str


class EntryInfo(BaseModel):
    seq: int
    at: datetime
    seat: str | None
    type: str
    undone: bool
    own: bool = Field(description="Whether it is your roll, or happens to someone whom you play.")
    amends: tuple[int, ...]
    events: list[RollInfo | EventInfo]

    @classmethod
    def of(cls, state: CampaignState, entry: Entry, seat: Seat) -> "EntryInfo":
        told = entry.reached(seat) or entry.seat == seat.id
        is_named = told and (seat.is_gm or not state.command_of(entry).runs_others)
        return cls(
            seq=entry.seq,
            at=entry.at,
            seat=entry.seat if told else None,
            type=entry.type if is_named else "change",
            undone=entry.undone,
            own=entry.is_result_of(seat),
            amends=entry.amends if told else (),
            events=[_event(state, event, seat) for event in entry.events_for(seat)],
        )


class Log(BaseModel):
    entries: list[EntryInfo]
    next: str | None


class PreviewInfo(BaseModel):
    reckoning: tuple[Term, ...]
    total: int
    explanation: str
    dice: str
    odds: dict[str, float]
    hint: str
    warning: str
    parts: tuple[PartPreview, ...] = Field(description="For a post: who would read each part.")

    @classmethod
    def of(cls, preview: Preview) -> "PreviewInfo":
        return cls(
            reckoning=preview.reckoning.terms,
            total=preview.reckoning.total,
            explanation=str(preview.reckoning),
            dice=preview.dice,
            odds={odds.of.replace(" ", "_"): odds.chance for odds in preview.odds},
            hint=preview.hint,
            warning=preview.warning,
            parts=preview.parts,
        )


class OfferInfo(BaseModel):
    label: str
    command: dict[str, object]
    needs: dict[str, Need]
    preview: PreviewInfo

    @classmethod
    def of(cls, offer: Offer) -> "OfferInfo":
        return cls(
            label=offer.label,
            command=dict(offer.command.as_json()),
            needs={need.field: need for need in offer.needs},
            preview=PreviewInfo.of(offer.preview),
        )


class Blocked(BaseModel):
    label: str
    reason: str


class Offers(BaseModel):
    offers: list[OfferInfo]
    blocked: list[Blocked]


def entry_json(state: CampaignState, entry: Entry, seat: Seat) -> Json:
    return EntryInfo.of(state, entry, seat).model_dump(mode="json")


def _event(state: CampaignState, event: Event, seat: Seat) -> EventInfo:
    moment = event.moment_for(seat)
    info = EventInfo(
        kind=event.kind,
        text=event.text(state.names),
        about=event.about,
        post=event.post,
        only=event.audience.seats if event.audience.in_confidence else None,
        sound=event.sound,
        moment=MomentInfo.model_validate(moment, from_attributes=True) if moment else None,
    )
    if event.roll is None:
        return info
    roll = event.roll
    return RollInfo(
        **dict(info),
        total=roll.total,
        dice=roll.dice,
        title=roll.title,
        roller=roll.roller,
        reckoning=roll.reckoning.terms,
        by_hand=roll.by_hand,
        read_as=roll.read_as,
    )


class CampaignInfo(BaseModel):
    id: str
    name: str
    system: str
    archived: bool
    url: str
    seat: str
    role: str


class CreatedCampaign(CampaignInfo):
    invite: str
    invite_url: str


def created(request: HttpRequest, campaign: models.Campaign) -> CreatedCampaign:
    code = campaign.invitations.get(role="player").code
    info = dict(campaign_info(request, campaign.seats.get(role="gm", removed=False)))
    return CreatedCampaign(**info, invite=code, invite_url=shared_link(request, "join", code))


def campaign_info(request: HttpRequest, seat: models.Seat) -> CampaignInfo:
    campaign = seat.campaign
    return CampaignInfo(
        id=campaign.id,
        name=campaign.name,
        system=campaign.system,
        archived=campaign.archived,
        url=own_link(request, "table", campaign.id),
        seat=seat.id,
        role=seat.role,
    )
