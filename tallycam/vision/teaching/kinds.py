"""A taught deck's opinion of symbols: which of its kinds each one is, if any."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tallycam.models.runtime import Floats, softmax
from tallycam.vision.cards import KINDS, OTHER, Card, Face, Image, Mark, Reading
from tallycam.vision.geometry import Points, as_points, sides, turned, upright
from tallycam.vision.teaching.figures import FigureMatcher
from tallycam.vision.teaching.ink import Sheet, lifted
from tallycam.vision.teaching.maps import as_floats
from tallycam.vision.teaching.opinions import Example, is_hidden, judged

_USUAL_ASPECT = 0.66
_NEARLY_SQUARE = 0.85
_BIG_SYMBOL = 0.24
"""Its radius, in card widths."""
_MOST_FIGURES_A_KIND = 6
# Misfits: see `FigureMatcher.misfits`.
_PLAINLY_THE_SAME = 0.1
_LEAST_BAR, _MOST_BAR = 0.15, 0.22
_SHARPNESS = 6


class TaughtKinds:
    def __init__(self, examples: Sequence[Example], kinds: tuple[str, ...]) -> None:
        """Each example shows only one kind of symbol, and is labelled with it."""
        self._kinds = kinds
        self._names = (*kinds, OTHER)
        # Photos are foreshortened, so the usual shape of a card has two votes.
        aspects = [min(sides(each.corners)) / max(sides(each.corners)) for each in examples]
        self._aspect = float(np.median([*aspects, _USUAL_ASPECT, _USUAL_ASPECT]))
        figures: defaultdict[str, list[Floats]] = defaultdict(list)
        for example in examples:
            for quad in _upright(example.corners):
                figures[str(example.lesson.label.kind)] += self._figures_of(example, quad)
        kept = [(kind, each) for kind in figures for each in figures[kind][-_MOST_FIGURES_A_KIND:]]
        self._columns = np.array([self._names.index(kind) for kind, _ in kept])
        self._matcher = FigureMatcher([cutout for _, cutout in kept])

    def revise(self, image: Image, card: Card) -> Card:
        views = [self._view(image, quad, card.marks) for quad in _upright(as_points(card.corners))]
        views = [(marks, misfits) for marks, misfits in views if marks]
        if not views:
            return card
        marks, misfits = min(views, key=lambda view: view[1].min(axis=1).mean())
        has_symbols = card.reading.face in (Face.SYMBOLS, Face.SLAP)
        if not has_symbols and np.median(misfits.min(axis=1)) > _PLAINLY_THE_SAME:
            return card
        chances = softmax(-_SHARPNESS * np.log(self._with_bar(misfits, marks) + 0.02))
        named = tuple(
            replace(mark, kind=self._names[row.argmax()])
            for mark, row in zip(marks, chances, strict=True)
        )
        odds = self._odds(named, chances, is_slap=card.reading.face is Face.SLAP)
        certainty = _certainty_of_total(card, len(marks))
        odds = {reading: chance * certainty for reading, chance in odds.items()}
        return judged(image, replace(card, marks=named), odds, hidden=is_hidden(card))

    def _view(self, image: Image, quad: Points, found: Sequence[Mark]) -> tuple[list[Mark], Floats]:
        sheet = Sheet(image, quad, self._aspect, found)
        marks = [*found, *self._overlooked(sheet, found)]
        return marks, self._misfits(sheet, marks)

    def _figures_of(self, example: Example, quad: Points) -> list[Floats]:
        """The plainest one or two of its symbols; failing those, its largest patch of ink."""
        found = example.card.marks if example.card else ()
        sheet = Sheet(example.image, quad, self._aspect, found)
        x, y = example.corners.mean(axis=0).tolist()
        whole_face = Mark(OTHER, (x, y), min(sides(example.corners)) / 3, 1.0)
        marks = list(found) or sheet.blots()[:1] or [whole_face]
        largest = max(mark.radius for mark in marks)
        whole = [index for index, mark in enumerate(marks) if mark.radius > 0.7 * largest]
        best = sorted(whole, key=lambda index: -marks[index].confidence)[:2]
        cutouts, mark = sheet.cutouts(marks), marks[best[0]]
        figures = [cutouts[index] for index in best]
        if mark.radius > _BIG_SYMBOL * min(sides(quad)):  # Often on a coloured ground.
            figures += Sheet(lifted(example.image, mark), quad, self._aspect, [mark]).cutouts(
                [mark]
            )
        return figures

    def _overlooked(self, sheet: Sheet, marks: Sequence[Mark]) -> list[Mark]:
        """Patches of ink that the nets passed over, and that are plainly taught figures."""
        smallest = 0.5 * min((mark.radius for mark in marks), default=0)
        blots = [
            blot
            for blot in sheet.blots()
            if blot.radius > smallest
            and all(math.dist(blot.at, m.at) > 1.2 * max(blot.radius, m.radius) for m in marks)
        ]
        misfits = self._misfits(sheet, blots).min(axis=1).tolist()
        return [b for b, misfit in zip(blots, misfits, strict=True) if misfit < _PLAINLY_THE_SAME]

    def _misfits(self, sheet: Sheet, marks: Sequence[Mark]) -> Floats:
        """A row for each mark and a column for each name."""
        if not marks:
            return np.zeros((0, len(self._names)), np.float32)
        by_figure = self._matcher.misfits(sheet.cutouts(marks))
        by_name = [
            by_figure[:, self._columns == column].min(axis=1, initial=np.inf)
            for column in range(len(self._names))
        ]
        return as_floats(np.stack(by_name, axis=1))

    def _with_bar(self, misfits: Floats, marks: Sequence[Mark]) -> Floats:
        """`other` wins where nothing fits nearly as well as the card's best symbols do."""
        usual = np.quantile(misfits.min(axis=1), 0.3)
        bar = min(_LEAST_BAR + usual, _MOST_BAR)
        misfits = misfits.copy()
        misfits[:, -1] = np.minimum(misfits[:, -1], bar)
        if self._kinds == KINDS:
            # The nets know these kinds, and keep the say over any that no lesson fits.
            for column, kind in enumerate(KINDS):
                theirs = np.array([mark.kind == kind for mark in marks])
                if misfits[theirs, column].min(initial=1) > _PLAINLY_THE_SAME:
                    misfits[theirs, column] = np.minimum(misfits[theirs, column], bar / 2)
        return misfits

    def _odds(self, marks: Sequence[Mark], chances: Floats, is_slap: bool) -> dict[Reading, float]:
        """The counts, and those that another name for the most doubtful symbol would give."""
        if is_slap:
            row = chances[int(np.argmax([mark.radius for mark in marks]))].tolist()
            return dict(zip(map(Reading.slap, self._names), row, strict=True))
        weakest = int(chances.max(axis=1).argmin())
        others = Counter(mark.kind for index, mark in enumerate(marks) if index != weakest)
        rest_right = float(np.delete(chances.max(axis=1), weakest).prod())
        return {
            Reading.symbols(others + Counter([name]), self._kinds): rest_right * chance
            for name, chance in zip(self._names, chances[weakest].tolist(), strict=True)
        }


def _upright(corners: Points) -> list[Points]:
    """Starting along a short side. Seen at a slant a card can look square, and either may be."""
    width, height = sides(corners)
    if min(width, height) > _NEARLY_SQUARE * max(width, height):
        return [corners, turned(corners, 1)]
    return [upright(corners)]


def _certainty_of_total(card: Card, total: int) -> float:
    """How sure the nets were of how many symbols there are, whatever they called them."""
    more = sum(c for r, c in card.odds if sum(count for _, count in r.counts) > total)
    return (1 - more) * math.prod(mark.confidence for mark in card.marks)
