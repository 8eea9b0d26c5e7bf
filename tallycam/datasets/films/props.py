"""Cards that move, on a table measured in card heights from its middle."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeVar

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.canvas import rectangle
from tallycam.vision.cards import Point
from tallycam.vision.geometry import Points

State = TypeVar("State")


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


@dataclass(frozen=True, slots=True)
class Move(Generic[State]):
    start: float
    end: float
    before: State
    after: State

    def progress(self, time: float) -> float:
        return 1.0 if time >= self.end else eased((time - self.start) / (self.end - self.start))


def eased(share: float) -> float:
    """From 0 to 1, gently at both ends."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


class Actor(Generic[State]):
    """Something that does one thing after another."""

    def __init__(self, time: float, state: State) -> None:
        self._moves = [Move(time, time, state, state)]

    @property
    def free_at(self) -> float:
        """When the moves so far are over."""
        return self._moves[-1].end

    @property
    def _last(self) -> State:
        return self._moves[-1].after

    def _add(self, start: float, end: float, state: State) -> None:
        if start < self.free_at - 1e-9:
            raise ValueError(f"a move at {start:.2f} s overlaps one that ends {self.free_at:.2f} s")
        self._moves.append(Move(start, end, self._last, state))

    def _move_at(self, time: float) -> Move[State] | None:
        index = bisect_right(self._moves, time, key=lambda move: move.start)
        return self._moves[index - 1] if index else None


@dataclass(frozen=True, slots=True, eq=False)
class Placement:
    """One card at one moment."""

    artwork: Artwork
    corners: Points
    layer: float
    moving: bool


class Prop(Actor[tuple[Pose, Artwork | None]]):
    """A card, or anything else flat. It lies on whatever was moved before it."""

    def __init__(self, time: float, artwork: Artwork, pose: Pose, height: float = 1) -> None:
        super().__init__(time, (pose, artwork))
        self._height = height

    @property
    def pose(self) -> Pose:
        """Where the moves so far leave it."""
        return self._last[0]

    def move(self, start: float, end: float, pose: Pose, flip_to: Artwork | None = None) -> None:
        """Slide to `pose`, turning over on the way if it is to show something else."""
        self._add(start, end, (pose, flip_to or self._last[1]))

    def remove(self, time: float) -> None:
        self._add(time, time, (self.pose, None))

    def at(self, time: float) -> Placement | None:
        if (move := self._move_at(time)) is None:
            return None
        (origin, before), (goal, after), share = move.before, move.after, move.progress(time)
        if before is None or after is None:
            return None
        artwork = before if share < 0.5 else after
        squash = 1 if before is after else max(abs(math.cos(math.pi * share)), 0.05)
        pose, (rows, columns) = origin.towards(goal, share), artwork.sprite.shape[:2]
        width = self._height * columns / rows * squash
        corners = rectangle(pose.point, width, self._height, pose.angle)
        return Placement(artwork, corners, move.start, moving=share < 1)
