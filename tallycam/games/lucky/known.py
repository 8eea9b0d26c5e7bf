"""The cards that have been announced or passed over, and where each has got to."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallycam.games.lucky.evidence import GONE_AFTER, Verdict
from tallycam.games.lucky.identity import MISREAD_SYMBOLS, SAME_POSE, is_same_card, lies_as
from tallycam.games.lucky.pile import PART_OF_A_CARD, Pile
from tallycam.games.lucky.sights import INTACT, Look, Sight
from tallycam.vision.geometry import area, grown, overlap
from tallycam.vision.tracking.motion import Motion

REMEMBERED = 40  # cards
SPOTS = 3
AT_SPOT = 0.6  # card lengths
FORGOTTEN_AFTER = 3.0  # seconds: time enough to carry a card to a pile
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


class KnownCards:
    def __init__(self) -> None:
        self.spots: deque[Sight] = deque(maxlen=SPOTS)
        """Where the last cards were seen to be turned up."""
        self.pile = Pile()
        self.opened = 0.0
        """When this view began."""
        self.again: Sight | None = None
        """The current card, if the last look saw it again."""
        self._known: deque[_Known] = deque(maxlen=REMEMBERED)
        self._current: _Known | None = None
        self._stirs = 0  # frames with motion at the current card, since it was last seen at rest
        self._twin_seen = False

    @property
    def any_revealed(self) -> bool:
        return self._current is not None

    @property
    def any_vanishing(self) -> bool:
        return any(each.bare_since is not None and not each.gone for each in self._known)

    @property
    def current(self) -> Sight | None:
        """Where the last revealed card lies, until it is cleared away."""
        card = self._current
        return None if card is None or card.gone or card.on_pile else card.place

    def is_at_spot(self, sight: Sight) -> bool:
        spots = [*self.spots, *filter(None, [self.current])]
        spot = min(map(sight.lengths_from, spots), default=math.inf)
        return spot < AT_SPOT and self.lengths_from_piles(sight) >= spot

    def lengths_from_piles(self, sight: Sight) -> float:
        piles = (each.place for each in self._known if each.on_pile and not each.gone)
        return min(map(sight.lengths_from, piles), default=math.inf)

    def follow(self, motion: Motion) -> None:
        self.pile.follow(motion)
        if motion.cut:
            self.opened, self._stirs = motion.time, 2
            self._known = deque(filter(self._is_uppermost, self._known), REMEMBERED)
        elif motion.bump is not None:
            self.spots = deque((spot.carried(motion) for spot in self.spots), SPOTS)
            for known in self._known:
                known.place, known.best = known.place.carried(motion), known.best.carried(motion)
        if self.current and (moved := motion.moving(around := grown(self.current.corners, 0.5))):
            # A card that appears from nowhere changes one frame, and nothing else in it.
            alone = moved * area(around) > 0.8 * motion.moved.sum() * motion.scale**2
            self._stirs += 1 if alone and motion.bump is None and not motion.relit else 2

    def strangers(self, look: Look, sights: Sequence[Sight]) -> list[Sight]:
        """Follows the known cards among these faces, and returns the others."""
        self.again = None
        faces = [self.pile.uppermost(sight, look.frame.image) for sight in sights]
        # First those that lie where they lay, or one slap card could pass for another, moved.
        owners = {sight: self._lying_there(sight, look) for sight in faces}
        self._notice_twin(owners)
        strangers = []
        for sight in faces:
            missing = [known for known in self._known if known not in owners.values()]
            owners[sight] = known = owners[sight] or self._moved_there(sight, look, missing)
            if known:
                self._update(known, sight, look)
            elif not self._is_a_scrap(sight, current_shows=self._current in owners.values()):
                strangers.append(sight)
        self._notice_gone(look, [known for known in owners.values() if known])
        self._notice_won(owners)
        return strangers

    def pass_over(self, sight: Sight, on_pile: bool) -> None:
        self._known.append(_Known(sight, sight, on_pile))

    def reveal(self, verdict: Verdict, place: Sight, gone: bool) -> None:
        if last := self._current:
            # A slap card is won, so once it is covered it is never uncovered again.
            is_covered = overlap(last.place.corners, place.corners) > COVERED
            last.gone |= is_covered and last.place.reading.symbol is not None
            last.left |= last.gone
            last.under_a_slap = is_covered and not last.gone and bool(verdict.sight.reading.symbol)
        self._current = _Known(verdict.sight, place, on_pile=False, gone=gone, left=gone)
        self._known.append(self._current)
        if verdict.sight.reading.counts:
            self.pile.add(verdict.sight, verdict.shown.image)
        if verdict.since > self.opened:
            self.spots.append(place)
        self._stirs, self._twin_seen = 0, False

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
        if has_moved and self.opened < known.place.time:
            known.on_pile = not self.is_at_spot(sight)
        if sight.card.sure or not (
            known.place.card.sure and sight.share_under(known.place.corners)
        ):
            known.place = sight
        known.gone = known.left = False
        if sight.plain and not known.best.plain:
            known.best = sight
        if known is self._current:
            self._stirs = 0
            if sight.reading.counts:
                self.pile.renew(sight, look.frame.image)

    def _is_a_scrap(self, sight: Sight, current_shows: bool) -> bool:
        """What a hand leaves showing of the current card, or that card of the one beneath."""
        if sight.card.sure or (current := self.current) is None:
            return False
        if current_shows:
            return overlap(sight.corners, grown(current.corners, 0.1)) > 0
        is_smaller = area(sight.corners) < PART_OF_A_CARD * area(current.corners)
        return is_smaller and sight.share_under(current.corners) > PART_OF_A_CARD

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
                self.pile.clear()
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
