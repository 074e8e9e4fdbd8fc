from itertools import combinations_with_replacement

import pytest

from rules.colonials.army import notation
from rules.colonials.army.faults import faults_of
from rules.colonials.army.lists import TEAM_TYPES, points_of, usual_element
from rules.colonials.army.ready_made import READY_MADE
from rules.colonials.tables.vehicles import DESIGNS
from rules.engine import Malformed


def squad(*lines, teams=("trooper",) * 3, post="squad-1", leader=("sergeant",)):
    return ";".join(f"{post}: {line}" for line in (*leader, *teams, *lines))


def with_team(team):
    return squad(teams=("trooper", "trooper", team))


def armed(type, kit):
    """A team whose first man has this kit, and whose others keep it legal."""
    return with_team(f"{type} ({kit}, gauss-rifle, gauss-rifle, rpg)")


def platoon(
    *extra, own=("gunner", "lieutenant", "sergeant"), elite=("ranger", "seal", "paratroop")
):
    squads = (
        squad(teams=("trooper", "trooper", team), post=f"squad-{number}")
        for number, team in enumerate(elite, 1)
    )
    return ";".join((*squads, *(f"platoon: {line}" for line in (*own, *extra))))


def gunners(first):
    team = f"gunner ({first}, scatterpack, laser-cannon, missile-launcher)"
    return platoon(own=(team, "lieutenant", "sergeant"))


PAIR = ("kettenkrad left", "kettenkrad right")

