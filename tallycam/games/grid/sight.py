"""From frames to what lies in everybody's places, and for how long it has."""

from dataclasses import replace

from tallycam.engine.layout import UNREADABLE, Cell, Place
from tallycam.engine.setup import Setup
from tallycam.games.grid.board import Board
from tallycam.games.grid.colours import Colours
from tallycam.games.grid.settling import GOOD_GUESS, Seen
from tallycam.games.grid.sheet import RoundSheet
from tallycam.vision.cards import Card, Frame
from tallycam.vision.geometry import Points
from tallycam.vision.tracking.backs import KnowingBacks
from tallycam.vision.tracking.designs import Design, Designs
from tallycam.vision.tracking.fusion import Fusion, Reader
from tallycam.vision.tracking.motion import Motion
from tallycam.vision.tracking.tracks import Track
from tallycam.vision.tracking.verdicts import Verdicts

GAPS_EVERY = 0.5
"""Seconds between looks at a gap that is in doubt, which no card's track would prompt."""
ONE_CHANGE = 0.5
"""Cards that come within so many seconds of each other are taken to have come together."""


class Sight:
    def __init__(self, setup: Setup, reader: Reader, board: Board) -> None:
        self.sheet: RoundSheet | None = None
        self.stirred_at = 0.0
        """When a hand was last over anybody's cards."""
        self._setup, self._board = setup, board
        self._colours, self._deck = Colours(setup.game), Designs()
        self._fusion = Fusion(KnowingBacks(reader, self._deck))
        self._arrangement = self._probed = -1
        self._looked_at = 0.0
        self._tracks: dict[Place, Track] = {}
        self._since: dict[Place, tuple[Cell, float]] = {}
        self._designs: dict[Card, Design | None] = {}

    @property
    def cards(self) -> list[Card]:
        """One for each track, as the rest of the deck explains it."""
        return list(self._designs)

    def seen(self, time: float) -> Seen | None:
        if self.sheet is None or self._fusion.upset:
            return None
        ages = {place: time - since for place, (_, since) in self._since.items()}
        return Seen(self.sheet, ages, frozenset(p for p, t in self._tracks.items() if t.hidden))

    def look_again(self) -> None:
        """Search and read the whole table with the next frame, taking nothing for granted."""
        self._fusion.survey()
        self._arrangement = self._probed = -1
        self._colours.look_again()

    def see(self, frame: Frame, motion: Motion) -> bool:
        """Returns whether `sheet` is new."""
        self._board.follow(motion)
        read = self._fusion.see(frame, motion)
        if self._fusion.upset or any(track.hidden for track in self._tracks.values()):
            self.stirred_at = frame.time
        gaps = self._doubtful_gaps() if frame.time - self._looked_at >= GAPS_EVERY else []
        if self._fusion.upset or not (read or gaps):
            return False
        if self._arrangement == self._fusion.arrangement:
            self._fusion.probe(frame, motion, gaps, sure=False)  # Something does lie there.
        before, self._designs = self._designs, self._recognised(frame)
        news = list(map(_gist, self._designs.items())) != list(map(_gist, before.items()))
        rearranged = self._arrangement != self._fusion.arrangement
        if rearranged or (news and self.sheet is None):
            self._locate(frame, motion)
        if news or rearranged or gaps:
            self._place(frame)
        return bool(news or rearranged or gaps)

    def _recognised(self, frame: Frame) -> dict[Card, Design | None]:
        designs = self._deck.sort(frame, self._fusion.tracks)
        verdicts = Verdicts(self._deck.known)
        judged = {track: verdicts.on(track.card, design) for track, design in designs.items()}
        cards = self._colours.revise(frame, {track: card for track, (card, _) in judged.items()})
        return {cards[track]: design for track, (_, design) in judged.items()}

    def _locate(self, frame: Frame, motion: Motion) -> None:
        """The finder can miss a card that the reader, shown the very place, does not."""
        self._find_grids(frame)
        empty = self._board.empty_places(self.cards)
        if len(empty) != self._probed and self._fusion.probe(frame, motion, empty, sure=True):
            self._designs = self._recognised(frame)
            self._find_grids(frame)
        self._probed = len(empty)

    def _find_grids(self, frame: Frame) -> None:
        lying = zip(self.cards, self._fusion.tracks, strict=True)
        old = [card for card, track in lying if frame.time - track.since > ONE_CHANGE]
        self._board.locate(self.cards, old, (frame.image.shape[1], frame.image.shape[0]))
        self._arrangement = self._fusion.arrangement

    def _place(self, frame: Frame) -> None:
        self._looked_at = frame.time
        placements = self._board.placements(self.cards, frame.image)
        self.sheet = None if placements is None else RoundSheet(self._setup, placements)
        slots = {p: self.sheet[p] for p in self.sheet.layout.places()} if self.sheet else {}
        # Best guesses that take turns at an unsure card are no change.
        looks = {
            p: UNREADABLE if slot.card and slot.doubt else slot.value for p, slot in slots.items()
        }
        unchanged = {p: known for p, known in self._since.items() if looks.get(p, ()) == known[0]}
        self._since = {place: (look, frame.time) for place, look in looks.items()} | unchanged
        track_of = dict(zip(self.cards, self._fusion.tracks, strict=True))
        self._tracks = {place: track_of[slot.card] for place, slot in slots.items() if slot.card}
        self.sheet = self.sheet and self.sheet.with_slots(
            {p: replace(s, design=self._designs[s.card]) for p, s in slots.items() if s.card}
        )

    def _doubtful_gaps(self) -> list[Points]:
        unsure = self.sheet.unsure if self.sheet else ()
        return [self._board.outline(place) for place in unsure if place not in self._tracks]


def _gist(known: tuple[Card, Design | None]) -> tuple[object, ...]:
    """All that a referee goes by."""
    card, design = known
    return card.reading, card.doubt, card.confidence >= GOOD_GUESS, design
