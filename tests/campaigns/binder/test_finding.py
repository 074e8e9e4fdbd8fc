import gc
import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from campaigns.core.games import systems
from campaigns.talk import latest
from rules.common.finding import matching
from tests.cast import Cast
from tests.rules.game import GAMES


def find(caller, q, **more):
    return caller.get(f"find/?{urlencode({'q': q, **more})}")["results"]


def titles(caller, q, **more):
    return [(each["kind"], each["title"]) for each in find(caller, q, **more)]


def made(caller, command, **fields):
    return caller.does(command, **fields)["events"][0]["about"]


def chosen(caller, q, kind):
    """The buttons beside the first result of a kind, each with its attributes."""
    found = find(caller, q, kind=kind)[0]
    query = urlencode({"q": q, "id": found["id"], "row": found["row"] or ""})
    buttons = re.findall(r"<button (.*?)>([^<]+)", caller.page(f"find/chosen/?{query}"))
    return {unescape(label).strip(): unescape(attributes) for attributes, label in buttons}


@pytest.fixture
def zebras(cast):
    """The word is in one thing of each kind, and only the last few are for Ines to read."""
    gm, ruth = cast.gm, cast.ines.character
    (acts,) = gm.entities("act_table")
    gm.does("create_page", title="Plot", text="A *zebra* plot.")
    gm.does("create_handout", title="Memo", text="A zebra memo.")
    gm.does("create_cue", title="Hooves", steps=[{"type": "say", "text": "A zebra!"}])
    gm.does("create_random_table", title="Loot", rows=[{"text": "Rope"}, {"text": "Zebra hide"}])
    gm.does("edit_zone", zone=gm.id("zone", "Aft passage"), changes={"notes": "Zebra tracks."})
    gm.does("edit_character", character=ruth, changes={"gm_notes": "Is a zebra."})
    gm.does("edit_row", table=acts["id"], row="act-2", changes={"notes": "Zebras board."})
    gm.does("say", text="/w Tomas A zebra whisper.")
    cast.tomas.does("write_notes", text="Tomas's zebra.")
    cast.tomas.does("edit_character", character=cast.tomas.character, changes={"notes": "Zebra!"})
    cast.ines.does("write_notes", text="My zebra.")
    cast.ines.does("create_page", title="Guesses", text="Is it a zebra?")
    cast.ines.does("say", text="A zebra, aloud.")
    return cast


def test_each_seat_finds_what_it_may_see_and_no_more(zebras):
    def kinds(caller):
        return sorted(each["kind"] for each in find(caller, "zebra"))

    assert kinds(zebras.gm) == [
        *("act_table", "character", "character", "cue", "entry", "entry", "handout"),
        *("page", "page", "random_table", "zone"),
    ]
    assert kinds(zebras.tomas) == ["character", "desk", "entry", "entry", "page"]
    assert kinds(zebras.watcher) == ["entry", "page"]
    assert sorted(each["excerpt"] for each in find(zebras.ines, "zebra")) == [
        *("A zebra, aloud.", "Is it a zebra?", "My zebra."),
    ]


def test_viewing_as_a_player_finds_their_things_but_not_their_confidences(zebras):
    page = zebras.gm.page(f"find/?q=zebra&as={zebras.tomas.seat}")

    assert re.findall(r'data-kind="(\w+)"', page) == ["character", "page", "entry"]
    asked = zebras.ines.call("GET", f"/c/{zebras.id}/find/?q=zebra&as={zebras.gm.seat}")
    assert asked.status_code == 403


def test_a_displays_link_finds_nothing(zebras):
    television = zebras.television()

    for path in ("find/", f"/c/{zebras.id}/find/", f"/c/{zebras.id}/display/find/"):
        answer = television.call("GET", f"{path}?q=zebra")
        assert answer.status_code != 200
        assert "aloud" not in answer.text


