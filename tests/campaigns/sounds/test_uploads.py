import io
import re
import zipfile

import pytest

from campaigns.media import quota, sound_files, stored_files
from tabletop.backups import archive
from tests.campaigns.sounds.samples import COVER, SECRET, crc, m4a, mp3, ogg, wav
from tests.cast import Caller

SAVED = {
    "WAV": (wav(), "audio/wav"),
    "extensible WAV": (wav(extensible=True), "audio/wav"),
    "streamed WAV": (wav(streamed=True), "audio/wav"),
    "bare MP3": (mp3(tagged=False), "audio/mpeg"),
    "MP3 with a cover": (mp3(), "audio/mpeg"),
    "Opus": (ogg(), "audio/ogg"),
    "Vorbis with a cover": (ogg("vorbis", b"COVERART=" + COVER + SECRET), "audio/ogg"),
    "M4A": (m4a(), "audio/mp4"),
    "M4A for streaming": (m4a(moov_first=True), "audio/mp4"),
}
WRONG = {
    "nothing": (b"", "is empty"),
    "a picture": (COVER, "not an MP3, Ogg, M4A or WAV"),
    "UTF-16, which starts like a frame": ("Roar".encode("utf-16") * 99, "not an MP3"),
    "an MP4 video": (m4a(video=True), "is a video"),
    "an Ogg video": (ogg("theora"), "is a video"),
    "ADPCM": (wav(codec=2), "Save it as PCM"),
    "no samples": (wav(0), "holds no sound"),
    "cut WAV": (wav()[:-999], "cut short"),
    "cut MP3": (mp3()[:-8_000], "cut short"),
    "MP3 cut in its cover": (mp3()[:999], "cut short"),
    "cut Ogg": (ogg()[:-9], "cut short"),
    "cut M4A": (m4a()[:999], "cut short"),
    "cut M4A for streaming": (m4a(moov_first=True)[:-99], "cut short"),
}


def upload(gm, contents=None, name="Its voice.mp3"):
    answer = gm.uploads("sounds/", contents or wav(), name)
    assert answer.status_code == 201, answer.text
    id = answer.json()["events"][0]["about"]
    return next(each for each in gm.entities("sound_recording") if each["id"] == id)


def fetch(caller, recording, **headers):
    return caller.call("GET", f"/c/{caller.campaign}/sounds/{recording['file']}/", **headers)


def kept(cast):
    return list(stored_files.path_of(cast.id, "sounds", "any").parent.glob("*"))


def test_a_sound_is_known_by_its_contents_and_loses_its_tags(cast):
    for form, (contents, type) in SAVED.items():
        recording = upload(cast.gm, contents, "Zoë's <b>.scream.txt")
        served = fetch(cast.gm, recording, **{"Accept-Encoding": "gzip"})

        assert (recording["name"], round(recording["seconds"], 1)) == ("Zoë's <b>.scream", 1), form
        assert (served["Content-Type"], served.get("Content-Encoding")) == (type, None), form
        assert SECRET not in served.content, form
        assert COVER[:99] not in served.content, form


def test_taking_out_the_tags_leaves_the_sound_whole():
    def stripped(contents):
        sound_files.write(io.BytesIO(contents), kept := io.BytesIO())
        return kept.getvalue()

    assert stripped(mp3()) == mp3(tagged=False)
    assert stripped(wav()).endswith(wav()[-16_008:])
    assert stripped(m4a(moov_first=True)).index(b"mdat") == m4a(moov_first=True).index(b"mdat")
    pages = re.split(b"(?=OggS)", stripped(SAVED["Vorbis with a cover"][0]))[1:]
    assert len(pages) == 4
    assert all(page[22:26] == crc(page[:22] + bytes(4) + page[26:]) for page in pages)


def test_a_wrong_or_oversized_file_is_refused_with_the_cause_and_changes_nothing(cast):
    seq = cast.gm.seq
    for form, (contents, cause) in WRONG.items():
        answer = cast.gm.uploads("sounds/", contents, "roar.mp3")
        assert (answer.status_code, cause in answer.json()["detail"]) == (400, True), form
    too_large = cast.gm.uploads("sounds/", wav(1_876))

    assert too_large.status_code == 413
    assert "at most 30 MB" in too_large.json()["detail"]
    assert cast.ines.uploads("sounds/", wav()).status_code == 403
    assert (cast.gm.seq, kept(cast)) == (seq, [])


