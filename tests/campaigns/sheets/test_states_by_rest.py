"""A sheet that arrives by PATCH, or from an earlier release, obeys the same rules as any other."""

from tests.cast import Cast, host
from tests.promises.schemas import SAVES


def test_health_patched_to_0_says_broken(transactional_db):
    cast = Cast("stress").with_characters()
    ruth = cast.gm.id("character", "Ruth Adeyemi")
    cast.ines.ok("PATCH", f"characters/{ruth}/", {"health": 0})
    assert cast.tomas.heard[-1] == "Ruth Adeyemi is Broken."


def test_the_untaken_of_the_first_releases_campaign_use_no_air(transactional_db):
    gm = host("Mara")
    made = gm.uploads("/api/v1/campaigns/import/", (SAVES / "stress.zip").read_bytes()).json()
    gm.campaign, gm.seat = made["id"], made["seat"]
    crew = [each for each in gm.entities("character") if not each["npc"]]
    reserve = [each for each in crew if not each["played"]]
    assert 0 < len(reserve) < len(crew)

    for _ in range(3):
        gm.does("pass_time", span="shift")

    assert [each for each in gm.entities("character") if each in reserve] == reserve