def test_a_result_is_plain_words_with_the_match_marked(cast):
    page = made(cast.gm, "create_page", title="<i>Zoë</i>", text="# Ask\n**<b>Zoë</b>** =1+1")
    table = made(cast.gm, "create_random_table", title="Loot", rows=[{"text": "Zoe's [[d6]] pins"}])

    first, row = find(cast.gm, "zoe")

    assert first == {
        **{"id": page, "kind": "page", "title": "<i>Zoë</i>", "row": None, "offer": None},
        **{"excerpt": "Ask <b>Zoë</b> =1+1", "marks": [[7, 10]]},
    }
    assert (row["id"], row["title"], row["row"]) == (table, "Loot", "r1")
    assert "Ask &lt;b&gt;<mark>Zoë</mark>&lt;/b&gt; =1+1" in cast.gm.page("find/?q=zoe")
    for route in ("find/?q=<i>zoe", f"find/chosen/?q=zoe&id={page}"):
        assert "<i>" not in cast.gm.page(route)


def test_a_reader_cannot_find_a_page_by_its_asides_or_its_secret_links(cast):
    cast.gm.does("create_page", title="Mutiny")
    page = made(cast.gm, "create_page", title="Orders", text="Avoid [[Mutiny]]. %%Quokka.%%")
    cast.gm.does("share_page", page=page, everyone=True)

    assert titles(cast.gm, "mutiny") == [("page", "Mutiny"), ("page", "Orders")]
    assert titles(cast.gm, "quokka") == [("page", "Orders")]
    assert find(cast.ines, "mutiny") == find(cast.ines, "quokka") == []
    assert find(cast.ines, "orders avoid")[0]["excerpt"] == "Avoid […]."


def test_a_player_finds_a_stranger_by_the_name_that_they_know_while_it_is_in_sight(cast):
    stranger = cast.gm.ok("POST", "characters/", {"name": "Quokka", "npc": True})["id"]
    here = cast.gm.id("zone", "Aft passage")
    cast.gm.does("place_token", character=stranger, zone=here, alias="A wombat")

    assert find(cast.ines, "quokka") == []
    (found,) = find(cast.ines, "wombat", kind="contact")
    assert (found["title"], found["excerpt"]) == ("A wombat", "In Aft passage.")
    assert "Attack unarmed: A wombat" in chosen(cast.ines, "wombat", "contact")
    cast.gm.does("edit_token", token=cast.gm.id("token", "Quokka"), hidden=True)
    assert {kind for kind, _ in titles(cast.ines, "wombat")} <= {"entry"}


def test_an_edit_is_found_at_once_and_an_undo_forgets_it(cast):
    page = made(cast.gm, "create_page", title="Plot", text="A quokka.")
    assert titles(cast.gm, "quokka") == [("page", "Plot")]

    cast.gm.does("edit_page", page=page, changes={"text": "A wombat."})
    assert (titles(cast.gm, "quokka"), titles(cast.gm, "wombat")) == ([], [("page", "Plot")])
    cast.gm.does("undo")
    assert find(cast.gm, "wombat") == []
    assert "no longer there" in cast.gm.page(f"find/chosen/?q=wombat&id={page}")


def test_the_index_is_shared_by_readers_and_keeps_no_old_texts(cast):
    page = made(cast.gm, "create_page", title="Drafted", text="Draft 0")
    cast.gm.does("share_page", page=page, everyone=True)
    for number in range(1, 9):
        cast.gm.does("edit_page", page=page, changes={"text": f"Draft {number}"})
        assert all(find(person, "drafted") for person in cast.people)
    gc.collect()

    assert sum(each.id == page for each in list(matching._index)) <= 4


