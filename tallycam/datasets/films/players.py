"""Players: two arms on a body. They rest, fidget, lean in, reach and carry cards."""

import cmath
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.canvas import Sprite, rectangle
from tallycam.datasets.films.props import Actor, Pose, Prop, eased
from tallycam.datasets.hands.arms import RESTING_HEIGHT, Arm
from tallycam.datasets.hands.people import TORSO_WIDTH, Forearm, Person
from tallycam.datasets.hands.rig import Gesture
from tallycam.vision.cards import Point
from tallycam.vision.geometry import Points

CHILDREN = 0.35
ON_THE_EDGE = -0.42
"""Card heights past a card's middle at which the fingertips leave its face free."""

# Palm widths.
HOVERING = (0.8, 1.6)
SHOULDERS_APART = 3.8
ELBOW_TO_TIP, SHOULDER_TO_ELBOW = 5.4, 3.2
FURTHEST_LEAN = 1.8


@dataclass(frozen=True, slots=True)
class Posture:
    tip: complex
    height: float
    gesture: Gesture
    since: float
    """When the hand came down. It lies on those that came before."""
    resting: bool = False
    lifted: bool = True
    """Whether it got there through the air."""


class Limb(Actor[Posture]):
    """One of a player's arms. It is moved by its fingertips."""

    def __init__(self, rng: Random, side: int, shoulder: complex, rest: complex) -> None:
        """`side` is 1 for a right arm and -1 for a left."""
        gesture: Gesture = rng.choice(["flat", "relaxed", "relaxed", "fist"])
        self._rest = Posture(rest, RESTING_HEIGHT, gesture, -math.inf, resting=True)
        super().__init__(-math.inf, self._rest)
        self.side, self.shoulder = side, shoulder
        self._fidget = _wandering(rng, rng.uniform(0.05, 0.35))
        self._arc = rng.uniform(0.5, 1.1)

    @property
    def tip(self) -> complex:
        """Where the moves so far leave it."""
        return self._last.tip

    def reach(
        self,
        start: float,
        end: float,
        point: Point,
        past: float = 0,
        gesture: Gesture = "flat",
        height: float = RESTING_HEIGHT,
    ) -> None:
        """Bring the fingertips to `point`, or `past` it; a negative `past` stops short."""
        self._add(start, end, Posture(self._beyond(point, past), height, gesture, end))

    def slide(self, start: float, end: float, point: Point, past: float = 0) -> None:
        """The same without lifting the hand, as when it moves a card."""
        self._add(start, end, replace(self._last, tip=self._beyond(point, past), lifted=False))

    def withdraw(self, start: float, end: float) -> None:
        if not self._last.resting:
            self._add(start, end, replace(self._rest, since=self._last.since))

    def at(self, time: float) -> Posture:
        move = self._move_at(time)
        assert move is not None
        share = move.progress(time)
        before, after = move.before, move.after
        start, end = (each.tip + each.resting * self._fidget(time) for each in (before, after))
        arc = after.lifted * self._arc * min(abs(end - start), 1) * 4 * share * (1 - share)
        return replace(
            after,
            tip=start + (end - start) * share,
            height=before.height + (after.height - before.height) * share + arc,
            gesture=after.gesture if share > 0.3 else before.gesture,
            since=-math.inf if after.resting and share == 1 else after.since,
        )

    def _beyond(self, point: Point, past: float) -> complex:
        way = complex(*point) - self.shoulder
        return self.shoulder + way * (1 + past / abs(way))


