"""Signs that a slap holds a hand whose arm, having the table's own colour, was not seen."""

from collections.abc import Sequence

import numpy as np

from tallycam.games.lucky.sights import Sight
from tallycam.games.lucky.spokes import BEARINGS, Rays
from tallycam.vision.cards import Frame
from tallycam.vision.tracking.motion import Mask, Motion

UNDER_A_HAND = 0.8  # likeness of a card to itself
LANDING_STIRS = 0.3  # share of the card
SMALL_STIR = 0.05  # the same, for a hand that comes along an arm and lands on one like it
SLEEVE = 10  # pixels of the thumbnail's edge
SAME_ARM = 14  # degrees
# Seconds.
TOO_LONG_HIDDEN = 0.25
SLEEVE_STAYS = 0.5
ONE_LANDING = 0.2


class UnseenHand:
    def __init__(self) -> None:
        self._free_at: float | None = None
        self._sleeve_since: float | None = None
        self._stirs: list[tuple[float, float]] = []  # when, and how much of the card
        self._is_proved = False

    def watch(
        self, card: Sight, frame: Frame, motion: Motion, arms: Mask, hands: Sequence[Rays]
    ) -> None:
        """The card is hidden with no arm on it, or a sleeve reaches in that leads to no hand."""
        now = frame.time
        if not hands:
            if card.likeness_in(frame.image) > UNDER_A_HAND:
                self._free_at = now
            self._is_proved |= self._free_at is not None and now - self._free_at > TOO_LONG_HIDDEN
            return
        self._stirs.append((now, motion.moving(card.corners)))
        if not _has_stray_sleeve(card, arms, motion.scale, np.any(hands, axis=0)):
            self._sleeve_since = None
        elif self._sleeve_since is None:
            self._sleeve_since = now
        else:
            self._is_proved |= now - self._sleeve_since >= SLEEVE_STAYS

    def is_likely(self, arrivals: Sequence[float], first_leaves: float) -> bool:
        """The last sign is something landing on the stack when no arm arrived."""
        return self._is_proved or bool(self.landings(arrivals, first_leaves, LANDING_STIRS))

    def landings(
        self, arrivals: Sequence[float], first_leaves: float, least: float = SMALL_STIR
    ) -> list[float]:
        """When that much of the card moved though no arm came or went."""
        return [
            time
            for time, share in self._stirs
            if share > least and arrivals and arrivals[0] < time < first_leaves - ONE_LANDING
            if min(abs(time - arrival) for arrival in arrivals) > ONE_LANDING + 1e-6
        ]


def _has_stray_sleeve(card: Sight, arms: Mask, scale: float, known: Rays) -> bool:
    edge = arms.copy()
    edge[1:-1, 1:-1] = 0
    rows, columns = np.nonzero(edge)
    x, y = columns * scale - card.centre[0], rows * scale - card.centre[1]
    apart = (np.degrees(np.arctan2(-x, y))[:, None] - BEARINGS[known] + 180) % 360 - 180
    return int((np.abs(apart).min(axis=1) > SAME_ARM).sum()) >= SLEEVE
