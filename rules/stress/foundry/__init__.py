"""Reading the actors and items that Foundry's `alienrpg` system has exported."""

from rules.common.parcels.foundry import FoundrySystem
from rules.stress.foundry.actor import read_actor
from rules.stress.foundry.items import ITEM_TYPES, read_item

ALIENRPG = FoundrySystem(read_actor, read_item, ITEM_TYPES)
