from tallycam.engine import Setup
from tallycam.engine.layout import FACE_DOWN, Layout
from tallycam.games.grid.finish import Moment, finishers
from tests.games.grid.tables import cells

SETUP = Setup.of("allegra", ["Ana", "Ben"])


def moment(text, hidden=()):
    """Ana's first two cards, and after a bar Ben's. No other card is face down."""
    rows = (f"{each} 2 3 / 4 5 6 7 / 8 9 10 11" for each in text.split("|"))
    layout = Layout.of(SETUP, dict(zip(SETUP.names, map(cells, rows), strict=True)))
    backs = (p for p in layout.places() if layout[p] == FACE_DOWN and p.owner not in hidden)
    return Moment(layout, frozenset(backs))


def of(*texts):
    return finishers([moment(text) for text in texts])


def test_whoever_is_done_while_the_others_show_a_back_is_first():
    assert of("? 1 | ? 1", "? 1 | 0 1", "0 1 | 0 1") == ("Ben",)


def test_two_who_finish_unseen_may_either_be_first():
    assert of("? 1 | ? 1", "0 1 | 0 1") == of("0 1 | 0 1") == ("Ana", "Ben")


def test_a_back_under_an_arm_may_have_been_turned_long_before():
    moments = [moment("? 1 | ? 1"), moment("? 1 | 0 1", hidden=["Ana"]), moment("0 1 | 0 1")]
    assert finishers(moments) == ("Ben", "Ana")


def test_a_back_that_was_overlooked_or_unreadable_finishes_nobody():
    assert of(". 1 | ? 1", ". 1 | 0 1", "0 1 | 0 1") == ("Ben", "Ana")
    assert of("x 1 | ? 1", "x 1 | 0 1", "0 1 | 0 1") == ("Ben", "Ana")


def test_a_knocker_who_finishes_in_mid_turn_may_not_be_the_finisher():
    assert of("? 1 | ? 1", "? 1 | 0 1", "1 1 | 0 5") == ("Ben", "Ana")
