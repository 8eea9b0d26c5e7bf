"""Cards that are plain swatches of colour, and a reader of them.

They let a test say exactly what the nets would see, sure or not, through real pixels.
"""

import cv2
import numpy as np

from tallycam.vision.cards import BACK, Card, Doubt, Reading, Sighting
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    as_corners,
    as_points,
    homography,
    on_card,
    overlap,
    turned,
)
from tallycam.vision.reading.grids import find_grids
from tallycam.vision.tracking.hands import Hands

CLOTH, SKIN = (60, 110, 40), (120, 150, 190)
CARD_RED = 250
DOUBTS = {"": None, "~": Doubt.UNCLEAR, "*": Doubt.GLARE, "^": Doubt.SIX_OR_NINE}
FACES = ["?", *map(str, range(-2, 13))]


def cloth(width=640, height=480):
    """With a fixed pattern of blotches, as a camera that is bumped needs something to go by."""
    blotches = np.random.default_rng(0).integers(0, 2, (height // 16, width // 16, 1)) * 25
    return (np.kron(blotches, np.ones((16, 16, 1))) + CLOTH).astype(np.uint8)


def paint(image, corners, text):
    """`text` is a value or "?", with "~", "*" or "^" after it if it is hard to read.

    "7=1" has the design of a 7 printed on it, and is read as 1.
    """
    design, _, text = text.rpartition("=")
    face = text.rstrip("~*^")
    colour = 60 * list(DOUBTS).index(text[len(face) :]), 15 * FACES.index(face) + 7, CARD_RED
    cv2.fillConvexPoly(image, np.rint(corners).astype(np.int32), colour)
    if design:
        _print(image, corners, design)


def _print(image, corners, design):
    """Clear of the middle, where the reader looks."""
    ink = cv2.putText(np.zeros((140, 100), np.uint8), design, (22, 52), 0, 1.6, 255, 7)
    mapping = homography(UNIT_SQUARE * (100, 140), corners)
    laid = cv2.warpPerspective(cv2.blur(ink, (5, 5)), mapping, image.shape[1::-1])
    image[laid > 0] = image[laid > 0] * (1 - laid[laid > 0, None] / 255)


class SwatchReader:
    def __init__(self):
        self.finds = self.reads = 0
        self.overlooked = ()
        """The finder misses cards with these values."""
        self.misread = {}

    def read(self, image):
        cards = tuple(filter(None, self.read_at(image, self.find(image))))
        return Sighting(cards, find_grids(cards))

    def find(self, image):
        self.finds += 1
        quads = [
            q for q in _outlines(image) if _card(image, q, {}).reading.value not in self.overlooked
        ]
        return as_points(quads).reshape(-1, 4, 2)

    def read_at(self, image, quads):
        self.reads += len(quads)
        outlines = _outlines(image)
        found = [next((o for o in outlines if overlap(o, quad) > 0.5), None) for quad in quads]
        return [None if quad is None else _card(image, quad, self.misread) for quad in found]


def find_skin(image):
    """People are whatever has their colour, and they have no hands."""
    return Hands((), (image == SKIN).all(axis=2).astype(np.float32))


def _outlines(image):
    contours, _ = cv2.findContours((image[..., 2] > 225).view(np.uint8), cv2.RETR_EXTERNAL, 2)
    return [
        cv2.boxPoints(cv2.minAreaRect(each)) for each in contours if cv2.contourArea(each) > 300
    ]


def _card(image, quad, misread):
    x, y = on_card([(0.5, 0.5)], quad)[0].astype(int)
    blue, green, _ = image[y, x].tolist()
    face, doubt = FACES[min(green // 15, 15)], list(DOUBTS.values())[min(round(blue / 60), 3)]
    reading = BACK if face == "?" else Reading.number(misread.get(int(face), int(face)))
    rival = Reading.number(9 if face == "6" else 6)
    odds = ((reading, 0.6), (rival, 0.4)) if doubt else ((reading, 0.99),)
    return Card(as_corners(turned(quad, green // 15)), odds, doubt)  # any corner may come first
