"""Posts, free rolls, handouts and notes: what people exchange that changes nothing in the game."""

from rules.common.limits import Limit
from rules.common.talk import amending, desk, handouts, summons
from rules.common.talk.posts import Say, post_offers
from rules.common.talk.rolls import RollDice
from rules.engine import Part

TALK = Part(
    kinds=(desk.Desk, handouts.Handout, summons.Summons, summons.PrivateAnswer),
    commands=(
        *(Say, RollDice, summons.WaitFor),
        *(amending.EditPost, amending.DeletePost, amending.PurgePost, amending.PinPost),
        amending.RemovePost,
        *(desk.WriteNotes, desk.SaveRoll, desk.RemoveSavedRoll),
        *(handouts.CreateHandout, handouts.EditHandout, handouts.ShowHandout),
        handouts.DeleteHandout,
    ),
    lenses={
        desk.Desk: desk.own_desk,
        handouts.Handout: handouts.shown_handouts,
        summons.Summons: summons.shown_summonses,
    },
    offers=(post_offers, summons.wait_offers, desk.desk_offers, handouts.handout_offers),
    upkeep=(Limit(handouts.Handout, "handouts", 500),),
    waits=(summons.summoned,),
)
