"""A slap: the order in which arms arrive on the target, and who that makes the winner."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

import cv2
import numpy as np

from tallycam.engine.lucky import HANDS_EACH, slap_winner
from tallycam.games.lucky.sights import Sight
from tallycam.games.lucky.spokes import (
    Compass,
    Rays,
    Spokes,
    bundles,
    middle_of,
    stirring,
    width_of,
)
from tallycam.games.lucky.unseen import ONE_LANDING, UnseenHand
from tallycam.vision.cards import Frame
from tallycam.vision.tracking.motion import Mask, Motion, standing_out

STAYS = 0.25  # seconds; an arm that leaves sooner was passing
LANDING = 0.15  # seconds in which an arriving arm still widens
WIDEST_ARM = 34  # degrees
SLIVER = 8  # degrees: a second arm along the first, or the first one shifting
SLIVER_SHARE = 0.6  # of the widest arm: beside large cards, whole arms are narrow too
AT_ONCE = 0.04  # seconds
OVER_AFTER = 2.0  # seconds without a new hand
ALONG_THE_ARM = 0.15  # share of it that moves
HALF_AN_ARM = 8  # degrees
MOST_ORDERS = 2000

_SLACK = np.ones((7, 7), np.uint8)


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
    stirs: list[float] = field(default_factory=list)
    """When something moved along its arm, as its twin would."""


class Stack:
    """The hands on one card."""

    def __init__(self, card: Sight, motion: Motion) -> None:
        self._card, self._before = card, motion.thumbnail
        self._dealer = motion.arms > 0
        self._hands: list[_Hand] = []
        self._unseen = UnseenHand()
        self.is_over = False

    @property
    def is_building(self) -> bool:
        return bool(self._hands) and not self.is_over

    def follow(self, frame: Frame, motion: Motion) -> None:
        if motion.bump is not None:
            self._card = self._card.carried(motion)
        if self.is_over:
            return
        if motion.cut:
            self._before = motion.thumbnail
        # Not `motion.arms`: a pile at the picture's edge can pass for one, and an arm is cut off
        # from the edge by a sleeve in the table's colour.
        if not self._hands:
            self._before = self._before.copy()
            cv2.copyTo(motion.thumbnail, self._left_by_arms(motion), self._before)
        news = standing_out(motion.thumbnail, self._before)
        arms = np.asarray(cv2.morphologyEx(news, cv2.MORPH_CLOSE, _SLACK), np.uint8)
        spokes, now = Spokes.round(self._card, arms, motion.scale), motion.time
        stirred = stirring(self._card, motion)
        for hand in self._hands:
            if (spokes.solid & hand.rays).sum() > hand.rays.sum() / 2:
                hand.last_seen = now
            if now - hand.arrived > LANDING and stirred[hand.rays].mean() > ALONG_THE_ARM:
                hand.stirs.append(now)
        self._hands = [each for each in self._hands if each.last_seen == now or _stayed(each)]
        # The dealer's arm may lie across the target at first, on its way to the card.
        rays = spokes.solid if self._hands else spokes.ending
        for hand in self._hands:
            rays = rays & ~hand.rays
        for arm in bundles(rays):
            self._add(arm, now)
        self._unseen.watch(self._card, frame, motion, arms, [each.rays for each in self._hands])
        if self._hands:
            all_left = all(hand.last_seen < now for hand in self._hands)
            self.is_over = all_left or now - self._hands[-1].arrived > OVER_AFTER

    def _left_by_arms(self, motion: Motion) -> Mask:
        """Where the dealer's arm was at first, and the table has come to show since."""
        left = self._dealer & (motion.arms == 0)
        self._dealer = self._dealer & ~left
        return np.asarray(left, np.uint8)

    def _add(self, arm: Rays, now: float) -> None:
        beside = np.any([np.roll(arm, step) for step in range(-3, 4)], axis=0)
        for hand in self._hands:
            is_landing = now - hand.arrived < LANDING and (hand.rays & beside).any()
            if is_landing and width_of(hand.rays | arm) <= WIDEST_ARM:
                hand.rays = hand.rays | arm
                return
        self._hands.append(_Hand(now, arm, now))

    def outcome(self, compass: Compass) -> Slap:
        """Sure only if every order and seating that fits what was seen has the same winner."""
        seen: list[_Hand] = []
        seats: list[tuple[str, ...]] = []
        is_muddled = False
        widest = max((width_of(hand.rays) for hand in self._hands), default=0)
        for hand in self._hands:
            width, likely = width_of(hand.rays), self._seats(middle_of(hand.rays), compass)
            is_sliver = width <= SLIVER and width < SLIVER_SHARE * widest
            # An arm that shows only as a sliver may have come long before it was noticed.
            is_muddled |= is_sliver and all(each[0] != likely[0] for each in seats)
            is_muddled |= width > WIDEST_ARM and self._spans_two_seats(hand.rays, compass)
            if not is_sliver or seats.count(likely) < HANDS_EACH:
                seen.append(hand)
                seats.append(likely)
        hands, times = tuple(each[0] for each in seats), [hand.arrived for hand in seen]
        first_leaves = min((hand.last_seen for hand in self._hands), default=0)
        counts = Counter(hands).values()
        orders = [hands, *_orders(times, seats)]
        landings = self._unseen.landings(times, first_leaves)
        if HANDS_EACH in counts or landings:
            orders += _with_missed_hands(hands, seen, landings, first_leaves - ONE_LANDING)
        winners = tuple(dict.fromkeys(filter(None, map(slap_winner, orders))))
        is_muddled |= max(counts, default=0) > HANDS_EACH
        unseen = self._unseen.is_likely(times, first_leaves)
        doubts = unseen, len(orders) > MOST_ORDERS, len(set(hands)) > 1 and is_muddled
        return Slap(hands, winners, sure=len(winners) <= 1 and not any(doubts))

    def _seats(self, bearing: float, compass: Compass) -> tuple[str, ...]:
        return compass.likely(compass.chances(self._card.centre, bearing))

    def _spans_two_seats(self, rays: Rays, compass: Compass) -> bool:
        aside = width_of(rays) / 2 - HALF_AN_ARM
        left, right = (self._seats(middle_of(rays) + side, compass) for side in (-aside, aside))
        return left[0] != right[0]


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


def _with_missed_hands(
    names: Sequence[str], hands: Sequence[_Hand], landings: Sequence[float], until: float
) -> Iterator[tuple[str, ...]]:
    """A player seen with one arm may have laid the other along it: at once, or when it stirred."""
    times = [hand.arrived for hand in hands]
    options = []
    for index, (name, hand) in enumerate(zip(names, hands, strict=True)):
        if names.count(name) == 1:
            moments = [hand.arrived + LANDING, *landings, *(t for t in hand.stirs if t < until)]
            places = {
                bisect_right(times, t + slack) for t in moments for slack in (-AT_ONCE, AT_ONCE)
            }
            later = {place for place in (index + 1, *places) if place > index}
            options.append([None, *((place - 0.5, name) for place in sorted(later))])
    for missed in islice(product(*options), MOST_ORDERS):
        yield tuple(name for _, name in sorted([*enumerate(names), *filter(None, missed)]))
