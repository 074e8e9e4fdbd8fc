"""The binder: the GM's pages, random tables and cues, and the players' journal."""

from rules.common.binder import editing, parcels, sharing
from rules.common.binder.cues import CUES
from rules.common.binder.guesses import GuessedName, note_guesses
from rules.common.binder.importing import ImportTogether
from rules.common.binder.offers import page_offers
from rules.common.binder.page import MOST_PAGES, Page, PagePicture, keep_the_tree
from rules.common.binder.renaming import follow_renames
from rules.common.binder.tables import RANDOM_TABLES
from rules.common.limits import Limit
from rules.common.parcels.rule_tables import UnpackRuleTable
from rules.engine import Part, Play, as_nothing


def with_binder(*parts: Part) -> tuple[Part, ...]:
    """A game's parts, and then the binder, which must know what they show to whom."""
    parts = (*parts, RANDOM_TABLES)
    lenses = {kind.kind: lens for part in parts for kind, lens in part.lenses.items()}
    pages = Part(
        kinds=(Page, PagePicture, GuessedName),
        commands=(
            *(editing.CreatePage, editing.EditPage, editing.TickBox, editing.MovePage),
            *(editing.DeletePage, editing.AddPagePicture, editing.RemovePagePicture),
            *(sharing.SharePage, parcels.UnpackPages, parcels.UnpackRandomTable),
            *(UnpackRuleTable, ImportTogether),
        ),
        lenses={Page: sharing.PageLens(lenses), PagePicture: sharing.shown_page_pictures},
        reveals={Page: sharing.as_a_page, PagePicture: as_nothing},
        offers=(page_offers,),
        upkeep=(
            Limit(Page, "pages", MOST_PAGES, per_seat=100, count_own=_own_pages),
            Limit(PagePicture, "pictures in pages", 2_000, per_seat=2_000),
            keep_the_tree,
            follow_renames,
            note_guesses,
        ),
    )
    return (*parts, pages, CUES)


def _own_pages(play: Play) -> int:
    """A GM who plays a side is held only to the campaign's limit."""
    pages = () if play.seat.is_gm else play.world.all(Page)
    return sum(page.author == play.seat.id for page in pages)
