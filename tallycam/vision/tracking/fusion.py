"""The cards on a table, kept up to date from frames at the least cost. Knows no game.

A thumbnail remembers the table as it was last read. Only what differs from it is read again, and
only once it lies still with no hand over it. Between times each card gets another look now and
then, so that evidence adds up and a misreading does not last.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Card, Doubt, Frame, Image
from tallycam.vision.geometry import Points, area, as_points, overlap
from tallycam.vision.reading.crowding import with_room
from tallycam.vision.tracking.motion import Mask, Motion, differing, without_specks
from tallycam.vision.tracking.patches import Patches, Pixels, touches
from tallycam.vision.tracking.tracks import Track

# Seconds.
REST = 0.09
"""How long a card must lie still to be read."""
LINGERING = 0.6
"""What reaches in but lies still for longer may be only a shadow. The reader must judge it."""
SURVEY_EVERY = 15.0
LONGEST_UPSET = 0.6
"""A camera that never stops shaking, as one held in the hand, is read this often regardless."""

# Shares of a card.
NEW_THING = 0.06
IN_PLACE = 0.7
SAME_CARD = 0.35
ON_TOP = 0.45
"""Under a half, so that what is found astride two known cards is no third."""
CONTEXT = 1.1
"""How much of a change's surroundings the finder is shown."""

_HALO = np.ones((3, 3), np.uint8)
_HAND = np.ones((25, 25), np.uint8)  # The inside of a plain sleeve does not show that it moves.
_NOTHING: Mask = np.zeros((1, 1), np.uint8)


class Reader(Protocol):
    """The part of `CardReader` that following a table needs."""

    def find(self, image: Image) -> NDArray[np.float32]: ...

    def read_at(self, image: Image, quads: NDArray[np.float32]) -> list[Card | None]: ...


