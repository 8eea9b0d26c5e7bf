"""Hands over time: which is which, and since when each has been at rest."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from tallycam.vision.cards import Point
from tallycam.vision.geometry import point_of
from tallycam.vision.tracking.hands import Hand
from tallycam.vision.tracking.observation import TrackedHand, far_end

FASTEST = 60.0  # palm widths a second
JITTER = 0.35  # palm widths by which a resting hand seems to move
ARM_SWING = math.radians(45)  # from frame to frame, as seen from the middle of the picture
UNSEEN_FOR, BURIED_FOR = 0.4, 3.0
"""Seconds for which a lost hand may turn up anywhere; and just where it was, from under others."""
LOST_COUNTS = 0.7  # of the furthest that a match may be
BURIED_SWING, BURIED_SHIFT = math.radians(12), 1.5  # radians; palm widths
FIRST_SIGHT = 0.5  # the confidence that begins a track


@dataclass(frozen=True, slots=True)
class _Track:
    hand: TrackedHand
    seen_at: float
    resting_at: complex


class HandTracks:
    def __init__(self) -> None:
        self._tracks: list[_Track] = []
        self._ids, self._time = count(), 0.0

    def forget(self) -> None:
        self._tracks = []

    def see(self, found: Sequence[Hand], time: float, size: Point) -> tuple[TrackedHand, ...]:
        """The hands in this frame. Each goes on with the nearest track that is left."""
        origins = [complex(*far_end(h.palm, h.forearm, size)) for h in found]
        pairs = sorted(
            (self._distance(track, hand, origins[new], time, complex(*size)), old, new)
            for old, track in enumerate(self._tracks)
            for new, hand in enumerate(found)
        )
        unmatched, earlier = dict(enumerate(self._tracks)), dict[int, _Track]()
        for distance, old, new in pairs:
            if distance < 1 and old in unmatched and new not in earlier:
                earlier[new] = unmatched.pop(old)
        seen = [
            self._continued(earlier.get(new), hand, origins[new], time)
            for new, hand in enumerate(found)
            if new in earlier or hand.confidence >= FIRST_SIGHT
        ]
        self._tracks = [*seen, *(t for t in unmatched.values() if time - t.seen_at < BURIED_FOR)]
        self._time = time
        return tuple(track.hand for track in seen)

    def _continued(self, track: _Track | None, hand: Hand, origin: complex, time: float) -> _Track:
        at, since = (complex(*hand.tip) + complex(*hand.palm)) / 2, time
        if track and abs(at - track.resting_at) < JITTER * hand.size:
            at, since = track.resting_at, track.hand.resting_since
        number = track.hand.track if track else next(self._ids)
        place = hand.tip, hand.palm, hand.size, point_of(origin)
        tracked = TrackedHand(number, *place, since, hand.confidence, hand.side)
        return _Track(tracked, time, at)

    def _distance(
        self, track: _Track, hand: Hand, origin: complex, time: float, size: complex
    ) -> float:
        """A hand can cross the table between two frames, but its shoulder stays where it is."""
        swing = cmath.phase((origin - size / 2) / (complex(*track.hand.origin) - size / 2))
        shift = math.dist(hand.palm, track.hand.palm) / hand.size
        if (lost := abs(self._time - track.seen_at) / UNSEEN_FOR) > 1:
            return math.hypot(swing / BURIED_SWING, shift / BURIED_SHIFT)
        # One that has been lost can have gone far, and must not outbid one that was just seen.
        reach = 1 + FASTEST * (time - track.seen_at)
        return math.hypot(swing / ARM_SWING, shift / reach, LOST_COUNTS * lost**0.5)
