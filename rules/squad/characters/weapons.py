"""Taking up, changing and reloading weapons."""

from typing import Literal

from pydantic import JsonValue

from rules.common.telling import tell_sheet_change
from rules.engine import Command, Malformed, Name, Play, Refusal, View
from rules.squad.sheet import MOST_WEAPONS, Ammo, Sheet, Weapon, own_soldier
from rules.squad.tables.ladder import DamageDie


class IssueWeapon(Command):
    """Give a soldier a weapon, fully loaded. One with no `max_ammo` never runs out."""

    type: Literal["issue_weapon"] = "issue_weapon"
    character: str
    name: Name
    damage: DamageDie = "d6"
    use: Literal["ranged", "melee"] = "ranged"
    max_ammo: Ammo | None = None

    def check(self, view: View) -> None:
        if len(own_soldier(view, self.character).weapons) == MOST_WEAPONS:
            raise Refusal(f"A soldier can have at most {MOST_WEAPONS} weapons.")

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        weapon = Weapon(
            id=play.outside.new_id(),
            name=self.name,
            damage=self.damage,
            melee=self.use == "melee",
            max_ammo=self.max_ammo if self.use == "ranged" else None,
        )
        play.change(soldier, weapons=(*soldier.weapons, weapon))
        tell_sheet_change(
            play, soldier, f"{soldier.name} takes up {weapon.name} ({weapon.damage})."
        )


class WeaponCommand(Command):
    character: str
    weapon: str

    def held(self, view: View) -> Weapon:
        return own_soldier(view, self.character).weapon(self.weapon)


class AlterWeapon(WeaponCommand):
    """Change fields of a weapon. Its ammo, `max_ammo` less `spent`, is the GM's to change."""

    type: Literal["alter_weapon"] = "alter_weapon"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        weapon = self.held(view)
        if "id" in self.changes:
            raise Malformed("The id of a weapon cannot be changed.")
        if self.changes.keys() & {"max_ammo", "spent"}:
            view.require_gm("change a weapon's ammo")
        weapon.but(**self.changes)

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        weapon = soldier.weapon(self.weapon).but(**self.changes)
        play.put(soldier.with_weapon(weapon))
        ammo = "" if weapon.ammo is None else f", {weapon.ammo} ammo"
        play.tell_edit(
            "the cast", f"{soldier.name} now carries {weapon.name} ({weapon.damage}{ammo})."
        )


class RefillAmmo(WeaponCommand):
    """Refill a weapon in the middle of a mission (GM)."""

    type: Literal["refill_ammo"] = "refill_ammo"

    def check(self, view: View) -> None:
        weapon = self.held(view)
        view.require_gm("refill ammo")
        if weapon.ammo == weapon.max_ammo:
            raise Refusal(f"{weapon.name} needs no more ammo.")

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        weapon = soldier.weapon(self.weapon).but(spent=0)
        play.put(soldier.with_weapon(weapon))
        play.tell(f"{soldier.name} refills {weapon.name}: {weapon.ammo} ammo.", tone="good")


class RemoveSoldierWeapon(WeaponCommand):
    """Take a weapon off a sheet."""

    discards = True

    type: Literal["remove_soldier_weapon"] = "remove_soldier_weapon"

    def check(self, view: View) -> None:
        self.held(view)

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        play.change(soldier, weapons=[each for each in soldier.weapons if each.id != self.weapon])
        lost = soldier.weapon(self.weapon)
        tell_sheet_change(play, soldier, f"{soldier.name} gives up {lost.name}.")