class Fusion:
    def __init__(self, reader: Reader) -> None:
        self.tracks: list[Track] = []
        self.arrangement = 0
        """Rises whenever a card comes or goes, or the camera moves."""
        self._reader = reader
        self._patches: Patches | None = None
        self._postponed: list[Points] = []  # found, but not yet free to be read
        self._as_read: Image = _NOTHING
        self._busy = self._unread = self._outdated = _NOTHING
        self._upset_since: float | None = None
        self._upset_at = self._survey_due = self._wake_at = 0.0

    @property
    def upset(self) -> bool:
        """The view or the light has changed, and the table has yet to be read again."""
        return self._upset_since is not None

    def see(self, frame: Frame, motion: Motion) -> bool:
        """Takes every frame in turn. Returns whether anything was read."""
        now = frame.time
        if motion.still and now < self._wake_at:
            return False
        if motion.cut or motion.relit or motion.bump is not None:
            self._follow_camera(motion)
        self._follow_hands(motion)
        if self._upset_since is not None:
            if now - self._upset_at < REST and now - self._upset_since < LONGEST_UPSET:
                return False
            self._upset_since, self._survey_due = None, now
            self._outdated = np.ones_like(motion.moved)
        self._unread = self._outdated | differing(motion.thumbnail, self._as_read)
        looked = self._look(frame, motion, surveying=now >= self._survey_due)
        next_look = min([self._survey_due, *(track.due for track in self.tracks)])
        self._wake_at = now if self._busy.any() else next_look
        return looked

    def survey(self) -> None:
        """Have the whole table searched and read again with the next frame."""
        self._survey_due = self._wake_at = 0.0
        for track in self.tracks:
            track.due = 0.0

    def probe(self, frame: Frame, motion: Motion, quads: Sequence[Points], *, sure: bool) -> bool:
        """Read where cards are expected. Returns whether any is there, or any `sure` one."""
        free = [quad for quad in quads if not touches(self._busy, quad, motion)]
        looks = filter(None, self._read(frame, motion, free))
        return self._begin([look for look in looks if look.sure or not sure], frame.time)

    def _follow_camera(self, motion: Motion) -> None:
        if motion.cut:
            self.tracks, self._as_read, self._upset_since = [], motion.thumbnail.copy(), None
        for track in self.tracks:
            track.move(motion.carry(track.corners))
        self._rearranged()
        self._postponed, self._upset_at = [], motion.time
        if self._upset_since is None:
            self._upset_since = motion.time

    def _follow_hands(self, motion: Motion) -> None:
        def moved_within(seconds: float) -> Mask:
            return (motion.moved_at > motion.time - seconds).view(np.uint8)

        arms = motion.arms & (cv2.dilate(moved_within(LINGERING), _HAND) > 0)
        self._busy = np.asarray(cv2.dilate(arms | moved_within(REST), _HALO), np.uint8)
        hidden = self._map(motion).under(self._busy)
        for track in self.tracks:
            track.hidden = track in hidden
            track.touched |= track.hidden

    def _look(self, frame: Frame, motion: Motion, *, surveying: bool) -> bool:
        patches, now = self._map(motion), frame.time
        in_view = [track for track in self.tracks if not track.hidden]
        changed = patches.under(self._unread).intersection(in_view)
        due = [t for t in in_view if t in changed or t.touched or t.due <= now]
        outlines = [track.corners for track in due]
        looks = dict(zip(due, self._read(frame, motion, outlines), strict=True))

        # A card that was swapped or turned is usually where it was, which spares the finder.
        lost = {track for track in changed if not _in_place(track, looks[track])}
        clear = (self._busy == 0) & ~patches.of(set(self.tracks).difference(in_view))
        region = clear if surveying else patches.of(lost) | self._new_things(clear, patches)
        found = self._find(frame, motion, region, patches)

        for track, look in looks.items():
            if track in lost and (look or any(_same_card(track, quad) for quad in found)):
                self._end(track)
            else:
                self._update(track, look, now, changed=track in changed)
        new = [quad for quad in found if not any(_same_card(t, quad) for t in self._near(quad))]
        self._begin(self._read(frame, motion, new), now)
        self._begin([look for t, look in looks.items() if t in lost and look and look.sure], now)

        if changed or region.any():
            cv2.copyTo(motion.thumbnail, clear.view(np.uint8), self._as_read)
            self._outdated[clear] = 0
        if surveying:
            self._survey_due = now + SURVEY_EVERY
        return bool(due or found or region.any())

    def _read(self, frame: Frame, motion: Motion, quads: Sequence[Points]) -> list[Card | None]:
        looks = self._reader.read_at(frame.image, as_points(quads)) if quads else []
        return [
            replace(look, doubt=Doubt.COVERED)
            if look and look.doubt and touches(motion.arms, as_points(look.corners), motion)
            else look
            for look in looks
        ]

    def _new_things(self, clear: Pixels, patches: Patches) -> Pixels:
        """What has changed away from the known cards, if it is enough to be another."""
        changes = without_specks(self._unread & clear & patches.elsewhere) > 0
        return changes & (np.count_nonzero(changes) > NEW_THING * patches.card**2)

    def _find(self, frame: Frame, motion: Motion, region: Pixels, patches: Patches) -> list[Points]:
        """The outlines that are free to be read, of the cards that reach into a region."""
        quads = self._postponed
        if region.any():
            mask = region.view(np.uint8)
            margin = CONTEXT * patches.card if self.tracks else max(mask.shape)
            x, y, width, height = cv2.boundingRect(mask)
            box = np.array([x - margin, y - margin, x + width + margin, y + height + margin])
            left, top, right, bottom = np.maximum(box * motion.scale, 0).astype(int)
            found = self._reader.find(frame.image[top:bottom, left:right]) + as_points([left, top])
            quads = [*(quad for quad in found if touches(mask, quad, motion)), *quads]
        busy = [touches(self._busy, quad, motion) for quad in quads]
        self._postponed = [quad for quad, wait in zip(quads, busy, strict=True) if wait]
        return [quad for quad, wait in zip(quads, busy, strict=True) if not wait]

    def _update(self, track: Track, look: Card | None, now: float, *, changed: bool) -> None:
        if look is not None:
            track.add(look, now, changed=changed)
            self._patches = None if changed else self._patches
        elif track.miss(now, changed=changed):
            self._end(track)

    def _begin(self, looks: Sequence[Card | None], now: float) -> bool:
        """Follow those that are new. The largest go first: a card's panel can pass for a card."""
        cards = sorted(filter(None, looks), key=lambda look: -area(look.corners))
        known = [track.card.corners for track in self.tracks]
        new = with_room([card.corners for card in cards], known, ON_TOP) if cards else []
        for index in new:
            self.tracks.append(Track(cards[index], now))
            self._rearranged()
        return bool(new)

    def _end(self, track: Track) -> None:
        self.tracks.remove(track)
        self._rearranged()

    def _rearranged(self) -> None:
        self.arrangement += 1
        self._patches, self._wake_at = None, 0.0

    def _map(self, motion: Motion) -> Patches:
        self._patches = self._patches or Patches(self.tracks, motion)
        return self._patches

    def _near(self, quad: Points) -> list[Track]:
        centre, reach = complex(*quad.mean(axis=0)), float(np.ptp(quad, axis=0).max())
        return [track for track in self.tracks if abs(complex(*track.card.centre) - centre) < reach]


def _in_place(track: Track, look: Card | None) -> bool:
    return look is not None and overlap(track.corners, look.corners) >= IN_PLACE


def _same_card(track: Track, quad: Points) -> bool:
    return overlap(track.corners, quad) > SAME_CARD
