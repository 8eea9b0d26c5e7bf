"""A round that people are putting together from photos and taps, before it is scored.

A draft holds only what people have added. The rest shows through from the game, so a draft of
the round in progress goes on following the camera. Each round has at most one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any

from tallycam.engine import RuleError
from tallycam.engine.layout import Cell, Layout, Place
from tallycam.engine.rounds import GridGame, ScoreRound
from tallycam.games.grid.crosscheck import check_distinct
from tallycam.games.grid.overview import Overview, Photo
from tallycam.games.grid.saving import Placements, placements_from_json, placements_to_json
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Slot
from tallycam.language import Phrase
from tallycam.table.lessons import lesson_notes
from tallycam.table.log import Lasts, Note
from tallycam.table.steps import Step, steps_of
from tallycam.table.store import StaleError
from tallycam.table.table import Table
from tallycam.vision.annotate import shrunk
from tallycam.vision.cards import Image, Reading
from tallycam.vision.geometry import Points, as_points
from tallycam.vision.sources.photos import encode_jpeg, load_photo
from tallycam.vision.teaching import Lesson, lesson_from_correction

DRAFT = "draft"
KEPT_SIDE, KEPT_QUALITY = 1600, 80  # Enough to check a card by eye, and to learn it.


class NoDraftError(StaleError):
    """It was scored or discarded, or its round was."""


def kept(table: Table, image: Image, side: int = KEPT_SIDE) -> Photo:
    scale = min(1.0, side / max(image.shape[:2]))
    return Photo(table.keep_picture(encode_jpeg(shrunk(image, scale), KEPT_QUALITY)), scale)


Photos = Mapping[str, tuple[Photo, ...]]


@dataclass(frozen=True)
class Draft:
    id: int
    number: int
    """Of the round, from 1. It follows the round when an earlier one is removed."""
    step: Step | None
    """The round that it corrects, if that has been scored."""
    known: RoundSheet
    """What the game has of the round, which may be nothing."""
    opened: int = 0
    """The table's serial when somebody last asked for it."""
    placements: Placements = field(default_factory=dict)
    """Of the players who have a photo."""
    photos: Photos = field(default_factory=dict)
    """For each of them, those that `Slot.photo` counts through."""
    told: Mapping[Place, tuple[Cell, int | None]] = field(default_factory=dict)
    """The other players' cards that were tapped in: as the game had them, and as people say."""
    finishers: tuple[str, ...] | None = None
    """`None` until people have said."""
    overview: Overview | None = None

    @property
    def sheet(self) -> RoundSheet:
        return self.over(self.known)

    @property
    def finisher(self) -> str | None:
        return next(iter(self.sheet.finishers), None)

    @property
    def is_blank(self) -> bool:
        return not (self.placements or self.told or self.finishers or self.overview)

    def over(self, known: RoundSheet) -> RoundSheet:
        """What was told of a card gives way once the camera has seen another in its place."""
        names = known.setup.names
        told = {
            place: Slot(value)
            for place, (was, value) in self.told.items()
            if place.owner in names
            if (now := known[place].value) == was or isinstance(was, str) or isinstance(now, str)
        }
        ways = known.with_slots(told).placements
        finishers = known.finishers if self.finishers is None else self.finishers
        return RoundSheet(
            known.setup,
            {name: self.placements.get(name, ways[name]) for name in names},
            tuple(name for name in finishers if name in names),
        )

    def with_value(self, place: Place, value: int | None) -> "Draft":
        changed = self.with_sheet(self.sheet.with_value(place, value))
        if place.owner in self.placements:
            return changed
        return replace(self, told={**self.told, place: (self.known[place].value, value)})

    def with_sheet(self, sheet: RoundSheet, photos: Photos | None = None) -> "Draft":
        """Takes the grids of all who have a photo from this sheet. `photos` are new, by player."""
        photos = {**self.photos, **(photos or {})}
        placements = {name: ways for name, ways in sheet.placements.items() if name in photos}
        return replace(self, placements=placements, photos=photos)

    def source_of(self, place: Place) -> tuple[Photo, Points] | None:
        """The photo that shows this card, and its corners there."""
        if place.owner not in self.placements:
            return None
        slot = self.placements[place.owner][0].slots[place.row][place.column]
        if slot.card is None:
            return None
        photo = self.photos[place.owner][slot.photo]
        return photo, as_points(slot.card.corners) * photo.scale

    def is_on_overview(self, name: str) -> bool:
        return self.overview is not None and self.photos.get(name) == self.overview.photos

    def with_turned(self, name: str) -> "Draft":
        if name not in self.placements:
            raise RuleError("there is no photo for {name} to turn", name=name)
        overview = self.overview
        if overview and self.is_on_overview(name):
            spots = {**overview.spots, name: overview.spots[name].turned()}
            overview = replace(overview, spots=spots)
        return replace(self.with_sheet(self.sheet.with_turned(name)), overview=overview)

    def with_owners(self, owners: Mapping[str, str]) -> "Draft":
        """People have said whose each grid on the photo of the table is, by its present name."""
        assert self.overview is not None
        spots = {owners[name]: spot for name, spot in self.overview.spots.items()}
        return replace(
            self,
            placements={new: self.placements[old] for old, new in owners.items()},
            photos={new: self.photos[old] for old, new in owners.items()},
            overview=replace(self.overview, spots=spots, seats_open=False),
        )

    def save(self, table: Table, name: Phrase | None) -> None:
        """As one step for Undo, which calls it by this name."""
        data = {
            "id": self.id,
            "opened": self.opened,
            **placements_to_json(self.placements),
            "photos": {n: [[p.picture, p.scale] for p in each] for n, each in self.photos.items()},
            "told": [[*place, *pair] for place, pair in self.told.items()],
            "finishers": self.finishers,
            "overview": self.overview and asdict(self.overview),
        }
        about = (Lasts.PLACE, self.step.index) if self.step else (Lasts.STEP, 0)
        table.note({self._key: Note(DRAFT, data, *about)}, name)

    def discard(self, table: Table) -> None:
        name = Phrase("the discarding of round {number}")(number=self.number)
        table.note({self._key: None}, name)

    def score(self, table: Table, *, teach: bool, drop_later: bool) -> None:
        sheet = self.sheet
        if sheet.ambiguous:
            raise RuleError("first say how {name}'s cards lie", name=sheet.ambiguous[0])
        if self.overview and self.overview.seats_open:
            raise RuleError("first say who sits where")
        for name in self.placements:
            check_distinct(sheet, name)
        event = ScoreRound(sheet.layout.grids, self.finisher)
        index, count = (self.step.index, len(self.step.events)) if self.step else (table.length, 0)
        notes = {self._key: None, **lesson_notes(table, self._lessons(table) if teach else ())}
        table.replace(index, event, count=count, notes=notes, drop_later=drop_later)

    @property
    def _key(self) -> str:
        return f"{DRAFT}/{self.id}"

    def _lessons(self, table: Table) -> Iterator[Lesson]:
        """One for each photographed card whose value people corrected or confirmed."""
        image = cache(lambda photo: load_photo(table.picture(photo.picture)))
        for name, (way, *_) in self.placements.items():
            for cell, slot in way.items():
                source = self.source_of(Place(name, *cell))
                if not (source and slot.card) or slot.doubt or not isinstance(slot.value, int):
                    continue
                reading, (photo, corners) = Reading.number(slot.value), source
                if not (slot.card.sure and slot.card.reading == reading):
                    yield lesson_from_correction(reading, image(photo), corners)


