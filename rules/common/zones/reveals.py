"""The GM's commands to reveal zones, hand out a plan, and hide zones again."""

from typing import Literal

from pydantic import Field

from rules.boards.map import Map
from rules.boards.zones.plan import Zone
from rules.common.characters.character import Character
from rules.common.wording import listed
from rules.common.zones.deck_plans import lacks_a_start, on_the_plan
from rules.common.zones.memory import Memory, memories_about, memory_of, party
from rules.common.zones.token import Token
from rules.engine import ALL_SEEING, Audience, Command, Entities, Malformed, Play, Refusal, View


class MapReveal(Command):
    warns = "of anything"

    characters: tuple[str, ...] | None = Field(
        default=None, description="Who learns it. By default, the whole party."
    )

    def check(self, view: View) -> None:
        view.require_gm("reveal the map")
        if any(view.get(Character, id).npc for id in self.characters or ()):
            raise Malformed("Only the party's characters remember the map.")
        if not self.learners(view):
            raise Refusal("There is nobody to show it to.")

    def learners(self, entities: Entities) -> tuple[str, ...]:
        return entities.recall(party) if self.characters is None else self.characters

    def audience(self, play: Play, shown: Zone | Map) -> Audience:
        """The GM, and the players of the chosen characters who now have it on their map."""
        knowing = play.those_who_see(type(shown), shown.id)
        if self.characters is None:
            return knowing
        seats = {play.get(Character, id).seat for id in self.characters}
        return ALL_SEEING | Audience(seats=tuple(id for id in knowing.seats if id in seats))


class RevealZone(MapReveal):
    """Put a zone on characters' maps as if they had explored it, without its occupants (GM).

    A hidden zone stays out of everyone's sight until the whole party knows of it.
    """

    type: Literal["reveal_zone"] = "reveal_zone"
    zone: str

    def check(self, view: View) -> None:
        view.get(Zone, self.zone)
        super().check(view)

    def run(self, play: Play) -> None:
        zone = play.get(Zone, self.zone)
        for character in self.learners(play.world):
            play.put(memory_of(play.world, character, zone.id))
        if len(memories_about(play.world, zone.id)) == len(play.world.recall(party)):
            play.change(zone, veiled=False)
        play.tell(f"{zone.name} is revealed.", to=self.audience(play, zone))


class HandOutPlan(MapReveal):
    """Show a map's rooms, names and doors, but nothing that is in them (GM).

    Hidden zones are left off, and so are those that only secret ways lead to.
    """

    type: Literal["hand_out_plan"] = "hand_out_plan"
    map: str
    start: str | None = Field(
        default=None,
        description="A zone on the public side of the map's secret ways. By default, the one "
        "where new characters start, or else where the party stands.",
    )

    def check(self, view: View) -> None:
        map = view.get(Map, self.map)
        super().check(view)
        if self.start and view.get(Zone, self.start).map != map.id:
            raise Malformed(f"{view.get(Zone, self.start).name} is not on {map.name}.")

    def run(self, play: Play) -> None:
        map, learners = play.get(Map, self.map), self.learners(play.before)
        for character in learners:
            for zone in on_the_plan(play.before, map.id, character, self.start):
                memory = memory_of(play.before, character, zone.id, from_plan=True)
                known = play.before.find(Memory, memory.id)
                if known is None or known.from_plan:
                    play.put(memory)
        play.tell(f"A plan of {map.name} turns up.", to=self.audience(play, map))
        lost = [each for each in learners if lacks_a_start(play.before, map.id, each)]
        if lost and not self.start:
            names = listed([play.get(Character, each).name for each in lost])
            play.tell(
                f"For {names}, nothing says which side of the secret ways is public, so both are "
                "left off. Hand the plan out again, and choose its public side.",
                to=ALL_SEEING,
            )


class HideZone(Command):
    """Take a zone off every player's map, until it is revealed or one of them walks in (GM)."""

    type: Literal["hide_zone"] = "hide_zone"
    zone: str

    def check(self, view: View) -> None:
        zone = view.get(Zone, self.zone)
        view.require_gm("hide a zone")
        for token in view.all(Token):
            if token.zone == zone.id and not token.npc:
                raise Refusal(f"{token.name} is standing in {zone.name}.")

    def run(self, play: Play) -> None:
        zone = play.change(play.get(Zone, self.zone), veiled=True)
        play.remove(*memories_about(play.world, zone.id))
        play.tell_edit("the map", f"{zone.name} is hidden from the players.", to=ALL_SEEING)
