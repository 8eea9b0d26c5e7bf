"""How many hands are found in films, and how many are made up.

    python benchmarks/hands.py FOLDER [--mediapipe] [--misses DIR]
    python benchmarks/hands.py --rendered 500

FOLDER has the films that hands.csv names. Their frames were taken at even steps and model-labelled
from contact sheets: the middle of each hand, in fractions of the picture. Of a sliver, less than
the fingers shows, and it counts neither way. MediaPipe (0.10.14) brings its own OpenCV, so run that
in an environment of its own.
"""

import argparse
import csv
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from time import process_time

import cv2
import numpy as np

SEEN = 0.5  # confidence
NEAR = 0.08  # of the picture's width, between a label and the line from palm to fingertips
SAME_ARM = 0.5  # radians

Finder = Callable[[np.ndarray], list[np.ndarray]]
"""Gives the palm and the fingertips of each hand."""


def ours() -> Finder:
    from tallycam.vision.tracking.hands import find_hands

    return lambda image: [
        np.array([hand.palm, hand.tip])
        for hand in find_hands(image).found
        if hand.confidence >= SEEN
    ]


def mediapipe() -> Finder:
    from mediapipe.python.solutions.hands import Hands

    model = Hands(static_image_mode=True, max_num_hands=8, min_detection_confidence=SEEN)

    def find(image: np.ndarray) -> list[np.ndarray]:
        found = model.process(cv2.cvtColor(image, cv2.COLOR_BGR2RGB)).multi_hand_landmarks or []
        hands = [
            np.array([(p.x, p.y) for p in each.landmark]) * image.shape[1::-1] for each in found
        ]
        return [np.array([each[[0, 9]].mean(0), each[[8, 12, 16]].mean(0)]) for each in hands]

    return find


def labelled_frames(folder: Path) -> Iterator[tuple[str, int, np.ndarray, list[dict[str, str]]]]:
    labels = defaultdict(lambda: defaultdict(list))
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            labels[row["film"]][int(row["frame"])].append(row)
    for film, frames in labels.items():
        video = cv2.VideoCapture(str(folder / film))
        for number, rows in frames.items():
            video.set(cv2.CAP_PROP_POS_FRAMES, number)
            read, image = video.read()
            if not read:
                raise SystemExit(f"cannot read frame {number} of {folder / film}")
            yield film, number, image, [row for row in rows if row["x"]]


def paired(distances: np.ndarray) -> dict[int, int]:
    """Rows with columns, the nearest first, as long as they are less than 1 apart."""
    pairs: dict[int, int] = {}
    for row, column in sorted(np.argwhere(distances < 1).tolist(), key=lambda at: distances[*at]):
        if row not in pairs and column not in pairs.values():
            pairs[row] = column
    return pairs


def measure_films(folder: Path, find: Finder, misses: Path | None) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for film, number, image, rows in labelled_frames(folder):
        started, found = process_time(), find(image)
        seconds = process_time() - started
        points = [np.array([row["x"], row["y"]], float) * image.shape[1::-1] for row in rows]
        gaps = [
            [min(math.dist(point, on) for on in np.linspace(*hand, 9)) for hand in found]
            for point in points
        ]
        pairs = paired(np.array(gaps).reshape(len(points), len(found)) / NEAR / image.shape[1])
        hands = {index for index, row in enumerate(rows) if row["shows"] == "hand"}
        missed, false = hands - pairs.keys(), len(found) - len(pairs)
        tallies["composites" if film.startswith("lucky") else film].update(
            frames=1,
            hands=len(hands),
            found=len(hands - missed),
            false=int(false > 0),
            ms=seconds * 1000,
        )
        if misses and (missed or false):
            for hand in found:
                cv2.arrowedLine(image, *hand.astype(int).tolist(), (0, 255, 0), 3)
            for index in missed:
                cv2.circle(image, points[index].astype(int).tolist(), 20, (0, 0, 255), 3)
            misses.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(misses / f"{Path(film).stem}-{number:04}.jpg"), image)
    for name, tally in tallies.items():
        print(
            f"{name}: {tally['found']} of {tally['hands']} hands found; a false hand in "
            f"{tally['false']} of {tally['frames']} frames; "
            f"{tally['ms'] / tally['frames']:.1f} ms a frame"
        )


def measure_renders(pictures: int) -> None:
    """Builds of body, decks and tables that were left out of training."""
    from tallycam.datasets.hands.arms import depth_in_picture
    from tallycam.datasets.hands.crowds import Troupe
    from tallycam.datasets.material import Material
    from tallycam.vision.tracking.hands import find_hands

    def turn(first: tuple[float, float], second: tuple[float, float]) -> float:
        return abs(np.angle(complex(*first) / complex(*second)))

    rng, size, scores = Random("hands"), (320, 192), defaultdict(list)
    for number in range(pictures):
        if number % 25 == 0:
            troupe = Troupe(rng, Material.fetched("held-out"), size, held_out=True)
        crowd = troupe.crowd()
        found = [hand for hand in find_hands(crowd.image).found if hand.confidence >= SEEN]
        gaps = [
            max(
                math.dist(true.palm, hand.palm) / true.size,
                turn(true.forearm, hand.forearm) / SAME_ARM,
            )
            for true in crowd.hands
            for hand in found
        ]
        pairs = paired(np.array(gaps).reshape(len(crowd.hands), len(found)))
        scores["share of finds that are false"] += [
            n not in pairs.values() for n in range(len(found))
        ]
        for index, true in enumerate(crowd.hands):
            if depth_in_picture(true, size) > 0.5:
                scores[f"{'covered' if true.covered > 0.5 else 'free'} hands found"].append(
                    index in pairs
                )
        for true, hand in ((crowd.hands[row], found[column]) for row, column in pairs.items()):
            scores["fingertips off, in palm widths"].append(
                math.dist(true.tip, hand.tip) / true.size
            )
            scores["forearm off, in degrees"].append(math.degrees(turn(true.forearm, hand.forearm)))
            scores["covered or not, told right"].append(
                (true.covered > 0.5) == (hand.covered > 0.5)
            )
            scores["left or right, told right"].append(true.side * hand.side > 0)
    for name, values in sorted(scores.items()):
        print(f"{name}: {np.mean(values):.2f} (mean of {len(values)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--mediapipe", action="store_true", help="measure that in place of our net")
    parser.add_argument("--misses", type=Path, help="draw each frame with a fault there")
    parser.add_argument("--rendered", type=int, metavar="N", help="measure on so many renders")
    given = parser.parse_args()
    if not given.folder and not given.rendered:
        parser.error("name a folder of films, or --rendered")
    if given.folder:
        measure_films(given.folder, mediapipe() if given.mediapipe else ours(), given.misses)
    if given.rendered:
        measure_renders(given.rendered)


if __name__ == "__main__":
    main()
