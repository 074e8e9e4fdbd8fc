"""How a game of Firefight stands: the fighters whose sheets a seat holds, and who is yet to act."""

from rules.common.screen.vitals import ammo_gauge, strain_of_wounds, vitals_of
from rules.engine import Gauge, Status, Turn, View, Vitals
from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Ground, Token
from rules.firefight.tables.locations import LOCATIONS, Location
from rules.firefight.tables.weapons import Weapons

VITAL: tuple[Location, ...] = ("head", "chest")


def status(view: View) -> Status:
    fight = view.the(Fight)
    return Status(
        title=view.the(Ground).name,
        party=tuple(view.recall(_vitals, id) for id in view.recall(_party)),
        round=f"Turn {fight.turn} · phase {fight.phase}" if fight.on else "",
        order=view.recall(order_of),
        result=fight.result,
    )


def order_of(view: View) -> tuple[Turn, ...]:
    """Those yet to act in this phase, as far as the seat can see them."""
    fight = view.the(Fight)
    if not fight.on:
        return ()
    own_side = next((each.side for each in view.all(Token) if each.mine), "blue")
    seen = tuple(
        Turn(
            token.name,
            mine=token.mine,
            hostile=token.side != own_side,
            is_due=token.id == fight.up,
            colour=token.colour,
        )
        for token in (view.get(Token, id) for id in fight.queue)
    )
    unseen = Turn("Someone unseen", hostile=True, is_due=True)
    return seen if fight.up or fight.halted else (unseen, *seen)


def _party(view: View) -> tuple[str, ...]:
    played = (each for each in view.all(Fighter) if not each.npc)
    return tuple(each.id for each in sorted(played, key=lambda each: (each.side, each.name)))


def _vitals(view: View, id: str) -> Vitals:
    """Health counts the locations that are unhurt. Strain follows the two that can kill."""
    fighter = view.get(Fighter, id)
    skin, weapon = fighter.skin, view.the(Weapons).find(fighter.weapon.card)
    vitals = vitals_of(fighter)._replace(
        health_label="Unhurt locations", full_health=len(LOCATIONS)
    )
    if skin.is_down:
        return vitals._replace(is_out=True)
    ammo = (ammo_gauge(fighter.weapon.rounds_in(weapon)),) if weapon else ()
    return vitals._replace(
        health=sum(skin.left(each) == skin.hit_points(each) for each in LOCATIONS),
        gauges=(Gauge("Cool", str(fighter.cool)), *ammo),
        strain=max(strain_of_wounds(skin.left(each), skin.hit_points(each)) for each in VITAL),
    )
