"""What is in the camera's way, and who sits where, in words."""

from collections import Counter

from tallycam.games.grid import phrases
from tallycam.games.grid.sheet import RoundSheet
from tallycam.language import Phrase
from tallycam.table.seats import PLACES, Seats, angle_between


def in_the_way(sheet: RoundSheet) -> dict[str, Phrase]:
    """The chief trouble of each player who has one that people can mend."""
    hints = {}
    for name in sheet.setup.names:
        doubts = {place: sheet[place].doubt for place in sheet.unsure if place.owner == name}
        mendable = Counter(doubt for doubt in doubts.values() if doubt in phrases.TROUBLE)
        for chief, _ in mendable.most_common(1):
            row, *more = {place.row for place, doubt in doubts.items() if doubt is chief}
            part = phrases.GRID if more else phrases.ROW[row]
            hints[name] = phrases.IN_THE_WAY(name=name, part=part, trouble=phrases.TROUBLE[chief])
    return hints


def side_at(bearing: float) -> Phrase:
    return phrases.SIDE[min(PLACES, key=lambda side: angle_between(PLACES[side], bearing))]


def seats_found(seats: Seats) -> Phrase:
    each = (phrases.SEAT(name=name, side=side_at(seats.bearing(name))) for name in seats.names)
    return phrases.SEATS(seats=Phrase.joined(each, ", "))
