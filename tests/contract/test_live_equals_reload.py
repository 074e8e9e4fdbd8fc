import random
import re

import pytest
from bs4 import BeautifulSoup

from campaigns.live import presence
from campaigns.play import store

from ..cast import Cast
from .random_play import RandomPlay

SHORT, FULL = 16, 40
"""Steps. With the entries that set the table up, they must fit on one page of the log."""


class Mirror:
    """A browser's page and a program's state, each kept up from its socket alone."""

    def __init__(self, caller, socket_client):
        self.caller = caller
        self.page = self.fresh()
        self.state = state_of(caller)
        self.html = socket_client.open(caller, f"after={caller.seq}")
        self.json = socket_client.open(caller, f"after={caller.seq}&format=json")
        for fragments in self.html.catch_up:
            self.swap(fragments)

    def fresh(self):
        return parsed(self.caller.page())

    def catch_up_page(self):
        pushes = self.html.drain()
        if {"type": "reset"} in pushes:
            self.page, pushes = self.fresh(), []
        for fragments in pushes:
            self.swap(fragments)

    def catch_up(self):
        self.catch_up_page()
        for message in self.json.drain():
            self.state.update({entity["id"]: entity for entity in message["put"]})
            for id in message["removed"]:
                del self.state[id]

    def swap(self, fragments):
        for fragment in parsed(fragments).select("[hx-swap-oob]"):
            style, _, selector = fragment.attrs.pop("hx-swap-oob").partition(":")
            if style == "outerMorph":
                self.morph(fragment)
            elif style == "beforeend":
                self.page.select_one(selector).extend(list(fragment.children))
            else:
                for target in self.page.select(selector):
                    target.clear()

    def morph(self, fragment):
        self.page.find(id=fragment["id"]).replace_with(fragment)

    def check(self):
        assert shown(self.page) == shown(self.fresh())
        assert self.state == state_of(self.caller)


class DisplayMirror(Mirror):
    """A display opens with no cards, so they are left out of the comparison."""

    def __init__(self, caller, socket_client):
        self.caller = caller
        self.page = self.fresh()
        self.html = socket_client.open_display(caller, f"after={self.page.find(id='seq')['value']}")

    def fresh(self):
        return parsed(self.caller.page("display/"))

    def catch_up(self):
        self.catch_up_page()

    def morph(self, fragment):
        if not {"entry", "slot"} & set(fragment.get("class", ())):
            super().morph(fragment)

    def check(self):
        self.page.find(id="entries").clear()
        assert shown(self.page) == shown(self.fresh())


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def shown(page):
    # An entry that tells a seat nothing sends it nothing, not even its number.
    html = re.sub(r"<data .*?>", "", str(page.find(id="table")))
    return re.sub(r"\s*(<[^>]*>)\s*", "\\1\n", html).splitlines()


def state_of(caller):
    return {entity["id"]: entity for entity in caller.get("state/")["entities"]}


@pytest.mark.parametrize(
    ("steps", "dropped"),
    [(SHORT, 0.5), *(pytest.param(FULL, dropped, marks=pytest.mark.slow) for dropped in (0, 0.5))],
)
def test_fragments_applied_in_order_equal_a_fresh_page(
    system, seed, steps, dropped, socket_client, monkeypatch
):
    cast, player, luck = Cast(system), RandomPlay(seed), random.Random(seed)
    mirrors = [Mirror(caller, socket_client) for caller in cast.people]
    mirrors.append(DisplayMirror(cast.television(), socket_client))
    announce = store.committed.send_robust
    monkeypatch.setattr(
        store.committed,
        "send_robust",
        lambda *args, **news: luck.random() < dropped or announce(*args, **news),
    )
    for step in range(1, steps + 1):
        state = store.current(cast.id)
        if luck.random() < 0.15:
            cast.gm.call("POST", "commands/", {"type": luck.choice(["undo", "undo", "redo"])})
        else:
            index, command = player.choose([state.view(caller.seat) for caller in cast.people])
            cast.people[index].ok("POST", "commands/", command)
        if step % 8 == 0:
            for mirror in mirrors:
                mirror.catch_up()
                mirror.check()
    assert presence.at(cast.id) == {caller.seat for caller in cast.people}