def test_each_result_comes_with_what_this_seat_can_do_with_it(cast):
    cast.gm.does("create_handout", title="Memo")
    page = made(cast.gm, "create_page", title="Plot")
    cast.gm.does("share_page", page=page, everyone=True)
    cast.gm.does("create_cue", title="Hooves", steps=[{"type": "say", "text": "Run!"}])
    cast.gm.does("create_random_table", title="Loot", rows=[{"text": "Rope"}])

    assert list(chosen(cast.gm, "hooves", "cue"))[:3] == ["Open", "Run it", "Skip"]
    assert {"Roll", "Roll in secret"} <= chosen(cast.gm, "rope", "random_table").keys()
    assert {"Open", "Share…"} <= chosen(cast.gm, "plot", "page").keys()
    assert list(chosen(cast.ines, "plot", "page")) == ["Open"]
    assert {"Give to…", "Show full screen"} <= chosen(cast.gm, "memo", "handout").keys()
    assert '"skill":"comtech"' in chosen(cast.ines, "ruth", "character")["Comtech"]
    assert list(chosen(cast.tomas, "ruth", "character")) == ["Open"]
    of_a_zone = chosen(cast.gm, "galley", "zone").keys()
    assert "Bring the party" in of_a_zone
    assert not of_a_zone & {"Ladder", "Delete", "Edit"}
    assert "&row=" in chosen(cast.ines, "panic freeze", "panic_table")["Open"]


def test_something_to_do_is_found_by_its_name_and_can_be_sent(cast):
    assert titles(cast.gm, "new page")[0] == ("offer", "New page…")
    assert titles(cast.gm, "start a fight")[0] == ("offer", "Start a fight…")
    assert find(cast.ines, "start a fight", kind="offer") == []
    assert find(cast.ines, "write notes", kind="offer") == []

    _, turn, _ = find(cast.gm, "pass time")[:3]
    (roll,) = find(cast.ines, "comtech", kind="offer")
    assert cast.gm.ok("POST", "commands/", turn["offer"]["command"])["type"] == "pass_time"
    assert roll["offer"]["command"]["character"] == cast.ines.character

    cast.gm.ok("PATCH", "", {"archived": True})
    assert find(cast.gm, "pass time", kind="offer") == []
    assert list(chosen(cast.ines, "ruth", "character")) == ["Open"]


def test_the_log_has_its_share_however_much_else_fits(cast):
    for number in range(5):
        cast.gm.does("create_page", title=f"Quokka {number}")
        cast.ines.does("say", text=f"Quokka number {number}.")

    found = cast.gm.get("find/?q=quokka&limit=4")

    assert [each["kind"] for each in found["results"]] == ["page", "page", "page", "entry"]
    assert (found["results"][-1]["excerpt"], found["more"]) == ("Quokka number 4.", True)
    assert cast.gm.get("find/?q=quokka&limit=10")["more"] is False
    assert "Show more" in cast.gm.page("find/?q=quokka&limit=4")


def test_only_a_seats_latest_entries_are_read_and_hidden_ones_do_not_count(cast, monkeypatch):
    monkeypatch.setattr(latest, "LATEST", 3)
    said = cast.tomas.does("say", text="Åsa saw a quokka.")["seq"]
    for _ in range(3):
        cast.tomas.does("say", text=f"/w GM About {cast.ines.seat}, and everyone.")
        cast.gm.does("create_page", title="everyone", text="everyone")

    assert [each["id"] for each in find(cast.ines, "asa quok")] == [str(said)]
    found = cast.gm.get("find/?q=asa+quok")
    assert found["results"] == []
    assert [each["seq"] for each in cast.gm.get(found["whole_log"])["entries"]] == [said]

    cast.tomas.does("edit_post", seq=said, text="Åsa saw a wombat.")
    assert find(cast.ines, "quokka") == []
    assert len(cast.gm.get("search/?q=ASA+wombat")["entries"]) == 1


