"""A round's final grids as they were seen: what they score, and what is still open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, product

from tallycam.engine.games import start
from tallycam.engine.layout import Cell, Layout, Place, Rows
from tallycam.engine.rounds import TypeRound
from tallycam.engine.setup import Setup, check_within
from tallycam.games.grid.gaps import stray_gaps
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.cards import Doubt

Sums = dict[str, int]


@dataclass(frozen=True)
class RoundSheet:
    setup: Setup
    placements: Mapping[str, tuple[Placement, ...]]
    """For each player, every way in which their cards may lie, likeliest first."""
    finishers: tuple[str, ...] = ()
    """Who may have finished: one if that is known, none if anybody may have."""

    @classmethod
    def of_layout(cls, layout: Layout) -> "RoundSheet":
        placements = {name: (Placement.of_values(rows),) for name, rows in layout.grids.items()}
        return cls(layout.setup, placements)

    def __getitem__(self, place: Place) -> Slot:
        return self.placements[place.owner][0].slots[place.row][place.column]

    @cached_property
    def layout(self) -> Layout:
        """The best guess."""
        return Layout.of(
            self.setup, {name: ways[0].values for name, ways in self.placements.items()}
        )

    @cached_property
    def unsure(self) -> tuple[Place, ...]:
        """Cards in doubt or face down, and gaps where a card may have been overlooked."""
        stray = stray_gaps(self.layout)

        def is_open(place: Place) -> bool:
            slot = self[place]
            if slot.value is None and slot.doubt in (Doubt.COVERED, Doubt.UNCLEAR):
                return place in stray  # Where a triple explains the gap, it is only the cloth.
            return slot.doubt is not None or isinstance(slot.value, str)

        return tuple(filter(is_open, self.layout.places()))

    @cached_property
    def ambiguous(self) -> tuple[str, ...]:
        """The players whose placement is open, where that can change somebody's score."""
        return tuple(name for name in self.setup.names if self._placement_sums[name])

    def is_only_the_way_up(self, name: str) -> bool:
        """Whether all that is open about a player's placement is the side that they sit at."""
        first, *others = self.placements[name]
        return [way.values for way in others] == [first.turned().values]

    @property
    def needs_finisher(self) -> bool:
        sums = self.layout.showing()
        results = [self._scored(sums, name) for name in self.finishers or self.setup.names]
        return any(result != results[0] for result in results)

    def scores(self, *, trust_guesses: bool) -> dict[str, int | None]:
        """Each player's score for the round, or `None` where it hangs on something open.

        With `trust_guesses`, the best reading of an unsure card is taken as its value.
        """
        open_places = self.layout.unknown() if trust_guesses else self.unsure
        outcomes = [self.layout.showing(), *self._value_sums(list(open_places))]
        outcomes += [sums for each in self._placement_sums.values() for sums in each]
        low = {name: min(sums[name] for sums in outcomes) for name in self.setup.names}
        high = {name: max(sums[name] for sums in outcomes) for name in self.setup.names}
        # Doubling only ever depends on who has less, so the extremes stand for all between.
        finishers = self.finishers or self.setup.names
        results = [self._scored(sums, name) for sums in (low, high) for name in finishers]
        return {
            name: score
            if low[name] == high[name] and all(r[name] == score for r in results)
            else None
            for name, score in results[0].items()
        }

    def with_value(self, place: Place, value: int | None) -> "RoundSheet":
        """A person says what lies at a place of the likeliest placement; `None` is a gap."""
        rows, columns = self.setup.box.shape
        check_within(range(1, rows + 1), place.row + 1, "a row")
        check_within(range(1, columns + 1), place.column + 1, "a column")
        if value is not None:
            check_within(self.setup.box.values, value, f"the card at {place}")
        card, told = self[place].card, replace(self[place], value=value, doubt=None)
        ways: list[Placement] = []
        for way in self.placements[place.owner]:
            same_card = (cell for cell, slot in way.items() if card and slot.card is card)
            cell = next(same_card, None if ways else (place.row, place.column))
            if cell is not None:
                ways.append(way.put({cell: told}))
            elif card or value is None:
                ways.append(way)  # Only a card that was overlooked rules the other ways out.
        return replace(self, placements={**self.placements, place.owner: tuple(ways)})

    def with_slots(self, slots: Mapping[Place, Slot]) -> "RoundSheet":
        """With other slots in the likeliest placements."""
        placements = {
            name: (
                first.put({(r, c): s for (owner, r, c), s in slots.items() if owner == name}),
                *rest,
            )
            for name, (first, *rest) in self.placements.items()
        }
        return replace(self, placements=placements) if slots else self

    def with_placement(self, name: str, index: int) -> "RoundSheet":
        ways = self.placements[name]
        check_within(range(1, len(ways) + 1), index + 1, f"{name}'s layout")
        # A column between two grids may have been offered to both.
        left = {
            other: tuple(way for way in theirs if way.cards.isdisjoint(ways[index].cards)) or theirs
            for other, theirs in self.placements.items()
        }
        return replace(self, placements={**left, name: (ways[index],)})

    def with_turned(self, name: str) -> "RoundSheet":
        """A person says that the grid is shown upside down."""
        ways = tuple(way.turned() for way in self.placements[name])
        return replace(self, placements={**self.placements, name: ways})

    def _scored(self, sums: Sums, finisher: str) -> Sums:
        return start(self.setup).apply(TypeRound(sums, finisher)).scores

    def _value_sums(self, places: list[Place]) -> Iterator[Sums]:
        """The sums as the open cards take each value: all alike for triples, and one by one."""
        for group in [places, *([place] for place in places if len(places) > 1)]:
            values: list[Cell] = [*self.setup.box.values, None] if group else []
            for value in values:
                yield self.layout.put(dict.fromkeys(group, value)).showing()

    @cached_property
    def _placement_sums(self) -> dict[str, list[Sums]]:
        """For each player, the sums that their placements lead to, unless that is all one."""
        return {name: list(self._differing_sums(name)) for name in self.setup.names}

    def _differing_sums(self, name: str) -> Iterator[Sums]:
        if len(self.placements[name]) == 1:
            return
        # A placement reaches no further than the columns shared with the two neighbours.
        _, *others = self.setup.clockwise_from(name)
        neighbours = dict.fromkeys((others[0], others[-1]) if self.setup.box.shared_column else ())
        for theirs in product(*(self.placements[each] for each in neighbours)):
            fixed = {each: way.values for each, way in zip(neighbours, theirs, strict=True)}
            sums = [self._sums(fixed | {name: self._filled(way)}) for way in self.placements[name]]
            if any(each != sums[0] for each in sums):
                yield from sums

    def _filled(self, way: Placement) -> Rows:
        """With cards, and no triple of them, wherever one may lie unseen."""
        values = cycle(self.setup.box.values[-2:])
        return way.put({cell: Slot(next(values)) for cell in way.unseen}).values

    def _sums(self, grids: dict[str, Rows]) -> Sums:
        return replace(self.layout, grids={**self.layout.grids, **grids}).showing()
