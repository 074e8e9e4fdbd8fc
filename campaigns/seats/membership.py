"""Joining a campaign, and looking after its seats and invitations."""

from typing import Literal

from campaigns.core import credentials
from campaigns.core.access import Access
from campaigns.core.codes import new_secret
from campaigns.core.limits import MOST_SEATS
from campaigns.core.models import Credential, Invitation, Seat
from campaigns.core.names import TakenNames
from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import CampaignState
from rules.engine import Mention, NotAllowed, NotFound, Refusal, run_upkeep

GuestRole = Literal["player", "spectator"]


def invitation_for(code: str) -> Invitation:
    open_ones = Invitation.objects.filter(campaign__deleted=None).select_related("campaign")
    invitation = open_ones.filter(code=code).first()
    if invitation is None:
        raise NotFound("This invitation is no longer valid. Ask your GM for a new one.")
    return invitation


def invitations(access: Access) -> dict[str, str]:
    """The code for each role."""
    store.current(access.campaign).view(access.seat).require_gm("invite people")
    return dict(Invitation.objects.filter(campaign=access.campaign).values_list("role", "code"))


def replace_invitation(access: Access, role: str) -> None:
    """Stop the old link from working. Seats that were taken with it stay."""
    if role not in invitations(access):
        raise NotFound("An invitation is for a player or a spectator.")
    Invitation.objects.filter(campaign=access.campaign, role=role).update(code=new_secret())


def join(invitation: Invitation, name: str) -> Seat:
    with store.writing(invitation.campaign_id) as transaction:
        transaction.state.require_open()
        if len(transaction.state.seats) >= MOST_SEATS:
            raise Refusal(f"A campaign can have at most {MOST_SEATS} seats.")
        seat = Seat.objects.create(campaign=invitation.campaign, name=name, role=invitation.role)
        with transaction.recording(ServerEntry.JOIN, seat.id) as play:
            if seat.role == Seat.Role.PLAYER:
                play.tell(play.actor, " joins the table.")
    return seat


def change(
    access: Access, id: str, *, name: str | None = None, role: GuestRole | None = None
) -> None:
    """Anyone can rename their own seat. The GM can rename any, and change a guest's role."""
    with store.writing(access.campaign) as transaction:
        old = transaction.state.seat(id)
        if id != access.seat or role:
            transaction.state.view(access.seat).require_gm("change that")
        if role:
            _require_guest(transaction.state, id)
        if name and name in TakenNames(
            seat.name for seat in transaction.state.seats if seat.id != id
        ):
            raise Refusal(f"Someone here is already called {name}. Add an initial or a surname.")
        Seat.objects.filter(id=id).update(name=name or old.name, role=role or old.role)
        with transaction.recording(ServerEntry.CHANGE_SEAT, access.seat) as play:
            if role and role != old.role:
                play.drop_references_to(old)
                play.tell(Mention(seat=id), f" is now a {role}.")
                run_upkeep(play)


def remove(access: Access, id: str) -> None:
    """Shut a seat out. Its characters stay, free for someone else to take."""
    with store.writing(access.campaign) as transaction:
        old = transaction.state.seat(id)
        transaction.state.view(access.seat).require_gm("remove a seat")
        _require_guest(transaction.state, id)
        Seat.objects.filter(id=id).update(removed=True)
        credentials.end(Credential.objects.filter(seat=id), "The GM removed your seat.")
        with transaction.recording(ServerEntry.REMOVE_SEAT, access.seat) as play:
            play.drop_references_to(old)
            if not old.is_spectator:
                play.tell(Mention(seat=id), " leaves the table.")
            run_upkeep(play)


def _require_guest(state: CampaignState, id: str) -> None:
    if state.seat(id).is_gm:
        raise NotAllowed("The GM's seat stays the GM's.")
