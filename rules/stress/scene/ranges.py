"""Who has whom in their sights, and at what range."""

from collections.abc import Iterator

from rules.boards.zones.paths import range_between
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Sight, Token, sees
from rules.engine import Entities, Entity, Id, Refusal, Seat, View, World
from rules.stress.scene.contacts import Contact, contact, sheet_behind, shown_contacts
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import BANDS, Band


class Bearings(Entity):
    """Whom one character has in their sights, and has closed with. Never stored."""

    kind = "bearings"

    sees: tuple[Id, ...]
    engaged: tuple[Id, ...]


def shown_bearings(world: World, seat: Seat) -> Iterator[Bearings]:
    """For a player's own characters. The GM has every character, so `band_to` works those out."""
    for character in world.recall(_played_by, seat.id):
        known = tuple(each.id for each in shown_contacts(world, seat))
        yield bearings_of(world, character, known)


def bearings_of(entities: Entities, character: str, contacts: tuple[str, ...]) -> Bearings:
    own, sheet = Token.of(entities, character), entities.get(Sheet, character)
    seen, engaged = [], []
    for id in contacts:
        other = sheet_behind(entities, id)
        token = Token.of(entities, other.id)
        if not (own and token) or sees(entities, own, token):
            seen.append(id)
        if other.id in sheet.engaged or character in other.engaged:
            engaged.append(id)
    return Bearings(id=f"of-{character}", sees=tuple(seen), engaged=tuple(engaged))


def band_to(view: View, sheet: Sheet, target: Contact) -> Band | None:
    """The range to a target, or None if it is out of sight."""
    bearings = view.find(Bearings, f"of-{sheet.id}")
    bearings = bearings or bearings_of(view, sheet.id, (target.id,))
    own, theirs = Token.of(view, sheet.id), view.find(Token, target.token)
    if target.id in bearings.engaged:
        return "engaged"
    if own is None or not target.on_map:
        # A distance is from the party, and friends are taken to be together.
        if sheet.npc == target.npc:
            return "short"
        return (contact(view, sheet.id) if sheet.npc else target).distance
    if theirs is None or target.id not in bearings.sees:
        return None
    zones = range_between(view, own.zone, theirs.zone)
    if zones is None or zones > 4:
        return "extreme"
    return "short" if zones == 0 else "medium" if zones == 1 else "long"


def foes_of(view: View, sheet: Sheet) -> list[tuple[Contact, Band]]:
    """The living of the other side in sight, with their ranges: nearest first, reserve last."""
    others = (each for each in view.all(Contact) if each.npc != sheet.npc and not each.dead)
    seen = [(each, band) for each in others if (band := band_to(view, sheet, each))]
    reserve = view.recall(_reserve)
    seen.sort(key=lambda pair: (pair[0].character in reserve, BANDS.index(pair[1]), pair[0].name))
    return seen


def require_beside(view: View, sheet: Sheet, target: Contact) -> None:
    if target.character != sheet.id and band_to(view, sheet, target) not in ("engaged", "short"):
        raise too_far(view, sheet, target)


def too_far(view: View, sheet: Sheet, target: Contact) -> Refusal:
    if Token.of(view, sheet.id) and target.on_map:
        return Refusal(f"{sheet.name} must be in the same zone as {target.name}.")
    return Refusal(f"{target.name} is too far away. With no map, the GM sets the range.")


def in_the_dark(view: View, target: Contact) -> bool:
    token = view.find(Token, target.token)
    if token and view.seat.sees_all:
        return view.get(Zone, token.zone).dark
    return token is not None and any(token.zone in sight.dark for sight in view.all(Sight))


def _reserve(view: View) -> frozenset[str]:
    return frozenset(sheet.id for sheet in view.all(Sheet) if sheet.in_reserve)


def _played_by(world: World, seat: str) -> tuple[str, ...]:
    return tuple(sheet.id for sheet in world.all(Sheet) if sheet.seat == seat)
