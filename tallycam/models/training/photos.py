"""Examples for the reader from a person's own photos, labelled as for `tallycam eval`."""

from collections.abc import Iterator
from pathlib import Path

from tallycam.datasets.evaluation import TruthCard, judge, load_truth
from tallycam.errors import TallycamError
from tallycam.models.shapes import NOT_A_CARD, READER_CLASSES
from tallycam.models.training.pool import Example
from tallycam.models.training.reader import STORED, FaceTruth
from tallycam.models.training.views import oriented_box, within
from tallycam.vision.cards import Face
from tallycam.vision.geometry import as_points
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.sources.photos import load_photo


def labelled_examples(truth_file: Path) -> list[Example[FaceTruth]]:
    """The nets in use outline the cards. Whatever else they take for one teaches "not a card"."""
    if examples := list(_examples(truth_file)):
        return examples
    raise TallycamError(f"no card was found in any photo of {truth_file}")


def _examples(truth_file: Path) -> Iterator[Example[FaceTruth]]:
    for photo in load_truth(truth_file):
        if len(photo.cards) > 1 and not all(card.at for card in photo.cards):
            raise TallycamError(f"{photo.file} shows several cards, so each needs its `at`")
        image = load_photo(truth_file.parent / photo.file)
        for pair in judge(photo, CardReader().read(image)).pairs:
            if pair.card is None or (pair.truth and pair.truth.undecidable):
                continue
            corners = as_points(pair.card.corners)
            box = within(oriented_box(corners), corners)
            truth = FaceTruth((_class_of(pair.truth),), box, numerals=as_points([]))
            yield Example.of(STORED.cut(image, corners), truth)


def _class_of(card: TruthCard | None) -> str:
    if card is None:
        return NOT_A_CARD
    name = str(card.value if card.family is Face.NUMBER else card.family)
    return name if name in READER_CLASSES else Face.UNKNOWN.value
