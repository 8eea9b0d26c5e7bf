"""What is in the camera's way, and when to say so."""

from collections import Counter
from collections.abc import Sequence

from tallycam.games.grid import phrases
from tallycam.games.grid.sheet import RoundSheet
from tallycam.table.language import Phrase
from tallycam.table.seats import PLACES, Seats, angle_between

PATIENCE = 2.0
"""Seconds for which something must be in the way to be worth a word."""
NAGGING = 60.0
"""Seconds within which the same thing is not said again."""


class Hints:
    def __init__(self) -> None:
        self._since: dict[str, float] = {}
        self._said_at: dict[str, float] = {}

    def to_say(self, hints: Sequence[Phrase], time: float) -> list[Phrase]:
        """Takes all that is in the way now. Each is returned once, when it has lasted."""
        present = {hint.text(): hint for hint in hints}
        self._since = {text: self._since.get(text, time) for text in present}
        due = [
            text
            for text, since in self._since.items()
            if time - since >= PATIENCE and self._said_at.get(text, -NAGGING) <= since - NAGGING
        ]
        self._said_at |= dict.fromkeys(due, time)
        return [present[text] for text in due]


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
