import numpy as np
import pytest

from tallycam.engine import Game
from tallycam.vision.cards import Card, Doubt, Reading
from tallycam.vision.reading.colours import settle_by_colour

RED, YELLOW, GREEN, BLUE = (40, 40, 220), (40, 210, 230), (60, 170, 60), (200, 90, 40)
PROOFS = [(2, GREEN)] * 3 + [(0, BLUE)] * 2


def settled(colour, sure, game=Game.KNOCK, doubt=Doubt.SIX_OR_NINE):
    """What becomes of a card that is a 6 or a 9, beside sure cards of these values and colours."""
    image = np.zeros((60, 40 * (len(sure) + 1), 3), np.uint8)
    cards = []
    for index, (value, ink) in enumerate([(None, colour), *sure]):
        left, right = 40 * index, 40 * index + 40
        image[:, left:right] = ink
        corners = ((left, 0), (right, 0), (right, 60), (left, 60))
        if value is None:
            cards.append(
                Card(corners, ((Reading.number(6), 0.55), (Reading.number(9), 0.44)), doubt)
            )
        else:
            cards.append(Card(corners, ((Reading.number(value), 1),)))
    card = settle_by_colour(image, cards, game.box.colours)[0]
    return card.reading.value if card.sure else None


@pytest.mark.parametrize(("colour", "value"), [(YELLOW, 6), (RED, 9), (BLUE, None)])
def test_a_card_takes_the_value_whose_colour_it_has(colour, value):
    assert settled(colour, [(6, YELLOW), (9, RED), *PROOFS]) == value


@pytest.mark.parametrize(
    "sure",
    [
        pytest.param([(6, RED), (9, RED), *PROOFS], id="6 and 9 are alike"),
        pytest.param([(9, RED), *PROOFS], id="no 6 shows its colour"),
        pytest.param([(6, YELLOW), (9, RED)], id="nothing proves that colour follows value"),
        pytest.param([(6, YELLOW), (9, RED), (2, RED), *PROOFS], id="a value has two colours"),
    ],
)
def test_colour_settles_nothing_without_proof(sure):
    assert settled(RED, sure) is None


def test_a_card_that_is_not_the_colour_of_a_nine_is_a_six():
    assert settled(YELLOW, [(9, RED), *PROOFS]) == 6


def test_shade_is_no_other_colour():
    assert settled((20, 20, 110), [(9, RED), *PROOFS]) is None


def test_glare_spoils_colour_too():
    assert settled(RED, [(6, YELLOW), (9, RED), *PROOFS], doubt=Doubt.GLARE) is None


def test_in_skyjo_any_card_of_a_band_shows_its_colour():
    sure = [(5, YELLOW), (8, YELLOW), (10, RED), (11, RED), (12, RED)]
    assert settled(RED, sure, Game.SKYJO) == 9
    assert settled(RED, sure, Game.KNOCK) is None
