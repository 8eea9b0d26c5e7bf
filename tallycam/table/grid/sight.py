"""From frames to what lies in everybody's places, and for how long it has."""

from dataclasses import replace

from tallycam.engine.layout import Cell, Place
from tallycam.engine.setup import Setup
from tallycam.table.grid.board import Board
from tallycam.table.grid.colours import settle_by_colour
from tallycam.table.grid.settling import Seen
from tallycam.table.grid.sheet import RoundSheet
from tallycam.vision.cards import Card, Frame, Image
from tallycam.vision.fusion import Fusion, Reader
from tallycam.vision.motion import Motion
from tallycam.vision.tracks import Track

GAPS_EVERY = 0.5
"""Seconds between looks at a gap that is in doubt, which no card's track would prompt."""


class Sight:
    def __init__(self, setup: Setup, reader: Reader, board: Board) -> None:
        self.sheet: RoundSheet | None = None
        self.cards: list[Card] = []
        self.stirred_at = 0.0
        """When a hand was last over anybody's cards."""
        self._setup, self._board, self._fusion = setup, board, Fusion(reader)
        self._arrangement = -1
        self._looked_at = 0.0
        self._in_grids: list[Track] = []
        self._since: dict[Place, tuple[Cell, float]] = {}
        self._by_colour: dict[tuple[Track, float], Card] = {}

    def seen(self, time: float) -> Seen | None:
        if self.sheet is None or self._fusion.upset:
            return None
        return Seen(self.sheet, {place: time - since for place, (_, since) in self._since.items()})

    def look_again(self) -> None:
        """Search and read the whole table with the next frame, taking nothing for granted."""
        self._fusion.survey()
        self._arrangement = -1

    def see(self, frame: Frame, motion: Motion) -> bool:
        """Returns whether `sheet` is new."""
        self._board.follow(motion)
        read = self._fusion.see(frame, motion)
        if self._fusion.upset or any(track.hidden for track in self._in_grids):
            self.stirred_at = frame.time
        recheck = frame.time - self._looked_at >= GAPS_EVERY and self._has_doubtful_gap()
        if self._fusion.upset or not (read or recheck):
            return False
        if self._arrangement != self._fusion.arrangement:
            self._locate(frame, motion)
        self.refresh(frame)
        return True

    def refresh(self, frame: Frame) -> None:
        self.cards, self._looked_at = self._with_colours(frame.image), frame.time
        placements = self._board.placements(self.cards, frame.image)
        self.sheet = None if placements is None else RoundSheet(self._setup, placements)
        slots = {p: self.sheet[p] for p in self.sheet.layout.places()} if self.sheet else {}
        self._since = {
            place: known if known and known[0] == slot.value else (slot.value, frame.time)
            for place, slot in slots.items()
            for known in [self._since.get(place)]
        }
        placed = {id(slot.card) for slot in slots.values()}
        tracks = zip(self._fusion.tracks, self.cards, strict=True)
        self._in_grids = [track for track, card in tracks if id(card) in placed]

    def _locate(self, frame: Frame, motion: Motion) -> None:
        size = frame.image.shape[1], frame.image.shape[0]
        self._board.locate(self._tracked(), size)
        # The finder can miss a card that the reader, shown the very place, does not.
        if self._fusion.probe(frame, motion, self._board.empty_places(self._tracked())):
            self._board.locate(self._tracked(), size)
        self._arrangement = self._fusion.arrangement

    def _tracked(self) -> list[Card]:
        return [track.card for track in self._fusion.tracks]

    def _with_colours(self, image: Image) -> list[Card]:
        """A verdict by colour is kept, since a hand may later hide the cards that proved it."""
        keys = [(track, track.since) for track in self._fusion.tracks]
        verdicts = {key: self._by_colour[key] for key in keys if key in self._by_colour}
        open_to_view = [key for key in keys if not key[0].hidden and key not in verdicts]
        settled = settle_by_colour(image, [t.card for t, _ in open_to_view], self._setup.game)
        verdicts |= {
            k: card for k, card in zip(open_to_view, settled, strict=True) if card is not k[0].card
        }
        self._by_colour = {key: card for key, card in verdicts.items() if not key[0].card.sure}
        return [
            replace(self._by_colour[key], corners=key[0].card.corners)
            if key in self._by_colour
            else key[0].card
            for key in keys
        ]

    def _has_doubtful_gap(self) -> bool:
        sheet = self.sheet
        return sheet is not None and any(sheet[place].card is None for place in sheet.unsure)
