"""How often the sum of a hand is right, asked about or wrong, on photos with a truth file.

    python benchmarks/rummikub.py ../shared/real/truth.jsonl [--set rummikub] [--misses]

Each photo is read as `tallycam score` reads one player's, with nothing taught. Those with picture
cards are then read again, once one of them has been answered as the table app would be told.
"""

import argparse
import math
from collections import Counter
from pathlib import Path

from tallycam.cli.tables import print_table
from tallycam.cli.terminal import progress
from tallycam.datasets.evaluation import TruthCard, TruthPhoto
from tallycam.datasets.evaluation.truth import load_truth
from tallycam.engine import Game, Setup
from tallycam.games.hand.photo import Held, expectation, read_hand, total
from tallycam.games.hand.pictures import lesson_of
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.sources.photos import load_photo
from tallycam.vision.teaching import Lesson, taught_reader

SETUP = Setup.of(Game.RUMMIKUB, ["Ana", "Ben"])
RIGHT, ASKED, STILL_WRONG, WRONG = OUTCOMES = (
    "Right",
    "Asked, then right",
    "Asked, still wrong",
    "Wrong unasked",
)


def worth(card: TruthCard) -> int:
    return card.value or card.points or 0


def truth_at(card: Held, photo: TruthPhoto) -> TruthCard | None:
    """The labelled card that lies there, if any does."""
    assert card.corners is not None
    xs, ys = zip(*card.corners, strict=True)
    centre, reach = (sum(xs) / 4, sum(ys) / 4), math.dist(*card.corners[::2]) / 3
    nearest = min(photo.cards, key=lambda each: math.dist(each.at or centre, centre), default=None)
    return nearest if nearest and math.dist(nearest.at or centre, centre) < reach else None


def outcome(hand: list[Held], photo: TruthPhoto) -> str:
    """Every question is answered truly, which cannot mend a card that was missed."""
    answers = [truth_at(card, photo) for card in hand if not card.sure]
    answered = total(card for card in hand if card.sure) + sum(map(worth, filter(None, answers)))
    if answered == sum(map(worth, photo.cards)):
        return ASKED if answers else RIGHT
    return STILL_WRONG if answers else WRONG


def first_lesson(hand: list[Held], photo: TruthPhoto, file: Path) -> Lesson | None:
    for card in hand:
        if not card.sure and (truth := truth_at(card, photo)) and truth.any:
            return lesson_of(card, worth(truth), load_photo(file), SETUP)
    return None


def row(title: str, outcomes: list[str]) -> list[str]:
    counts = Counter(outcomes)
    shares = (f"{counts[each]} ({counts[each] / max(len(outcomes), 1):.1%})" for each in OUTCOMES)
    return [title, str(len(outcomes)), *shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--set", default="rummikub")
    parser.add_argument("--misses", action="store_true", help="list each photo that is not right")
    given = parser.parse_args()
    photos = {given.truth.parent / each.file: each for each in load_truth(given.truth, [given.set])}

    def read(files: list[Path], reader: CardReader) -> dict[Path, list[Held]]:
        return {f: read_hand(load_photo(f), reader, SETUP.box) for f in progress(files, "Reading")}

    def judged(title: str, hands: dict[Path, list[Held]]) -> list[str]:
        outcomes = {file: outcome(hand, photos[file]) for file, hand in hands.items()}
        for file, result in outcomes.items():
            if given.misses and result != RIGHT:
                doubts = ", ".join(str(card.doubt) for card in hands[file] if not card.sure)
                print(f"{title}, {file.name}: {result} ({doubts})")
        return row(title, list(outcomes.values()))

    hands = read(list(photos), CardReader(expectation(SETUP.box)))
    jokers = [file for file in photos if any(card.any for card in photos[file].cards)]
    rows = [
        judged("Without jokers", {file: hands[file] for file in photos if file not in jokers}),
        judged("With jokers, untaught", {file: hands[file] for file in jokers}),
        row("All, untaught", [outcome(hands[file], photos[file]) for file in photos]),
    ]
    for file in jokers:
        if lesson := first_lesson(hands[file], photos[file], file):
            others = [each for each in jokers if each != file]
            again = read(others, taught_reader([lesson], expectation(SETUP.box)))
            rows.append(judged("With jokers, after one answer", again))
            break
    print_table(rows, ["Photos", "", *OUTCOMES])


if __name__ == "__main__":
    main()