# A rule, a list that keeps it, one that breaks it, and the fault.
RULES = [
    (
        "too few teams",
        squad(),
        squad(teams=["trooper"] * 2),
        "exactly 3 fire teams; this one has 2",
    ),
    ("too many teams", squad(), squad("trooper"), "exactly 3 fire teams; this one has 4"),
    ("a squad's leader", squad(), squad(leader=()), "at least 1 Sergeant"),
    ("a hero is no sergeant", squad("edson"), squad(leader=["edson"]), "at least 1 Sergeant"),
    (
        "troopers",
        squad(teams=["trooper", "seal", "ranger"]),
        squad(teams=["paratroop", "seal", "ranger"]),
        "at least 1 Trooper team",
    ),
    (
        "no twin teams",
        with_team("ranger"),
        squad(teams=["trooper", "ranger", "ranger"]),
        "only 1 Ranger team",
    ),
    ("no gunners", platoon(), with_team("gunner"), "Gunners serve in a platoon"),
    ("no lieutenant", platoon(), squad("lieutenant"), "Lieutenants serve in a platoon"),
    ("sergeants", squad("sergeant"), squad("sergeant", "sergeant"), "at most 2 Sergeants"),
    ("medics", squad("medic"), squad("medic", "medic"), "at most 1 Medic"),
    ("mechanics", squad("mechanic"), squad("mechanic", "mechanic"), "at most 1 Mechanic"),
    ("heroes", squad("ridgway"), squad("ridgway", "marcinko"), "at most 1 Hero"),
    ("vehicles", squad(*PAIR, "spg", "tiger"), squad(*PAIR, *PAIR, "spg"), "at most 4 vehicles"),
    ("three squads", platoon(), platoon().replace("squad-3: sergeant;", ""), "at least 1 Sergeant"),
    (
        "platoon's rangers",
        platoon(),
        platoon(elite=["trooper", "seal", "paratroop"]),
        "1 Ranger team",
    ),
    (
        "platoon's seals",
        platoon(),
        platoon(elite=["ranger", "trooper", "paratroop"]),
        "1 Seal team",
    ),
    (
        "platoon's paratroops",
        platoon(),
        platoon(elite=["ranger", "seal", "trooper"]),
        "1 Paratroop team",
    ),
    (
        "platoon's gunners",
        platoon(),
        platoon(own=["lieutenant", "sergeant"]),
        "needs 1 Gunner team",
    ),
    ("one gunner team", platoon(), platoon("gunner"), "only 1 Gunner team"),
    ("its lieutenant", platoon(), platoon(own=["gunner", "sergeant"]), "needs 1 Lieutenant"),
    ("one lieutenant", platoon(), platoon("lieutenant"), "only 1 Lieutenant"),
    ("its sergeant", platoon(), platoon(own=["gunner", "lieutenant"]), "1 Sergeant of its own"),
    (
        "extra sergeants",
        platoon() + ";unattached: sergeant" * 5,
        platoon("sergeant"),
        "go unattached",
    ),
    (
        "unattached",
        squad() + ";unattached: sergeant",
        squad() + ";unattached: medic",
        "Only extra Sergeants",
    ),
    (
        "platoon's extras",
        platoon(*["tiger", "medic", "mechanic"] * 5, "edson", "ridgway"),
        platoon("trooper"),
        "belong in its 3 squads",
    ),
    ("each hero once", platoon("edson", "marcinko"), platoon("edson", "edson"), "only 1 Sgt Edson"),
    (
        "no heavy for troopers",
        armed("trooper", "autogun"),
        armed("trooper", "scatterpack"),
        "Only Gunners",
    ),
    (
        "no heavy for rangers",
        armed("ranger", "laser-rifle"),
        armed("ranger", "laser-cannon"),
        "Only Gunners",
    ),
    ("gunners' weapons", gunners("scatterpack"), gunners("gauss-rifle"), "1 heavy weapon"),
    ("gauss cannon", squad("spg (gauss-cannon)"), gunners("gauss-cannon"), "for vehicles only"),
    ("swords", armed("ranger", "monomol-sword"), armed("trooper", "monomol-sword"), "Only Rangers"),
    (
        "seals' medium",
        armed("seal", "autogun"),
        with_team(f"seal ({'laser-rifle,' * 3} gauss-smg)"),
        "1 medium weapon",
    ),
    ("medics unarmed", squad("medic (none)"), squad("medic (gauss-pistol)"), "unarmed"),
    (
        "mechanics' weapons",
        squad("mechanic (gauss-smg)"),
        squad("mechanic (rpg)"),
        "hand and light",
    ),
    ("edson's medium", squad("edson (rpg)"), squad("edson (monomol-sword)"), "1 medium weapon"),
    (
        "heroes' mediums",
        platoon("marcinko (rpg)", "ridgway (rpg)"),
        squad("ridgway (scatterpack)"),
        "Only Gunners",
    ),
    (
        "one grenade",
        armed("trooper", "rpg + hand-grenade"),
        armed("trooper", "hand-grenade + hand-grenade"),
        "1 grenade",
    ),
    (
        "two hands",
        armed("trooper", "gauss-pistol + shield + hand-grenade"),
        armed("trooper", "gauss-rifle + shield"),
        "up to 2 hand weapons",
    ),
    (
        "two shields",
        armed("trooper", "shield + shield"),
        armed("trooper", "shield + rpg"),
        "up to 2 hand weapons",
    ),
    (
        "a rifle",
        with_team(f"paratroop ({'rpg,' * 3} rpg)"),
        with_team(f"trooper ({'rpg,' * 3} over-under)"),
        "1 Gauss Rifle",
    ),
    ("kettenkrad pairs", squad(*PAIR), squad("kettenkrad left"), "1 left-hand and 0 right-hand"),
    (
        "pairs by formation",
        platoon(*PAIR),
        platoon(PAIR[0]) + f";squad-1: {PAIR[1]}",
        "come in pairs",
    ),
    (
        "one variation",
        squad("guderian 3", "guderian 3"),
        squad("guderian 3", "guderian 4"),
        "1 variation",
    ),
    ("slots", squad("rommel armed (rpg)"), squad("rommel carrier (rpg)"), "takes a light weapon"),
]


def faults(stats, text, *, mixed=False):
    return faults_of(stats, notation.read(text), mixed_guderians=mixed)


@pytest.mark.parametrize(
    ("legal", "illegal", "fault"), [each[1:] for each in RULES], ids=[each[0] for each in RULES]
)
def test_each_army_rule(stats, legal, illegal, fault):
    assert faults(stats, legal) == ()
    found = faults(stats, illegal)
    assert found
    assert all(fault in each.text for each in found)


def test_a_fault_stands_by_the_line_that_breaks_the_limit(stats):
    ((_, post, number),) = faults(stats, squad("medic", "medic", "whippet"))
    assert (post, number) == ("squad-1", 6)


def test_seven_of_the_35_triples_of_teams_are_legal_squads(stats):
    triples = list(combinations_with_replacement(TEAM_TYPES, 3))
    legal = [each for each in triples if not faults(stats, squad(teams=each))]
    assert len(triples) == 35
    assert {"".join(team[0] for team in each).upper() for each in legal} == {
        *("TTT", "TTR", "TTS", "TTP", "TRS", "TRP", "TSP")
    }


