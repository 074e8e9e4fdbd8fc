"""Two sides that seats take and leave, for games that are played against one another.

A game lists `SIDES` among its parts, calls `create_sides` in its `set_up`, and sets
`seating=seating_for(under_way)`. Its commands then ask `require_command` and `require_right`.
"""

from rules.common.records import SeatRecord
from rules.common.sides.consent import (
    AskConsent,
    ConsentPrompt,
    WithdrawConsent,
    consent_offers,
)
from rules.common.sides.side import Consent, Side
from rules.common.sides.taking import (
    LeaveSide,
    SideRequest,
    TakeSide,
    record_who_holds_sides,
    side_offers,
)
from rules.engine import Part, in_the_open

SIDES = Part(
    kinds=(Side, Consent, ConsentPrompt, SideRequest, SeatRecord),
    commands=(TakeSide, LeaveSide, AskConsent, WithdrawConsent),
    lenses={Side: in_the_open(Side), Consent: in_the_open(Consent)},
    offers=(side_offers, consent_offers),
    upkeep=(record_who_holds_sides,),
)
