"""The cards on a table, kept up to date from frames at the least cost. Knows no game.

A thumbnail remembers the table as it was last read. Only what differs from it is searched again,
and only once it lies still with no hand over it. Between times each card gets another look now
and then, so that evidence adds up and a misreading does not last.
"""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Card, Frame, Image
from tallycam.vision.geometry import Points, area, as_points, grown, overlap
from tallycam.vision.motion import Mask, Motion, differing, without_specks
from tallycam.vision.tracks import Track, coincide

# Seconds.
REST = 0.09
"""How long a card must lie still to be read."""
SURVEY_EVERY = 15.0
LONGEST_UPSET = 0.6
"""A camera that never stops shaking, as one held in the hand, is read this often regardless."""

# Shares of a card.
NOTICEABLE = 0.04
NEW_THING = 0.06
FRINGE = 0.2
IN_PLACE = 0.7
SAME_CARD = 0.35

CONTEXT = 1.1
"""How much of a change's surroundings the finder is shown, in cards."""
Pixels = NDArray[np.bool_]
_HALO = np.ones((3, 3), np.uint8)


class Reader(Protocol):
    """The part of `CardReader` that following a table needs."""

    def find(self, image: Image) -> NDArray[np.float32]: ...

    def read_at(self, image: Image, quads: NDArray[np.float32]) -> list[Card | None]: ...


