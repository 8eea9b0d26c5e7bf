"""What moves where and when, on a table measured in card heights from its middle."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from tallycam.datasets import hands
from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.canvas import Sprite, as_bytes, placed, rectangle
from tallycam.datasets.films.drawn_arm import draw_arm
from tallycam.vision.cards import Point
from tallycam.vision.geometry import UNIT_SQUARE, Points

SHOULDER_WIDTH = 2.6
ON_THE_EDGE = -0.42  # how far past a card's middle the fingertips are, to leave its face free
FOREARM_STARTS = 0.55  # of an arm's sprite: what is below can be stretched to any length


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0
    """Degrees clockwise."""

    @property
    def point(self) -> Point:
        return self.x, self.y

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def sloppy(self, rng: Random, slack: float, turn: float = 0) -> "Pose":
        """Off by up to `slack` card heights each way, and `turn` degrees."""
        across, down, twist = (rng.uniform(-1, 1) for _ in range(3))
        return Pose(self.x + across * slack, self.y + down * slack, self.angle + twist * turn)


@dataclass(frozen=True, slots=True, eq=False)
class Placement:
    """One thing at one moment."""

    sprite: Sprite
    corners: Points
    layer: float
    artwork: Artwork | None
    """None for an arm."""
    moving: bool


@dataclass(frozen=True, slots=True)
class _Move:
    start: float
    end: float
    origin: Pose
    pose: Pose
    before: Artwork | None = None
    after: Artwork | None = None

    def progress(self, time: float) -> float:
        """From 0 to 1, gently at both ends."""
        share = 1.0 if time >= self.end else (time - self.start) / (self.end - self.start)
        return share * share * (3 - 2 * share)


class _Actor:
    def __init__(self, first: _Move) -> None:
        self._moves = [first]

    @property
    def pose(self) -> Pose:
        """Where the moves so far leave it."""
        return self._moves[-1].pose

    @property
    def free_at(self) -> float:
        """When the moves so far are over."""
        return self._moves[-1].end

    def _add(self, start: float, end: float, pose: Pose, artwork: Artwork | None = None) -> None:
        if start < self.free_at - 1e-9:
            raise ValueError(f"a move at {start:.2f} s overlaps one that ends {self.free_at:.2f} s")
        self._moves.append(_Move(start, end, self.pose, pose, self._moves[-1].after, artwork))

    def _move_at(self, time: float) -> _Move | None:
        index = bisect_right(self._moves, time, key=lambda move: move.start)
        return self._moves[index - 1] if index else None


class Prop(_Actor):
    """A card, or anything else flat. It lies on whatever was moved before it."""

    def __init__(self, time: float, artwork: Artwork, pose: Pose, height: float = 1) -> None:
        super().__init__(_Move(time, time, pose, pose, artwork, artwork))
        self._height = height

    def move(self, start: float, end: float, pose: Pose, flip_to: Artwork | None = None) -> None:
        """Slide to `pose`, turning over on the way if it is to show something else."""
        self._add(start, end, pose, flip_to or self._moves[-1].after)

    def remove(self, time: float) -> None:
        self._add(time, time, self.pose, None)

    def at(self, time: float) -> Placement | None:
        move = self._move_at(time)
        if move is None or move.before is None or move.after is None:
            return None
        share = move.progress(time)
        artwork = move.before if share < 0.5 else move.after
        squash = 1 if move.before is move.after else max(abs(math.cos(math.pi * share)), 0.05)
        pose, (rows, columns) = move.origin.towards(move.pose, share), artwork.sprite.shape[:2]
        width = self._height * columns / rows * squash
        corners = rectangle(pose.point, width, self._height, pose.angle)
        return Placement(artwork.sprite, corners, move.start, artwork, moving=share < 1)


class Arm(_Actor):
    """Reaches in from a shoulder that is out of the picture. Its pose is its fingertips'."""

    def __init__(self, sprite: Sprite, palm: float, shoulder: Point, rest: Point) -> None:
        super().__init__(_Move(-math.inf, -math.inf, Pose(*rest), Pose(*rest)))
        self.shoulder, self._rest = shoulder, Pose(*rest)
        self._sprite, self._width = sprite, 2 * palm

    def reach(self, start: float, end: float, point: Point, past: float = 0) -> None:
        """Bring the fingertips to `point`, or `past` it; a negative `past` stops short."""
        stretch = 1 + past / math.dist(self.shoulder, point)
        self._add(start, end, Pose(*self.shoulder).towards(Pose(*point), stretch))

    def withdraw(self, start: float, end: float) -> None:
        self._add(start, end, self._rest)

    def at(self, time: float) -> Placement | None:
        move = self._move_at(time)
        if move is None or (time >= move.end and move.pose == self._rest):
            return None
        tip = move.origin.towards(move.pose, move.progress(time)).point
        length = self._width * self._sprite.shape[0] / self._sprite.shape[1]
        outline = (UNIT_SQUARE - (0.5, 0)) * (self._width, length)
        corners = placed(outline, tip, hands.heading_towards(self.shoulder, tip))
        return Placement(self._sprite, corners, move.start, None, moving=True)


