"""From observations to what lies in everybody's places, and for how long it has."""

from dataclasses import replace

from tallycam.engine.layout import UNREADABLE, Cell, Place
from tallycam.engine.setup import Setup
from tallycam.games.grid.board import Board
from tallycam.games.grid.settling import GOOD_GUESS, Seen
from tallycam.games.grid.sheet import RoundSheet
from tallycam.vision.cards import Card
from tallycam.vision.tracking.observation import Gap, Observation, TrackedCard, gap_at

ONE_CHANGE = 0.5
"""Cards that come within so many seconds of each other are taken to have come together."""


class Sight:
    def __init__(self, setup: Setup, board: Board) -> None:
        self.sheet: RoundSheet | None = None
        self.stirred_at = 0.0
        """When a hand was last over anybody's cards."""
        self.gaps: tuple[Gap, ...] = ()
        self.surveys = 0
        self._setup, self._board = setup, board
        self._cards: dict[int, TrackedCard] = {}
        self._located: set[int] | None = None
        self._placed: object = None
        self._tracks: dict[Place, int] = {}
        self._since: dict[Place, tuple[Cell, float]] = {}

    @property
    def cards(self) -> list[Card]:
        return [each.card for each in self._cards.values()]

    def seen(self, time: float) -> Seen | None:
        if self.sheet is None or self._placed is None:
            return None
        ages = {place: time - since for place, (_, since) in self._since.items()}
        return Seen(self.sheet, ages, self._hidden())

    def look_again(self) -> None:
        """Search and read the whole table with the next frame, taking nothing for granted."""
        self.surveys += 1
        self._located = self._placed = None

    def see(self, observation: Observation) -> bool:
        """Returns whether `sheet` is new."""
        self._board.follow(observation)
        self._cards = {each.track: each for each in observation.cards}
        if observation.cut or self._hidden():
            self.stirred_at = observation.time
        gist = [*map(_gist, observation.cards)], [gap.doubt for gap in observation.gaps]
        is_news = gist != self._placed or observation.cut
        if is_news and (self._located != set(self._cards) or self.sheet is None):
            self._locate(observation)
        if is_news or observation.bump:
            self.gaps = self._board.gaps(self.cards)
        if not is_news:
            return False
        # A new gap is judged with the next frame.
        is_judged = all(gap_at(gap, observation.gaps) for gap in self.gaps)
        self._placed = gist if is_judged else None
        if is_judged:
            self._place(observation)
        return is_judged

    def _hidden(self) -> frozenset[Place]:
        tracked = ((place, self._cards.get(track)) for place, track in self._tracks.items())
        return frozenset(place for place, card in tracked if card and card.occluded)

    def _locate(self, observation: Observation) -> None:
        old = [c.card for c in observation.cards if observation.time - c.since > ONE_CHANGE]
        self._board.locate(self.cards, old, observation.size)
        self._located = set(self._cards)

    def _place(self, observation: Observation) -> None:
        placements = self._board.placements(self.cards, observation.gaps)
        self.sheet = None if placements is None else RoundSheet(self._setup, placements)
        slots = {p: self.sheet[p] for p in self.sheet.layout.places()} if self.sheet else {}
        # Best guesses that take turns at an unsure card are no change.
        looks = {
            p: UNREADABLE if slot.card and slot.doubt else slot.value for p, slot in slots.items()
        }
        unchanged = {p: known for p, known in self._since.items() if looks.get(p, ()) == known[0]}
        self._since = {place: (look, observation.time) for place, look in looks.items()} | unchanged
        tracked = {each.card: each for each in observation.cards}
        held = {place: tracked[slot.card] for place, slot in slots.items() if slot.card}
        self._tracks = {place: each.track for place, each in held.items()}
        self.sheet = self.sheet and self.sheet.with_slots(
            {place: replace(slots[place], design=each.design) for place, each in held.items()}
        )


def _gist(seen: TrackedCard) -> tuple[object, ...]:
    """All that the referee goes by."""
    card = seen.card
    return seen.track, card.reading, card.doubt, card.confidence >= GOOD_GUESS, seen.design
