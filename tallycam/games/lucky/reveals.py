"""Noticing each newly revealed card once, among all the cards that lie about.

A card that may as well be an old one or a won pile is held back, until the players race for it.
"""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from tallycam.engine.lucky import COUNTS, TARGETS, Reveal
from tallycam.games.lucky.targets import Targets
from tallycam.table.seats import ELBOWS, angle_between, bearing_from
from tallycam.vision.cards import OTHER, Card, Doubt, Point, Reading
from tallycam.vision.tracking.observation import Observation, TrackedCard
from tallycam.vision.tracking.prints import is_part_of, is_same_print, length_of

# Seconds.
UNSURE_FOR = 0.5
LONE_TARGET = 2.5
"""A big symbol alone may be the first target to be laid out."""
NUDGE, CARRY = 1.0, 4.0
"""How long a card is out of sight when it is straightened, and when it is taken to a pile."""
SLOWEST_RACE = 6.0

AT_SPOT, UNMOVED = 0.6, 0.2  # card lengths
HEART, MIDDLE = 0.4, 0.62
"""Of the way from the middle of the picture to its edge: won piles may lie beyond, and do."""
HELD_UP = 1.6  # times the length of a card on the table
SPOTS, KNOWN = 4, 80  # the most that are remembered


@dataclass(eq=False)
class _Known:
    lying: TrackedCard
    seen_at: float
    buried: bool = False
    played: bool = False

    @property
    def is_a_pile(self) -> bool:
        return not self.played and self.seen_at - self.lying.since > SLOWEST_RACE


