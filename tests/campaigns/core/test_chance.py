from collections import Counter
from types import SimpleNamespace

from campaigns.core.codes import Chance


def test_every_face_comes_up_as_often():
    chance = Chance()
    faces = Counter(chance.die(6) for _ in range(60_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(9_600 < count < 10_400 for count in faces.values())


def test_a_number_that_would_favour_the_low_faces_is_drawn_again(monkeypatch):
    block = (2**32 - 4).to_bytes(4) + (2**32 - 5).to_bytes(4)
    monkeypatch.setattr(
        "campaigns.core.codes.secrets", SimpleNamespace(token_bytes=lambda _: block)
    )
    assert Chance().die(6) == 6
