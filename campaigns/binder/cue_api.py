"""The REST route for how a cue reads, and what would come of it."""

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.routes import CampaignRoute
from campaigns.play.surroundings import surroundings
from campaigns.web.routes import documented, reply
from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.names import plainly
from rules.common.binder.cues.outlook import outlook_of
from rules.common.binder.cues.wording import step_in_words, trigger_in_words
from rules.engine import Prompt


class StepInfo(BaseModel):
    words: str
    misfit: str = Field(description="Why it could not be done now, after the steps before it.")
    warning: str


class CueOutlook(BaseModel):
    trigger: str
    due: bool
    steps: list[StepInfo]
    seen_by: list[str] | None = Field(description="The players' seats that would notice it run.")


class OneCue(CampaignRoute):
    @documented("get_cue_outlook", CueOutlook)
    def get(self, request: Request, campaign: str, cue: str) -> Response:
        """A cue in words, and what would come of running it now (GM). Changes nothing."""
        state = self.state()
        view = state.view(self.access.seat)
        found = view.get(Cue, cue)
        outside = surroundings(state.id, state.system, state.names)
        misfits, warnings, seen_by = outlook_of(view, state.world, outside, found)
        steps = [
            StepInfo(
                words=plainly(step_in_words(view, found, step)),
                misfit=misfits.get(number, ""),
                warning=warnings.get(number, ""),
            )
            for number, step in enumerate(found.steps, 1)
        ]
        return reply(
            CueOutlook(
                trigger=plainly(trigger_in_words(view, found)),
                due=view.find(Prompt, found.due_id) is not None,
                steps=steps,
                seen_by=None if seen_by is None else [seat.id for seat in seen_by],
            )
        )
