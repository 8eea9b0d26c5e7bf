"""A slap: the order in which arms arrive on the target, and who that makes the winner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tallycam.engine.lucky import HANDS_EACH, slap_winner
from tallycam.table.lucky.spokes import Compass, Rays, Spokes, bundles, middle_of, width_of
from tallycam.table.lucky.survey import Sight
from tallycam.table.lucky.unseen import UnseenHand
from tallycam.vision.cards import Frame
from tallycam.vision.motion import Motion, standing_out

STAYS = 0.25  # seconds; an arm that leaves sooner was passing
LANDING = 0.15  # seconds in which an arriving arm still widens
WIDEST_ARM = 34  # degrees
SLIVER = 8  # degrees: a second arm along the first, or the first one shifting
SLIVER_SHARE = 0.6  # of the widest arm: beside large cards, whole arms are narrow too
AT_ONCE = 0.04  # seconds
OVER_AFTER = 2.0  # seconds without a new hand
MOST_ORDERS = 2000

_SLACK = np.ones((5, 5), np.uint8)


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

    def __init__(self, card: Sight, motion: Motion) -> None:
        self._card, self._before = card, motion.thumbnail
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
        # What only passes for an arm, like a pile at the picture's edge, was there before.
        news = standing_out(motion.thumbnail, self._before)
        arms = motion.arms & np.asarray(cv2.dilate(news, _SLACK), np.uint8)
        spokes, now = Spokes.round(self._card, arms, motion.scale), motion.time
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
        self._unseen.watch(self._card, frame, motion, arms, [each.rays for each in self._hands])
        if self._hands:
            all_left = all(hand.last_seen < now for hand in self._hands)
            self.is_over = all_left or now - self._hands[-1].arrived > OVER_AFTER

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
        times: list[float] = []
        slivers: list[bool] = []
        seats: list[tuple[str, ...]] = []
        widest = max((width_of(hand.rays) for hand in self._hands), default=0)
        for hand in self._hands:
            width = width_of(hand.rays)
            is_sliver = width <= SLIVER and width < SLIVER_SHARE * widest
            likely = compass.likely(compass.chances(self._card.centre, middle_of(hand.rays)))
            if not is_sliver or seats.count(likely) < HANDS_EACH:
                times.append(hand.arrived)
                seats.append(likely)
                slivers.append(is_sliver)
        hands = tuple(each[0] for each in seats)
        first_leaves = min((hand.last_seen for hand in self._hands), default=0)
        counts = Counter(hands).values()
        orders = [hands, *_orders(times, seats)]
        if HANDS_EACH in counts or self._unseen.is_possible(times, first_leaves):
            orders += _with_a_missed_hand(hands)
        winners = tuple(dict.fromkeys(filter(None, map(slap_winner, orders))))
        is_contested = len(set(hands)) > 1
        is_muddled = max(counts, default=0) > HANDS_EACH or widest > WIDEST_ARM
        # An arm that shows only as a sliver may have come long before it was noticed.
        is_muddled |= any(faint and hands.index(hands[i]) == i for i, faint in enumerate(slivers))
        unseen = self._unseen.is_likely(times, first_leaves)
        doubts = unseen, len(orders) > MOST_ORDERS, is_contested and is_muddled
        return Slap(hands, winners, sure=len(winners) <= 1 and not any(doubts))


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
    """A player seen with one arm may have laid the other along it."""
    for name in (name for name, count in Counter(hands).items() if count == 1):
        later = range(hands.index(name) + 1, len(hands) + 1)
        yield from ((*hands[:at], name, *hands[at:]) for at in later)