def test_what_is_kept_of_the_log_follows_undos_deletions_and_new_names(cast, monkeypatch):
    monkeypatch.setattr(latest, "LATEST", 4)
    tomas, gm = cast.tomas, cast.gm

    def found(q):
        caught_up = find(cast.ines, q, kind="entry")
        latest._kept.clear()
        assert find(cast.ines, q, kind="entry") == caught_up
        return [each["title"] for each in caught_up]

    said = tomas.does("say", text="A quokka.")["seq"]
    gm.does("start_countdown", name="Quokka")
    assert found("quokka") == ["The game", "Tomas"]
    gm.does("undo")
    assert found("quokka") == ["Tomas"]
    tomas.ok("PATCH", f"seats/{tomas.seat}/", {"name": "Tom"})
    assert found("quokka") == ["Tom"]
    gm.does("purge_post", seq=said)
    assert found("quokka") == []
    for number in range(6):
        tomas.does("say", text=f"Wombat {number}")
    assert found("wombat") == ["Tom"] * 4


@pytest.mark.parametrize("query", [f"q={'a' * 201}", "q=a%00", "limit=0", "limit=101"])
def test_a_bad_query_is_refused(cast, query):
    assert cast.gm.call("GET", f"find/?{query}").status_code == 400


@pytest.mark.parametrize("system", systems())
def test_whatever_is_found_in_any_game_can_be_chosen(transactional_db, system):
    cast = Cast(system)
    for person in (cast.gm, cast.ines, cast.watcher):
        assert find(person, "") == find(person, "?!") == []
        found = [each for q in "sc" for each in find(person, q, limit=100)]
        for kind, each in {each["kind"]: each for each in found}.items():
            query = urlencode({"q": each["title"], "id": each["id"], "row": each["row"] or ""})
            assert "<h2>" in person.page(f"find/chosen/?{query}") or kind == "entry"


@pytest.mark.parametrize("system", GAMES)
def test_a_section_of_the_rules_opens_at_its_heading(transactional_db, system):
    watcher = Cast(system, starter=False).watcher
    heading = {"stress": "The hunt", "squad": "Entrench", "colonials": "Morale"}.get(
        system, "Bodies"
    )

    assert titles(watcher, heading, kind="rules")[0] == ("rules", heading)
    opens = chosen(watcher, heading, "rules")["Open"].partition("data-opens=")[2][1:-1]
    path, anchor = json.loads(opens)["address"].split("#")
    assert f'id="{anchor}">{heading}<' in watcher.call("GET", path).text


def test_a_gm_who_plays_a_side_finds_only_that_sides_lists_and_paratroops(transactional_db):
    cast = Cast("colonials")
    side_of = {unit["id"]: unit["side"] for unit in cast.gm.entities("unit")}

    def sides_with_paratroops(caller):
        return {side_of[each["id"]] for each in find(caller, "paratroop", kind="unit")}

    assert sides_with_paratroops(cast.gm) == {"olive", "rust"}
    cast.ines.does("take_side", side="olive")
    cast.gm.does("take_side", side="rust")
    cast.ines.does("create_army", name="Quokka company")

    assert titles(cast.ines, "quokka")[0] == ("army", "Quokka company")
    assert find(cast.gm, "quokka") == []
    assert [*map(sides_with_paratroops, cast.people[:3])] == [{"rust"}, {"olive"}, set()]


def test_in_firefight_an_enemy_in_sight_is_found_as_a_token(transactional_db):
    cast = Cast("firefight")
    cast.ines.claims("Ada Quill")
    seen = {token["name"] for token in cast.ines.entities("token") if token["side"] == "red"}
    all_red = {token["name"] for token in cast.gm.entities("token") if token["side"] == "red"}

    assert set() < seen < all_red
    assert {name for name in all_red if find(cast.ines, name, kind="token")} == seen


def test_a_found_table_offers_nothing_whose_effect_would_be_out_of_sight(cast):
    made(cast.gm, "paste_random_table", title="Zebras", text="One\nTwo")
    buttons = chosen(cast.gm, "zebras", "random_table")

    assert not {"New row", "Remove a row"} & buttons.keys()
    assert 'data-then="page=@"' in buttons["Copy"]
