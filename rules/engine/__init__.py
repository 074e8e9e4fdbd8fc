"""What every game runs on. Games and the server import all of it from here."""

from rules.engine.checking import check_command
from rules.engine.command import (
    NOTHING_TO_PREVIEW,
    Action,
    ActionRules,
    Command,
    RollingCommand,
    Warns,
)
from rules.engine.describers import (
    Comparison,
    Describer,
    Reveal,
    as_a_secret,
    as_a_stranger,
    as_nothing,
    newly_shown,
)
from rules.engine.entity import Entity, Json, Mark, Ref, adds_field
from rules.engine.entry import Entry, Past
from rules.engine.events import (
    ALL_SEEING,
    EVERYONE,
    MOST_DICE_SHOWN,
    NOBODY,
    Audience,
    Event,
    EventLink,
    Figure,
    FirstRoll,
    Likeness,
    Mention,
    Moment,
    Post,
    Roll,
    Tone,
    Verdict,
)
from rules.engine.offers import (
    FACES,
    Choice,
    Need,
    Offer,
    checked_offer,
    checked_offers,
    offers,
    open_offers,
    preview_command,
    proposals,
)
from rules.engine.options import Options
from rules.engine.panels import Drawing, Focus, Panel, Screen, panels_in
from rules.engine.patches import Path, differences, fields_of, merged, value_at, with_value
from rules.engine.play import Happening, Play, Step, Subcommand, Surroundings, consequence
from rules.engine.prompts import (
    AnswerPrompt,
    Blank,
    Prompt,
    finish_actions_of,
    open_prompts,
    prompt_offers,
    review_prompts,
)
from rules.engine.reading import Entities, recalled
from rules.engine.reckoning import Chance, PartPreview, Preview, Reckoning, Term
from rules.engine.referee import (
    MOST_ENTITIES,
    Outcome,
    begin_campaign,
    resolve,
    resume_command,
    run_as_if_sent,
    run_command,
    run_upkeep,
)
from rules.engine.refusals import (
    COMPLAINTS,
    Conflict,
    Malformed,
    NotAllowed,
    NotFound,
    Refusal,
    Remedy,
    Unfinished,
    plain_errors,
)
from rules.engine.reveals import reveals_between
from rules.engine.seat import GALLERY, RIGHTS, Right, Role, Seat, SeatRef
from rules.engine.status import Gauge, Status, Turn, Vitals
from rules.engine.storage import Stored, UnreadableData, from_stored, to_stored
from rules.engine.system import FirstSteps, Part, System, Wait
from rules.engine.texts import resolve_with_typing
from rules.engine.values import (
    LONGEST_NAME,
    LONGEST_TEXT,
    ONE_ZERO,
    SHARED,
    FailingFast,
    Id,
    Line,
    Name,
    Real,
    Text,
    Value,
    shared,
)
from rules.engine.view import Rulebook, View, in_secret, in_the_open, view_of
from rules.engine.waiting import waiting_on_me, waits_in
from rules.engine.world import Change, Lens, World
