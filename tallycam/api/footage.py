"""What a table's camera has kept of each card: when it was in play, and how it was read."""

import math
from dataclasses import dataclass

from tallycam.api import pictures
from tallycam.engine import Event
from tallycam.engine.records import event_to_json
from tallycam.table.log import Action
from tallycam.table.playback import KeptFrame, Playback
from tallycam.table.steps import index_in_play
from tallycam.table.table import Table
from tallycam.vision.cards import Card, Image
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.sources.photos import encode_jpeg, load_photo

BEFORE, AFTER = 1.0, 0.5
"""Seconds. A card is on its way before it can be read."""
LONGEST_REPLAY = 180  # frames
MOMENT_SIDE = 960  # pixels


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A card of symbols as it was read, to settle an argument."""

    image: Image
    card: Card

    def may_show(self, event: Event) -> bool:
        """What is played after a sure reading, and is not that reading, is another card."""
        reading, played = self.card.reading, event_to_json(event)
        counts = played.get("counts", {}).items() - {("other", 0)}
        same = counts <= set(reading.counts) and played.get("slap") == reading.symbol
        return same or not self.card.sure


@dataclass
class _Take:
    began: float
    ended: float = math.inf
    exhibit: Exhibit | None = None


class Footage:
    """A take belongs to the first event of its card or round. It moves and goes with it."""

    def __init__(self, table: Table) -> None:
        self.playback = Playback()
        self.now = -math.inf
        """On the camera's clock."""
        self.is_empty = True
        self._table = table
        self._takes: dict[int, _Take] = {}
        self._in_play = index_in_play(table.snapshot())
        self._unplayed: Exhibit | None = None

    @property
    def pictured(self) -> tuple[int, Exhibit] | None:
        """The card that was read last, with the index that its first event has or will have."""
        if self._unplayed is not None:
            return self._in_play, self._unplayed
        return next(((at, each.exhibit) for at, each in self._takes.items() if each.exhibit), None)

    def freeze(self, exhibit: Exhibit, *, played: bool) -> None:
        """It is the card in play. Failing that, the last one if `played`, or else the next."""
        self.is_empty = False
        is_open = self._table.length > self._in_play
        for take in self._takes.values():
            take.exhibit = None
        self._unplayed = None if is_open or played else exhibit
        if self._unplayed is None:
            index = self._in_play if is_open else max(self._takes, default=self._in_play)
            self._takes.setdefault(index, _Take(self.now)).exhibit = exhibit

    def replay(self, index: int | None) -> list[KeptFrame]:
        """What moved during the step that begins at this index, or since the last one began."""
        take = self._takes.get(max(self._takes, default=-1) if index is None else index)
        if take is None and index is not None:
            return []
        start = -math.inf if take is None else take.began - BEFORE
        end = math.inf if take is None or index is None else take.ended + AFTER
        return [each for each in self.playback.between(start, end) if each.moving][-LONGEST_REPLAY:]

    def picture_at(self, time: float) -> str | None:
        """Saves the frame nearest to that time with the game, the right way round, and names it."""
        frame = min(self.playback.between(), key=lambda each: abs(each.time - time), default=None)
        if frame is None:
            return None
        image = pictures.within(load_photo(frame.jpeg), MOMENT_SIDE)
        jpeg = encode_jpeg(flipped(image) if self._table.settings.mirror else image)
        return self._table.keep_picture(jpeg)

    def follow(self) -> None:
        """To be called after each change to the table."""
        change, at = self._table.latest, self._in_play
        if not change.splices:
            return
        for splice in change.splices:
            takes = ((splice.moved(index), take) for index, take in self._takes.items())
            self._takes = {index: take for index, take in takes if index is not None}
        unplayed, self._unplayed = self._unplayed, None
        self._in_play = index_in_play(self._table.snapshot())
        first = change.splices[0]
        if change.action is Action.EDIT and first.at >= at and first.events:
            take = self._takes.setdefault(at, _Take(self.now))
            take.ended = self.now if self._in_play > at else math.inf
            if unplayed is not None and unplayed.may_show(first.events[0]):
                take.exhibit = unplayed
