"""Today's stored shapes and API, against those frozen in tests/saves."""

import copy

from django.test import Client

from campaigns.core.games import systems
from tests.promises.schemas import broken_promises, facts_in, frozen, stored_shapes

COMMAND = "/api/v1/campaigns/{campaign}/commands/"


def facts_of(shape):
    return set(facts_in(shape["schema"], shape["schema"]))


def losses_of_the_api(old, new):
    return broken_promises(*(set(facts_in(each["paths"], each)) for each in (old, new)))


def test_a_stored_shape_changes_only_with_an_upgrade_step():
    shapes, promised = stored_shapes(), frozen("shapes.json")
    # An event has no version, so it can gain optional fields and nothing else.
    assert broken_promises(facts_of(promised.pop("event")), facts_of(shapes.pop("event"))) == []

    for name, old in promised.items():
        assert name in shapes, f"Campaigns that hold a {name} would no longer open."
        assert shapes[name]["version"] >= old["version"], name
        if shapes[name]["version"] == old["version"]:
            assert facts_of(shapes[name]) == facts_of(old), f"{name} needs one of its `upgrades`."


def test_the_api_has_lost_nothing():
    assert losses_of_the_api(frozen("openapi.json"), Client().get("/api/schema/").json()) == []


def test_no_name_in_the_schema_depends_on_where_its_class_is_kept():
    names = Client().get("/api/schema/").json()["components"]["schemas"]
    assert [name for name in names if "__" in name] == []
    assert {"StressAttack", "ColonialsAttack"} <= set(names)


def test_no_game_has_lost_a_command():
    """The schema cannot tell, where another game has one of the same type."""
    for slug, types in frozen("commands.json").items():
        assert set(types) <= set(systems()[slug].commands), slug


def test_a_loss_is_noticed_and_a_gain_is_not():
    promised = frozen("openapi.json")

    def losses_after(change):
        changed = copy.deepcopy(promised)
        change(changed["paths"], changed["components"]["schemas"])
        return losses_of_the_api(promised, changed)

    assert losses_after(lambda paths, shapes: paths.pop(COMMAND))
    assert losses_after(lambda paths, shapes: shapes["Command"]["anyOf"].pop(0))
    assert losses_after(lambda paths, shapes: shapes["EntryInfo"]["properties"].pop("undone"))
    assert losses_after(lambda paths, shapes: shapes["Say"]["required"].append("alias"))
    assert not losses_after(lambda paths, shapes: shapes["Say"]["required"].remove("text"))
    assert not losses_after(lambda paths, shapes: shapes["Say"]["properties"].update(loud={}))
