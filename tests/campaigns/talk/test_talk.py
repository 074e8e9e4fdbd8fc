"""The log read in other ways than live: search, transcripts, the lobby and the dice."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from markdown_it import MarkdownIt
from PIL import Image

from campaigns.play.models import StoredEntry
from campaigns.web.prose import prose
from tests.campaigns.pictures.test_maps import encoded

HOSTILE = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) <javascript:alert(1)> [b](data:text/html,x) [c](/sign-out/)",
    "![pixel](https://example.org/p.png)",
    '[a](https://example.org/"onmouseover="alert(1))',
    '```"><script>\nx\n```',
    "\\<script> &lt;b&gt; \\![x](y)",
    "[x]: https://example.org\n[x]\r<script>",
    "[[1[<script>]]]",
    "[a" * 3_000 + "<script>",
]


def found(caller, query):
    entries = caller.get(f"search/?{query}")["entries"]
    return [event["text"] for entry in entries for event in entry["events"]]


def everything_read_by(caller):
    files = (caller.call("GET", f"transcript.{ending}").text for ending in ("html", "md"))
    routes = ("log/", "state/", "search/", "search/?kind=private", "news/")
    return " ".join(
        (*files, caller.page(), caller.page("search/"), *map(str, map(caller.get, routes)))
    )


def assert_inert(html):
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("script, img, iframe")
    assert not [name for tag in page.find_all() for name in tag.attrs if name.startswith("on")]
    assert all(link["href"].startswith("https://") for link in page.select("a"))


def test_markdown_is_formatted_and_only_real_rolls_are_filled_in():
    page = BeautifulSoup(prose("*Run* &amp; [[d6]] [[d6]]", {0: 4}), "html.parser")
    assert (page.em.text, page.text) == ("Run", "Run &amp; d6 = 4 [[d6]]")


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_hostile_markdown_and_names_stay_inert_wherever_they_are_written(cast, text):
    name = " ".join(text.split())[:80]
    cast.ines.ok("PATCH", f"seats/{cast.ines.seat}/", {"name": name})
    seq = cast.ines.does("say", text=text)["seq"]
    cast.gm.does("say", text="Hm.", alias=name, to=[cast.ines.seat])
    cast.ines.does("roll_dice", notation=f"d6 # {name}")
    handout = cast.gm.does("create_handout", title=name, text=text)["events"][0]["about"]
    cast.gm.does("show_handout", handout=handout, everyone=True)

    table = BeautifulSoup(cast.ines.page(), "html.parser")
    assert name in table.select_one(f"#entry-{seq} .who").text
    assert_inert(f"{table.select_one('.log')}{table.select_one('#notes')}")
    assert_inert(cast.ines.page("search/") + cast.ines.page(f"posts/{seq}/"))
    assert_inert(cast.ines.call("GET", "transcript.html").text)
    # As read by a Markdown reader that allows everything.
    assert_inert(MarkdownIt("commonmark").render(cast.ines.call("GET", "transcript.md").text))


def test_secrets_hold_in_search_transcripts_and_another_seats_eyes(cast):
    cast.ines.does("say", text="Hello.\n/w Tomas zebra")
    cast.ines.does("say", text="/sr d6 zebra")
    cast.ines.does("write_notes", text="zebra")
    cast.gm.does("create_handout", title="Zoo", text="giraffe")
    cast.gm.moves("The Tallyman", "Pump well")

    assert "zebra" in everything_read_by(cast.tomas)
    assert "zebra" not in everything_read_by(cast.gm) + cast.gm.page(f"?as={cast.ines.seat}")
    assert "zebra" not in cast.gm.page(f"search/?as={cast.ines.seat}")
    for secret in ("zebra", "giraffe", "Tallyman"):
        assert secret not in everything_read_by(cast.watcher)
        assert found(cast.watcher, f"q={secret}") == []
    assert len(found(cast.gm, "q=tallyman")) == 1


def test_search_goes_by_words_person_and_kind(cast):
    first = cast.ines.does("say", text="Åsa's HATCH is open.")["seq"]
    cast.tomas.does("say", text="Shut the hatch!")
    cast.tomas.does("roll_dice", notation="d6 hatch", faces=[4])
    cast.gm.does("pin_post", seq=first)

    assert len(found(cast.gm, "q=hatch")) == 3
    assert (
        found(cast.gm, "q=hatch+åsa's") == found(cast.gm, "kind=pinned") == ["Åsa's HATCH is open."]
    )
    assert found(cast.gm, f"seat={cast.tomas.seat}&kind=posts") == ["Shut the hatch!"]
    assert found(cast.gm, "q=tomas&kind=rolls") == ["Tomas rolls 1d6 (hatch): 4."]
    onward = cast.gm.get(cast.gm.get("search/?q=hatch&limit=2")["next"])
    assert ([entry["seq"] for entry in onward["entries"]], onward["next"]) == ([first], None)


def test_an_edit_is_sent_again_only_to_those_who_read_that_line(cast, socket_client):
    seq = cast.ines.does("say", text="Hello.\n/w Tomas one")["seq"]
    tomas, gm = socket_client.open(cast.tomas, ""), socket_client.open(cast.gm, "")
    tomas.drain(), gm.drain()
    cast.ines.does("edit_post", seq=seq, part=1, text="two")

    (push,) = tomas.drain()
    assert "two" in BeautifulSoup(push, "html.parser").select_one(f"#entry-{seq}").text
    assert gm.drain() == []


def test_a_transcript_has_who_said_what_and_every_face(cast):
    cast.ines.does("say", text="*Run* [[2d6kh]]", speaker=cast.ines.character, faces=[2, 5])
    text = cast.gm.call("GET", "transcript.md", Accept="text/markdown").text
    assert "**Ruth Adeyemi (Ines)**" in text
    assert "> *Run* " in text
    assert "Ines rolls 2d6kh1: 5. (dice (2) 5, by hand)" in text


def test_a_post_that_is_hidden_or_absent_has_no_dialog(cast):
    whisper = cast.ines.does("say", text="/w Tomas psst")["seq"]
    for seq in (whisper, 1, 10**30):
        assert cast.gm.call("GET", f"/c/{cast.id}/posts/{seq}/").status_code == 404


def test_a_purged_post_is_gone_from_the_disk(cast):
    def on_disk():
        if connection.vendor != "sqlite":  # Which keeps old rows until it is vacuumed.
            return str(list(StoredEntry.objects.values())).encode()
        database = Path(connection.settings_dict["NAME"])
        return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))

    seq = cast.ines.does("say", text="wombat " * 1_000 + "[[d6 wombat]]")["seq"]
    cast.ines.does("edit_post", seq=seq, text="wombat again")
    assert b"wombat" in on_disk()
    cast.gm.does("purge_post", seq=seq)
    assert b"wombat" not in on_disk()


def test_a_handouts_picture_goes_only_to_its_readers(cast):
    handout = cast.gm.does("create_handout", title="Plan")["events"][0]["about"]
    cast.gm.uploads(f"handouts/{handout}/picture/", encoded(Image.new("RGB", (8, 8))))
    cast.gm.does("show_handout", handout=handout, seats=[cast.ines.seat])

    path = f"/c/{cast.id}/pictures/{cast.ines.entities('handout')[0]['picture']}/"
    assert [each.call("GET", path).status_code for each in cast.people] == [200, 200, 404, 404]


def test_the_lobby_and_the_api_say_what_is_new_and_who_is_waited_on(cast):
    cast.ines.ok("PUT", "news/", {"seq": 2**53})
    cast.gm.does("say", text="The door opens.")
    cast.gm.does("say", text="/w Tomas Not for Ines.")
    cast.gm.does("wait_for", seats=[cast.ines.seat])
    cast.ines.ok("PUT", "news/", {"seq": 1})

    news = cast.ines.get("news/")
    assert (news["unread"], news["waiting"]) == (2, ["the GM asks for a post"])
    lobby = cast.ines.call("GET", "/").text
    assert "2 new" in lobby
    assert "Waiting on you" in lobby
    assert "Waiting on you" not in cast.tomas.call("GET", "/").text


def test_the_dice_page_counts_only_the_servers_dice_that_the_asker_saw(cast):
    rolled = cast.ines.does("roll_dice", notation="60d6")["events"][0]["dice"]
    cast.ines.does("roll_dice", notation="2d6", faces=[6, 6])
    cast.ines.does("roll_dice", notation="/sr 5d6")

    (luck,) = cast.tomas.get("dice/")["results"]
    faces = [die["face"] for die in rolled]
    assert [bar["count"] for bar in luck["tallies"][0]["bars"]] == [*map(faces.count, range(1, 7))]
    assert "65 × d6" in cast.ines.page("dice/")


def test_a_preview_lists_a_posts_parts_with_their_readers(cast):
    before = cast.gm.seq
    parts = cast.ines.ok("POST", "preview/", {"type": "say", "text": "Hi.\n/w GM psst"})["parts"]
    assert parts == [
        {"kind": "aloud", "text": "Hi.", "readers": "Everyone", "seats": None},
        {
            "kind": "whisper",
            "text": "psst",
            "readers": "Only you and Mara",
            "seats": [cast.gm.seat],
        },
    ]
    assert cast.gm.seq == before
