"""A slap: the order in which arms arrive on the target, and who that makes the winner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tallycam.engine.lucky import HANDS_EACH, slap_winner
from tallycam.table.lucky.spokes import Compass, Rays, Spokes, bundles, middle_of, width_of
from tallycam.table.lucky.survey import Sight
from tallycam.vision.motion import Motion

STAYS = 0.25  # seconds; an arm that leaves sooner was passing
LANDING = 0.15  # seconds in which an arriving arm still widens
WIDEST_ARM = 34  # degrees
AT_ONCE = 0.04  # seconds
OVER_AFTER = 2.0  # seconds without a new hand
LIKELY = 0.12  # the chance of a seat that cannot be ruled out
MOST_ORDERS = 2000


@dataclass(frozen=True, slots=True)
class Slap:
    hands: tuple[str, ...]
    """From the bottom up, as far as can be told."""
    winners: tuple[str, ...]
    """All who may have won, likeliest first."""
    sure: bool


@dataclass(eq=False)
class _Hand:
    arrived: float
    rays: Rays
    last_seen: float


class Stack:
    """The hands on one card."""

    def __init__(self, card: Sight) -> None:
        self._card = card
        self._hands: list[_Hand] = []
        self.is_over = False

    @property
    def is_building(self) -> bool:
        return bool(self._hands) and not self.is_over

    def follow(self, motion: Motion) -> None:
        if motion.bump is not None:
            self._card = self._card.carried(motion)
        if self.is_over:
            return
        spokes, now = Spokes.round(self._card, motion), motion.time
        for hand in self._hands:
            if (spokes.solid & hand.rays).sum() > hand.rays.sum() / 2:
                hand.last_seen = now
        self._hands = [each for each in self._hands if each.last_seen == now or _stayed(each)]
        # The dealer's arm may lie across the target at first, on its way to the card.
        rays = spokes.solid if self._hands else spokes.ending
        for hand in self._hands:
            rays = rays & ~hand.rays
        for arm in bundles(rays):
            self._add(arm, now)
        if self._hands:
            all_left = all(hand.last_seen < now for hand in self._hands)
            self.is_over = all_left or now - self._hands[-1].arrived > OVER_AFTER

    def _add(self, arm: Rays, now: float) -> None:
        beside = np.roll(arm, 1) | np.roll(arm, -1)
        for hand in self._hands:
            is_landing = now - hand.arrived < LANDING and (hand.rays & beside).any()
            if is_landing and width_of(hand.rays | arm) <= WIDEST_ARM:
                hand.rays = hand.rays | arm
                return
        self._hands.append(_Hand(now, arm, now))

    def outcome(self, compass: Compass) -> Slap:
        """Sure only if every order and seating that fits what was seen has the same winner."""
        seats, names = [], compass.seats.names
        for hand in self._hands:
            chances = compass.chances(self._card.centre, middle_of(hand.rays))
            likely = [
                name for name in compass.ranked(chances) if chances[names.index(name)] > LIKELY
            ]
            seats.append(likely or list(compass.ranked(chances)))
        hands = tuple(each[0] for each in seats)
        orders = list(_orders([hand.arrived for hand in self._hands], seats))
        orders += [*_with_a_missed_hand(hands)]
        winners = tuple(dict.fromkeys(filter(None, map(slap_winner, [hands, *orders]))))
        possible = max(Counter(hands).values(), default=0) <= HANDS_EACH
        single = all(width_of(hand.rays) <= WIDEST_ARM for hand in self._hands)
        alone = len(set(hands)) < 2 and all(len(each) == 1 for each in seats)
        sure = len(winners) <= 1 and len(orders) < MOST_ORDERS and possible and (single or alone)
        return Slap(hands, winners, sure)


def _stayed(hand: _Hand) -> bool:
    return hand.last_seen - hand.arrived >= STAYS


def _orders(times: Sequence[float], seats: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    """Each way to name the hands, and to order those that came at once."""
    pending: list[tuple[tuple[str, ...], tuple[int, ...]]] = [((), tuple(range(len(times))))]
    for _ in range(MOST_ORDERS):
        while pending and pending[-1][1]:
            order, left = pending.pop()
            pending += [
                ((*order, name), tuple(other for other in left if other != hand))
                for hand in left
                if times[hand] - times[left[0]] <= AT_ONCE
                for name in seats[hand]
            ]
        if pending:
            yield pending.pop()[0]


def _with_a_missed_hand(hands: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Where some slap with both hands, a player seen with one may have had the other hidden."""
    counts = Counter(hands)
    if HANDS_EACH in counts.values():
        for name in (name for name, count in counts.items() if count == 1):
            yield from ((*hands[:at], name, *hands[at:]) for at in range(1, len(hands) + 1))
