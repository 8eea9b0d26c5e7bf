"""A taught deck's opinion of symbols: which of its kinds each one is, if any."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tallycam.models.runtime import Floats, softmax
from tallycam.vision.cards import KINDS, OTHER, Card, Face, Image, Mark, Reading
from tallycam.vision.geometry import as_points, sides
from tallycam.vision.teaching.figures import FigureMatcher
from tallycam.vision.teaching.ink import Sheet, lifted
from tallycam.vision.teaching.maps import as_floats
from tallycam.vision.teaching.opinions import Example, is_hidden, judged

_USUAL_ASPECT = 0.66
_BIG_SYMBOL = 0.24
"""Its radius, in card widths."""
_MOST_FIGURES_A_KIND = 6
# Misfits: see `FigureMatcher.misfits`.
_PLAINLY_THE_SAME = 0.1
_LEAST_BAR, _MOST_BAR = 0.12, 0.35
_SHARPNESS = 9
_LIKENESS_WEIGHT = 0.0


class TaughtKinds:
    def __init__(self, examples: Sequence[Example], kinds: tuple[str, ...]) -> None:
        """Each example shows only one kind of symbol, and is labelled with it."""
        self._kinds = kinds
        self._names = (*kinds, OTHER)
        # Photos are foreshortened, so the usual shape of a card has two votes.
        aspects = [min(sides(each.corners)) / max(sides(each.corners)) for each in examples]
        self._aspect = float(np.median([*aspects, _USUAL_ASPECT, _USUAL_ASPECT]))
        figures: defaultdict[str, list[tuple[Mark, Floats]]] = defaultdict(list)
        for example in examples:
            figures[str(example.lesson.label.kind)] += self._figures_of(example)
        kept = [(kind, *each) for kind in figures for each in figures[kind][-_MOST_FIGURES_A_KIND:]]
        self._columns = np.array([self._names.index(kind) for kind, _, _ in kept])
        self._marks = [mark for _, mark, _ in kept]
        self._matcher = FigureMatcher([cutout for _, _, cutout in kept])

    def revise(self, image: Image, card: Card) -> Card:
        sheet = Sheet(image, as_points(card.corners), self._aspect, card.marks)
        marks = [*card.marks, *self._overlooked(sheet, card.marks)]
        if not marks:
            return card
        misfits = self._misfits(sheet, marks)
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

    def _figures_of(self, example: Example) -> list[tuple[Mark, Floats]]:
        """The plainest one or two of its symbols; failing those, its largest patch of ink."""
        found = example.card.marks if example.card else ()
        sheet = Sheet(example.image, example.corners, self._aspect, found)
        x, y = example.corners.mean(axis=0).tolist()
        whole_face = Mark(OTHER, (x, y), min(sides(example.corners)) / 3, 1.0)
        marks = list(found) or sheet.blots()[:1] or [whole_face]
        largest = max(mark.radius for mark in marks)
        figures = zip(marks, sheet.cutouts(marks), strict=True)
        whole = [figure for figure in figures if figure[0].radius > 0.7 * largest]
        best = sorted(whole, key=lambda figure: -figure[0].confidence)[:2]
        mark = best[0][0]
        if mark.radius > _BIG_SYMBOL * min(sides(example.corners)):  # Often on a coloured ground.
            alone = Sheet(lifted(example.image, mark), example.corners, self._aspect, [mark])
            best.append((mark, alone.cutouts([mark])[0]))
        return best

    def _overlooked(self, sheet: Sheet, marks: Sequence[Mark]) -> list[Mark]:
        """Patches of ink that the nets passed over, and that are plainly taught figures."""
        smallest = 0.5 * min((mark.radius for mark in marks), default=0)
        blots = [
            blot
            for blot in sheet.blots()
            if blot.radius > smallest
            and all(math.dist(blot.at, m.at) > 1.2 * max(blot.radius, m.radius) for m in marks)
        ]
        misfits = self._misfits(sheet, blots).min(axis=1).tolist() if blots else []
        return [b for b, misfit in zip(blots, misfits, strict=True) if misfit < _PLAINLY_THE_SAME]

    def _misfits(self, sheet: Sheet, marks: Sequence[Mark]) -> Floats:
        """A row for each mark and a column for each name."""
        by_figure = self._matcher.misfits(sheet.cutouts(marks))
        by_name = [
            by_figure[:, self._columns == column].min(axis=1, initial=np.inf)
            for column in range(len(self._names))
        ]
        return as_floats(np.stack(by_name, axis=1))

    def _with_bar(self, misfits: Floats, marks: Sequence[Mark]) -> Floats:
        """`other` wins where nothing fits nearly as well as the card's best symbols do."""
        usual = np.quantile(misfits.min(axis=1), 0.3)
        bar = np.clip(3 * usual + 0.08, _LEAST_BAR, _MOST_BAR)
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


def _certainty_of_total(card: Card, total: int) -> float:
    """How sure the nets were of how many symbols there are, whatever they called them."""
    more = sum(c for r, c in card.odds if sum(count for _, count in r.counts) > total)
    return (1 - more) * math.prod(mark.confidence for mark in card.marks)
