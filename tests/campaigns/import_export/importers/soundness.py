"""What must hold of any imported map, for the GM to go on editing it."""

from itertools import combinations

from shapely import LineString

from campaigns.import_export.importers.maps import layout_of, plans_of
from rules.boards.zones.geometry import EPSILON, contains, shared_edges
from rules.boards.zones.plan import Border, Zone
from rules.boards.zones.shapes import near_pairs, overlap, tidied
from tests.rules.game import Game


def plan_of(file):
    (plan,) = plans_of(file)
    return plan


class Imported:
    def __init__(self, file):
        command, self.warnings = layout_of(plan_of(file), "plan.json")
        self.game = Game("stress")
        self.game.resolve(self.game.gm.seat, self.game.system.parse(command.as_json()))
        by_name = {zone.name: zone for zone in self.game.world.all(Zone)}
        self.zones = {by_name[draft.name].id: by_name[draft.name] for draft in command.zones}
        self.borders = self.game.world.all(Border)
        self._assert_sound()

    def named(self, stem):
        return [zone for zone in self.zones.values() if zone.name.startswith(stem)]

    def at(self, x, y):
        """The zone at a spot, given in squares."""
        return next(
            (zone for zone in self.zones.values() if contains(zone.outline, (1.5 * x, 1.5 * y))),
            None,
        )

    def of_type(self, type):
        return [border for border in self.borders if border.type == type]

    def joined_by(self, type):
        """The kinds of zone on either side of each such border."""
        return sorted(
            "-".join(sorted(self.zones[id].name.split()[0] for id in border.zones))
            for border in self.of_type(type)
        )

    def says(self, words):
        return any(words in warning for warning in self.warnings)

    @property
    def is_connected(self):
        reached, ways = {next(iter(self.zones))}, [each for each in self.borders if each.is_way]
        while more := {id for way in ways if reached & {*way.zones} for id in way.zones} - reached:
            reached |= more
        return reached == self.zones.keys()

    def _assert_sound(self):
        zones = list(self.zones.values())
        assert len(zones) == len(self.game.world.all(Zone)), "Two zones have one name."
        for zone in zones:
            assert tidied(zone.outline)
            assert contains(zone.outline, zone.centre)
        walls = {}
        for border in self.borders:
            walls.setdefault((frozenset(border.zones), border.edge), []).append(border)
            assert LineString(border.edge).buffer(2 * EPSILON).contains(LineString(border.line))
        touching = set()
        for first, second in near_pairs([zone.outline for zone in zones]):
            one, other = zones[first], zones[second]
            assert not overlap(one.outline, other.outline)
            edges = shared_edges(one.outline, other.outline)
            touching |= {(frozenset((one.id, other.id)), edge) for edge in edges}
        assert touching == walls.keys()
        for wall in walls.values():
            for one, other in combinations((LineString(each.line) for each in wall), 2):
                assert (
                    one.intersection(other.buffer(EPSILON, cap_style="flat")).length < 3 * EPSILON
                )