class Player:
    def __init__(self, rng: Random, edge: Point, detail: float, room: float) -> None:
        """Sits beyond the table's `edge`, and rests their hands up to `room` inside it.

        `detail` is how many pixels a card's height has.
        """
        self._rng = rng
        self._palm = palm = (
            rng.uniform(0.6, 0.75) if rng.random() < CHILDREN else rng.uniform(0.8, 1)
        )
        self._person = Person(Random(rng.random()), round(min(max(detail * palm, 16), 72)))
        self._out = out = complex(*edge) / math.hypot(*edge)
        self.seat = complex(*edge) + out * palm * rng.uniform(3.2, 4.6)
        self._elbows_out = rng.uniform(0.2, 1)
        self._sway = _wandering(rng, rng.uniform(0, 0.5))
        self._drawn: dict[tuple[Gesture, int], Forearm] = {}
        self.arms = []
        for side in (1, -1):
            across = -1j * out * side * palm * SHOULDERS_APART / 2
            rest = (
                complex(*edge) + across * rng.uniform(0.4, 1) - out * rng.uniform(room - 1.6, room)
            )
            self.arms.append(Limb(rng, side, self.seat + across, rest))

    def free(
        self, time: float, near: Point | None = None, busy: Collection[Limb] = ()
    ) -> tuple[Limb, float]:
        """The arm that can move soonest from `time` on, or else the nearer, and when."""

        def effort(arm: Limb) -> tuple[float, float]:
            way = abs(arm.tip - complex(*near)) if near else 0
            return max(arm.free_at, time), way + self._rng.random()

        arm = min((arm for arm in self.arms if arm not in busy), key=effort)
        return arm, max(arm.free_at, time)

    def carry(self, card: Prop, time: float, goal: Pose, flip_to: Artwork | None = None) -> float:
        """Fetch a card by its edge, put it down and let go. Returns when it comes to rest."""
        rng = self._rng
        arm, time = self.free(max(time, card.free_at), card.pose.point)
        held = time + rng.uniform(0.25, 0.4)
        rest = held + rng.uniform(0.25, 0.45)
        let_go = rest + rng.uniform(0, 0.12)
        arm.reach(time, held, card.pose.point, ON_THE_EDGE, "pinch")
        card.move(held, rest, goal, flip_to)
        arm.slide(held, rest, goal.point, ON_THE_EDGE)
        arm.withdraw(let_go, let_go + rng.uniform(0.25, 0.4))
        return rest

    def hover(self, arm: Limb, start: float, end: float, point: Point, past: float = 0) -> None:
        """Bring a hand over `point`, where it waits in the air for its next move."""
        gesture: Gesture = self._rng.choice(["flat", "spread", "relaxed"])
        arm.reach(start, end, point, past, gesture, self._rng.uniform(*HOVERING))

    def arms_at(self, time: float, shutter: float) -> list[tuple[float, Arm]]:
        """Each arm as it looks, after its rank: the higher lies on top."""
        lean, ranked = self._lean(time), []
        for limb in self.arms:
            now, shoulder = limb.at(time), limb.shoulder + lean
            bend = -limb.side * self._elbows_out * _bend(abs(now.tip - shoulder) / self._palm)
            smear = now.tip - limb.at(time - shutter).tip
            looks = self._forearm(now.gesture, limb.side), self._person.upper_arm
            arm = Arm(*looks, now.tip, shoulder, self._palm, bend, now.height, smear)
            ranked.append((math.inf if now.height >= HOVERING[0] and not smear else now.since, arm))
        return ranked

    def body_at(self, time: float) -> tuple[Sprite, Points]:
        middle = self.seat + self._lean(time) - 0.6 * self._palm * self._out
        side, angle = TORSO_WIDTH * self._palm, math.degrees(cmath.phase(self._out)) - 90
        return self._torso, rectangle((middle.real, middle.imag), side, side, angle)

    @cached_property
    def _torso(self) -> Sprite:
        return self._person.torso()

    def _lean(self, time: float) -> complex:
        """The body follows a hand that would not reach otherwise."""
        furthest = max(abs(limb.at(time).tip - limb.shoulder) for limb in self.arms) / self._palm
        needed = min(max(furthest - 0.85 * (ELBOW_TO_TIP + SHOULDER_TO_ELBOW), 0), FURTHEST_LEAN)
        return self._sway(time) - self._out * needed * self._palm

    def _forearm(self, gesture: Gesture, side: int) -> Forearm:
        if (gesture, side) not in self._drawn:
            right = self._person.forearm(gesture, roll=25 if gesture in ("pinch", "fist") else 0)
            self._drawn |= {(gesture, 1): right, (gesture, -1): right.mirrored()}
        return self._drawn[gesture, side]


def _bend(distance: float) -> float:
    """The angle at the fingertips between the forearm and the line to the shoulder."""
    cosine = (distance**2 + ELBOW_TO_TIP**2 - SHOULDER_TO_ELBOW**2) / (2 * distance * ELBOW_TO_TIP)
    return math.acos(min(cosine, 1))


def _wandering(rng: Random, reach: float) -> Callable[[float], complex]:
    """An offset that holds still for some seconds, then shifts within half a second."""
    seed, period, phase = rng.random(), rng.uniform(2.5, 9), rng.random()

    @cache
    def stop(number: int) -> complex:
        chance = Random(f"{seed} {number}")
        return cmath.rect(reach * chance.random(), chance.uniform(0, math.tau))

    def offset(time: float) -> complex:
        number, share = divmod(time / period + phase, 1)
        start, end = stop(int(number)), stop(int(number) + 1)
        return start + (end - start) * eased(2 * share * period)

    return offset
