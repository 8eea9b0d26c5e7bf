"""Noticing each newly revealed card once, among all the cards that lie about."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tallycam.table.lucky.evidence import GONE_AFTER, Candidate, Verdict, is_playable
from tallycam.table.lucky.identity import MISREAD_SYMBOLS, SAME_POSE, is_same_card, lies_as
from tallycam.table.lucky.pile import PART_OF_A_CARD, Pile
from tallycam.table.lucky.survey import INTACT, Look, Sight
from tallycam.vision.cards import Frame, Image
from tallycam.vision.geometry import Points, area, grown, overlap
from tallycam.vision.motion import Motion

REMEMBERED = 40  # cards
SPOTS = 3
AT_SPOT = 0.6  # card lengths
MIDDLE = 0.62  # of the way from the middle of the picture to its edge; won piles lie beyond
RIM = 0.8  # the same, while nobody can have won any
HELD_UP = 2.5  # times the area of a card on the table
FORGOTTEN_AFTER = 3.0  # seconds: time enough to carry a card to a pile
ELSEWHERE_PATIENCE = 0.5  # seconds that a card must lie away from the usual spot
LONE_SLAP_PATIENCE = 2.5  # seconds for the other two targets to be laid beside a first
OPENING_PATIENCE = 5.0  # seconds for another card to show that the first in view is a pile
ANYWHERE_EVERY = 0.19  # seconds between looks, until it is known where cards are turned up
HALF_HIDDEN = 0.5  # likeness
COVERED = 0.3  # overlap
SAME_PLACE = 0.6  # overlap


@dataclass(eq=False)
class _Known:
    """A card that has been announced or passed over, where it was last seen."""

    best: Sight
    place: Sight
    on_pile: bool
    bare_since: float | None = None
    gone: bool = False
    left: bool = False
    """It was seen to go. Otherwise it may only be under a hand that passes for table."""
    under_a_slap: bool = False
    """It will show again once that has been won."""


class Reveals:
    def __init__(self) -> None:
        self._known: deque[_Known] = deque(maxlen=REMEMBERED)
        self._current: _Known | None = None
        self._spots: deque[Sight] = deque(maxlen=SPOTS)
        self._candidates: list[Candidate] = []
        self._pile = Pile()
        self._opened = 0.0  # when this view began
        self._opening: Image | None = None  # and what was first seen of it
        self._stirs = 0  # frames with motion at the current card, since it was last seen at rest
        self._twin_seen = False
        self.fine_is_due = False
        """If so, a strange card may be on its way to the jackpot."""
        self.again: Sight | None = None
        """The current card, if the last look saw it again."""

    @property
    def pending_since(self) -> float:
        """When a card came that may yet be announced."""
        likely = (each.since for each in self._candidates if each.rested is not None)
        return min(likely, default=math.inf)

    @property
    def is_waiting(self) -> bool:
        """Whether time alone may bring news, so that even still frames are worth a look."""
        vanishing = any(each.bare_since is not None and not each.gone for each in self._known)
        return bool(self._candidates) or vanishing

    @property
    def current(self) -> Sight | None:
        """Where the last revealed card lies, until it is cleared away."""
        card = self._current
        return None if card is None or card.gone or card.on_pile else card.place

    @property
    def pile(self) -> Points | None:
        """The outline of the card that the next may be dealt onto."""
        return self._pile.outline

    def is_at_spot(self, sight: Sight) -> bool:
        spots = [*self._spots, *filter(None, [self.current])]
        spot = min(map(sight.lengths_from, spots), default=math.inf)
        piles = [each.place for each in self._known if each.on_pile and not each.gone]
        return spot < AT_SPOT and not any(sight.lengths_from(pile) < spot for pile in piles)

    def is_worth_a_look(self, frame: Frame, motion: Motion, waited: float) -> bool:
        """Whether a card may have come, in the seconds since the last look."""
        if not self._spots:
            return waited >= ANYWHERE_EVERY
        if self.current and self.current.is_unchanged_in(frame.image):
            return False
        return any(motion.still_for(grown(spot.corners, -0.2)) < waited for spot in self._spots)

    def follow(self, motion: Motion) -> None:
        self._pile.follow(motion)
        if motion.cut:
            self._opened, self._opening, self._stirs = motion.time, None, 2
            self._known = deque(filter(self._is_uppermost, self._known), REMEMBERED)
        elif motion.bump is not None:
            self._spots = deque((spot.carried(motion) for spot in self._spots), SPOTS)
            for known in self._known:
                known.place, known.best = known.place.carried(motion), known.best.carried(motion)
        if self.current and (moved := motion.moving(around := grown(self.current.corners, 0.5))):
            # A card that appears from nowhere changes one frame, and nothing else in it.
            alone = moved * area(around) > 0.8 * motion.moved.sum() * motion.scale**2
            self._stirs += 1 if alone and motion.bump is None and not motion.relit else 2

    def see(self, look: Look, sights: Sequence[Sight], target: Sight | None) -> Verdict | None:
        """`sights` are the cards that are not targets, and `target` is any that is in view."""
        self.again = None
        if self._opening is None:
            self._opening = look.frame.image
        playable = (sight for sight in sights if is_playable(sight.reading))
        faces = [self._pile.uppermost(sight, look.frame.image) for sight in playable]
        # First those that lie where they lay, or one slap card could pass for another, moved.
        owners = {sight: self._lying_there(sight, look) for sight in faces}
        self._notice_twin(owners)
        for sight in faces:
            missing = [known for known in self._known if known not in owners.values()]
            owners[sight] = known = owners[sight] or self._moved_there(sight, look, missing)
            if known:
                self._update(known, sight, look)
            elif not self._is_a_scrap(sight, current_shows=self._current in owners.values()):
                self._candidate_for(sight, look)
        seen = [known for known in owners.values() if known]
        self._notice_gone(look, seen)
        self._notice_won(owners)
        return self._choose(look, target, len(faces), final=False)

    def finish(self, look: Look, target: Sight | None) -> Verdict | None:
        """The view is about to end, so whatever was waiting for more looks is decided."""
        return self._choose(look, target, len(self._candidates), final=True)

    def _is_uppermost(self, known: _Known) -> bool:
        return known is self._current or (known.on_pile and not known.gone)

    def _notice_twin(self, owners: Mapping[Sight, _Known | None]) -> None:
        """A card with the very same print is another card if both are in view at once."""
        if (current := self.current) is None:
            return
        stays = any(each.still and lies_as(each, current) for each in owners)
        coming = (each for each, known in owners.items() if not known and not each.still)
        self._twin_seen |= stays and any(
            each.lengths_from(current) > AT_SPOT and is_same_card(each, current) for each in coming
        )

    def _lying_there(self, sight: Sight, look: Look) -> _Known | None:
        # An earlier card can be uncovered by a hand, but not in the blink of one frame.
        current = self.current
        jumped = self._stirs == 1 and current and not current.reading.symbol
        for known in reversed(self._known):
            least = SAME_POSE if known.gone else SAME_PLACE
            if (known.gone and known.left) or overlap(sight.corners, known.place.corners) < least:
                continue
            if known is not self._current and jumped and self.is_at_spot(sight):
                continue
            if known.place.is_unchanged_in(look.frame.image) or self._is(known, sight):
                return known
        return None

    def _moved_there(self, sight: Sight, look: Look, missing: Sequence[_Known]) -> _Known | None:
        """At the spot, only the current card can have been nudged: any other is dealt again."""
        if self.is_at_spot(sight):
            missing = [known for known in missing if known.place is self.current]
        alike = (known for known in reversed(missing) if self._is(known, sight))
        if not sight.reading.symbol:
            return next(alike, None)
        # Slap cards of a kind are all alike, so the one that moved must have left its place. Once
        # it has been won and carried off, it does not come back.
        alike = (known for known in alike if not (known.left and self.is_at_spot(sight)))
        return next((k for k in alike if k.place.likeness_in(look.frame.image) < INTACT), None)

    def _is(self, known: _Known, sight: Sight) -> bool:
        laid_on_top = known is self._current and (self._stirs == 1 or self._twin_seen)
        if laid_on_top and self.is_at_spot(sight) and not lies_as(sight, known.place):
            return not sight.plain and is_same_card(sight, known.place)
        return is_same_card(sight, known.place) or is_same_card(sight, known.best)

    def _update(self, known: _Known, sight: Sight, look: Look) -> None:
        has_moved = overlap(sight.corners, known.place.corners) < COVERED
        known.bare_since, known.left = None, has_moved
        known.gone &= has_moved
        if known is self._current:
            self.again = sight
        if not (sight.still and sight.clear):
            if known is self._current and not known.place.clear:
                known.place = sight  # It is held up to the camera, and goes where the hand goes.
            return
        if not has_moved and len(sight.card.marks) < len(known.place.card.marks) - MISREAD_SYMBOLS:
            return  # Something lies on it, and the reader has taken the rest for a whole card.
        if has_moved and self._opened < known.place.time:
            known.on_pile = not self.is_at_spot(sight)
        known.place, known.gone, known.left = sight, False, False
        if sight.plain and not known.best.plain:
            known.best = sight
        if known is self._current:
            self._stirs = 0
            if sight.reading.counts:
                self._pile.renew(sight, look.frame.image)

    def _is_a_scrap(self, sight: Sight, current_shows: bool) -> bool:
        """What a hand leaves showing of the current card, or that card of the one beneath."""
        if sight.card.sure or (current := self.current) is None:
            return False
        if current_shows:
            return overlap(sight.corners, grown(current.corners, 0.1)) > 0
        is_smaller = area(sight.corners) < PART_OF_A_CARD * area(current.corners)
        return is_smaller and sight.share_under(current.corners) > PART_OF_A_CARD

    def _candidate_for(self, sight: Sight, look: Look) -> None:
        near = (each for each in self._candidates if sight.lengths_from(each.last) < AT_SPOT)
        candidate = next((each for each in near if each.last.time < look.time), None)
        if candidate and (is_same_card(sight, candidate.last) or not candidate.last.plain):
            candidate.add(sight, look.frame.image)
        else:
            self._candidates.append(Candidate(sight, look.frame.image))

    def _notice_gone(self, look: Look, seen: Sequence[_Known]) -> None:
        for known in [each for each in self._known if each not in seen]:
            if not known.gone and not look.is_bare(known.place):
                known.bare_since = None
                continue
            if known.bare_since is None:
                known.bare_since = look.time
                known.left |= self._stirs == 1 if known is self._current else not known.under_a_slap
            known.gone = known.gone or look.time - known.bare_since >= GONE_AFTER
            if known.gone and known is self._current and known.place.reading.counts:
                self._pile.clear()
            if known.left and look.time - known.bare_since > FORGOTTEN_AFTER:
                self._known.remove(known)

    def _notice_won(self, owners: Mapping[Sight, _Known | None]) -> None:
        """A slap card leaves no bare table if it lay on a pile, but what it covered shows again."""
        card = self._current
        if card is None or not card.place.reading.symbol or card in owners.values():
            return
        beneath = (sight for sight, known in owners.items() if known and sight.reading.counts)
        if any(
            sight.clear and card.place.share_under(sight.corners) > SAME_PLACE for sight in beneath
        ):
            card.gone = card.left = True

    def _choose(self, look: Look, target: Sight | None, faces: int, final: bool) -> Verdict | None:
        ripe = [each for each in self._candidates if self._is_ripe(each, look, target, final)]
        lost = [each for each in self._candidates if each.is_lost(look)]
        allowed = [each for each in ripe if self._may_be_revealed(each, look, target, faces)]
        chosen = max(allowed, key=lambda each: self._prominence(each.last, look), default=None)
        self._candidates = [each for each in self._candidates if each not in (*ripe, *lost)]
        for each in ripe:
            if each is not chosen:
                self._known.append(_Known(each.last, each.last, on_pile=True))
        if chosen is None:
            return None
        # Whatever came with it, as in a first frame, lies on a pile.
        for each in list(self._candidates):
            if each.since == chosen.since or self._may_be_a_pile(each, look, target):
                self._candidates.remove(each)
                self._known.append(_Known(each.last, each.last, not self.is_at_spot(each.last)))
        return self._reveal(chosen, look)

    def _may_be_a_pile(self, candidate: Candidate, look: Look, target: Sight | None) -> bool:
        """It has lain off to one side from the start, and no card has shown where the spot is."""
        is_first = self._current is None and candidate.since <= self._opened
        return target is not None and is_first and _outwards(candidate.last, look) >= MIDDLE

    def _is_ripe(self, candidate: Candidate, look: Look, target: Sight | None, final: bool) -> bool:
        sight = candidate.last
        if final:
            return candidate.was_well_seen or (sight.time == look.time and sight.card.sure)
        may_be_a_pile = self._may_be_a_pile(candidate, look, target)
        anywhere = target is None or may_be_a_pile
        is_replaced = anywhere and any(each.since > sight.time for each in self._candidates)
        if is_replaced or candidate.is_lost(look):
            return candidate.was_well_seen and (anywhere or self.is_at_spot(sight))
        patience = 0.0
        if may_be_a_pile:
            patience = OPENING_PATIENCE
        elif target is None and sight.reading.symbol and self._current is None:
            patience = LONE_SLAP_PATIENCE
        elif target and self._spots and not self.is_at_spot(sight):
            patience = ELSEWHERE_PATIENCE
        return sight.time == look.time and candidate.is_ready and candidate.rest >= patience

    def _may_be_revealed(
        self, candidate: Candidate, look: Look, target: Sight | None, faces: int
    ) -> bool:
        sight, was_there = candidate.last, candidate.since <= self._opened
        if self.is_at_spot(sight):
            return True
        if target and self._spots and self._was_there_at_first(sight):
            return False
        if target and area(sight.corners) > HELD_UP * area(target.corners):
            return True
        piles = (each.place for each in self._known if each.on_pile and not each.gone)
        if self._spots and not was_there and any(sight.lengths_from(p) < AT_SPOT for p in piles):
            return False
        if target is None:
            return not self._spots or _outwards(sight, look) < RIM
        if self._spots and not candidate.was_ever_sure:
            return False  # A patterned table is full of things that half pass for cards.
        has_one_spot = all(spot.lengths_from(self._spots[0]) < AT_SPOT for spot in self._spots)
        if self.fine_is_due and self._spots and has_one_spot and not was_there:
            return False
        is_first = self._current is None and (faces == 1 or not was_there)
        return _outwards(sight, look) < (RIM if is_first else MIDDLE)

    def _prominence(self, sight: Sight, look: Look) -> tuple[bool, float]:
        return self.is_at_spot(sight), sight.length * (2 - _outwards(sight, look))

    def _was_there(self, candidate: Candidate) -> bool:
        """The first look may have missed it, as a camera that has just started sees badly."""
        if candidate.since <= self._opened:
            return True
        return not self._current and self._was_there_at_first(candidate.last, HALF_HIDDEN)

    def _was_there_at_first(self, sight: Sight, likeness: float = INTACT) -> bool:
        return self._opening is not None and sight.likeness_in(self._opening) > likeness

    def _reveal(self, candidate: Candidate, look: Look) -> Verdict:
        verdict = candidate.verdict(self._was_there(candidate))
        if last := self._current:
            # A slap card is won, so once it is covered it is never uncovered again.
            is_covered = overlap(last.place.corners, candidate.last.corners) > COVERED
            last.gone |= is_covered and last.place.reading.symbol is not None
            last.left |= last.gone
            last.under_a_slap = is_covered and not last.gone and bool(verdict.sight.reading.symbol)
        gone = candidate.has_gone(look)
        self._current = _Known(verdict.sight, candidate.last, on_pile=False, gone=gone, left=gone)
        self._known.append(self._current)
        if verdict.sight.reading.counts:
            self._pile.add(verdict.sight, verdict.shown.image)
        if candidate.since > self._opened:
            self._spots.append(candidate.last)
        self._stirs, self._twin_seen = 0, False
        return verdict


def _outwards(sight: Sight, look: Look) -> float:
    """0 in the middle of the picture, and 1 at its edge."""
    half = np.array(look.frame.image.shape[1::-1]) / 2
    return float(np.abs(sight.centre / half - 1).max())
