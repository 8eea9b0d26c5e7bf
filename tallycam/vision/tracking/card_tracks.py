"""The cards on a table, kept up to date from frames at the least cost.

A thumbnail remembers the table as it was last read. Only what differs from it is read again, and
only once it lies still with no hand over it. Between times each card gets another look now and
then, so that evidence adds up and a misreading does not last.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, count
from operator import not_

import cv2
import numpy as np

from tallycam.vision.cards import Card, Doubt, Face, Frame, Image
from tallycam.vision.geometry import Points, area, as_points, overlap, resized
from tallycam.vision.reading.crowding import with_room
from tallycam.vision.tracking.drift import relit
from tallycam.vision.tracking.motion import Mask, Motion, differing, redrawn
from tallycam.vision.tracking.occlusion import REST, Occlusion
from tallycam.vision.tracking.patches import PEERS, Patches, Pixels, touches, usual_area, windows_on
from tallycam.vision.tracking.piles import Piles
from tallycam.vision.tracking.reader import Reader
from tallycam.vision.tracking.tracks import Track

SURVEY_EVERY, FAINT_EVERY = 15.0, 0.25  # seconds

# Shares of a card.
PLAIN_CARD, NEW_CARD, FAINT_CARD = 0.3, 0.16, 0.05
"""How much of its place a card redraws: more than shadows do; more than one's edge; at least."""
IN_PLACE, WELL_CUT = 0.7, 0.85
SAME_CARD = 0.35
ON_TOP = 0.45
"""Under a half, so that what is found astride two known cards is no third."""
CONTEXT = 1.1
"""How much of a change's surroundings the finder is shown."""
FOUND_AT = 52
"""A card that covers a square of so many pixels is found as well as a larger one, and sooner."""
OUTSIZED = 3.0
"""Times the usual area, which is more than any perspective explains."""

_FRINGE = np.ones((5, 5), np.uint8)