def test_a_file_is_served_only_to_those_it_is_played_for(cast):
    effect, loop = upload(cast.gm), upload(cast.gm)

    def who_gets(recording):
        return [fetch(each, recording).status_code == 200 for each in cast.people]

    assert who_gets(effect) == [True, False, False, False]
    assert fetch(cast.ines, effect).text == fetch(cast.ines, {"file": "absent"}).text
    cast.ines.does("say", text=f"I guess {effect['file']}")
    cast.gm.does("play_sound", sound=effect["id"], seats=[cast.tomas.seat])
    assert who_gets(effect) == [True, False, True, False]
    on_the_display = f"/c/{cast.id}/display/sounds/{effect['file']}/"
    assert cast.gm.call("GET", on_the_display).status_code == 404

    cast.gm.does("start_loop", sound=loop["id"])
    assert who_gets(loop) == [True] * 4
    assert fetch(cast.join("Late"), loop).status_code == 200
    cast.gm.does("delete_recording", recording=loop["id"])
    assert who_gets(loop) == [False] * 4
    cast.gm.does("undo")
    assert who_gets(loop) == [True] * 4
    assert not any("Its voice" in each.page() for each in cast.people[1:])


def test_a_loop_is_silent_in_an_archived_campaign_where_nobody_could_stop_it(cast):
    cast.gm.does("start_loop", sound="wind")
    assert 'data-loop="wind"' in cast.ines.page()

    cast.gm.ok("PATCH", "", {"archived": True})
    assert 'data-loop="wind"' not in cast.ines.page()


def test_a_range_of_a_file_can_be_asked_for(cast):
    recording = upload(cast.gm)
    whole = fetch(cast.gm, recording)
    part = fetch(cast.gm, recording, Range="bytes=8-11")

    assert (whole["Accept-Ranges"], whole["Content-Length"]) == ("bytes", "16044")
    assert (part.status_code, part["Content-Range"]) == (206, "bytes 8-11/16044")
    assert (part.content, part["Content-Length"]) == (b"WAVE", "4")
    assert fetch(cast.gm, recording, Range="bytes=20000-").status_code == 416


def test_a_full_campaign_takes_no_more_until_one_is_deleted_and_then_clears_it_away(
    cast, monkeypatch
):
    monkeypatch.setitem(quota.QUOTAS, "sounds", quota.Quota(1, 10**9, "uploaded sounds"))
    first = upload(cast.gm)

    assert "at most 1 uploaded sounds" in cast.gm.uploads("sounds/", wav()).json()["detail"]
    cast.gm.does("delete_recording", recording=first["id"])
    second = upload(cast.gm)
    assert [path.stem for path in kept(cast)] == [second["file"]]


@pytest.mark.usefixtures("transactional_db")
def test_sounds_go_with_an_export_a_scenario_and_a_backup(cast, settings):
    recording = upload(cast.gm, mp3())
    cast.gm.does("start_loop", sound=recording["id"])
    exported = cast.gm.call("GET", "export/").content
    imported = cast.gm.uploads("/api/v1/campaigns/import/", exported).json()

    for made in (imported, cast.gm.ok("POST", "scenario/")):
        copy = Caller(cast.gm.token, made["id"])
        assert (made["warnings"], fetch(copy, recording).content) == ([], mp3(tagged=False))
        assert [loop["source"] for loop in copy.entities("sound_loop")] == [recording["file"]]
    name = f"sounds/{recording['file']}.audio"
    assert name in zipfile.ZipFile(io.BytesIO(exported)).namelist()
    assert f"uploads/{cast.id}/{name}" in archive.uploads_in(settings.DATA_FOLDER)

    kept(cast)[0].unlink()
    assert "The sound “Its voice” is missing" in cast.gm.ok("POST", "scenario/")["warnings"][0]


def test_a_sound_that_is_dropped_on_the_table_is_pointed_to_the_sound_board(cast):
    answer = cast.gm.uploads("import/", mp3(), "Roar.MP3")

    assert answer.json()["detail"].endswith("To play a sound, upload it under Sound.")
