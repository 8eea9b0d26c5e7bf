from tallycam.vision.geometry import UNIT_SQUARE
from tallycam.vision.reading.crowding import with_room


def square(left, side=10):
    return UNIT_SQUARE * side + (left, 0)


def test_the_first_in_each_place_is_kept():
    panel, overlapping = square(2, side=4), square(7)
    assert with_room([square(0), panel, square(1), overlapping]) == [0, 3]


def test_places_may_be_taken_already():
    assert with_room([square(1), square(20)], taken=[square(0)]) == [1]
    assert with_room([], taken=[square(0)]) == with_room([]) == []
