"""Whole campaigns, out and in: what an export leaves out, and what an import refuses."""

import io
import json
import random
import re
import zipfile

import pytest
from django.conf import settings
from django.test import Client
from PIL import Image

from campaigns.core.models import Campaign
from campaigns.import_export.archives import zips
from campaigns.talk.models import Webhook
from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Caller, Cast
from tests.contract.test_exports_round_trip import files_in

IMPORT = "/api/v1/campaigns/import/"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return contents.getvalue()


def exported(caller):
    return files_in(caller.call("GET", "export/").content)


def imported(caller, files):
    answer = caller.uploads(IMPORT, zipped(files))
    assert answer.status_code == 201, answer.text
    return Caller(caller.token, answer.json()["id"], answer.json()["seat"])


def on_the_server():
    return Campaign.objects.count(), sorted(settings.DATA_FOLDER.glob("uploads/*/*/*"))


@pytest.fixture
def files(cast):
    picture = encoded(Image.new("RGB", (40, 30), "red"))
    cast.gm.uploads(f"maps/{cast.gm.id('map', 'Main deck')}/picture/", picture)
    cast.ines.does("say", text="Hello, 田中. [[d6]]")
    return exported(cast.gm)


def test_an_export_holds_no_credentials_and_nothing_private_to_another_seat(cast):
    Webhook.objects.create(campaign_id=cast.id, url="https://discord.com/hush", link="")
    cast.ines.does("say", text="Aloud\n/w Tomas hush one")
    cast.ines.does("say", text="/w GM for the GM")
    cast.ines.does("say", text="/sr d20 hush two")
    cast.ines.does("write_notes", text="hush three")
    cast.ines.does("delete_post", seq=cast.ines.does("say", text="hush four")["seq"])
    cast.gm.does("write_notes", text="my own notes")

    text = b"".join(exported(cast.gm).values()).decode()

    secrets = [each.token for each in cast.people] + [cast.invites["player"]["invite"], "hush"]
    assert [secret for secret in secrets if secret in text] == []
    assert all(words in text for words in ("Aloud", "for the GM", "my own notes"))
    assert text.count('"write_notes"') == 1


def test_only_a_gm_exports_and_one_on_a_side_needs_consent(transactional_db):
    cast = Cast("colonials")
    cast.gm.does("take_side", side="rust")
    cast.ines.does("take_side", side="olive")

    def statuses(caller):
        asked = (("GET", "export/"), ("POST", "scenario/"))
        return [caller.call(*each).status_code for each in asked]

    assert (statuses(cast.ines), statuses(cast.watcher)) == ([403, 403], [403, 403])
    assert statuses(cast.gm) == [409, 409]
    cast.gm.does("ask_consent", right="look")
    cast.ines.does("answer_prompt", prompt=cast.ines.entities("prompt")[0]["id"], answer=["yes"])
    assert statuses(cast.gm) == [200, 201]


def test_on_the_same_server_it_gets_seats_of_its_own_for_the_host_to_hand_out(cast, files):
    copy = imported(cast.gm, files)
    picture = f"pictures/{cast.gm.entities('picture')[0]['file']}"

    assert copy.heard == cast.gm.heard
    assert copy.call("GET", f"/c/{copy.campaign}/{picture}/").content == files[f"{picture}.webp"]
    assert Caller(cast.ines.token, copy.campaign).call("GET", "state/").status_code == 404
    copy.call("POST", f"/c/{copy.campaign}/seats/")
    page = copy.page("seats/")
    ines, _, _ = re.findall(r'value="(http[^"]+)"', page)
    browser = Client()
    browser.post(ines)
    sheets = Caller("", copy.campaign, client=browser).entities("character")
    assert [sheet["name"] for sheet in sheets if sheet["mine"]] == ["Ruth Adeyemi"]


@pytest.mark.parametrize("text", ["{}", "desk-{}", "My seat is {}."])
def test_a_seats_id_that_somebody_typed_stays_as_typed(cast, text):
    text = text.format(cast.gm.seat)
    cast.gm.does("write_notes", text=text)
    cast.gm.does("say", text=text)

    copy = imported(cast.gm, exported(cast.gm))
    scenario = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/")["id"])

    assert copy.heard == cast.gm.heard
    assert [each.entities("desk")[0]["notes"] for each in (copy, scenario)] == [text, text]


def test_a_scenario_keeps_its_pictures(cast, files):
    copy = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/", {"name": "Again"})["id"])

    assert exported(copy).keys() == files.keys()


@pytest.mark.parametrize("top", ["", "Night shift/", "Night shift\\"])
def test_an_export_that_was_unpacked_edited_and_zipped_again_still_opens(cast, files, top):
    for name in ("campaign.json", "entities.jsonl", "log.jsonl"):
        files[name] = b"\xef\xbb\xbf" + files[name].replace(b"\n", b"\r\n") + b"\r\n"
    files = {top + name: data for name, data in files.items()}
    litter = {"__MACOSX/._campaign.json": b"x", f"{top}.DS_Store": b"x", f"{top}notes.txt": b"x"}

    answer = cast.gm.uploads(IMPORT, zipped(files | litter)).json()

    assert answer["warnings"] == ["notes.txt is no part of a campaign, and was left out."]
    assert Caller(cast.gm.token, answer["id"]).heard == cast.gm.heard


