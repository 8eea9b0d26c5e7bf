import pytest

from tallycam.datasets.canvas import plain
from tallycam.table.lucky.colours import weighed_by_colour
from tallycam.vision.cards import Card, Doubt, Reading

CORNERS = ((10, 10), (50, 10), (50, 70), (10, 70))
ODDS = ((Reading.slap("sweep"), 0.6), (Reading.slap("pig"), 0.4))
BLUE, YELLOW, WARM_WHITE = (160, 110, 60), (40, 190, 230), (170, 220, 250)


@pytest.mark.parametrize(
    ("colour", "doubt", "kind"),
    [
        (BLUE, Doubt.UNCLEAR, "mushroom"),
        (YELLOW, Doubt.UNCLEAR, "pig"),
        (WARM_WHITE, Doubt.UNCLEAR, "sweep"),
        (BLUE, None, "sweep"),
    ],
)
def test_a_strong_colour_names_a_big_symbol_that_is_in_doubt(colour, doubt, kind):
    card = weighed_by_colour(Card(CORNERS, ODDS, doubt), plain((60, 80), colour))
    assert (card.reading.symbol, card.doubt) == (kind, doubt)