def test_the_smallest_squad_is_13_men_and_the_smallest_platoon_45(stats):
    for text, men in ((squad(), 13), (platoon(), 45)):
        lines = text.split(";")
        assert sum(len(each.kits) for each in notation.read(text)) == men
        assert all(faults(stats, ";".join(lines[:n] + lines[n + 1 :])) for n in range(len(lines)))


def test_a_house_option_lets_each_guderian_differ(stats):
    assert faults(stats, squad("guderian 3", "guderian 4"), mixed=True) == ()


def test_paratroops_prefer_the_smg_and_seals_the_laser_rifle():
    usual = {type: usual_element(1, "squad-1", type).kits[0].weapon for type in TEAM_TYPES}
    assert (usual["paratroop"], usual["seal"], usual["trooper"]) == (
        "gauss-smg",
        "laser-rifle",
        "gauss-rifle",
    )


@pytest.mark.parametrize(
    ("type", "design", "slots", "teams"),
    [
        ("kettenkrad", "left", ["light ahead", "light ahead and left"], 0),
        ("kettenkrad", "right", ["light ahead", "light ahead and right"], 0),
        ("whippet", "standard", ["medium all round"], 0),
        ("rommel", "carrier", ["light all round"], 2),
        ("rommel", "armed", ["medium all round"], 1),
        ("spg", "standard", ["heavy ahead"], 0),
        ("guderian", "1", ["medium all round", "light all round", "light ahead"], 0),
        ("guderian", "6", ["heavy all round", "light all round", "light ahead"], 0),
        ("guderian", "7", ["light all round", "light ahead"], 1),
        ("guderian", "8", ["medium all round", "light all round", "medium ahead"], 0),
        (
            "tiger",
            "standard",
            ["heavy all round", "medium left", "medium right", *["light all round"] * 4],
            1,
        ),
    ],
)
def test_what_each_vehicle_mounts_and_carries(type, design, slots, teams):
    built = DESIGNS[type][design]
    assert ([f"{slot.size} {slot.arc}" for slot in built.slots], built.teams) == (slots, teams)


def test_guderian_variations_change_one_thing_each(stats, combat):
    def figures(design):
        combat.olive("tank", "guderian", "0505", design=design)
        tank, cost = combat["tank"], usual_element(1, "platoon", "guderian", design).cost(stats)
        return cost, tank.armor(stats), tank.toughness(stats), tank.speed(stats)

    base = figures("10")
    gains = {
        key: [new - old for new, old in zip(figures(key), base, strict=True)] for key in "12345"
    }
    assert list(DESIGNS["guderian"]) == [str(number) for number in range(1, 11)]
    assert gains == {
        "1": [-1, 0, 0, 0],
        "2": [0, 1, 0, 0],
        "3": [0, 0, 1, 0],
        "4": [0, 0, 0, 1],
        "5": [stats.weapons["autogun"].cost, 0, 0, 0],
    }
    assert figures("7")[1] == base[1] + 1


def test_points_add_up_men_experience_and_weapons(stats):
    team = notation.read("squad-1: trooper veteran (rpg + hand-grenade, none, none, none)")
    man = stats.soldiers["trooper"].cost + stats.experience["veteran"].cost
    assert (
        points_of(stats, team)
        == 4 * man + stats.weapons["rpg"].cost + stats.weapons["hand-grenade"].cost
    )


@pytest.mark.parametrize("key", READY_MADE)
def test_a_ready_made_list_is_legal_on_its_points_and_survives_being_written_out(stats, key):
    elements = READY_MADE[key].elements
    assert faults_of(stats, elements, mixed_guderians=False) == ()
    assert points_of(stats, elements) == (150 if key.endswith("squad") else 600)
    assert notation.read(notation.write(elements)) == elements


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("trooper", "Line 1 should look like"),
        ("squad-1: medic; squad-9: medic", "Line 2: Post must be one of"),
        ("squad-1: skimmer", "Type must be one of"),
        ("platoon: spg (plasma-blaster)", "Weapon must be one of"),
        ("squad-1: trooper (rpg)", "takes 4 sets of weapons, not 1"),
        ("squad-1: guderian 11", "cannot have the design"),
        ("squad-1: edson green", "always a veteran"),
        ("squad-1: sergeant (shield + shield + shield)", "more than 2 weapons"),
        ("squad-1: medic;" * 81, "at most 80 lines"),
    ],
)
def test_text_that_is_no_list_is_refused_with_the_cause(text, complaint):
    with pytest.raises(Malformed, match=complaint):
        notation.read(text)
