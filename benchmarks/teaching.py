"""How well taught decks are read, on renders of decks in material left out of training.

    python benchmarks/teaching.py [--decks 12] [--seed 1] [--style roman] [--misses DIR]

Needs `tallycam material`. Each deck is taught from one photo a label, each in another light, and
then read on tables of six cards. Teaching and reading both go through the nets, as a user's do.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from tallycam.cli.tables import print_table
from tallycam.cli.terminal import progress
from tallycam.datasets import trials
from tallycam.datasets.evaluation import MissAlbum, Tally, TruthCard, TruthPhoto, judge
from tallycam.datasets.material import Material
from tallycam.datasets.stage import PlacedCard
from tallycam.vision.cards import BACK, OTHER, UNKNOWN, Expectation, Reading
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching import DeckError, Label, Lesson, lesson_from_photo, taught_reader

TABLES_A_DECK = 5
CARD_HEIGHTS = {"values": (70, 200), "symbols": (150, 300)}
"""In pixels."""
PHOTO_ATTEMPTS = 3


def teach(rng: Random, material: Material, deck: trials.TrialDeck, tally: Tally) -> list[Lesson]:
    """A photo that is refused is taken again, as a person would, and counted."""
    lessons = []
    for label, artwork in deck.lessons.items():
        for _ in range(PHOTO_ATTEMPTS):
            photo = trials.lesson_photo(rng, material, deck, artwork).image
            started = time.perf_counter()
            try:
                lessons.append(lesson_from_photo(Label.parse(label), photo))
                break
            except DeckError:
                tally["retaken"] += 1
            finally:
                tally["teaching ms"] += round(1000 * (time.perf_counter() - started))
    return lessons


def truth_card(card: PlacedCard, reading: Reading) -> TruthCard:
    x, y = card.corners.mean(axis=0).tolist()
    return TruthCard(
        at=(x, y),
        value=reading.value,
        counts=dict(reading.counts) or None,
        back=reading == BACK,
        any=reading == UNKNOWN,
        undecidable=card.undecidable and reading != UNKNOWN,
    )


def run_trial(name: str, style: str, material: Material, album: MissAlbum | None) -> Tally:
    rng, tally = Random(name), Counter(decks=1)
    deck = trials.trial_deck(rng, material, style)
    lessons = teach(rng, material, deck, tally)
    started = time.perf_counter()
    reader = taught_reader(lessons, Expectation())
    tally["teaching ms"] += round(1000 * (time.perf_counter() - started))
    taught = {lesson.label.reading for lesson in lessons}
    for table in range(TABLES_A_DECK):
        height = rng.uniform(*CARD_HEIGHTS["symbols" if lessons[0].label.kind else "values"])
        scene, readings = trials.table_photo(rng, material, deck, height)
        cards = tuple(map(truth_card, scene.cards, readings))
        photo = TruthPhoto(file=f"{name} {table}", set=style, cards=cards)
        verdict = judge(photo, reader.read(scene.image))
        tally.update(verdict.tally())
        tally["untaught right"] += judge(photo, CardReader().read(scene.image)).tally()["right"]
        for pair in verdict.pairs:
            if pair.truth and pair.truth.any:
                passes = pair.card is not None and pair.card.sure and pair.card.reading in taught
                tally.update({"strangers": 1, "strangers passed": passes})
            elif pair.truth and (pair.truth.counts or {}).get(OTHER) and not pair.truth.undecidable:
                passes = pair.fault == "sure but wrong"
                tally.update({"strangers": 1, "strangers passed": passes})
        if album is not None:
            album.add(verdict, scene.image)
    return tally


def row(name: str, tally: Tally) -> Sequence[str]:
    def share(part: str) -> str:
        return f"{tally[part] / max(tally['scored'], 1):.1%}"

    return [
        name,
        *(str(tally["scored"]), share("untaught right"), share("right"), share("sure")),
        str(tally["sure_wrong"]),
        f"{tally['strangers passed']}/{tally['strangers']}",
        str(tally["retaken"]),
        f"{tally['teaching ms'] / tally['decks'] / 1000:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--decks", type=int, default=12, help="of each style")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--style", action="append", choices=trials.STYLES)
    parser.add_argument("--misses", type=Path, help="draw the mistakes into this folder")
    options = parser.parse_args()
    material, album = Material.fetched("held-out"), options.misses and MissAlbum(options.misses)
    tallies: dict[str, Tally] = {style: Counter() for style in options.style or trials.STYLES}
    decks = [(style, number) for style in tallies for number in range(options.decks)]
    for style, number in progress(decks, "Decks"):
        tallies[style].update(run_trial(f"{options.seed} {style} {number}", style, material, album))
    tallies["all"] = sum(tallies.values(), Counter())
    headings = ["Style", "Cards", "Exact before", "Exact", "Sure", "Sure, wrong"]
    headings += ["Untaught passed as sure", "Photos retaken", "Seconds to teach"]
    print_table([row(*entry) for entry in tallies.items()], headings)
    if album is not None:
        album.write_sheets()


if __name__ == "__main__":
    main()
