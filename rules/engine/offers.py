"""Offers: what a seat can do now, as labelled commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, Protocol, cast

from rules.engine.checking import check_command
from rules.engine.command import NOTHING_TO_PREVIEW, ActionRules, Command, RollingCommand
from rules.engine.entity import Entity
from rules.engine.options import Options
from rules.engine.reckoning import Preview
from rules.engine.refusals import NotAllowed, NotFound, Refusal
from rules.engine.values import Value, shared
from rules.engine.view import View


class Choice(Value):
    value: str
    label: str


class Need(Value):
    """A field of an offered command that the sender may choose for themselves."""

    field: str
    label: str
    type: Literal["number", "text", "choice", "choices", "faces", "object", "points", "flag"]
    choices: tuple[Choice, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    optional: bool = False
    """Whether it may be left out altogether."""
    usual: tuple[str, ...] = ()
    """The choices that apply if the command names none."""


FACES = Need(field="faces", label="Faces rolled by hand", type="faces", optional=True)


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    command: Command
    """Accepted as it stands. Where there are needs, it is a working example."""
    needs: tuple[Need, ...] = ()
    asks: bool = False
    """Whether a person should see the needs before the command goes, not only on request."""
    preview: Preview = NOTHING_TO_PREVIEW
    refusal: str = ""
    """Why it cannot be done now. Such an offer is shown, but not as something to take."""

    @property
    def has_options(self) -> bool:
        """Whether there is more to choose, for someone who wants more than the usual."""
        return bool(self.needs) and not self.asks and not self.refusal


Proposer = Callable[[View, Entity | None], Iterable[Offer]]
"""Suggests offers about one entity, or in general. It need not check them."""


class Offering(Protocol):
    """As much of a `System` as offers need."""

    offers: tuple[Proposer, ...]
    action_rules: ActionRules | None


def offers(view: View, subject: Entity | None = None) -> tuple[Offer, ...]:
    return checked_offers(view, proposals(view, subject))


def proposals(view: View, subject: Entity | None) -> tuple[Offer, ...]:
    proposers = cast("Offering", view.system).offers
    return tuple(offer for proposer in proposers for offer in proposer(view, subject))


def checked_offers(view: View, proposed: Iterable[Offer]) -> tuple[Offer, ...]:
    """Put proposals through the same check as the commands that are sent.

    What is not this seat's to do is dropped. What the rules refuse is kept, with the reason.
    """
    return tuple(offer for proposal in proposed if (offer := checked_offer(view, proposal)))


def open_offers(view: View, proposed: Iterable[Offer]) -> tuple[Offer, ...]:
    """Only the proposals that can be taken now."""
    return tuple(offer for offer in checked_offers(view, proposed) if not offer.refusal)


def checked_offer(view: View, offer: Offer) -> Offer | None:
    try:
        check_command(view, offer.command)
    except (NotAllowed, NotFound):
        return None
    except Refusal as refusal:
        return replace(offer, refusal=str(refusal))
    by_hand = _takes_faces(view, offer.command)
    needs = tuple(map(shared, (*offer.needs, FACES) if by_hand else offer.needs))
    preview = shared(preview_command(view, offer.command))
    return Offer(offer.label, offer.command, needs, offer.asks, preview, offer.refusal)


def preview_command(view: View, command: Command) -> Preview:
    """The preview of a command that has passed its check."""
    preview = command.preview(view)
    rules = cast("Offering", view.system).action_rules
    if rules and (warning := rules.warn(view, command)):
        return preview.but(warning=f"{preview.warning} {warning}".strip())
    return preview


def _takes_faces(view: View, command: Command) -> bool:
    if not isinstance(command, RollingCommand):
        return False
    return view.the(Options).hand_dice and command.has_dice(view)
