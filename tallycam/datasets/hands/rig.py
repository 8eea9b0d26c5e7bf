"""A rigged forearm and hand, in any build and pose.

Lengths are in palm widths from the wrist: x towards the little finger, y towards the fingertips,
z up out of the table. Angles are in degrees.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Gesture = Literal["flat", "spread", "relaxed", "claw", "pinch", "point", "fist"]

_JOINTS = 22
"""The elbow, the wrist, then four for each finger from the thumb on. Vertices follow them."""
_ELBOW, _WRIST, _MIDDLE_KNUCKLE = 0, 1, 10
_FINGERTIPS = [9, 13, 17, 21]
_HELD_OUT_EVERY = 5

# The ranges of: the index finger's curl, the others' curl (1 is a fist), and the fingers' fan.
_GESTURES: dict[Gesture, tuple[tuple[float, float], ...]] = {
    "flat": ((-0.03, 0.1), (-0.03, 0.1), (-5, 2)),
    "spread": ((-0.05, 0.12), (-0.05, 0.12), (3, 16)),
    "relaxed": ((0.08, 0.3), (0.12, 0.42), (-3, 7)),
    "claw": ((0.3, 0.55), (0.3, 0.6), (-2, 12)),
    "pinch": ((0.3, 0.55), (0.2, 0.95), (-3, 5)),
    "point": ((0, 0.2), (0.65, 1), (-2, 8)),
    "fist": ((0.7, 1), (0.75, 1), (-3, 1)),
}


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    vertices: Floats
    normals: Floats
    quads: NDArray[np.int16]
    marks: Floats
    """For each vertex, how far it is nail, knuckle and palm."""
    tip: Floats
    """The middle of the leading fingertips."""
    palm: Floats
    elbow: Floats


@cache
def _rig() -> dict[str, NDArray[np.generic]]:
    with np.load(Path(__file__).parents[1] / "bundled" / "arm.npz") as arrays:
        return dict(arrays)


def any_build(rng: Random, held_out: bool) -> Floats:
    """Joints and vertices at rest: a blend of two bodies, of which some are never trained on."""
    shapes = np.asarray(_rig()["shapes"], np.float32)
    side = [each for n, each in enumerate(shapes) if (n % _HELD_OUT_EVERY == 0) == held_out]
    first, second = rng.sample(side, 2)
    build = first + (second - first) * rng.uniform(-0.3, 0.7)
    build[:, 1] *= rng.uniform(0.88, 1.14)
    forearm = (-build[:, 1:2]).clip(0)
    build[:, :2] *= 1 + (forearm * 2).clip(0, 1) * (
        rng.uniform(-0.05, 0.3),
        rng.uniform(-0.05, 0.35),
    )
    build[_JOINTS:] += _normals(build[_JOINTS:]) * rng.uniform(-0.008, 0.028)
    return np.asarray(build, np.float32)


def posed(rng: Random, build: Floats, gesture: Gesture, roll: float) -> Mesh:
    """The forearm lies along y. A `roll` of 180 turns the palm up."""
    joints, rest = build[:_JOINTS], build[_JOINTS:]
    wrist = _turn(2, rng.gauss(0, 11)) @ _turn(0, rng.gauss(5, 12))
    bones = [(_aim(-joints[_ELBOW], _heading(0, 0)), np.zeros(3)), (wrist, np.zeros(3))]
    moved = joints @ wrist.T
    moved[_ELBOW] = bones[0][0] @ joints[_ELBOW]
    for finger, headings in enumerate(_finger_headings(rng, gesture)):
        turn = wrist
        for joint, heading in enumerate(headings, 2 + 4 * finger):
            bone = joints[joint + 1] - joints[joint]
            turn = _aim(turn @ bone, wrist @ heading) @ turn
            moved[joint + 1] = moved[joint] + turn @ bone
            bones.append((turn, moved[joint] - turn @ joints[joint]))
    weights = np.asarray(_rig()["weights"], np.float32)
    skinned = np.einsum("vb,bvi->vi", weights, [rest @ turn.T + shift for turn, shift in bones])
    whole = _turn(0, -rng.triangular(-8, 35, 5)) @ _turn(1, roll)
    vertices, moved = (np.asarray(each @ whole.T, np.float32) for each in (skinned, moved))
    lead = np.exp(4 * moved[_FINGERTIPS, 1])
    return Mesh(
        vertices,
        _normals(vertices),
        np.asarray(_rig()["quads"], np.int16),
        _marks(joints, rest),
        tip=lead @ moved[_FINGERTIPS] / lead.sum(),
        palm=0.6 * moved[_MIDDLE_KNUCKLE],
        elbow=moved[_ELBOW],
    )


def _finger_headings(rng: Random, gesture: Gesture) -> list[list[Floats]]:
    """Where each of the three bones of each finger points."""
    index, others, fan = (rng.uniform(*limits) for limits in _GESTURES[gesture])
    middle = index if gesture in ("point", "pinch") and rng.random() < 0.4 else others
    knuckle = rng.uniform(55, 100)
    out = rng.uniform(14, 45) + 2 * max(fan, 0)
    tuck = rng.uniform(5, 22) + 22 * others
    dip = rng.uniform(10, 25) + 30 * index
    fingers = [[_heading(tuck * bone - out, dip) for bone in range(3)]]
    for finger, curl in enumerate((index, middle, others, others)):
        bends = np.cumsum([knuckle, 95, 55]) * (curl + rng.gauss(0, 0.035))
        side = fan * (finger - 1.2) + rng.gauss(0, 2)
        fingers.append([_heading(side, bend) for bend in bends])
    return fingers


def _heading(sideways: float, down: float) -> Floats:
    return _turn(2, -sideways) @ _turn(0, -down)[:, 1]


def _turn(axis: int, angle: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.eye(3)[axis] * np.radians(angle))[0], np.float32)


def _aim(start: Floats, end: Floats) -> Floats:
    """The least rotation that takes one direction to another."""
    axis = np.cross(start, end)
    sine = np.linalg.norm(axis) + 1e-9
    return np.asarray(cv2.Rodrigues(axis / sine * np.arctan2(sine, start @ end))[0], np.float32)


def _normals(vertices: Floats) -> Floats:
    quads = np.asarray(_rig()["quads"], np.intp)
    first, second, third, fourth = vertices[quads.T]
    faces = np.cross(fourth - second, third - first).repeat(4, axis=0)
    summed = np.stack([np.bincount(quads.ravel(), column) for column in faces.T], axis=1)
    return np.asarray(summed / np.linalg.norm(summed, axis=1, keepdims=True), np.float32)


def _marks(joints: Floats, rest: Floats) -> Floats:
    knuckles = np.delete(joints, [_ELBOW, _WRIST, 2, 5, *_FINGERTIPS], axis=0)
    nearest = np.linalg.norm(rest[:, None] - knuckles, axis=2).min(axis=1)
    underside = (-2 * _normals(rest)[:, 2]).clip(0, 1) * (2 * rest[:, 1] + 1).clip(0.3, 1)
    marks = [_rig()["nails"], (2.2 - nearest * 10).clip(0, 1), underside]
    return np.stack(marks, axis=1, dtype=np.float32)
