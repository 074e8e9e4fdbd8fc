"""All that passes between people and changes nothing in the game: posts, free rolls and notes."""

from rules.common.limits import Limit
from rules.common.talk import amending, desk, handouts, over_to_you
from rules.common.talk.posts import Say, post_offers
from rules.common.talk.rolls import RollDice, roll_offers
from rules.engine import Part

TALK = Part(
    kinds=(desk.Desk, handouts.Handout, over_to_you.Summons, over_to_you.PrivateAnswer),
    commands=(
        *(Say, RollDice, over_to_you.WaitFor),
        *(amending.EditPost, amending.DeletePost, amending.PurgePost, amending.PinPost),
        amending.RemovePost,
        *(desk.WriteNotes, desk.SaveRoll, desk.RemoveSavedRoll),
        *(handouts.CreateHandout, handouts.EditHandout, handouts.ShowHandout),
        handouts.DeleteHandout,
    ),
    lenses={
        desk.Desk: desk.own_desk,
        handouts.Handout: handouts.shown_handouts,
        over_to_you.Summons: over_to_you.shown_summonses,
    },
    offers=(
        *(post_offers, roll_offers, over_to_you.wait_offers),
        *(desk.desk_offers, handouts.handout_offers),
    ),
    upkeep=(Limit(handouts.Handout, "handouts", 500),),
    waits=(over_to_you.summoned,),
)
