"""One player's grid, with what was seen in each of its places."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from tallycam.engine.layout import FACE_DOWN, UNREADABLE, Cell, Rows
from tallycam.engine.setup import Setup
from tallycam.vision.cards import BACK, MAYBE_BACK, UNKNOWN, Card, Doubt, Expectation, Face


def expectation(setup: Setup) -> Expectation:
    """What a reader may assume in this game."""
    return Expectation(symbols=False, values=setup.box.values, bands=setup.box.colours)


@dataclass(frozen=True, slots=True)
class Slot:
    value: Cell = None
    card: Card | None = None
    doubt: Doubt | None = None
    design: int | None = field(default=None, compare=False)
    """Cards of one design have one value, whichever that is."""
    photo: int = 0
    """Which of several photos of the table the card's corners are in."""

    @classmethod
    def of(cls, card: Card, values: range) -> "Slot":
        no_numeral = card.reading == UNKNOWN and dict(card.odds).get(BACK, 0) >= MAYBE_BACK
        if card.reading.face is Face.BACK or no_numeral:
            return cls(FACE_DOWN, card, card.doubt)
        if card.reading.value in values:
            return cls(card.reading.value, card, card.doubt)
        return cls(UNREADABLE, card, card.doubt or Doubt.UNCLEAR)

    def out_of_sight(self, doubt: Doubt | None) -> "Slot":
        """What lay here, though it may since have been swapped."""
        return Slot(self.value, self.card, doubt)

    @property
    def runner_up(self) -> int | None:
        """The likeliest value other than this one."""
        others = (reading.value for reading, _ in self.card.odds) if self.card else ()
        return next((value for value in others if value not in (None, self.value)), None)


@dataclass(frozen=True, slots=True)
class Placement:
    """One way in which the cards that were seen can fill a player's grid."""

    slots: tuple[tuple[Slot, ...], ...]

    @classmethod
    def of(cls, slots: Mapping[tuple[int, int], Slot]) -> "Placement":
        """From every row and column."""
        rows, columns = (range(1 + last) for last in max(slots))
        return cls(tuple(tuple(slots[row, column] for column in columns) for row in rows))

    @classmethod
    def of_values(cls, rows: Rows) -> "Placement":
        return cls(tuple(tuple(map(Slot, row)) for row in rows))

    @property
    def values(self) -> Rows:
        return tuple(tuple(slot.value for slot in row) for row in self.slots)

    @property
    def cards(self) -> set[Card]:
        return {slot.card for _, slot in self.items() if slot.card}

    @property
    def unseen(self) -> dict[tuple[int, int], Doubt | None]:
        """The places where a card may lie though none was found, each with the reason."""
        return {at: s.doubt for at, s in self.items() if s.value == UNREADABLE and not s.card}

    def items(self) -> Iterator[tuple[tuple[int, int], Slot]]:
        return (((r, c), slot) for r, row in enumerate(self.slots) for c, slot in enumerate(row))

    def put(self, slots: Mapping[tuple[int, int], Slot]) -> "Placement":
        return Placement.of({**dict(self.items()), **slots})

    def turned(self) -> "Placement":
        """As seen from across the table."""
        return Placement(tuple(row[::-1] for row in self.slots[::-1]))

    def shifted(self, across: int, down: int = 0) -> "Placement":
        """Gaps come in at one side, and what goes out at the other is dropped."""
        slots = dict(self.items())
        return Placement.of({(r, c): slots.get((r - down, c - across), Slot()) for r, c in slots})

    def slid(self) -> Iterator["Placement"]:
        """This placement, and each other that its empty outer rows and columns leave room for."""
        yield self
        if cells := [cell for cell, slot in self.items() if slot.value is not None]:
            rows, columns = zip(*cells, strict=True)
            downs = range(-min(rows), len(self.slots) - max(rows))
            acrosses = range(-min(columns), len(self.slots[0]) - max(columns))
            yield from (self.shifted(a, d) for d, a in product(downs, acrosses) if a or d)

    def lines(self) -> list[str]:
        """The rows, to be printed one above the other."""
        return ["".join(f"{sign(cell):>3}" for cell in row) for row in self.values]

    def __str__(self) -> str:
        """The rows in a line, in signs that every language shares."""
        return " / ".join(" ".join(map(sign, row)) for row in self.values)


def sign(cell: Cell) -> str:
    return "." if cell is None else str(cell)
