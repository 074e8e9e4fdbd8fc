from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from campaigns.play import cache, store

from ..cast import Caller, Cast
from .random_play import RandomPlay


def at_once(cast, jobs):
    def give(job):
        command, key = job
        try:
            caller = Caller(cast.gm.token, cast.id)
            return caller.call("POST", "commands/", command, **{"Idempotency-Key": key})
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        return list(pool.map(give, jobs))


def test_a_key_repeated_by_concurrent_senders_acts_once(system, transactional_db):
    cast, player = Cast(system), RandomPlay(0)
    for key in "abcde":
        before = store.current(cast.id)
        _, command = player.choose([before.view(cast.gm.seat)])
        answers = at_once(cast, [(command, key)] * 6)
        assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}
        assert cast.stored_since(before.seq) == [answers[0].json()["seq"]]


def test_concurrent_writers_leave_the_disk_as_the_cache_has_it(system, transactional_db):
    cast, player = Cast(system), RandomPlay(0)
    before = store.current(cast.id)
    jobs = [(player.choose([before.view(cast.gm.seat)])[1], str(key)) for key in range(30)]
    answers = at_once(cast, jobs)
    assert {answer.status_code for answer in answers} <= {200, 400, 403, 404, 409}
    seqs = sorted(answer.json()["seq"] for answer in answers if answer.status_code == 200)
    held = store.current(cast.id)
    assert seqs == cast.stored_since(before.seq)

    cache.forget(cast.id)
    assert list(store.current(cast.id).world) == list(held.world)
    # As another process would, which last looked before all of this.
    cache.hold(before)
    assert list(store.current(cast.id).world) == list(held.world)
