"""Frames in, observations out: one tracker for cards and hands, which knows no game."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from tallycam.vision.cards import Card, Doubt, Expectation, Frame, Image
from tallycam.vision.geometry import as_corners, as_points
from tallycam.vision.tracking.backs import KnowingBacks
from tallycam.vision.tracking.card_tracks import CardTracks
from tallycam.vision.tracking.deck import Deck
from tallycam.vision.tracking.gaps import in_the_way
from tallycam.vision.tracking.hand_tracks import HandTracks
from tallycam.vision.tracking.hands import Hand, Hands
from tallycam.vision.tracking.motion import Mask, Motion, MotionDetector
from tallycam.vision.tracking.observation import Bump, Focus, Gap, Observation, TrackedCard, gap_at
from tallycam.vision.tracking.reader import Reader
from tallycam.vision.tracking.tracks import Track

HandFinder = Callable[[Image], Hands]

A_FINGER = 30  # pixels of the thumbnail
GAPS_EVERY = 0.5
"""Seconds between looks at a gap that is in doubt, which no card's track would prompt."""


class Tracker:
    def __init__(self, reader: Reader, find_hands: HandFinder, expect: Expectation) -> None:
        self._deck = Deck(expect.bands) if expect.numbers else None
        self._cards = CardTracks(KnowingBacks(reader, self._deck.designs) if self._deck else reader)
        self._detector, self._hands, self._find_hands = MotionDetector(), HandTracks(), find_hands
        self._found: tuple[Hand, ...] = ()
        self._people: Mask | None = None
        self._revised: dict[Track, tuple[Card, int | None]] = {}
        self._gaps: tuple[Gap, ...] = ()
        self._gaps_judged_at = self._people_seen_at = 0.0
        self._focus = Focus()
        self._time: float | None = None
        self.still = False
        """Whether nothing at all changed in the last frame."""

    def see(self, frame: Frame, focus: Focus) -> Observation:
        motion = self._detector.look(frame, self._people)
        self.still, size = motion.still, (frame.image.shape[1], frame.image.shape[0])
        if motion.cut:
            self._hands.forget()
            self._gaps = ()
        if self._people is None or motion.cut or self._may_have_moved(motion):
            self._people = self._look_for_people(frame, motion)
        if focus.surveys != self._focus.surveys:
            self._look_afresh()
        read = self._cards.see(frame, motion, self._people)
        read |= self._judge_gaps(frame, motion, focus.gaps, stale=read)
        if self._deck and (read or motion.cut or focus.told != self._focus.told):
            self._revised = self._deck.revise(frame, self._cards.tracks, focus.told)
        interval = 0.0 if self._time is None else frame.time - self._time
        self._time, self._focus = frame.time, focus
        cards = tuple(map(self._tracked, self._cards.tracks))
        hands = self._hands.see(self._found, frame.time, size)
        return Observation(
            frame.time, size, cards, hands, self._gaps, interval, motion.cut, _plain(motion)
        )

    def _may_have_moved(self, motion: Motion) -> bool:
        if motion.still:
            return False
        moved = np.count_nonzero(motion.moved_at > self._people_seen_at)
        return motion.bump is not None or bool(moved > A_FINGER)

    def _look_for_people(self, frame: Frame, motion: Motion) -> Mask:
        hands = self._find_hands(frame.image)
        self._found, self._people_seen_at = hands.found, frame.time
        return np.asarray(cv2.resize(hands.mask, motion.thumbnail.shape[1::-1]) > 0.5).view(
            np.uint8
        )

    def _look_afresh(self) -> None:
        self._cards.survey()
        self._gaps = ()
        if self._deck:
            self._deck.look_again()

    def _judge_gaps(
        self, frame: Frame, motion: Motion, wanted: tuple[Gap, ...], *, stale: bool
    ) -> bool:
        """The finder can miss a card that the reader, shown the very place, does not."""
        if motion.bump is not None:
            wanted, self._gaps = (
                tuple(replace(gap, outline=as_corners(motion.carry(gap.outline))) for gap in gaps)
                for gaps in (wanted, self._gaps)
            )
        new = [gap for gap in wanted if not gap_at(gap, self._gaps)]
        is_due = frame.time - self._gaps_judged_at >= GAPS_EVERY
        doubtful = [gap for gap in self._gaps if gap.doubt and is_due and gap_at(gap, wanted)]
        if motion.cut or not (new or doubtful or (stale and is_due)):
            return False
        self._gaps = tuple(replace(gap, doubt=in_the_way(frame.image, gap)) for gap in wanted)
        self._gaps_judged_at = frame.time
        found = self._cards.probe(frame, motion, [as_points(g.outline) for g in new], sure=True)
        outlines = [as_points(gap.outline) for gap in doubtful]
        return self._cards.probe(frame, motion, outlines, sure=False) or found

    def _tracked(self, track: Track) -> TrackedCard:
        card, design = self._revised.get(track, (track.card, None))
        if track.covered or card.corners != track.card.corners:
            doubt = Doubt.COVERED if track.covered else card.doubt
            card = replace(card, corners=track.card.corners, doubt=doubt)
        return TrackedCard(
            track.number, card, track.since, track.is_occluded, track.shifted, design
        )


def _plain(motion: Motion) -> Bump | None:
    if motion.bump is None:
        return None
    (a, b, c), (d, e, f) = motion.bump.tolist()
    return (a, b, c), (d, e, f)
