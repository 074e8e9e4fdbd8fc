"""Pictures, portraits, pings and secret doors, as they leave the server."""

import io
import re
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from campaigns.core import limits

RED, GREEN = (255, 0, 0), (0, 160, 0)


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def upload(caller, contents, route=None):
    route = route or f"maps/{caller.id('map', 'Main deck')}/picture/"
    return caller.uploads(route, contents, "plan.png")


def fetch(caller, path):
    answer = caller.call("GET", f"/c/{caller.campaign}/{path}/")
    return Image.open(io.BytesIO(answer.content)) if answer.status_code == 200 else None


def stored(cast):
    return fetch(cast.gm, f"pictures/{cast.gm.entities('picture')[0]['file']}")


def header_only(width, height):
    """A PNG that claims a size and holds no pixels."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def test_a_player_can_fetch_only_the_pixels_of_zones_they_have_explored(cast):
    galley, hold = (cast.gm.id("zone", name) for name in ("Galley", "Cargo hold"))
    (outline,) = (each["outline"] for each in cast.gm.entities("zone") if each["id"] == galley)
    image = Image.new("RGB", (1000, 800), RED)
    ImageDraw.Draw(image).polygon([(x * 20, y * 20) for x, y in outline], fill=GREEN)
    upload(cast.gm, encoded(image))
    (picture,) = cast.gm.entities("picture")
    assert fetch(cast.ines, f"tiles/{galley}") is None

    cast.gm.does("reveal_zone", zone=galley)
    cast.gm.does("hand_out_plan", map=picture["map"])

    tile = fetch(cast.ines, f"tiles/{galley}")
    assert (tile.size, tile.getpixel((0, 0))[3], tile.getpixel((110, 90))[3]) == (
        (220, 180),
        0,
        255,
    )
    # Transparent pixels count too: their colour can be read back.
    assert tile.getchannel("R").getextrema()[1] < 130
    assert fetch(cast.ines, f"tiles/{hold}") is None
    assert fetch(cast.ines, f"pictures/{picture['file']}") is None
    assert picture["file"] not in cast.ines.page() + str(cast.ines.get("state/"))
    assert set(cast.ines.entities("picture")[0]) == {"id", "kind", "map", "stamp"}


@pytest.mark.slow
def test_a_large_picture_is_scaled_so_that_phones_draw_it(cast):
    answer = upload(cast.gm, encoded(Image.new("L", (9_000, 12_000), 90), "JPEG"))

    assert (answer.status_code, stored(cast).size) == (201, (3072, 4096))


@pytest.mark.parametrize(
    ("mode", "format", "colour"),
    [
        ("CMYK", "JPEG", (0, 0, 0, 127)),
        ("I;16", "PNG", 32_768),
        ("LA", "PNG", (128, 255)),
        ("RGB", "WEBP", (128,) * 3),
    ],
)
def test_a_picture_keeps_its_tone_however_it_was_saved(cast, mode, format, colour):
    upload(cast.gm, encoded(Image.new(mode, (40, 30), colour), format))

    assert stored(cast).convert("L").getpixel((5, 5)) == pytest.approx(128, abs=4)


def test_a_photograph_is_turned_the_right_way_up(cast):
    exif = Image.Exif()
    exif[0x0112] = 6

    upload(cast.gm, encoded(Image.new("RGB", (40, 30)), "JPEG", exif=exif))

    assert stored(cast).size == (30, 40)


@pytest.mark.parametrize(
    ("contents", "status", "reason"),
    [
        (b"", 400, "not a PNG, JPEG or WebP"),
        (b"<svg onload=alert(1)/>", 400, "not a PNG, JPEG or WebP"),
        (encoded(Image.new("RGB", (4, 4)), "GIF"), 400, "not a PNG, JPEG or WebP"),
        (encoded(Image.effect_noise((99, 99), 50))[:3000], 400, "damaged or cut short"),
        (encoded(Image.effect_noise((99, 99), 50), "JPEG")[:2000], 400, "damaged or cut short"),
        (header_only(20_000, 20_000), 413, "20,000 × 20,000. The most is 200 megapixels"),
        (b"x" * 2_000_001, 413, "at most 200 MB"),
    ],
    ids=range(7),
)
@pytest.mark.slow
def test_a_bad_picture_says_why_and_keeps_the_old_one(cast, monkeypatch, contents, status, reason):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", 2_000_000)
    upload(cast.gm, encoded(Image.new("RGB", (40, 30))))

    answer = upload(cast.gm, contents)

    assert (answer.status_code, stored(cast).size) == (status, (40, 30))
    assert reason in answer.json()["detail"]


def test_only_the_gm_uploads_a_map(cast):
    assert upload(cast.ines, encoded(Image.new("RGB", (4, 4)))).status_code == 403


def test_a_portrait_is_served_to_those_who_see_its_token(cast):
    creature = cast.gm.id("character", "The Tallyman")
    upload(cast.gm, encoded(Image.new("RGB", (600, 400))), f"characters/{creature}/portrait/")
    path = f"portraits/{cast.gm.get(f'characters/{creature}/')['portrait']}"
    assert fetch(cast.ines, path) is None

    cast.gm.moves("The Tallyman", "Junction")

    assert (fetch(cast.ines, path).size, path in cast.ines.page()) == ((256, 256), True)


@pytest.mark.parametrize(
    ("given", "kept"), [((1500, 2000), 1024), ((600, 400), 400), ((9, 9), 256)]
)
def test_a_portrait_is_large_on_show_and_small_elsewhere(cast, given, kept):
    ruth = cast.gm.id("character", "Ruth Adeyemi")
    upload(cast.gm, encoded(Image.new("RGB", given, "red")), f"characters/{ruth}/portrait/")
    path = f"/c/{cast.id}/portraits/{cast.gm.get(f'characters/{ruth}/')['portrait']}/"
    assert "?large" not in cast.ines.page()

    cast.gm.does("show", character=ruth)

    small, large = (cast.ines.call("GET", path + query).content for query in ("", "?large"))
    assert Image.open(io.BytesIO(small)).size == (256, 256)
    assert Image.open(io.BytesIO(large)).size == (kept, kept)
    assert path.removeprefix(f"/c/{cast.id}/") + "?large" in cast.ines.page()


def test_a_secret_door_looks_like_wall_in_the_markup_too(cast):
    sides = {cast.gm.id("zone", name) for name in ("Junction", "Galley")}
    (wall,) = (each for each in cast.gm.entities("border") if set(each["zones"]) == sides)
    cast.gm.moves("Ruth Adeyemi", "Galley")

    def output():
        page = re.sub(r'data-csrf="\w+"|<data .*?>', "", cast.ines.page())
        return page, cast.ines.get("maps/"), cast.ines.get("state/")["entities"]

    before = output()
    cast.gm.does("set_border", border=wall["id"], to="door", secret=True)
    assert output() == before
    cast.gm.does("set_border", border=wall["id"], secret=False)
    assert output() != before


def test_a_ping_names_only_what_each_seat_knows_and_is_not_kept(cast, socket_client):
    gm, ines = socket_client.open(cast.gm), socket_client.open(cast.ines)
    known = cast.ines.entities("map")[0]["id"]
    unknown = cast.gm.does("create_map", name="Nest")["events"][0]["about"]
    seq = cast.gm.seq

    for map in (unknown, known):
        cast.gm.ok("POST", f"maps/{map}/pings/", {"x": 10, "y": 10})

    assert ines.receive()["text"] == "Mara points at a spot on Main deck."
    texts = [gm.until("ping")[-1]["text"] for _ in range(2)]
    assert (texts[1], cast.gm.seq) == ("Mara points at Galley.", seq)
    assert cast.ines.call("POST", f"maps/{unknown}/pings/", {"x": 0, "y": 0}).status_code == 404


def test_the_gm_asks_why_one_zone_does_not_see_another(cast):
    one, other = (cast.gm.id("zone", name) for name in ("Airlock", "Junction"))
    map = cast.ines.entities("map")[0]["id"]

    sight = cast.gm.get(f"maps/{map}/sight/?from={one}&to={other}")

    assert (sight["seen"], sight["range"], "shut hatch" in sight["why"]) == (False, 2, True)
