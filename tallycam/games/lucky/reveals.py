"""Noticing each newly revealed card once, among all the cards that lie about."""

import math
from collections.abc import Sequence

import numpy as np

from tallycam.games.lucky.evidence import Candidate, Verdict, is_playable
from tallycam.games.lucky.identity import is_same_card
from tallycam.games.lucky.known import AT_SPOT, KnownCards
from tallycam.games.lucky.sights import INTACT, Look, Sight
from tallycam.vision.cards import Frame, Image
from tallycam.vision.geometry import area, grown
from tallycam.vision.tracking.motion import Motion

MIDDLE = 0.62  # of the way from the middle of the picture to its edge; won piles lie beyond
RIM = 0.8  # the same, while nobody can have won any
HELD_UP = 2.5  # times the area of a card on the table
ELSEWHERE_PATIENCE = 0.5  # seconds that a card must lie away from the usual spot
LONE_SLAP_PATIENCE = 2.5  # seconds for the other two targets to be laid beside a first
OPENING_PATIENCE = 5.0  # seconds for another card to show that the first in view is a pile
ANYWHERE_EVERY = 0.19  # seconds between looks, until it is known where cards are turned up
HALF_HIDDEN = 0.5  # likeness


class Reveals:
    def __init__(self, known: KnownCards) -> None:
        self.fine_is_due = False
        """If so, a strange card may be on its way to the jackpot."""
        self._known = known
        self._candidates: list[Candidate] = []
        self._opening: Image | None = None  # what was first seen of this view

    @property
    def pending_since(self) -> float:
        """When a card came that may yet be announced."""
        likely = (each.since for each in self._candidates if each.rested is not None)
        return min(likely, default=math.inf)

    @property
    def is_waiting(self) -> bool:
        """Whether time alone may bring news, so that even still frames are worth a look."""
        return bool(self._candidates) or self._known.any_vanishing

    def is_worth_a_look(self, frame: Frame, motion: Motion, waited: float) -> bool:
        """Whether a card may have come, in the seconds since the last look."""
        if not self._known.spots:
            return waited >= ANYWHERE_EVERY
        if (current := self._known.current) and current.is_unchanged_in(frame.image):
            return False
        return any(
            motion.still_for(grown(spot.corners, -0.2)) < waited for spot in self._known.spots
        )

    def follow(self, motion: Motion) -> None:
        self._known.follow(motion)
        if motion.cut:
            self._opening = None

    def see(self, look: Look, sights: Sequence[Sight], target: Sight | None) -> Verdict | None:
        """`sights` are the cards that are not targets, and `target` is any that is in view."""
        if self._opening is None:
            self._opening = look.frame.image
        faces = [sight for sight in sights if is_playable(sight.reading)]
        for sight in self._known.strangers(look, faces):
            self._candidate_for(sight, look)
        return self._choose(look, target, len(faces), final=False)

    def finish(self, look: Look, target: Sight | None) -> Verdict | None:
        """The view is about to end, so whatever was waiting for more looks is decided."""
        return self._choose(look, target, len(self._candidates), final=True)

    def _candidate_for(self, sight: Sight, look: Look) -> None:
        near = (each for each in self._candidates if sight.lengths_from(each.last) < AT_SPOT)
        candidate = next((each for each in near if each.last.time < look.time), None)
        if candidate and (is_same_card(sight, candidate.last) or not candidate.last.plain):
            candidate.add(sight, look.frame.image)
        else:
            self._candidates.append(Candidate(sight, look.frame.image))

    def _choose(self, look: Look, target: Sight | None, faces: int, final: bool) -> Verdict | None:
        ripe = [each for each in self._candidates if self._is_ripe(each, look, target, final)]
        lost = [each for each in self._candidates if each.is_lost(look)]
        allowed = [each for each in ripe if self._may_be_revealed(each, look, target, faces)]
        chosen = max(allowed, key=lambda each: self._prominence(each.last, look), default=None)
        self._candidates = [each for each in self._candidates if each not in (*ripe, *lost)]
        for each in ripe:
            if each is not chosen:
                self._known.pass_over(each.last, on_pile=True)
        if chosen is None:
            return None
        # Whatever came with it, as in a first frame, lies on a pile.
        for each in list(self._candidates):
            if each.since == chosen.since or self._may_be_a_pile(each, look, target):
                self._candidates.remove(each)
                self._known.pass_over(each.last, on_pile=not self._known.is_at_spot(each.last))
        verdict = chosen.verdict(self._was_there(chosen))
        self._known.reveal(verdict, chosen.last, chosen.has_gone(look))
        return verdict

    def _may_be_a_pile(self, candidate: Candidate, look: Look, target: Sight | None) -> bool:
        """It has lain off to one side from the start, and no card has shown where the spot is."""
        is_first = not self._known.any_revealed and candidate.since <= self._known.opened
        return target is not None and is_first and _outwards(candidate.last, look) >= MIDDLE

    def _is_ripe(self, candidate: Candidate, look: Look, target: Sight | None, final: bool) -> bool:
        sight = candidate.last
        if final:
            return candidate.was_well_seen or (sight.time == look.time and sight.card.sure)
        may_be_a_pile = self._may_be_a_pile(candidate, look, target)
        anywhere = target is None or may_be_a_pile
        is_replaced = anywhere and any(each.since > sight.time for each in self._candidates)
        if is_replaced or candidate.is_lost(look):
            if self._known.again and not candidate.was_ever_sure:
                return False  # Nothing has been dealt onto the current card.
            return candidate.was_well_seen and (anywhere or self._known.is_at_spot(sight))
        patience = 0.0
        if may_be_a_pile:
            patience = OPENING_PATIENCE
        elif target is None and sight.reading.symbol and not self._known.any_revealed:
            patience = LONE_SLAP_PATIENCE
        elif target and self._known.spots and not self._known.is_at_spot(sight):
            patience = ELSEWHERE_PATIENCE
        return sight.time == look.time and candidate.is_ready and candidate.rest >= patience

    def _may_be_revealed(
        self, candidate: Candidate, look: Look, target: Sight | None, faces: int
    ) -> bool:
        sight, was_there = candidate.last, candidate.since <= self._known.opened
        spots = self._known.spots
        if self._known.is_at_spot(sight):
            return True
        may_be_the_table = spots or not (was_there or candidate.was_ever_sure)
        if target and may_be_the_table and self._was_there_at_first(sight):
            return False
        if target and area(sight.corners) > HELD_UP * area(target.corners):
            return True
        if spots and not was_there and self._known.lengths_from_piles(sight) < AT_SPOT:
            return False
        if target is None:
            return not spots or _outwards(sight, look) < RIM
        if spots and not candidate.was_ever_sure:
            return False  # A patterned table is full of things that half pass for cards.
        has_one_spot = all(spot.lengths_from(spots[0]) < AT_SPOT for spot in spots)
        if self.fine_is_due and spots and has_one_spot and not was_there:
            return False
        is_first = not self._known.any_revealed and (faces == 1 or not was_there)
        return _outwards(sight, look) < (RIM if is_first else MIDDLE)

    def _prominence(self, sight: Sight, look: Look) -> tuple[bool, float]:
        return self._known.is_at_spot(sight), sight.length * (2 - _outwards(sight, look))

    def _was_there(self, candidate: Candidate) -> bool:
        """The first look may have missed it, as a camera that has just started sees badly."""
        if candidate.since <= self._known.opened:
            return True
        return not self._known.any_revealed and self._was_there_at_first(
            candidate.last, HALF_HIDDEN
        )

    def _was_there_at_first(self, sight: Sight, likeness: float = INTACT) -> bool:
        return self._opening is not None and sight.likeness_in(self._opening) > likeness


def _outwards(sight: Sight, look: Look) -> float:
    """0 in the middle of the picture, and 1 at its edge."""
    half = np.array(look.frame.image.shape[1::-1]) / 2
    return float(np.abs(sight.centre / half - 1).max())
