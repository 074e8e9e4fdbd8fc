"""Air, water, food and power, and the rolls that use them up."""

from dataclasses import dataclass
from typing import Literal

from rules.common.wording import title_of
from rules.dice.odds import at_least_one
from rules.engine import Chance, Command, Entities, Entity, Play, Preview, Reckoning, Verdict, View
from rules.stress.dice.cards import tell_roll
from rules.stress.dice.pools import STRESS
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Gear, Supplies, Supply
from rules.stress.stats.skills import Rating

MOST_DICE = 6


class GroupSupplies(Entity):
    """A consumable with a rating here is the whole party's, and takes the place of their own."""

    kind = "group_supplies"

    ratings: Supplies = Supplies()


@dataclass(frozen=True)
class Stock:
    """The rating that a character draws on for one consumable, and whose it is."""

    supply: Supply
    rating: int | None
    shared: bool = False
    item: Gear | None = None

    @property
    def name(self) -> str:
        if self.item:
            return f"{self.item.name} power"
        return f"Group {self.supply}" if self.shared else title_of(self.supply)

    @property
    def dice(self) -> Reckoning:
        rating = self.rating or 0
        return Reckoning().plus(rating, self.name).plus(min(0, MOST_DICE - rating), "over six dice")

    @property
    def preview(self) -> Preview:
        loss = Chance(of="loss", chance=float(at_least_one(self.dice.total)))
        return Preview(reckoning=self.dice, odds=(loss,), dice=f"{self.dice.total} stress")


def stock_of(entities: Entities, sheet: Sheet, supply: Supply, item: Gear | None = None) -> Stock:
    if item and item.power is not None:
        return Stock(supply, item.power, item=item)
    shared = None if sheet.npc else entities.the(GroupSupplies).ratings.of(supply)
    if shared is not None:
        return Stock(supply, shared, shared=True)
    return Stock(supply, sheet.supplies.of(supply))


class SetGroupSupply(Command):
    """Set the party's rating of a consumable. With no rating, each tracks their own again.

    Only the GM decides which consumables are shared.
    """

    type: Literal["set_group_supply"] = "set_group_supply"
    supply: Supply
    rating: Rating | None = None

    def check(self, view: View) -> None:
        if self.rating is None or view.the(GroupSupplies).ratings.of(self.supply) is None:
            view.require_gm("decide what is tracked for the group")

    def run(self, play: Play) -> None:
        _set_shared(play, self.supply, self.rating)
        if self.rating is None:
            play.tell(f"Each character tracks their own {self.supply}.")
        else:
            play.tell(f"The group's {self.supply} stands at {self.rating}.")


def draw_power(play: Play, sheet: Sheet, item: Gear, own_dice: bool = False) -> None:
    """Make the power roll that using a piece of gear calls for, if its power is tracked."""
    sheet = play.get(Sheet, sheet.id)
    if item.uses_power:
        roll(play, sheet, stock_of(play.world, sheet, "power", sheet.item(item.id)), own_dice)


def roll(play: Play, sheet: Sheet, stock: Stock, own_dice: bool) -> None:
    if not stock.rating:
        return
    dice = (play.dice.roll if own_dice else play.dice.follow_up)(stock.dice.total, label=STRESS)
    lost = sum(die.face == 1 for die in dice)
    left = stock.rating - lost
    if stock.item:
        play.put(sheet.with_item(stock.item.but(power=left)))
    elif stock.shared:
        _set_shared(play, stock.supply, left)
    else:
        play.change(sheet, supplies=sheet.supplies.but(**{stock.supply: left}))

    verdicts = [Verdict(text=f"{stock.name} holds at {left}")]
    if lost:
        verdicts = [Verdict(text=f"{stock.name} {stock.rating} → {left}", tone="harm")]
    if left == 0:
        verdicts.append(Verdict(text="Run out", tone="harm"))
    dice = tuple(die.read_as("bad" if die.face == 1 else "plain") for die in dice)
    title = f"{stock.name} supply"
    tell_roll(play, sheet, title, dice, stock.dice, *verdicts, total=lost)


def _set_shared(play: Play, supply: Supply, rating: int | None) -> None:
    group = play.world.the(GroupSupplies)
    play.change(group, ratings=group.ratings.but(**{supply: rating}))
