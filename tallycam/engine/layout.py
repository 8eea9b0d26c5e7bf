"""Number grids as they lie on the table, face down or up: who sees what, triples and sums."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Final, Literal, NamedTuple

from tallycam.engine.setup import Name, RuleError, Setup, check_within
from tallycam.engine.shapes import whole_number
from tallycam.language import Phrase

TRIPLE = 3

FACE_DOWN: Final = "?"
UNREADABLE: Final = "x"
Cell = int | Literal["?", "x"] | None
"""A card's value, `FACE_DOWN`, `UNREADABLE`, or `None` for a gap."""
Rows = tuple[tuple[Cell, ...], ...]


def _read_cell(value: Any, what: str) -> Any:
    return value if value in (None, FACE_DOWN, UNREADABLE) else whole_number(value, what)


Grids = Mapping[Name, Sequence[Sequence[Annotated[Cell, _read_cell]]]]
"""Each player's own grid as they see it: first row farthest from them, first column on the left."""


class Place(NamedTuple):
    """Where a card lies in its owner's own grid, counted from 0."""

    owner: str
    row: int
    column: int

    @property
    def phrase(self) -> Phrase:
        where = Phrase("{name}'s row {row}, column {column}")
        return where(name=self.owner, row=self.row + 1, column=self.column + 1)

    @property
    def card(self) -> Phrase:
        return Phrase("the card at {place}")(place=self.phrase)

    def __str__(self) -> str:
        return self.phrase.text()


@dataclass(frozen=True)
class Triple:
    """Three equal cards side by side among one player's cards."""

    player: str
    value: int
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Tally:
    """One player's sum, itemised: the face-up cards that count once triples have gone."""

    own: tuple[int, ...]
    shared: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.own) + sum(self.shared)


@dataclass(frozen=True)
class Layout:
    """Every player's grid. A shared card is stored once, with its owner."""

    setup: Setup
    grids: Mapping[str, Rows]

    @classmethod
    def of(cls, setup: Setup, grids: Grids) -> "Layout":
        """Checks that everybody has a grid of this game's shape and cards."""
        height, width = setup.box.shape
        named = setup.for_everyone(grids, Phrase("grid"))
        for name, rows in named.items():
            if len(rows) != height or any(len(row) != width for row in rows):
                raise RuleError(
                    "{name}'s grid must have {height} rows of {width}, gaps included",
                    name=name,
                    height=height,
                    width=width,
                )
        layout = cls(setup, {name: tuple(map(tuple, rows)) for name, rows in named.items()})
        for place in layout.places():
            cell = layout[place]
            is_value = type(cell) is int and cell in setup.box.values
            if not is_value and cell not in (None, FACE_DOWN, UNREADABLE):
                check_within(setup.box.values, cell, place.card)
        return layout

    @classmethod
    def dealt(cls, setup: Setup) -> "Layout":
        cell: Cell = FACE_DOWN
        face_down = ((cell,) * setup.box.shape.columns,) * setup.box.shape.rows
        return cls(setup, dict.fromkeys(setup.names, face_down))

    def __getitem__(self, place: Place) -> Cell:
        return self.grids[place.owner][place.row][place.column]

    def put(self, cells: Mapping[Place, Cell]) -> "Layout":
        grids = dict(self.grids)
        for (owner, row, column), cell in cells.items():
            rows = [list(each) for each in grids[owner]]
            rows[row][column] = cell
            grids[owner] = tuple(map(tuple, rows))
        return replace(self, grids=grids)

    def places(self) -> list[Place]:
        """Every place on the table, once."""
        rows, columns = self.setup.box.shape
        return [Place(n, r, c) for n in self.grids for r in range(rows) for c in range(columns)]

    def view(self, player: str) -> tuple[tuple[Place, ...], ...]:
        """The places that a player plays with, in rows: any shared column, then their own."""
        rows, columns = self.setup.box.shape
        own = tuple(tuple(Place(player, r, c) for c in range(columns)) for r in range(rows))
        if not self.setup.box.shared_column:
            return own
        neighbour = self.setup.left_of(player)
        shared = [Place(neighbour, row, columns - 1) for row in range(rows)]
        if self.setup.options.reverse_shared:
            shared.reverse()
        return tuple((place, *row) for place, row in zip(shared, own, strict=True))

    def places_of(self, player: str) -> list[Place]:
        return [place for row in self.view(player) for place in row]

    def face_down(self, player: str) -> list[Place]:
        return [place for place in self.places_of(player) if self[place] == FACE_DOWN]

    def finished(self) -> tuple[str, ...]:
        """The players who have no face-down card left."""
        return tuple(name for name in self.grids if not self.face_down(name))

    def unknown(self) -> list[Place]:
        """The cards whose values a final score still needs."""
        return [place for place in self.places() if isinstance(self[place], str)]

    def triples(self) -> tuple[Triple, ...]:
        """The triples that are due. One in a shared column is listed for both its players."""
        return tuple(
            Triple(name, value, run)
            for name in self.grids
            for run in self._runs(name)
            if isinstance(value := self[run[0]], int) and self[run[1]] == self[run[2]] == value
        )

    def struck(self) -> frozenset[Place]:
        """Every card that is in any triple, anyone's."""
        return frozenset(place for triple in self.triples() for place in triple.places)

    def without_triples(self) -> "Layout":
        return self.put(dict.fromkeys(self.struck()))

    def tallies(self) -> dict[str, Tally]:
        cleared = self.without_triples()
        return {name: cleared._tally(name) for name in self.grids}

    def showing(self) -> dict[str, int]:
        """What each would score from the face-up cards, with the triples that are due gone."""
        return {name: tally.total for name, tally in self.tallies().items()}

    def _tally(self, player: str) -> Tally:
        face_up = [
            (place.owner, value)
            for place in self.places_of(player)
            if isinstance(value := self[place], int)
        ]
        own = tuple(value for owner, value in face_up if owner == player)
        shared = tuple(value for owner, value in face_up if owner != player)
        return Tally(own, shared if self.setup.options.count_shared else ())

    def _runs(self, player: str) -> Iterator[tuple[Place, ...]]:
        rows = self.view(player)
        for line in (*zip(*rows, strict=True), *rows * self.setup.box.row_triples):
            yield from (line[start : start + TRIPLE] for start in range(len(line) - TRIPLE + 1))
