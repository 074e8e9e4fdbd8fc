from tests.cast import Cast


def test_the_largest_board_fits_in_one_push_and_a_stroke_of_paint_sends_little(socket_client):
    gm = Cast("colonials", starter=False).gm
    gm.does("new_board", columns=100, rows=100, ground="blank")
    everywhere = [f"{column:02}{row:02}" for column in range(100) for row in range(100)]
    gm.does("paint_hexes", hexes=everywhere, terrain="bridge")
    socket = socket_client.open(gm, "")
    (whole,) = socket.catch_up
    assert 'id="column-99"' in whole
    gm.does("paint_hexes", hexes=["5050"], terrain="trees")
    assert sum(map(len, socket.drain())) < 25_000


def test_the_board_is_listed_among_the_maps(db):
    (board,) = Cast("colonials").ines.get("maps/")["results"]
    assert board["name"] == "The Pump House"


def test_names_in_a_list_stay_text(db):
    ines = Cast("colonials").ines
    army = ines.does("create_army", name="<b>x</b>", copy_of="tiger-platoon")["events"][0]["about"]
    for page in (ines.page(), ines.page(f"?sheet={army}&pick=line-7")):
        assert "&lt;b&gt;x&lt;/b&gt;" in page
        assert "<b>x</b>" not in page


def test_every_unit_can_be_selected_and_aimed_in_every_phase(db):
    gm = Cast("colonials").gm
    gm.does("new_battle", scenario="kessler-flats")
    for side in ("olive", "rust"):
        gm.does("declare_ready", side=side, phase="muster")
    for side in ("olive", "rust"):
        gm.does("declare_ready", side=side, phase="deployment")
    (battle,) = gm.entities("battle")
    units = {(each["side"], each["type"]): each for each in gm.entities("unit")}
    foe = units["rust" if battle["side"] == "olive" else "olive", "trooper"]["id"]
    for phase in ("movement", "combat"):
        for unit in (each for each in units.values() if each["side"] == battle["side"]):
            for rest in ("", f"&target={foe}", "&pick=1010"):
                assert f'data-selected="{unit["id"]}"' in gm.page(f"?token={unit['id']}{rest}")
        gm.does("end_phase", side=battle["side"], phase=phase)


def test_the_board_says_what_to_do_and_offers_a_drop_until_movement_ends(db):
    cast = Cast("colonials")
    cast.ines.does("take_side", side="olive")
    cast.tomas.does("take_side", side="rust")
    assert "Waiting for Olive." in cast.tomas.page()
    assert "can drop" not in cast.tomas.page()
    assert "Team C <small>can drop" in cast.ines.page()

    trooper = cast.ines.id("unit", "Trooper B1")
    assert ">Hold<" in cast.ines.page(f"?token={trooper}")
    cast.ines.does("move_unit", unit=trooper, to="0304")
    assert ">Hold<" not in cast.ines.page(f"?token={trooper}")
    assert "can drop" in cast.ines.page()
    assert "Tap a unit, then a lit hex." in cast.ines.page()

    cast.ines.does("end_phase", side="olive", phase="movement")
    assert "Nobody has a shot." in cast.ines.page()
    assert "can drop" not in cast.ines.page()


def test_a_muster_shows_the_list_that_is_fielded_and_the_builder_counts_weapons(db):
    gm = Cast("colonials", starter=False).gm
    gm.does("take_side", side="olive")
    gm.does("field_army", side="olive", army="ranger-squad")
    assert '<option value="ranger-squad" selected>' in gm.page()
    assert "Say that you are ready" in gm.page()
    army = gm.does("create_army", copy_of="line-squad")["events"][0]["about"]
    assert "2 × Gauss Rifle, Grenade Launcher, Autogun" in gm.page(f"?sheet={army}")


def test_of_two_lists_with_one_name_the_fielded_one_is_selected(db):
    gm = Cast("colonials", starter=False).gm
    gm.does("take_side", side="olive")
    fielded, other = (
        gm.does("create_army", name="Mine", copy_of=source)["events"][0]["about"]
        for source in ("line-squad", "ranger-squad")
    )
    gm.does("field_army", side="olive", army=fielded)
    assert f'<option value="{fielded}" selected>' in gm.page()
    assert f'<option value="{other}">' in gm.page()


def test_conceding_warns_that_it_ends_the_battle(db):
    preview = Cast("colonials").gm.ok("POST", "preview/", {"type": "concede", "side": "olive"})
    assert preview["warning"] == "This ends the battle, and Rust wins."
