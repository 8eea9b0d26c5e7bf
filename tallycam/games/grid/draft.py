"""A round that people are putting together from photos and taps, before it is scored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tallycam.engine import RuleError
from tallycam.engine.layout import Layout, Place
from tallycam.engine.rounds import GridGame, ScoreRound
from tallycam.games.grid.photo import GridReading
from tallycam.games.grid.sheet import RoundSheet
from tallycam.table.steps import steps_of
from tallycam.table.table import Table
from tallycam.vision.cards import Image, Reading
from tallycam.vision.teaching import Lesson, lesson_from_correction


@dataclass(frozen=True, eq=False)
class Photo:
    image: Image
    stamp: int


@dataclass(frozen=True)
class Draft:
    number: int
    """Of the round, from 1. If that round has been scored, the draft corrects it."""
    sheet: RoundSheet
    photos: Mapping[str, Photo] = field(default_factory=dict)

    @classmethod
    def of(cls, game: GridGame, number: int, seen: RoundSheet | None) -> "Draft":
        """Starts from what is known of the round, which may be nothing."""
        _check_round(game, number)
        is_past = number <= len(game.rounds)
        known = game.rounds[number - 1] if is_past else game
        sheet = as_seen(known.layout or Layout.dealt(game.setup), None if is_past else seen)
        return cls(number, sheet).with_finisher(known.finisher)

    @property
    def finisher(self) -> str | None:
        return next(iter(self.sheet.finishers), None)

    def with_finisher(self, name: str | None) -> "Draft":
        return replace(self, sheet=replace(self.sheet, finishers=(name,) if name else ()))

    def with_photo(self, name: str, photo: Photo, reading: GridReading) -> "Draft":
        sheet = replace(self.sheet, placements={**self.sheet.placements, name: reading.placements})
        return replace(self, sheet=sheet, photos={**self.photos, name: photo})

    def score(self, table: Table, revision: int) -> None:
        if self.sheet.ambiguous:
            raise RuleError(f"first say how {self.sheet.ambiguous[0]}'s cards lie")
        event = ScoreRound(self.sheet.layout.grids, self.finisher)
        _check_round(grid_game(table), self.number)
        steps = list(steps_of(table.snapshot()))
        if self.number > len(steps):
            table.apply(event, revision=revision)
        else:
            step = steps[self.number - 1]
            table.replace(step.index, event, count=len(step.events), revision=revision)

    def lessons(self) -> Iterator[Lesson]:
        """One for each photographed card whose value people corrected or confirmed."""
        for place in self.sheet.layout.places():
            if lesson := self._lesson(place):
                yield lesson

    def _lesson(self, place: Place) -> Lesson | None:
        slot, photo = self.sheet[place], self.photos.get(place.owner)
        if not (slot.card and photo and isinstance(slot.value, int)) or slot.doubt:
            return None
        reading = Reading.number(slot.value)
        if slot.card.sure and slot.card.reading == reading:
            return None
        return lesson_from_correction(reading, photo.image, slot.card.corners)


def as_seen(layout: Layout, seen: RoundSheet | None) -> RoundSheet:
    """The game's cards, with the camera's doubts about those that it still sees the same."""
    sheet = RoundSheet.of_layout(layout)
    if seen is None:
        return sheet
    same = (place for place in layout.places() if seen[place].value == layout[place])
    return sheet.with_slots({place: seen[place] for place in same})


def grid_game(table: Table) -> GridGame:
    state = table.state
    if not isinstance(state, GridGame):
        raise RuleError(f"{table.setup.game} is not played in rounds")
    return state


def _check_round(game: GridGame, number: int) -> None:
    if not 1 <= number <= len(game.rounds) + (not game.over):
        raise RuleError(f"this game has no round {number}")