def drafts_of(table: Table, seen: RoundSheet | None = None) -> list[Draft]:
    """The one that was asked for last comes last."""
    notes = [note for note in table.notes.values() if note.kind == DRAFT]
    steps = list(steps_of(table.snapshot())) if notes else []
    numbers = {step.index: number for number, step in enumerate(steps, 1)}
    drafts = [
        _loaded(_blank(table, steps, number, seen), note.data)
        for note in notes
        if (number := _number(table, note, numbers))
    ]
    return sorted(drafts, key=lambda draft: draft.opened)


def draft_of(table: Table, draft_id: int | None, seen: RoundSheet | None = None) -> Draft:
    """By default the one that was asked for last."""
    drafts = [each for each in drafts_of(table, seen) if draft_id in (None, each.id)]
    if not drafts:
        raise NoDraftError("that round is no longer being put together")
    return drafts[-1]


def open_draft(table: Table, number: int) -> None:
    """A draft of that round that is already under way goes on."""
    game = grid_game(table)
    if not 1 <= number <= len(game.rounds) + (not game.over):
        raise RuleError("this game has no round {number}", number=number)
    if under_way := next((each for each in drafts_of(table) if each.number == number), None):
        replace(under_way, opened=table.serial + 1).save(table, None)
    else:
        blank = _blank(table, list(steps_of(table.snapshot())), number, None)
        blank.save(table, Phrase("the opening of round {number}")(number=number))


def as_seen(layout: Layout, seen: RoundSheet | None) -> RoundSheet:
    """The game's cards, with the camera's doubts about those that it still sees the same."""
    sheet = RoundSheet.of_layout(layout)
    if seen is None or seen.setup != layout.setup:
        return sheet
    same = (place for place in layout.places() if seen[place].value == layout[place])
    return sheet.with_slots({place: seen[place] for place in same})


def grid_game(table: Table) -> GridGame:
    state = table.state
    if not isinstance(state, GridGame):
        raise RuleError("{game} is not played with grids", game=table.setup.game)
    return state


def _number(table: Table, note: Note, numbers: Mapping[int, int]) -> int | None:
    if note.lasts is Lasts.PLACE:
        return numbers.get(note.at)
    return None if table.state.over else len(numbers) + 1


def _blank(table: Table, steps: list[Step], number: int, seen: RoundSheet | None) -> Draft:
    step = steps[number - 1] if number <= len(steps) else None
    game = step.after if step else table.state
    assert isinstance(game, GridGame)
    played = game.rounds[-1] if step else game
    known = as_seen(played.layout or Layout.dealt(game.setup), None if step else seen)
    known = replace(known, finishers=(played.finisher,) if played.finisher else ())
    return Draft(table.serial + 1, number, step, known, opened=table.serial + 1)


def _loaded(blank: Draft, data: Mapping[str, Any]) -> Draft:
    overview = data["overview"] and Overview.from_json(data["overview"])
    return replace(
        blank,
        overview=overview if overview and overview.fits(blank.known.setup) else None,
        id=data["id"],
        opened=data["opened"],
        placements=placements_from_json(data),
        photos={name: tuple(Photo(*p) for p in each) for name, each in data["photos"].items()},
        told={Place(*place): (was, value) for *place, was, value in data["told"]},
        finishers=None if data["finishers"] is None else tuple(data["finishers"]),
    )
