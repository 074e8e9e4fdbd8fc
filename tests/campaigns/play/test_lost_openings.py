from campaigns.core.models import Campaign
from campaigns.play import lifecycle
from rules.boards.zones.shapes import box
from tests.cast import Cast, host


def test_a_door_lost_before_an_export_comes_back_after_the_import(transactional_db):
    cast = Cast("stress", starter=False)
    rooms = [{"name": f"Room {x}", "outline": box(x, 0, x + 6, 6)} for x in (0, 6)]
    door = {"type": "door", "line": [[6, 2], [6, 3]], "secret": True}
    cast.gm.does("lay_out_map", name="Hold", zones=rooms, gaps=[door])
    move = {"zone": cast.gm.id("zone", "Room 6"), "by": [1, 0]}
    preview = cast.gm.ok("POST", "preview/", {"type": "move_zone", **move})
    assert preview["warning"] == "This removes the secret door between Room 0 and Room 6."
    cast.gm.does("move_zone", **move)
    assert cast.ines.entities("lost_opening") == []
    exported = cast.gm.call("GET", "export/").content
    lifecycle.purge(Campaign.objects.get(id=cast.id))

    gm = host("Another host")
    gm.campaign = gm.uploads("/api/v1/campaigns/import/", exported).json()["id"]
    gm.does("move_zone", zone=move["zone"], by=[-1, 0])

    (border,) = gm.entities("border")
    assert {field: border[field] for field in door} == door