class Fusion:
    def __init__(self, reader: Reader) -> None:
        self.tracks: list[Track] = []
        self.arrangement = 0
        """Rises whenever a card comes, goes or moves."""
        self._reader = reader
        self._as_read: Image = np.zeros((1, 1, 3), np.uint8)
        self._owners: NDArray[np.int32] | None = None
        self._busy: Mask = np.zeros((1, 1), np.uint8)
        self._unread: Mask = np.zeros((1, 1), np.uint8)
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
        self._follow(motion)
        if self._upset_since is not None:
            if now - self._upset_at < REST and now - self._upset_since < LONGEST_UPSET:
                return False
            self._upset_since, self._unread = None, np.ones_like(motion.moved)
            self._survey_due = now
        elif not motion.still:
            self._unread |= differing(motion.thumbnail, self._as_read)
        looked = self._look(frame, motion)
        next_look = min([self._survey_due, *(track.due for track in self.tracks)])
        self._wake_at = now if self._busy.any() else next_look
        return looked

    def survey(self) -> None:
        """Have the whole table searched and read again with the next frame."""
        self._survey_due = self._wake_at = 0.0

    def probe(self, frame: Frame, motion: Motion, quads: Sequence[Points]) -> bool:
        """Read where cards are expected but none was found. Returns whether any is there."""
        free = [quad for quad in quads if self._is_free(quad, motion)]
        looks = self._read(frame, free)
        return self._begin([look for look in looks if look and look.sure], frame.time)

    def _follow(self, motion: Motion) -> None:
        """Keep the tracks in place through a bump, and note what moves over them."""
        if motion.cut:
            self.tracks, self._as_read = [], motion.thumbnail.copy()
            self._upset_since = motion.time
            self._rearranged()
        if motion.bump is not None:
            self._rearranged()
            for track in self.tracks:
                track.move(motion.carry(track.corners))
        if motion.cut or motion.relit or motion.bump is not None:
            self._upset_at = self._wake_at = motion.time
            self._upset_since = motion.time if self._upset_since is None else self._upset_since
        stirring = (motion.moved_at > motion.time - REST).view(np.uint8)
        self._busy = np.asarray(cv2.dilate(motion.arms | stirring, _HALO), np.uint8)
        for track, share in zip(self.tracks, self._shares(self._busy, motion), strict=True):
            track.hidden = share > NOTICEABLE
            track.touched |= track.hidden

    def _look(self, frame: Frame, motion: Motion) -> bool:
        now, surveying = frame.time, frame.time >= self._survey_due
        changes = dict(
            zip(self.tracks, self._shares(self._unread, motion) > NOTICEABLE, strict=True)
        )
        clear = (self._busy == 0) & ~self._on([track.hidden for track in self.tracks], motion)
        due = [
            track
            for track in self.tracks
            if not track.hidden
            and (surveying or changes[track] or track.touched or track.due <= now)
        ]
        looks = dict(zip(due, self._read(frame, [track.corners for track in due]), strict=True))
        # A card that was swapped or turned is usually where it was, which spares the finder.
        lost = [track for track in due if changes[track] and not _in_place(track, looks[track])]
        region = clear if surveying else self._to_search(clear, lost, motion)
        found = self._find(frame.image, region, motion)
        strays = [look for track in lost if (look := looks[track]) and look.sure]
        for track, look in looks.items():
            if track in lost and (
                look or any(overlap(track.corners, each) > SAME_CARD for each in found)
            ):
                self._end(track)
            else:
                self._update(track, look, now, changed=changes[track])
        self._begin(self._read(frame, [quad for quad in found if not self._is_known(quad)]), now)
        self._begin(strays, now)
        if region.any() or any(changes[track] for track in due):
            cv2.copyTo(motion.thumbnail, clear.view(np.uint8), self._as_read)
            self._unread[clear] = 0
        if surveying:
            self._survey_due = now + SURVEY_EVERY
        return bool(due) or bool(region.any())

    def _read(self, frame: Frame, quads: Sequence[Points]) -> list[Card | None]:
        return self._reader.read_at(frame.image, as_points(quads)) if quads else []

    def _to_search(self, clear: Pixels, lost: list[Track], motion: Motion) -> Pixels:
        """Where cards were lost, and any change beside the cards that is large enough to be one."""
        region = self._on([track in lost for track in self.tracks], motion)
        card = self._card_size(motion) / motion.scale
        fringe = np.ones((2 * round(FRINGE * card) + 1,) * 2, np.uint8)
        beside = cv2.dilate((self._owner_map(motion) > 0).view(np.uint8), fringe) == 0
        elsewhere = self._unread & clear & beside
        if cv2.countNonZero(elsewhere := without_specks(elsewhere)) > NEW_THING * card**2:
            region |= elsewhere > 0
        return region

    def _find(self, image: Image, region: Pixels, motion: Motion) -> list[Points]:
        """The outlines of the cards at rest that reach into a region of the thumbnail."""
        if not region.any():
            return []
        x, y, width, height = np.array(cv2.boundingRect(region.view(np.uint8))) * motion.scale
        margin = CONTEXT * self._card_size(motion) if self.tracks else max(image.shape)
        left, top = max(0, int(x - margin)), max(0, int(y - margin))
        crop = image[top : int(y + height + margin), left : int(x + width + margin)]
        quads = self._reader.find(crop) + as_points([left, top])
        inside = [quad for quad in quads if motion.share(region.view(np.uint8), quad) > NOTICEABLE]
        return [quad for quad in inside if self._is_free(quad, motion)]

    def _is_known(self, quad: Points) -> bool:
        return any(overlap(track.corners, quad) > SAME_CARD for track in self._near(quad))

    def _update(self, track: Track, look: Card | None, now: float, *, changed: bool) -> None:
        if look is None:
            if track.miss(now, changed=changed):
                self._end(track)
            return
        if not _in_place(track, look):
            self._rearranged()
        elif changed:
            self._owners = None
        track.add(look, now, changed=changed)

    def _begin(self, looks: Sequence[Card | None], now: float) -> bool:
        """Follow those that are new. The largest go first: a card's panel can pass for a card."""
        before = self.arrangement
        for look in sorted(filter(None, looks), key=lambda look: -area(look.corners)):
            if not any(coincide(t.card, look) for t in self._near(as_points(look.corners))):
                self.tracks.append(Track(look, now))
                self._rearranged()
        return self.arrangement != before

    def _end(self, track: Track) -> None:
        self.tracks.remove(track)
        self._rearranged()

    def _rearranged(self) -> None:
        self.arrangement += 1
        self._owners, self._wake_at = None, 0.0

    def _near(self, quad: Points) -> list[Track]:
        centre, reach = complex(*quad.mean(axis=0)), float(np.ptp(quad, axis=0).max())
        return [track for track in self.tracks if abs(complex(*track.card.centre) - centre) < reach]

    def _is_free(self, quad: Points, motion: Motion) -> bool:
        return motion.share(self._busy, grown(quad, -0.08)) <= NOTICEABLE

    def _card_size(self, motion: Motion) -> float:
        """The side of a square as large as a card; a small one's until any is known."""
        areas = [area(track.corners) for track in self.tracks[:9]]
        return float(np.sqrt(np.median(areas))) if areas else 8 * motion.scale

    def _owner_map(self, motion: Motion) -> NDArray[np.int32]:
        """For each pixel of the thumbnail, one more than the index of the track that lies there."""
        if self._owners is None:
            self._owners = np.zeros(motion.moved.shape, np.int32)
            for number, track in enumerate(self.tracks, 1):
                outline = np.rint(grown(track.corners, -0.08) / motion.scale - 0.5)
                cv2.fillConvexPoly(self._owners, outline.astype(np.int32), number)
        return self._owners

    def _shares(self, mask: Mask, motion: Motion) -> NDArray[np.float64]:
        """How much of each track lies within a mask."""
        owners, bins = self._owner_map(motion), len(self.tracks) + 1
        sizes = np.bincount(owners.ravel(), minlength=bins)
        return np.asarray(np.bincount(owners[mask > 0], minlength=bins) / np.maximum(sizes, 1))[1:]

    def _on(self, chosen: list[bool], motion: Motion) -> Pixels:
        """The pixels of the chosen tracks."""
        return np.array([False, *chosen])[self._owner_map(motion)]


def _in_place(track: Track, look: Card | None) -> bool:
    return look is not None and overlap(track.corners, look.corners) >= IN_PLACE
