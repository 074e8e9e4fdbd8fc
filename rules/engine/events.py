"""Events: what an entry tells, and to whom."""

from collections.abc import Iterable, Mapping
from typing import Literal

from rules.dice.cup import Die
from rules.engine.entity import Json
from rules.engine.reckoning import Reckoning
from rules.engine.seat import Seat
from rules.engine.values import Id, Value

Tone = Literal["plain", "good", "stress", "harm"]

MOST_DICE_SHOWN = 60


class Audience(Value):
    """Who is told. It is fixed when the event happens, but its groups include later arrivals."""

    everyone: bool = False
    all_seeing: bool = False
    spectators: bool = False
    sides: tuple[str, ...] = ()
    seats: tuple[Id, ...] = ()
    in_confidence: bool = False
    """Kept even from a GM who is viewing the campaign as one of these seats."""

    @classmethod
    def of(cls, seats: Iterable[Seat]) -> "Audience":
        """These viewpoints and no others."""
        seats = list(seats)
        return cls(
            all_seeing=any(seat.sees_all for seat in seats),
            spectators=any(seat.is_spectator for seat in seats),
            seats=tuple(sorted(seat.id for seat in seats if not seat.is_spectator)),
        )

    def includes(self, seat: Seat) -> bool:
        if self.in_confidence and seat.watched:
            return False
        return (
            self.everyone
            or seat.id in self.seats
            or seat.side in self.sides
            or (self.all_seeing and seat.sees_all)
            or (self.spectators and seat.is_spectator)
        )

    def __or__(self, other: "Audience") -> "Audience":
        return Audience(
            everyone=self.everyone or other.everyone,
            all_seeing=self.all_seeing or other.all_seeing,
            spectators=self.spectators or other.spectators,
            sides=tuple(sorted({*self.sides, *other.sides})),
            seats=tuple(sorted({*self.seats, *other.seats})),
            in_confidence=self.in_confidence and other.in_confidence,
        )


EVERYONE = Audience(everyone=True)
ALL_SEEING = Audience(all_seeing=True)
NOBODY = Audience()


class Mention(Value):
    """A seat in a sentence. Its name is filled in on reading, so a rename reaches the whole log."""

    seat: Id


Words = str | Mention


class Verdict(Value):
    text: str
    tone: Tone = "plain"


class Roll(Value):
    """Everything on a roll's card."""

    title: str
    dice: tuple[Die, ...]
    total: int
    roller: str = ""
    """The character who rolled. Empty when a seat rolled for itself."""
    colour: str = ""
    reckoning: Reckoning = Reckoning()
    verdicts: tuple[Verdict, ...] = ()
    note: str = ""
    read_as: str = ""
    """How typed dice were understood, such as "Counts 1–3."."""
    spreads: bool = False
    """Whether it can set off others, as panic does. A card folds those that are not one's own."""

    @property
    def by_hand(self) -> bool:
        return any(die.by_hand for die in self.dice)

    @property
    def is_large(self) -> bool:
        """Whether it has too many dice to show unless they are asked for."""
        return len(self.dice) > MOST_DICE_SHOWN


class Figure(Value):
    """A picture under an event, drawn from its data by the template `<game>/figures/<name>`."""

    name: Id
    data: Json

    def __hash__(self) -> int:
        return hash(self.name)


class FirstRoll(Value):
    """A roll in an edited post, among the words that stood around it when it was rolled."""

    before: str
    notation: str
    after: str
    total: int
    place: int | None = None
    """Which of the `[[rolls]]` in the present words it is, counting from 0, if that is certain."""
    reworded: bool = False
    """Whether those words have changed."""


class Post(Value):
    """How some words were said, and what has become of them since."""

    speaker: str = ""
    """A character's name. Empty when a person speaks for themselves."""
    colour: str = ""
    nearby: bool = False
    """Heard only by those present."""
    results: tuple[tuple[str, int], ...] = ()
    """Each roll within it, as it was typed and as it came out."""
    pinned: bool = False
    state: Literal["sent", "edited", "deleted", "purged"] = "sent"
    first_rolls: tuple[FirstRoll, ...] = ()
    removed: bool = False
    """Whether the GM deleted its dice along with it."""

    @property
    def totals(self) -> dict[int, int]:
        """What the `[[rolls]]` in its words came to, by their places among them."""
        if self.state == "sent":
            return {place: total for place, (_, total) in enumerate(self.results)}
        return {roll.place: roll.total for roll in self.first_rolls if roll.place is not None}

    @property
    def is_gone(self) -> bool:
        return self.state in ("deleted", "purged")


class Likeness(Value):
    """A character, under the name and portrait that players may know."""

    name: str
    portrait: Id | None = None
    colour: Id = "teal"
    creature: bool = False


class Moment(Value):
    """How an event comes to people, whichever tab they have open. It tells no secret of its own."""

    kind: Literal["caption", "title", "entrance", "picture"]
    heading: str = ""
    """A few small words above the rest, such as "Act II"."""
    title: str = ""
    text: str = ""
    picture: Id | None = None
    likenesses: tuple[Likeness, ...] = ()
    to: Audience = EVERYONE
    """Those of the event's audience to whom it comes. The others only read of it in the log."""


class EventLink(Value):
    """Where a `[[link]]` in an event's words led when it was told, for its whole audience."""

    written: str
    kind: Id
    id: Id
    name: str
    within: Id | None = None


class Event(Value):
    kind: str
    sentence: tuple[Words, ...]
    audience: Audience
    tone: Tone = "plain"
    roll: Roll | None = None
    post: Post | None = None
    figure: Figure | None = None
    edited: str = ""
    """For bookkeeping, what it changed, such as "the cast". The log folds runs of these."""
    about: Id | None = None
    """An entity that the whole audience can see, such as the character just created."""
    slot: Id | None = None
    """Names a place on the card that a game can fill with offers for as long as they last."""
    sound: Id | None = None
    """What the audience hears: an effect such as "hit", which tells no more than the words."""
    concerns: Audience = NOBODY
    """Whose own result it is: they rolled it, or it happens to them. It tells nobody anything."""
    moment: Moment | None = None
    links: tuple[EventLink, ...] = ()

    def moment_for(self, seat: Seat) -> Moment | None:
        return self.moment if self.moment and self.moment.to.includes(seat) else None

    def text(self, names: Mapping[str, str]) -> str:
        return "".join(
            words if isinstance(words, str) else names[words.seat] for words in self.sentence
        )
