"""Two plain methods on the photos of a truth file: `rapidocr` for numbers, contours for symbols.

`rapidocr` asks for `opencv-python`, which must not share an environment with the headless build,
so give it one of its own and leave that requirement out:

    uv venv .venv-baselines
    echo opencv-python | uv pip install --python .venv-baselines --excludes - -e . rapidocr
    .venv-baselines/bin/python benchmarks/baselines.py TRUTH [--set NAME] [--photos N]
"""

import argparse
import functools
import re
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tallycam.cli.eval import print_tallies
from tallycam.cli.terminal import progress
from tallycam.datasets.evaluation import evaluate, load_truth
from tallycam.vision.cards import OTHER, Card, Doubt, Expectation, Image, Reading, Sighting
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_corners, as_points, rectify, sides
from tallycam.vision.reading.grids import find_grids

SURE_SCORE = 0.9
CARD_AROUND_TEXT = (1.2, 2.2)
"""OCR finds no cards, so each number is granted one: this many text heights across and down."""
CARD_SHARE = (0.004, 0.9)
CARD_SIZE = (160, 240)
SYMBOL_SHARE = 0.004
HUES = {"sweep": (-12, 10), "pig": (16, 35), "mushroom": (92, 125)}
"""In OpenCV's half degrees."""


@functools.cache
def ocr() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})


def cards_by_ocr(image: Image, values: range) -> list[Card]:
    """Every word that is a number within the games' range."""
    result = ocr()(image, return_word_box=True)
    lines = result.word_results if getattr(result, "txts", None) else ()
    cards = []
    for text, score, box in (word for line in lines for word in line):
        if re.fullmatch(r"-?[0-9]{1,2}", text) and int(text) in values:
            width, height = sides(box)
            size = max(width, CARD_AROUND_TEXT[0] * height), CARD_AROUND_TEXT[1] * height
            corners = as_points((UNIT_SQUARE - 0.5) * size + np.mean(box, axis=0))
            doubt = None if score > SURE_SCORE else Doubt.UNCLEAR
            cards.append(Card(as_corners(corners), ((Reading.number(int(text)), score),), doubt))
    return cards


def cards_by_contours(image: Image) -> list[Card]:
    """A card is a white, four-cornered patch; a symbol is a patch of ink on it."""
    cards = []
    for outline in patches(whiteness(image), cv2.THRESH_BINARY, CARD_SHARE):
        hull = cv2.convexHull(outline)
        quad = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True)
        if len(quad) == 4:
            corners = as_points(quad).reshape(4, 2)
            cards.append(Card(as_corners(corners), ((count_symbols(image, corners), 1.0),)))
    return cards


def count_symbols(image: Image, corners: Points) -> Reading:
    face = rectify(image, corners, CARD_SIZE, margin=-0.05)
    counts: Counter[str] = Counter()
    for outline in patches(whiteness(face), cv2.THRESH_BINARY_INV, (SYMBOL_SHARE, 0.6)):
        inside = cv2.drawContours(np.zeros(face.shape[:2], np.uint8), [outline], 0, 1, cv2.FILLED)
        colour = np.array([[cv2.mean(face, inside)[:3]]], np.uint8)
        hue = (int(cv2.cvtColor(colour, cv2.COLOR_BGR2HSV)[0, 0, 0]) + 20) % 180 - 20
        counts[next((k for k, (low, high) in HUES.items() if low <= hue <= high), OTHER)] += 1
    return Reading.symbols(counts)


def whiteness(image: Image) -> Any:
    return cv2.GaussianBlur(image.min(axis=2), (5, 5), 0)


def patches(grey: Any, side: int, shares: tuple[float, float]) -> list[Any]:
    """Outer contours on one side of Otsu's threshold, with an area between two shares."""
    _, mask = cv2.threshold(grey, 0, 255, side | cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [each for each in outlines if shares[0] < cv2.contourArea(each) / mask.size < shares[1]]


def read(image: Image, expect: Expectation) -> Sighting:
    cards = cards_by_ocr(image, expect.values) if expect.numbers else cards_by_contours(image)
    return Sighting(tuple(cards), find_grids(cards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("truth", type=Path)
    parser.add_argument("--set", action="append", default=[], help="only this set")
    parser.add_argument("--photos", type=int, help="only the first so many")
    options = parser.parse_args()
    photos = load_truth(options.truth, options.set)[: options.photos]
    print_tallies(evaluate(progress(photos, "Scoring"), options.truth.parent, read))


if __name__ == "__main__":
    main()