class Hands:
    """A player's two arms."""

    def __init__(self, rng: Random, arms: Sequence[Arm]) -> None:
        self.arms = arms
        self._rng = rng

    def free(self, time: float) -> tuple[Arm, float]:
        """The arm that can move soonest from `time` on, and when."""
        arm = min(self._rng.sample(self.arms, 2), key=lambda arm: max(arm.free_at, time))
        return arm, max(arm.free_at, time)

    def carry(self, card: Prop, time: float, goal: Pose, flip_to: Artwork | None = None) -> float:
        """Fetch a card by its edge, put it down and let go. Returns when it comes to rest."""
        rng = self._rng
        arm, time = self.free(max(time, card.free_at))
        held = time + rng.uniform(0.2, 0.3)
        rest = held + rng.uniform(0.25, 0.4)
        let_go = rest + rng.uniform(0, 0.12)
        arm.reach(time, held, card.pose.point, ON_THE_EDGE)
        card.move(held, rest, goal, flip_to)
        arm.reach(held, rest, goal.point, ON_THE_EDGE)
        arm.withdraw(let_go, let_go + rng.uniform(0.25, 0.4))
        return rest


class Script:
    """Everything that happens in front of the camera."""

    def __init__(self, rng: Random, reach: Point) -> None:
        """`reach` is half the width and half the height of what the camera shows."""
        self.reach = reach
        self._rng = rng
        self._props: list[Prop] = []
        self._arms: list[Arm] = []

    @property
    def duration(self) -> float:
        return max(actor.free_at for actor in (*self._props, *self._arms))

    def lay(self, time: float, artwork: Artwork, pose: Pose, height: float = 1) -> Prop:
        self._props.append(Prop(time, artwork, pose, height))
        return self._props[-1]

    def edge(self, bearing: float) -> Point:
        """Where a line from the middle, at a seat's bearing, leaves the picture."""
        x, y = -math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
        distance = 1 / max(abs(x) / self.reach[0], abs(y) / self.reach[1])
        return x * distance, y * distance

    def seat(self, bearing: float) -> Hands:
        """A new player, who sits just out of the picture."""
        palm = self._rng.uniform(0.65, 0.9)
        distance = math.hypot(*self.edge(bearing))
        length = distance + math.hypot(*self.reach)
        sprite = _lengthened(draw_arm(self._rng), length / (2 * palm))
        arms = []
        for side, look in ((1, sprite), (-1, sprite[:, ::-1].copy())):
            across = side * SHOULDER_WIDTH / 2
            out = placed([(across, distance + 4.5), (across * 0.6, distance + 3)], (0, 0), bearing)
            shoulder, rest = map(tuple, out.tolist())
            arms.append(Arm(look, palm, shoulder, rest))
        self._arms += arms
        return Hands(self._rng, arms)

    def at(self, time: float, before: float) -> Iterator[tuple[Placement, Points]]:
        """What is in view, from the table upwards, each with its corners a moment `before`."""
        for actors in (self._props, self._arms):
            present = [(now, actor) for actor in actors if (now := actor.at(time))]
            for now, actor in sorted(present, key=lambda pair: (pair[0].moving, pair[0].layer)):
                earlier = actor.at(before) if now.moving else None
                yield now, (earlier or now).corners


def _lengthened(arm: Sprite, widths: float) -> Sprite:
    elbow = round(len(arm) * FOREARM_STARTS)
    rows = max(round(widths * arm.shape[1]), len(arm)) - elbow
    forearm = as_bytes(cv2.resize(arm[elbow:], (arm.shape[1], rows)))
    return np.concatenate([arm[:elbow], forearm])
