import json
from urllib.parse import urlencode

from tests.cast import Cast


def test_conceding_warns_first_and_the_board_gives_the_result(db):
    cast = Cast("firefight")
    preview = cast.gm.ok("POST", "preview/", {"type": "concede", "side": "red"})
    assert preview["warning"] == "This ends the fight, and Blue wins."
    cast.gm.does("concede", side="red")
    assert 'role="status">Red concedes, and Blue holds the ground.' in cast.ines.page()


def test_the_legend_shows_each_cover_preset_and_only_the_gm_the_unseen(db):
    cast = Cast("firefight")
    assert "Chest-high <small>Hides right leg" in cast.ines.page()
    assert "Unseen by the players" in cast.gm.page()
    assert "Unseen by the players" not in cast.ines.page()


def test_the_first_steps_can_be_followed(db):
    gm = Cast("firefight").gm
    ada, kroll = gm.id("token", "Ada Quill"), gm.id("token", "Warden Kroll")
    gm.does("aim", token=ada, target=kroll)
    assert "Rake lane" in gm.page("?pick=18,20")
    gm.does("suppress", token=kroll, toward=[18, 20], mode="rake")
    while (up := gm.entities("fight")[0]["up"]) != ada:
        gm.does("wait", token=up)
    assert "Fire at Warden Kroll" in gm.page()


def test_the_form_for_a_move_keeps_its_place_and_asks_for_the_faces_that_it_will_meet(db):
    gm = Cast("firefight").gm
    kroll = gm.id("token", "Warden Kroll")
    gm.does("suppress", token=gm.id("token", "Ada Quill"), toward=[15, 14])
    move = {"type": "move_token", "token": kroll, "to": [13, 14], "pace": "trot"}

    form = gm.page(f"ask/?{urlencode({'command': json.dumps(move), 'for': kroll})}")

    assert ('name="faces"' in form, 'name="to"' in form) == (True, False)
    assert "fire lane: 3d6, hits on 6" in form