class Reveals:
    def __init__(self, sets_off_a_race: Callable[[Reveal], bool]) -> None:
        self._sets_off_a_race = sets_off_a_race
        self.spots: deque[Point] = deque(maxlen=SPOTS)
        self._held_back: dict[int, TrackedCard] = {}
        self.opened_at = 0.0
        """When this view began."""
        self._known: deque[_Known] = deque(maxlen=KNOWN)
        self._current: _Known | None = None
        self._waiting: dict[int, TrackedCard] = {}
        self._time = 0.0
        self._was_fooled = False

    def begin_view(self, time: float) -> None:
        self.spots.clear()
        self.opened_at = time

    def distrust(self) -> None:
        """The last card made way before anybody won on it, so this family may pay face up."""
        self._was_fooled = True

    @property
    def current(self) -> TrackedCard | None:
        """The card that was revealed last, while it lies where it was."""
        known = self._current
        is_there = known and self._time - known.seen_at < NUDGE and self.at_spot(known.lying.card)
        return known.lying if known and is_there else None

    @property
    def held_back(self) -> list[TrackedCard]:
        """The likeliest first. A race is for what lies at the spot, if anything new does."""
        held = sorted(self._held_back.values(), key=lambda seen: (not seen.card.sure, -seen.since))
        return [seen for seen in held if self.at_spot(seen.card)] or held

    def see(
        self, observation: Observation, targets: Targets, winners: Collection[float]
    ) -> TrackedCard | None:
        """The card just revealed, if any. `winners` are the bearings of those being paid."""
        now = self._time = observation.time
        self.spots = deque(map(observation.carry, self.spots), SPOTS)
        faces = {
            seen.track: seen
            for seen in observation.cards
            if seen.track not in targets.tracks and as_reveal(seen.card.reading)
        }
        # Where cards are only shown one by one, each has had all the time that it will get.
        gone = [c for track, c in self._waiting.items() if track not in faces and not targets]
        oldest = now - SLOWEST_RACE if self._current else -math.inf
        self._held_back = {
            track: seen
            for track, seen in self._held_back.items()
            if track not in targets.tracks and seen.since > oldest
        }
        for known in self._known:
            if seen := faces.pop(known.lying.track, None):
                known.lying, known.seen_at = seen, now
        if last := next((seen for seen in gone if seen.card.sure), None):
            return self.accept(last)
        faces = self._waiting = {track: self._dated(seen) for track, seen in faces.items()}
        ripe = [seen for seen in faces.values() if self._is_ripe(seen, targets)]
        new = [seen for seen in ripe if not self._recognise(seen)]
        likely = [seen for seen in new if self._is_likely(seen, observation, targets, winners)]
        best = min(likely, key=lambda seen: self._remoteness(seen, observation), default=None)
        for seen in new:
            self._remember(seen)
        doubtful = (*new, *self._waiting.values())
        self._held_back |= {s.track: s for s in doubtful if self._may_be_new(s, targets)}
        return best and self.accept(best)

    def finish(self) -> TrackedCard | None:
        """The view has ended, so no card can wait any longer."""
        waiting = [seen for seen in [*self._waiting.values()] if not self._recognise(seen)]
        if self._current:
            waiting = [seen for seen in waiting if seen.since > self._current.lying.since]
        else:
            waiting += self.held_back
        return next((self.accept(seen) for seen in waiting if seen.card.sure), None)

    def accept(self, seen: TrackedCard) -> TrackedCard:
        for known in self._known:
            was_there = seen.since - known.seen_at < NUDGE and known.lying.track != seen.track
            known.buried |= was_there and _lengths(seen.card, known.lying.card.centre) < AT_SPOT
        self._current, self._held_back = self._remember(seen), {}
        self._current.played = True
        self.spots.append(seen.card.centre)
        return seen

    def _may_be_new(self, seen: TrackedCard, targets: Targets) -> bool:
        """It is not some of the last card, a target in a hand, or on a pile nobody raced for."""
        if self._current and is_part_of(seen.card, self._current.lying.card):
            return False
        is_in_a_hand = seen.card.reading.symbol and seen.card.doubt is Doubt.COVERED
        if is_in_a_hand and any(target.missing for target in targets.values()):
            return False
        piles = (k.lying.card for k in self._known if k.is_a_pile and k.lying.track != seen.track)
        return self.at_spot(seen.card) or _is_clear_of(seen.card, piles)

    def _remember(self, seen: TrackedCard) -> _Known:
        self._waiting.pop(seen.track, None)
        known = next((each for each in self._known if each.lying.track == seen.track), None)
        if known is None:
            self._known.append(known := _Known(seen, self._time))
        return known

    def _dated(self, seen: TrackedCard) -> TrackedCard:
        """A card that was first seen badly has lain there since then."""
        earlier = (
            each.since
            for each in self._waiting.values()
            if not each.card.sure and _lengths(seen.card, each.card.centre) < AT_SPOT
        )
        return replace(seen, since=min([seen.since, *earlier]))

    def _is_ripe(self, seen: TrackedCard, targets: Targets) -> bool:
        age, symbol = self._time - seen.since, seen.card.reading.symbol
        if symbol and not targets and not self._current:
            return seen.card.sure and age >= LONE_TARGET
        target = targets.get(symbol or "")
        may_be_it = target and target.seen_at < seen.since  # pulled from under a hand
        if target and may_be_it and (target.leaving or not self.at_spot(seen.card)):
            return False
        if target and not target.may_be(seen.card):
            return False
        is_in_play = bool(targets) or self.at_spot(seen.card)
        return seen.card.sure or (age >= UNSURE_FOR and is_in_play and not seen.occluded)

    def _recognise(self, seen: TrackedCard) -> bool:
        """Whether it is a known card, moved or uncovered, or what shows of one under another."""
        card = seen.card
        for known in sorted(self._known, key=lambda k: _lengths(card, k.lying.card.centre)):
            was = known.lying.card
            is_mended = known is self._current and _is_more_of(card, was)
            is_same = is_mended or (is_same_print(card, was) and self._is(seen, known))
            if known.seen_at < self._time and is_same:
                self._held_back.pop(seen.track, None)
                if card.reading.symbol:
                    doubted = replace(card, doubt=Doubt.UNCLEAR)
                    self._held_back[seen.track] = replace(seen, card=doubted)
                known.lying, known.seen_at, known.buried = seen, self._time, False
                self._waiting.pop(seen.track, None)
                return True
            may_show = known.buried or known is self._current or not card.sure
            if may_show and card.reading.counts and is_part_of(card, was):
                return True
        return False

    def _is(self, seen: TrackedCard, known: _Known) -> bool:
        """A print comes up again after it is shuffled back, and slap cards are all alike."""
        card, at_spot = seen.card, self.at_spot(seen.card)
        unmoved = _lengths(card, known.lying.card.centre) < UNMOVED
        if known is not self._current:
            was_hidden = unmoved and (known.buried or seen.since - known.seen_at < NUDGE)
            return was_hidden or not (at_spot or card.reading.symbol)
        return not card.reading.symbol or seen.since - known.seen_at < (NUDGE if at_spot else CARRY)

    def _is_likely(
        self,
        seen: TrackedCard,
        observation: Observation,
        targets: Targets,
        winners: Collection[float],
    ) -> bool:
        card, reveal = seen.card, as_reveal(seen.card.reading)
        if not targets:
            return True
        if card.sure and length_of(card) > HELD_UP * max(each.length for each in targets.values()):
            return True
        can_wait = reveal is not None and self._sets_off_a_race(reveal)
        if can_wait and self._may_be_a_payment(card, is_due=bool(winners)):
            return False
        if self.at_spot(card):
            return True
        lately = max(self.opened_at, seen.since - CARRY)
        piles = (known.lying.card for known in self._known if known.seen_at >= lately)
        is_free = _is_clear_of(card, piles)
        is_plain = card.sure or not self._current
        bearing = bearing_from([card.centre], observation.middle)
        may_be_won = any(angle_between(bearing, seat) < ELBOWS for seat in winners)
        furthest = HEART if may_be_won else MIDDLE
        return is_plain and is_free and _outwards(card, observation) < furthest

    def _may_be_a_payment(self, card: Card, *, is_due: bool) -> bool:
        """A new card has not just lain on the table. And most families keep to one spot."""
        lately = self._time - CARRY
        lain = (k for k in self._known if k.seen_at > max(k.lying.since + NUDGE, lately))
        was_here = card.marks and any(is_same_print(card, known.lying.card) for known in lain)
        if was_here or (is_due and self._was_fooled):
            return True
        if self._current is None or self.at_spot(card):
            return False
        is_one = all(_lengths(self._current.lying.card, spot) < AT_SPOT for spot in self.spots)
        return is_one and (is_due or len(self.spots) > 1)

    def _remoteness(self, seen: TrackedCard, observation: Observation) -> tuple[bool, float]:
        return not self.at_spot(seen.card), _outwards(seen.card, observation)

    def at_spot(self, card: Card) -> bool:
        return any(_lengths(card, spot) < AT_SPOT for spot in self.spots)


