"""Foundry's HTML as the binder's Markdown, with its links, its rolls and its secrets."""

import re
from collections.abc import Container, Mapping
from urllib.parse import quote

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdown_it import MarkdownIt
from markdownify import ATX, MarkdownConverter

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.notes.builder import PageBuilder
from campaigns.import_export.importers.notes.spans import JOINER
from campaigns.import_export.importers.notes.titles import one_line, title_for
from rules.common.binder.markup import WITHHELD, as_words, can_be_linked, link_to
from rules.common.foundry_html import LINK, ROLL, as_a_roll, shallow_page
from rules.common.names import name_key

MOST_TAGS = 100_000
MOST_TAGS_IN_ALL = 500_000
"""In one text and in one file, counting those that close, and the brackets of links and rolls."""
WIDEST = 20

ENRICHED = re.compile(f"{LINK.pattern}|{ROLL.pattern}")
FOUNDRY_ID = re.compile(r"[A-Za-z0-9]{16}")
LINKED = {"JournalEntry", "JournalEntryPage", "RollTable", "Actor"}
NOT_LINKED = {
    "Item",
    "Scene",
    "Macro",
    "Playlist",
    "PlaylistSound",
    "Cards",
    "Folder",
    "ActiveEffect",
}
"""Nothing here answers to these, so a link to one leaves its words."""
ON_THE_WEB = re.compile(r"(?i)https?://|mailto:")
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
PAIRS = ("[[", "![", "](", "~~")
SECRET = "\ufdd0"
"""A noncharacter, which stands for an end of an aside until every other `%%` has been parted."""

FROM_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])


class _Tag(Tag):
    def find_parent(self, name: object = None, *_: object, **__: object) -> Tag | None:
        """markdownify asks this of every tag, and the general search took a fifth of its time."""
        return next((each for each in self.parents if each.name == name), None)


