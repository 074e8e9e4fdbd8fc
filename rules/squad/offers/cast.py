"""The GM's offers about aliens and civilians."""

from collections.abc import Iterator

from rules.common.needs import NAME, among
from rules.common.zones.offers import where_to_stand
from rules.engine import Offer, View
from rules.squad.characters.cast import AddAlien, AddCivilian, SetInScene, is_in_scene
from rules.squad.moves.overwatch import action_offer
from rules.squad.sheet import Sheet
from rules.squad.tables.bestiary import Bestiary


def npc_offers(view: View, npc: Sheet) -> Iterator[Offer]:
    if npc.is_alien and not npc.is_dead:
        yield action_offer(view, npc)
    is_seen = is_in_scene(view, npc)
    label = "Hide from the squad" if is_seen else "Show to the squad"
    yield Offer(label, SetInScene(character=npc.id, in_scene=not is_seen))


def reinforcements(view: View) -> Iterator[Offer]:
    for bestiary in view.all(Bestiary):
        kind = among("species", "Kind", bestiary.choices)
        add = AddAlien(species=bestiary.rows[0].id)
        yield Offer("Add an alien…", add, (kind, *where_to_stand(view)), asks=True)
        yield Offer("Add a civilian…", AddCivilian(name="A bystander"), (NAME,), asks=True)
