"""Finding, opening the table and playing with 1,000 pages in the binder, beside ten."""

import re
import time
from random import Random
from statistics import median

from tests.bench.crowd import seated
from tests.cast import Cast
from tests.process import ROOT

WARM_UP, ROUNDS = 10, 60
FEW, MANY, CHARACTERS = 10, 1_000, 2_000
PAGES_TO_A_PARENT, SHARED_ONE_IN, ENTRIES = 10, 10, 250
WORDS = re.findall(r"[a-z]{2,}", (ROOT / "docs/rules/stress.md").read_text())
FINDS = {"a common word": "the", "a rare word": "quokka", "no match": "zzyzx"}


def text_of(luck, titles):
    """Paragraphs of the rules' words, with links, emphasis and curly quotes in each."""
    text = "## Notes\n\n"
    while len(text) < CHARACTERS:
        first, second, third = (" ".join(luck.choices(WORDS, k=20)) for _ in range(3))
        text += f"{first} [[{luck.choice(titles)}]] **{second}**. “{third}”, in [[Galley]].\n\n"
    return text


def prepared(server, count, *, is_tree):
    """The log is played after the pages are written, so that both tables open on the same cards."""
    cast, luck = Cast("stress", server.host("Mara")).with_characters(), Random(count)
    gm, cast.pages = cast.gm, []
    titles = [f"{' '.join(luck.choices(WORDS, k=2)).capitalize()} {n}" for n in range(count)]
    for number, title in enumerate(titles):
        above = number // PAGES_TO_A_PARENT - 1
        parent = cast.pages[above] if is_tree and above >= 0 else None
        cast.text = text_of(luck, titles) + "A quokka." * (number == count // 2)
        made = gm.does("create_page", title=title, text=cast.text, parent=parent)
        cast.pages.append(made["events"][0]["about"])
    for page in cast.pages[::SHARED_ONE_IN]:
        gm.does("share_page", page=page, everyone=True)
    cast.roll = {"type": "roll_skill", "character": cast.ines.character, "skill": "command"}
    for number in range(ENTRIES // 2):
        cast.tomas.does("say", text=f"Line {number}, with *some* words in it.")
        cast.ines.ok("POST", "commands/", cast.roll)
    token = gm.id("token", "Ruth Adeyemi")
    zones = (gm.id("zone", name) for name in ("Junction", "Aft passage"))
    cast.moves = [{"type": "move_token", "token": token, "to": zone} for zone in zones]
    return cast


def fetching(caller, rest=""):
    start = time.perf_counter()
    caller.page(rest)
    return 1000 * (time.perf_counter() - start)


async def beside_ten(large, many, small, few, round):
    yield "open, as the GM", fetching(large.gm), fetching(small.gm), 1.2
    yield "open, as a player", fetching(large.ines), fetching(small.ines), 1.2
    opened = (fetching(each.gm, f"?page={each.pages[5]}") for each in (large, small))
    yield "open at a page", *opened, 1.2
    yield "roll", await many.command(1, large.roll), await few.command(1, small.roll), 1.2
    there, here = large.moves[round % 2], small.moves[round % 2]
    yield "move", await many.command(1, there), await few.command(1, here), 1.2


async def beside_a_roll(large, many, round):
    for name, word in FINDS.items():
        roll = await many.command(1, large.roll)
        yield name, fetching(large.gm, f"find/?q={word}"), roll, 5
    roll = await many.command(1, large.roll)
    edit = {
        "type": "edit_page",
        "page": large.pages[-1],
        "changes": {"text": f"{large.text}{round}"},
    }
    await many.command(0, edit, listeners=[0])
    yield "after an edit", fetching(large.gm, "find/?q=the"), roll, 5


def medians(rounds):
    for alike in zip(*rounds[WARM_UP:], strict=True):
        (name, *_), times, yardsticks, (target, *_) = zip(*alike, strict=True)
        yield name, median(times), median(yardsticks), target


async def measure(server):
    small, rounds = prepared(server, FEW, is_tree=False), range(WARM_UP + ROUNDS)
    for shape in ("flat", "tree"):
        large = prepared(server, MANY, is_tree=shape == "tree")
        async with seated(server, large.people) as many, seated(server, small.people) as few:
            plays = [
                [each async for each in beside_ten(large, many, small, few, n)] for n in rounds
            ]
            finds = [[each async for each in beside_a_roll(large, many, n)] for n in rounds]
        for name, *figures in medians(plays):
            yield f"{shape}: {name}, 1,000 / 10", *figures
        for name, *figures in medians(finds):
            yield f"{shape}: find, {name} / a roll", *figures
        _, first, roll, _ = finds[0][0]
        yield f"{shape}: the first find / a roll", first, roll, None
