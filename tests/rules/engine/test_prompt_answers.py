"""The shapes that an answer can take, with the questions of Squad Moves as examples."""

import pytest

from rules.engine import Malformed
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, Squad


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [({"text": " \n"}, "Write an answer"), ({"text": "Boom", "answer": ["aloud"]}, "not both")],
)
def test_a_blank_takes_words_and_only_words(answer, complaint):
    table = Squad()
    table.reyes.shoots(*MISS)
    with pytest.raises(Malformed, match=complaint):
        table.gm.does("answer_prompt", prompt=table.gm_question().id, **answer)


def test_a_question_with_no_blank_takes_no_words():
    reyes = Squad().reyes
    reyes.shoots(*PARTIAL)
    with pytest.raises(Malformed, match="not in words"):
        reyes.writes("None of these")


def test_the_offer_to_pick_exactly_three_says_so_and_is_accepted_as_it_stands():
    table = Squad()
    table.reyes.does("recon", *SUCCESS)
    offer = table.ines.offers(table.reyes.question.id)["Answer"]
    assert (offer.needs[0].minimum, offer.needs[0].maximum) == (3, 3)
    table.resolve(table.ines.seat, offer.command)
    assert len(table.questions) == 3
