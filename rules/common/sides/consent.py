"""Asking an opponent's consent for what would otherwise be cheating."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rules.common.requests import Request, make_request
from rules.common.sides.side import HOSTS_ONLY, Consent, Side, human_opponent_of, opponent_of
from rules.engine import (
    RIGHTS,
    Command,
    Entity,
    Mention,
    NotAllowed,
    Offer,
    Play,
    Refusal,
    Remedy,
    Right,
    View,
    World,
)

DEEDS: Mapping[Right, str] = {
    "undo": "undo dice",
    "edit": "edit stats",
    "look": "see both sides",
}


def require_right(view: View, right: Right, deed: str) -> None:
    """Refuse a deed unless this seat has the right, and say how to get it."""
    if right in HOSTS_ONLY:
        view.require_gm(deed)
    if view.seat.may(right):
        return
    if view.seat.side and human_opponent_of(view, view.seat.side) is None:
        raise Refusal(f"Nobody is there to give consent, so leave your side to {deed}.")
    ask = Remedy("Ask them", AskConsent(right=right).as_json())
    raise Refusal(f"You need your opponent's consent to {deed}.", remedy=ask)


def lapse_consent(play: Play) -> None:
    """End all consent. A game calls this when a turn or a battle ends, and when a battle begins."""
    play.remove(*play.world.all(Consent))


class ConsentPrompt(Request):
    topic = "consent"

    right: Right

    def can_be_granted(self, world: World) -> bool:
        """Only while these two seats still hold the two sides."""
        holders = {side.seat for side in world.all(Side)}
        return self.seat is not None and holders == {self.seat, self.taker}

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if self.taker is None:
            return
        allowed = answer == ("yes",)
        if allowed:
            play.create(Consent, right=self.right, giver=self.seat, taker=self.taker)
        verb = " allows " if allowed else " does not allow "
        play.tell(play.actor, verb, Mention(seat=self.taker), f" to {DEEDS[self.right]}.")


class AskConsent(Command):
    """Ask your opponent's leave to `undo` dice or, as host, to `edit` or to `look`."""

    can_be_prepared = False

    type: Literal["ask_consent"] = "ask_consent"
    right: Right

    def check(self, view: View) -> None:
        if self.right in HOSTS_ONLY:
            view.require_gm(DEEDS[self.right])
        if view.seat.side is None or human_opponent_of(view, view.seat.side) is None:
            raise NotAllowed("You have no opponent to ask.")
        if view.seat.may(self.right):
            raise NotAllowed("You may do that already.")

    def run(self, play: Play) -> None:
        opponent = opponent_of(play.world, play.seat.side or "")
        make_request(
            play,
            ConsentPrompt,
            question=f"May {play.seat.name} {DEEDS[self.right]}?",
            seat=opponent.id if opponent else None,
            right=self.right,
        )
        play.tell(play.actor, f" asks for consent to {DEEDS[self.right]}.")


class WithdrawConsent(Command):
    """Take back consent that you gave."""

    can_be_prepared = False

    type: Literal["withdraw_consent"] = "withdraw_consent"
    consent: str

    def check(self, view: View) -> None:
        if view.get(Consent, self.consent).giver != view.seat.id:
            raise NotAllowed("Only whoever gave consent can withdraw it.")

    def run(self, play: Play) -> None:
        consent = play.get(Consent, self.consent)
        play.remove(consent)
        play.tell(play.actor, f" withdraws consent to {DEEDS[consent.right]}.")


def consent_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        for right in RIGHTS:
            yield Offer(f"Ask to {DEEDS[right]}", AskConsent(right=right))
        for consent in view.all(Consent):
            label = f"Withdraw consent to {DEEDS[consent.right]}"
            yield Offer(label, WithdrawConsent(consent=consent.id))