def as_reveal(reading: Reading) -> Reveal | None:
    """`None` for what is no card of the game."""
    if reading.symbol in TARGETS:
        return Reveal(slap=reading.symbol)
    counts = {kind: dict(reading.counts).get(kind, 0) for kind in TARGETS}
    is_ours = sum(counts.values()) > dict(reading.counts).get(OTHER, 0)
    return Reveal(counts=counts) if is_ours and all(n in COUNTS for n in counts.values()) else None


def readings_of(card: Card) -> Iterable[tuple[Reveal, float]]:
    return ((reveal, odds) for reading, odds in card.odds if (reveal := as_reveal(reading)))


def _is_more_of(card: Card, was: Card) -> bool:
    """Whether it is the whole of a card that was partly hidden. A few symbols fit by chance."""
    is_enough = 2 * len(was.marks) >= len(card.marks) or not was.sure
    return bool(was.reading.counts) and is_enough and is_part_of(was, card)


def _is_clear_of(card: Card, piles: Iterable[Card]) -> bool:
    return all(_lengths(card, pile.centre) > AT_SPOT for pile in piles)


def _lengths(card: Card, point: Point) -> float:
    return math.dist(card.centre, point) / length_of(card)


def _outwards(card: Card, observation: Observation) -> float:
    """0 in the middle of the picture, and 1 at its edge."""
    return max(abs(at / half - 1) for at, half in zip(card.centre, observation.middle, strict=True))
