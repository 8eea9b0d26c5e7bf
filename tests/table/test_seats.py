import pytest

from tallycam.table.seats import SeatError, Seats, bearing_of, direction_of

NAMES = ("Ana", "Ben", "Cy", "Dee")


def test_the_first_sits_at_the_bottom_and_the_rest_go_clockwise():
    seats = Seats.evenly(NAMES)
    down_left_up_right = [(0, 1), (-1, 0), (0, -1), (1, 0)]
    assert tuple(seats.nearest(bearing_of(way))[0][0] for way in down_left_up_right) == NAMES
    assert direction_of(seats.bearing("Ben")) == pytest.approx((-1, 0))


@pytest.mark.parametrize(
    ("text", "bearings"),
    [
        ("", (0, 90, 180, 270)),
        ("ana=Top", (180, 270, 0, 90)),
        ("Ana = 7, CY=top left", (30, 82.5, 135, 262.5)),
    ],
)
def test_players_without_a_place_are_spread_between_the_others(text, bearings):
    assert Seats.parse(NAMES, text).bearings == pytest.approx(bearings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Eve=top", "not playing"),
        ("Ana=13", "cannot read"),
        ("top", "cannot read"),
        ("Ana=top,Ben=top", "must differ"),
        ("Ana=bottom,Ben=right,Cy=left", "clockwise"),
    ],
)
def test_seats_that_cannot_be_are_refused(text, cause):
    with pytest.raises(SeatError, match=cause):
        Seats.parse(NAMES, text)