class CardTracks:
    def __init__(self, reader: Reader) -> None:
        self.tracks: list[Track] = []
        self._reader, self._ids = reader, count()
        self._occlusion, self._piles = Occlusion(), Piles(reader)
        self._patches: Patches | None = None
        self._postponed: list[Points] = []  # found, but not yet free to be read
        self._as_read: Image = np.zeros((1, 1, 3), np.uint8)
        self._survey_due = self._faint_due = self._wake_at = 0.0

    def see(self, frame: Frame, motion: Motion, people: Mask) -> bool:
        """Takes every frame in turn. Returns whether anything was read."""
        now = frame.time
        if motion.still and now < self._wake_at:
            return False
        self._follow_camera(motion)
        self._occlusion.follow(motion, people)
        stirred, hidden = map(
            self._map(motion).under, (self._occlusion.astir, self._occlusion.busy)
        )
        for track in self.tracks:
            track.hidden = track in hidden
            if track in stirred:
                track.touched = track.stirred = True
        looked = self._look(frame, motion, surveying=now >= self._survey_due)
        next_look = min([self._survey_due, *(track.due for track in self.tracks)])
        self._wake_at = now if self._occlusion.lively.any() else next_look
        return looked

    def survey(self) -> None:
        """Have the whole table searched and read again with the next frame."""
        self._survey_due = self._wake_at = 0.0
        for track in self.tracks:
            track.due = 0.0

    def probe(self, frame: Frame, motion: Motion, quads: Sequence[Points], *, sure: bool) -> bool:
        """Read where cards are expected. Returns whether any is there, or any `sure` one."""
        free = [quad for quad in quads if not touches(self._occlusion.busy, quad, motion)]
        looks = filter(None, self._read(frame, motion, free))
        return self._begin([look for look in looks if look.sure or not sure], frame.time)

    def _follow_camera(self, motion: Motion) -> None:
        if motion.cut:
            self.tracks, self._postponed, self._patches = [], [], None
            self._as_read, self._survey_due = motion.thumbnail.copy(), 0.0
            self._piles = Piles(self._reader)
        elif motion.bump is not None:
            self._as_read, self._patches = motion.carry_thumbnail(self._as_read), None
            self._postponed = list(map(motion.carry, self._postponed))
            for track in self.tracks:
                track.move(motion.carry(track.corners))

    def _look(self, frame: Frame, motion: Motion, *, surveying: bool) -> bool:
        patches, now, occlusion = self._map(motion), frame.time, self._occlusion
        self._as_read = relit(self._as_read, motion.thumbnail)
        edges, hues = redrawn(motion.thumbnail, self._as_read)
        changed = self._changed(motion, edges | hues)
        due = [t for t in self.tracks if not t.hidden and t.is_due(now, changed=t in changed)]
        replaced = changed and patches.under((edges | hues) & ~occlusion.near_people, NEW_CARD)
        looks = self._read_again(frame, motion, due, replaced)
        self._notice_shifts(motion, hues)

        # A card that was swapped or turned is usually where it was, which spares the finder.
        lost = {t for t in changed.intersection(looks) if not _in_place(t, looks[t])}
        suspect = {track for track in looks if track.may_be_cut_wrong}
        clear = (occlusion.busy == 0) & ~patches.of([t for t in self.tracks if t.is_occluded])
        if surveying:
            region, self._survey_due = clear, now + SURVEY_EVERY
        else:
            region = patches.of(lost | suspect) | self._new_things(edges & clear, motion)
        found = self._find(frame.image, motion, region, whole=surveying)

        successors = []
        for track, look in looks.items():
            moved = track in lost and (look or any(_same_card(track, quad) for quad in found))
            if moved or not track.goes_on(look, now, changed=track in changed):
                self._end(track)
                successors += [look] if look and (look.sure or not moved) else []
        for cards in (self._read_found(frame, motion, found), successors):
            self._begin(cards, now)

        seen = patches.of([t for t in looks if not t.is_occluded or t not in self.tracks])
        if region.any() or seen.any():
            # Not a resting hand, or the table that it uncovers would pass for something new.
            searched = cv2.dilate(region.view(np.uint8), _FRINGE) > occlusion.near_people
            done = seen | (clear & searched)
            cv2.copyTo(motion.thumbnail, done.view(np.uint8), self._as_read)
        return bool(looks or found or surveying)

    def _changed(self, motion: Motion, plainly: Mask) -> set[Track]:
        patches, in_view = self._map(motion), [t for t in self.tracks if not t.hidden]
        changed = patches.under(plainly, NEW_CARD).intersection(in_view)
        if subtle := [track for track in in_view if track.is_easily_confused]:
            changed |= patches.under(differing(motion.thumbnail, self._as_read)) & {*subtle}
        for track in {*in_view} - changed:
            track.covered = track.shifted = False
        return changed

    def _notice_shifts(self, motion: Motion, hues: Mask) -> None:
        """A card that is drawn away under a hand cannot be read, but its place shows table."""
        if occluded := [track for track in self.tracks if track.is_occluded and not track.shifted]:
            bare = hues & ~self._occlusion.near_people
            shifted = self._map(motion).under(bare & ~motion.moved_within(REST), NEW_CARD)
            for track in shifted.intersection(occluded):
                track.shifted = True

    def _new_things(self, edges: Mask, motion: Motion) -> Pixels:
        """Edges that are dense enough for a card. Fewer may be shadows', and wait their turn."""
        patches, occlusion = self._map(motion), self._occlusion
        edges = edges & patches.elsewhere & ~occlusion.near_people
        if not edges.any():
            return edges.view(bool)
        side = max(round(patches.card), 1)
        near = cv2.boxFilter(edges, cv2.CV_16U, (side, side), normalize=False)
        dense = near > PLAIN_CARD * side**2
        if motion.time >= self._faint_due or not occlusion.lively.any():
            dense = near > FAINT_CARD * side**2
            self._faint_due = motion.time + FAINT_EVERY
        if not dense.any():
            return dense
        # With all the edges near them, so that what is left over does not set off another search.
        around = cv2.dilate(dense.view(np.uint8), np.ones((side, side), np.uint8))
        return (edges > 0) & (around > 0)

    def _read_found(self, frame: Frame, motion: Motion, found: list[Points]) -> list[Card | None]:
        """Those that are new, and any plain sight of a card that was cut wrong before."""
        known = [[t for t in self._near(quad) if _same_card(t, quad)] for quad in found]
        worth = [
            (quad, tracks)
            for quad, tracks in zip(found, known, strict=True)
            if all(not t.card.sure and overlap(t.corners, quad) < WELL_CUT for t in tracks)
        ]
        looks = self._read(frame, motion, [quad for quad, _ in worth])
        for look, (_, tracks) in zip(looks, worth, strict=True):
            for track in tracks if look and look.sure else ():
                self._end(track)
        return looks

    def _read_again(
        self, frame: Frame, motion: Motion, tracks: Sequence[Track], replaced: set[Track]
    ) -> dict[Track, Card | None]:
        """Under a resting arm only a plain sight counts, unless what shows has been `replaced`."""
        looks = {}
        read = self._read(frame, motion, [track.corners for track in tracks])
        for track, look in zip(tracks, read, strict=True):
            spoils = self._occlusion.hides if track in replaced else self._occlusion.hinders
            track.covered = not (look and look.sure) and spoils(track.corners)
            if track.covered:
                track.wait(frame.time)
            else:
                looks[track] = look
        return looks

    def _read(self, frame: Frame, motion: Motion, quads: Sequence[Points]) -> list[Card | None]:
        looks = self._reader.read_at(frame.image, as_points(quads)) if quads else []

        def judged(look: Card) -> Card:
            return replace(look, doubt=self._doubt_about(look, motion))

        # Judged beforehand too, so that half a card is not remembered as the size of a whole one.
        return [look and judged(self._piles.top_of(frame.image, judged(look))) for look in looks]

    def _doubt_about(self, look: Card, motion: Motion) -> Doubt | None:
        """A numeral shows whole or not at all. But one symbol under a finger leaves no trace, and
        half a card of symbols passes for a whole one."""
        if not (look.doubt or look.reading.counts):
            return None
        if touches(self._occlusion.people, as_points(look.corners), motion):
            return Doubt.COVERED
        sure = (track.card for track in self.tracks if track.card.sure)
        peers = sorted(sure, key=lambda card: math.dist(card.centre, look.centre))[:PEERS]
        least = min(map(area, (card.corners for card in peers))) if len(peers) == PEERS else 0
        return look.doubt or (Doubt.UNCLEAR if area(look.corners) < IN_PLACE * least else None)

    def _find(self, image: Image, motion: Motion, region: Pixels, *, whole: bool) -> list[Points]:
        """The outlines that are free to be read, of the cards that reach into a region."""
        mask = region.astype(np.uint8)
        self._postponed, free = self._by_freedom(self._postponed)
        for quad in free:  # It may have been half hidden when it was found.
            cv2.fillConvexPoly(mask, np.rint(quad / motion.scale).astype(np.int32), 1)
        if not mask.any():
            return []
        shrink, margin, card = 1.0, float(max(mask.shape)), self._map(motion).card
        if self._map(motion).knows_size and not whole:
            shrink, margin = min(1, FOUND_AT / card / motion.scale), CONTEXT * card
            image = resized(image, image.shape[1] * shrink, image.shape[0] * shrink)
        windows = (windows_on(mask, margin) * motion.scale * shrink).astype(int).tolist()
        found = [
            (quad + np.array([left, top])) / shrink
            for left, top, right, bottom in windows
            for quad in self._reader.find(image[top:bottom, left:right])
        ]
        near = np.asarray(cv2.dilate(mask, _FRINGE), np.uint8)
        later, free = self._by_freedom([q for q in as_points(found) if touches(near, q, motion)])
        self._postponed += [later[i] for i in with_room(later, self._postponed)]
        return free

    def _by_freedom(self, quads: list[Points]) -> tuple[list[Points], list[Points]]:
        """Those that must wait, and those that can be read now."""
        waits = [self._occlusion.forbids(quad) for quad in quads]
        return [*compress(quads, waits)], [*compress(quads, map(not_, waits))]

    def _begin(self, looks: Sequence[Card | None], now: float) -> bool:
        """Follow those that are new. The largest go first: a card's panel can pass for a card."""
        cards = [c for c in looks if c and (c.sure or not self._occlusion.is_restless(c.corners))]
        if not cards:
            return False
        usual = usual_area([*cards, *(track.card for track in self.tracks)]) or math.inf
        for track in [track for track in self.tracks if _is_outsized(track.card, usual)]:
            self._end(track)
            self._survey_due = 0.0  # It has hidden whatever lies on it.
        before = len(self.tracks)
        for card in sorted(cards, key=lambda look: -area(look.corners)):
            taken = [track.card.corners for track in self.tracks]
            if _is_outsized(card, usual) or not with_room([card.corners], taken, ON_TOP):
                continue
            self.tracks.append(Track(next(self._ids), card, now))
            self._patches, self._wake_at = None, 0.0
        return len(self.tracks) > before

    def _end(self, track: Track) -> None:
        self.tracks = [each for each in self.tracks if each is not track]
        self._patches, self._wake_at = None, 0.0

    def _map(self, motion: Motion) -> Patches:
        self._patches = self._patches or Patches(self.tracks, motion)
        return self._patches

    def _near(self, quad: Points) -> list[Track]:
        centre, reach = complex(*quad.mean(axis=0)), float(np.ptp(quad, axis=0).max())
        return [track for track in self.tracks if abs(complex(*track.card.centre) - centre) < reach]


def _in_place(track: Track, look: Card | None) -> bool:
    """A card of symbols that is not as it was may have another on top of it, anywhere."""
    if look is None or (track.card.marks and not track.is_like(look)):
        return False
    return overlap(track.corners, look.corners) >= IN_PLACE


def _is_outsized(card: Card, usual: float) -> bool:
    """Any pattern passes for a back or a picture. A face may be held up to the camera."""
    return card.reading.face in (Face.BACK, Face.UNKNOWN) and area(card.corners) > OUTSIZED * usual


def _same_card(track: Track, quad: Points) -> bool:
    return overlap(track.corners, quad) > SAME_CARD