class FoundryText(MarkdownConverter):
    """Converts the texts of one file. `names` holds the name of each document, by its id."""

    def __init__(
        self, builder: PageBuilder, names: Mapping[str, str], pages: Container[str]
    ) -> None:
        """`pages` holds the ids of those that go into the binder, such as an item with a text."""
        super().__init__(heading_style=ATX)
        self._builder = builder
        self._names = names
        self._pages = pages
        self._tags = 0
        self._last = ""

    def of_html(self, html: str) -> str:
        self._tags += (tags := html.count("<") + html.count("["))
        if tags > MOST_TAGS or self._tags > MOST_TAGS_IN_ALL:
            raise TooLarge(
                f"One text of Foundry's can have at most {MOST_TAGS:,} HTML tags and links, "
                f"and one file {MOST_TAGS_IN_ALL:,}."
            )
        self._last = ""
        page = shallow_page(html.replace(SECRET, ""))
        soup = BeautifulSoup(page, "lxml", element_classes={Tag: _Tag})
        for each in soup.find_all("ol"):
            _number(each)
        text = re.sub(r"(?<=%)(?=[%\ufdd0])|(?<=\ufdd0)(?=%)", JOINER, self.convert_soup(soup))
        return re.sub(r"(?m)(?<![ \xa0])[ \xa0]++$", "", text).replace(SECRET, "%%").strip()

    def of_markdown(self, markdown: str) -> str:
        """Foundry shows it as HTML, where its own marks have a meaning and ours have none."""
        if markdown.count("\n") > MOST_TAGS // 10 or len(markdown) > 10 * MOST_TAGS:
            raise TooLarge("A Markdown page of Foundry's can have at most 10,000 lines and 1 MB.")
        return self.of_html(FROM_MARKDOWN.render(markdown))

    def of_words(self, words: str) -> str:
        self._last = ""
        return self.escape(one_line(words), set())

    def link(self, address: str, label: str = "") -> str:
        """For an address such as `JournalEntry.ID.JournalEntryPage.ID#heading`."""
        *parts, id = address.partition("#")[0].split(".")
        kinds = [each for each in parts if each in LINKED | NOT_LINKED]
        return self._link(kinds[-1] if kinds else "", id, one_line(label))

    def _link(self, kind: str, id: str, label: str) -> str:
        """An old link may give a name in place of the id."""
        name = self._names.get(id) or ("" if FOUNDRY_ID.fullmatch(id) else id)
        if not (name or label):
            self._builder.leave_out("link", id, "It has no words, and leads out of the file.")
            return WITHHELD
        title = title_for(name or label)
        if (kind in NOT_LINKED and id not in self._pages) or not can_be_linked(title):
            return as_words(label or one_line(name))
        is_its_name = name_key(title_for(label)) == name_key(title)
        return link_to(title, "" if is_its_name else re.sub(r"[][]", "", label))

    def escape(self, text: str, parent_tags: set[str]) -> str:
        """Called for each run of text outside code."""
        text, pieces, done = text.replace("\n", " "), [], 0
        if "[" not in text:
            return self._parted(as_words(text))
        for found in ENRICHED.finditer(text):
            pieces += [as_words(text[done : found.start()]), self._enriched(found)]
            done = found.end()
        return "".join(map(self._parted, (*pieces, as_words(text[done:]))))

    def _parted(self, piece: str) -> str:
        """It must not make a mark together with the end of the piece before."""
        last, self._last = self._last, piece[-1:] or self._last
        return JOINER + piece if last + piece[:1] in PAIRS else piece

    def _enriched(self, found: re.Match[str]) -> str:
        if found["roll"]:
            return as_a_roll(found)
        kind, target, label = found["kind"], found["target"], found["label"] or ""
        if kind == "Embed":
            address = re.search(r"[\w.-]*\.\w{16}\b|$", target)
            link = self.link(address[0] if address else "", label)
            return f"!{link}" if "RollTable." in target and link.startswith("[[") else link
        if kind in ("UUID", "Compendium"):
            return self.link(target, label)
        if kind in LINKED | NOT_LINKED:
            return self._link(kind, target.partition("#")[0], one_line(label))
        return as_words(label or found[0])

    def convert_section(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self._last, marked = "", _hidden(el, text).strip()
        return f" {marked} " if "_inline" in parent_tags else marked and f"\n\n{marked}\n\n"

    convert_div = convert_p = convert_figure = convert_details = convert_section
    convert_aside = convert_summary = convert_header = convert_footer = convert_section

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _hidden(el, text)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", "")).strip()
        if el.get("data-uuid"):
            return self.link(str(el["data-uuid"]), el.get_text())
        if not (ON_THE_WEB.match(address) and text.strip()) or "_noformat" in parent_tags:
            return text
        return text if "](" in text else f"[{text.strip()}]({_quoted(address)})"

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text.translate(RAISED_DIGITS)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return picture(str(el.get("src", "")), str(el.get("alt", "")))

    def convert_video(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str((el.find("source") or el).get("src", ""))
        self._builder.leave_out("clip", address, "A page holds no sound, video or web page.")
        return ""

    convert_audio = convert_iframe = convert_video

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {text}" if "_inline" in parent_tags else f"\n{text}"

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        bullet, words = f"{el.get('data-bullet', '-')} ", _hidden(el, text).strip()
        return words and bullet + words.replace("\n", "\n" + " " * len(bullet)) + "\n"

    def convert_ul(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Old editors put a list within a list beside its items, and not inside one."""
        if el.parent and el.parent.name in ("ul", "ol"):
            return "".join(f"   {line}\n" for line in text.splitlines())
        return f"\n{text.rstrip()}" if "li" in parent_tags else f"\n\n{text}\n"

    convert_ol = convert_ul

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        span = re.fullmatch(r"[1-9][0-9]?", str(el.get("colspan", "")))
        words = re.sub(r"(?<!\\)\|", r"\\|", " ".join(text.split()))
        return f" {words}{' |' * min(int(span[0]) if span else 1, WIDEST)}"

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"|{text}\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The first row is the heading, unless it is a title across the whole table."""
        lines = [line for line in text.splitlines() if line.strip()]
        above, rows = ([each for each in lines if each.startswith("|") == b] for b in (False, True))
        if rows[1:] and (title := re.fullmatch(r"\| ([^|]+?)(?: \|){2,}", rows[0])):
            above.append(title[1])
            del rows[0]
        if "_inline" in parent_tags or not rows:
            return text
        widths = [row.count("|") - row.count("\\|") - 1 for row in rows]
        rows[:1] = [rows[0] + " |" * (max(widths) - widths[0]), "|" + " --- |" * max(widths)]
        titles = (f"**{each.strip().removeprefix('**').removesuffix('**')}**" for each in above)
        return "\n\n{}\n\n".format("\n\n".join([*titles, "\n".join(rows)]))

    def process_text(self, el: NavigableString, parent_tags: set[str] | None = None) -> str:
        """A backslash would show in code."""
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        if "_noformat" in (parent_tags or ()):
            return re.sub(r"(?<=\[)(?=\[)|(?<=\])(?=\()", JOINER, text)
        follows_a_break = isinstance(el.previous_sibling, Tag) and el.previous_sibling.name == "br"
        return text.lstrip(" ") if follows_a_break else text


def picture(address: str, words: str = "") -> str:
    return address.strip() and f"![{re.sub(r'[][|]', '', one_line(words))}]({_quoted(address)})"


def _quoted(address: str) -> str:
    return quote(address.strip(), safe="%/:=&?~#+!$,;@")


def _number(items: Tag) -> None:
    start = re.fullmatch(r"[0-9]{1,6}", str(items.get("start", "")))
    for number, item in enumerate(
        items.find_all("li", recursive=False), int(start[0] if start else 1)
    ):
        item["data-bullet"] = f"{number}."


def _is_secret(tag: Tag) -> bool:
    classes = tag.attrs.get("class", ())
    return "secret" in classes and "revealed" not in classes


def _hidden(tag: Tag, text: str) -> str:
    """As an aside, if Foundry keeps it from the players. Asides do not nest."""
    if not (_is_secret(tag) and text.strip()):
        return text
    words = text.replace(SECRET, "").strip()
    is_a_block = "\n" in words or re.match(r"#+ |[>|]|- |\d+\. ", words)
    return f"{SECRET}\n\n{words}\n\n{SECRET}" if is_a_block else f"{SECRET}{words}{SECRET}"
