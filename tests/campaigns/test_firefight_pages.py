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