def edited(files, name, old, new):
    assert re.search(old, files[name])
    return zipped({**files, name: re.sub(old, new, files[name], count=1)})


SPOILED = {
    "not a zip file": lambda files: b"{}",
    "damaged or cut short": lambda files: zipped(files)[:-200],
    "needs one campaign.json": lambda files: zipped({"a.txt": "a"}),
    "outside itself: ../x": lambda files: zipped({**files, "../x": ""}),
    "outside itself: /etc/x": lambda files: zipped({**files, "/etc/x": ""}),
    "outside itself: a/../../x": lambda files: zipped({**files, "a\\..\\..\\x": ""}),
    "unusual compression": lambda files: zipped(files, zipfile.ZIP_BZIP2),
    "unpacks to more than 1 GB": lambda files: zipped({**files, "x": bytes(2_000_000)}),
    "has no log.jsonl": lambda files: zipped({k: v for k, v in files.items() if k != "log.jsonl"}),
    "in format 2": lambda files: edited(files, "campaign.json", b'"format": 1', b'"format": 2'),
    "“chess” is not installed": lambda files: edited(files, "campaign.json", b"stress", b"chess"),
    "exactly one GM": lambda files: edited(files, "campaign.json", b'"player"', b'"gm"'),
    "is out of order": lambda files: zipped({**files, "log.jsonl": files["log.jsonl"] * 2}),
    "Upgrade Bulkhead": lambda f: edited(f, "entities.jsonl", rb'"version": \d', b'"version": 99'),
    "is missing": lambda files: edited(files, "entities.jsonl", b'.*"kind": "map".*', b""),
    "one “options”": lambda files: edited(files, "entities.jsonl", b'.*"options".*', b""),
    "not hold together": lambda files: edited(files, "entities.jsonl", b'.*"kind": "clock".*', b""),
    "null character": lambda files: edited(files, "log.jsonl", b"Hello", rb"\\u0000"),
    "names a seat": lambda f: edited(f, "log.jsonl", rb'\[\{"seat":"', b'[{"seat":"x'),
    "does not have.": lambda files: edited(files, "log.jsonl", rb'"face":\d', b'"face":7'),
    "blank lines in a row": lambda files: zipped({**files, "log.jsonl": b"\n" * 5_000}),
    "too many files": lambda files: zipped({**files, **{f"{n:060000}": "" for n in range(250)}}),
    "entities.jsonl holds too much": lambda f: zipped({**f, "entities.jsonl": b"[]," * 400_000}),
}


def test_a_spoiled_export_is_refused_with_its_cause_and_changes_nothing(cast, files, monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED", 2_000_000)
    before = on_the_server()

    for cause, spoil in SPOILED.items():
        answer = cast.gm.uploads(IMPORT, spoil(files))

        assert (answer.status_code in (400, 413), on_the_server()) == (True, before), cause
        assert cause in answer.json()["detail"]


def test_only_a_host_imports(cast, files):
    assert cast.ines.uploads(IMPORT, zipped(files)).status_code == 403
    assert Caller("").uploads(IMPORT, zipped(files)).status_code == 401


def test_a_mangled_export_is_refused_or_can_be_opened(cast, files, seed):
    luck = random.Random(seed)
    for _ in range(12):
        name = luck.choice(["entities.jsonl", "log.jsonl"])
        lines = files[name].splitlines()
        index = luck.randrange(len(lines))
        lines[index] = json.dumps(mangled(json.loads(lines[index]), luck)).encode()
        contents = bytearray(zipped({**files, name: b"\n".join(lines)}))
        if luck.random() < 0.3:
            contents[-luck.randrange(1, 400)] = luck.randrange(256)

        answer = cast.gm.uploads(IMPORT, bytes(contents))

        assert answer.status_code in (201, 400, 413)
        if answer.status_code == 201:
            assert "Night shift" in Caller(cast.gm.token, answer.json()["id"]).page()


def mangled(value, luck):
    if isinstance(value, dict) and value and luck.random() < 0.9:
        key = luck.choice(sorted(value))
        return {**value, key: mangled(value[key], luck)}
    if isinstance(value, list) and value and luck.random() < 0.9:
        return [mangled(value[0], luck), *value[1:]]
    return luck.choice([None, -1, 0, 10**30, 1e308, "", "x", "\ud800", [], {}, True])


def test_play_from_before_the_export_can_still_be_undone(cast):
    before = cast.gm.entities("token")
    cast.ines.moves("Ruth Adeyemi", "Junction")
    copy = imported(cast.gm, exported(cast.gm))

    copy.does("undo")

    assert [each["zone"] for each in copy.entities("token")] == [each["zone"] for each in before]


def test_an_imported_log_is_not_news_and_what_follows_is(cast, files):
    gm = imported(cast.gm, files)

    assert gm.get("news/")["unread"] == 0
    assert set(Campaign.objects.get(id=gm.campaign).seats.values_list("seen", flat=True)) == {
        gm.seq
    }
    invite = gm.get("invitations/")["results"][0]["invite"]
    Caller("").ok("POST", "/api/v1/join/", {"invite": invite, "name": "Zoë"})
    assert gm.get("news/")["unread"] == 1
