"""What each seat knows. A side shares what it sees, and unseen enemies are left out of views."""

from collections.abc import Iterable, Iterator, Sequence

from rules.common.characters.character import shown_characters
from rules.common.sides.side import Side
from rules.common.telling import tell_of
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    Audience,
    Entities,
    Entity,
    Lens,
    Play,
    Seat,
    View,
    World,
    consequence,
)
from rules.firefight.fight import ENEMY, SIDE_NAMES, SideKey
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token, sees

REFEREE = Seat(id="referee", name="Referee", role="gm", sees_all=True)


def full_view(play: Play) -> View:
    """A view of everything, so that an action can run the same code that previewed it."""
    return play.view(REFEREE)


def full_token(world: World, id: str) -> Token:
    """One token as `full_view` shows it."""
    return world.recall(_shown_token, id, REFEREE)


def is_two_sided(entities: Entities) -> bool:
    """Whether it is played as two sides. If not, the players are Blue and the GM runs Red."""
    return bool(entities.all(Side))


def sides_of(world: World, seat: Seat) -> frozenset[str]:
    """The sides whose sight a seat shares."""
    if seat.side:
        return frozenset({seat.side})
    own = frozenset(fighter.side for fighter in world.all(Fighter) if fighter.seat == seat.id)
    return own if is_two_sided(world) else own | {"blue"}


def seen_by(world: World, id: str) -> frozenset[SideKey]:
    token = world.get(Token, id)
    side = world.get(Fighter, token.character).side
    lookouts = world.recall(standing, ENEMY[side])
    spotted = any(sees(world, lookout, token) for lookout in lookouts)
    return frozenset(SIDE_NAMES if spotted else {side})


def standing(world: World, side: SideKey) -> tuple[Token, ...]:
    pairs = ((token, world.get(Fighter, token.character)) for token in world.all(Token))
    return tuple(token for token, each in pairs if each.side == side and not each.skin.is_down)


def in_sight_of_blue(view: View, token: Token) -> bool:
    lookouts = (each for each in view.all(Token) if each.side == "blue" and not each.down)
    return any(sees(view, lookout, token) for lookout in lookouts)


def is_seen(world: World, token: str, seat: Seat) -> bool:
    """A seat on neither side sees only what both do."""
    if seat.sees_all:
        return True
    seers = world.recall(seen_by, token)
    return len(seers) == len(SIDE_NAMES) or bool(seers & world.recall(sides_of, seat))


def sides_that_see(world: World, characters: Sequence[str]) -> Audience:
    """It names sides rather than seats, so that whoever takes a side later can read its log."""
    tokens = [token.id for each in characters if (token := Token.of(world, each))]
    sides = frozenset.intersection(*(world.recall(seen_by, token) for token in tokens))
    if "blue" in sides and ("red" in sides or not is_two_sided(world)):
        return EVERYONE
    players = {each.seat for each in world.all(Fighter) if each.seat and each.side in sides}
    return ALL_SEEING | Audience(sides=tuple(sides), seats=tuple(players))


@consequence
def announce_sightings(play: Play) -> None:
    def contacts(seat: Seat) -> str:
        known, own = play.view_before(seat), play.world.recall(sides_of, seat)
        names = sorted(
            token.name
            for token in play.view(seat).all(Token)
            if not (seat.sees_all or token.side in own) and known.find(Token, token.id) is None
        )
        return f"In sight: {', '.join(names)}." if names else ""

    play.tell_each(contacts, tone="harm")


def announce_falls(play: Play) -> None:
    """Log those who went down with no shot's card to say so, as by an edit of their sheet."""
    if any(event.roll for event in play.events):
        return
    for fighter in play.touched(Fighter):
        was, token = play.before.find(Fighter, fighter.id), Token.of(play.world, fighter.id)
        if token and was and fighter.skin.is_down and not was.skin.is_down:
            tell_of(play, fighter, "goes down.")


def shown_fighters(world: World, seat: Seat) -> Iterable[Entity]:
    if seat.sees_all or not is_two_sided(world):
        return shown_characters(world, seat)
    return (
        _shown_fighter(seat, fighter)
        for fighter in world.all(Fighter)
        if fighter.side in world.recall(sides_of, seat)
    )


def shown_tokens(world: World, seat: Seat) -> Iterator[Token]:
    for token in world.all(Token):
        if is_seen(world, token.id, seat):
            yield world.recall(_shown_token, token.id, seat)


def with_its_tokens(kind: type[Entity]) -> Lens:
    """A lens for a kind that is seen by whoever sees the tokens that it refers to."""
    return lambda world, seat: (
        entity
        for entity in world.all(kind)
        if all(is_seen(world, token, seat) for _, token in entity.references())
    )


def _controls(seat: Seat, fighter: Fighter) -> bool:
    return fighter.seat == seat.id or fighter.side == seat.side


def _shown_fighter(seat: Seat, fighter: Fighter) -> Fighter:
    """Whoever holds a side commands all of it, but does not read another player's notes."""
    mine = _controls(seat, fighter)
    private = fighter.private if mine and fighter.seat in (None, seat.id) else ()
    return fighter.showing((*fighter.public, *private), mine=mine)


def _shown_token(world: World, id: str, seat: Seat) -> Token:
    """Anyone who sees a token sees what it wears and holds, and whether it is crippled."""
    token = world.get(Token, id)
    fighter = world.get(Fighter, token.character)
    is_own = seat.sees_all or fighter.side in world.recall(sides_of, seat)
    has_sheet = seat.sees_all or (is_own and not fighter.npc)
    return token.showing(
        ("at", "facing", "pace", *(("character",) if has_sheet else ())),
        hidden=token.hidden and is_own,
        name=fighter.name,
        colour=fighter.colour,
        portrait=fighter.portrait,
        side=fighter.side,
        mine=_controls(seat, fighter),
        down=fighter.skin.is_down,
        badges=fighter.badges,
        armor=fighter.armor,
        weapon=fighter.weapon.card,
    )
