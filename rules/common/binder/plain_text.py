"""Markdown as the bare words that a reader sees."""

import re

from rules.common.binder.markup import with_links_as, with_one_kind_of_link

WEB_LINK = re.compile(r"!?\[([^][\n]*+)\]\([^()\n]*+\)")
LINE_MARKS = re.compile(
    r"^(?:[ \t]*+(?:>|(?:#{1,6}|[-*+]|\[[ xX]\]|\[![\w-]++\])(?!\S)))++"
    r"|^[-:|*_ \t]{3,}+$|^```.*",
    re.MULTILINE,
)
"""What starts a heading, a quotation, an item or a box; a rule; and the fence round code."""
TABLE_ROW = re.compile(r"^\|(.*)", re.MULTILINE)
EMPHASIS = {
    "*": re.compile(r"\*{1,3}+(?=\S)([^*\n]++)(?<=\S)\*{1,3}"),
    "_": re.compile(r"(?<!\w)_{1,3}+([^_\n]++)_{1,3}+(?!\w)"),
    "~": re.compile(r"~~([^~\n]++)~~"),
    "`": re.compile(r"`([^`\n]++)`"),
}


def plain(markdown: str) -> str:
    """The words that a reader sees, on one line."""
    text = markdown.replace("%%", "")
    # Asking first whether a sign is there costs a hundredth of what a pattern does.
    if "](" in text:
        text = WEB_LINK.sub(r"\1", with_one_kind_of_link(text))
    if "[[" in text:
        text = with_links_as(text, lambda link: "" if link.embedded else link.label)
    text = LINE_MARKS.sub("", text)
    if "|" in text:
        text = TABLE_ROW.sub(lambda row: row[1].replace("|", " · "), text)
    for sign, emphasis in EMPHASIS.items():
        text = emphasis.sub(r"\1", text) if sign in text else text
    return " ".join(text.split())
