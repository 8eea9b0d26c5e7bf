"""What a game's cards say about each other. It shows one deck again and again, as no photo does.

Cards that look exactly alike are copies of one design. Their readings add up, and a person's word
about one holds for all. Where the deck proves to have one design a value, two designs cannot both
be a 7: that settles some doubts, and brings out misreadings that the nets are sure of.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from tallycam.vision.cards import BACK, Card, Doubt, Frame, Image, Reading
from tallycam.vision.evidence import by_elimination, pooled
from tallycam.vision.geometry import sides
from tallycam.vision.likeness import Impression
from tallycam.vision.tracks import Track

# Of `Impression.unlikeness`. Between the first two, nothing is concluded.
SAME = 0.06
DISTINCT = 0.13
SAME_BACK = 0.25
"""No face is anything like the back, so more can be put down to the light."""

SHORTLIST = 3
IMPRESSIONS = 3
COPIES = 12
DESIGNS = 60
"""So many are kept: of a design, of its copies, and of designs that are not on the table."""

DEALT = 8
"""With so many copies on the table at once, a design may be the back."""
MAYBE_BACK = 0.25
MOST_CARDS = 0.6
OBLONG = 1.1
"""The squares of a tablecloth are many and alike too."""

FIRM = 0.97
CONTENDER, LONE_CONTENDER = 0.35, 0.7
"""The odds that a value needs to win by elimination. A lone card may just be badly seen."""
FEWEST_PROOFS = 3
REGULAR = 0.75
"""The share of sure cards that repeat a value which must also repeat its design."""
ELSEWHERE = 0.6  # card heights

_SIX_AND_NINE = (6, 9)
_Copy = tuple[Track, float]
"""A card for as long as it lies in one place: its track, and since when."""


@dataclass(eq=False)
class Design:
    impressions: list[Impression]
    copies: dict[_Copy, Card] = field(default_factory=dict)
    told: Reading | None = None
    """What people say that it shows."""
    is_back: bool = False
    _differs: "WeakKeyDictionary[Design, bool]" = field(default_factory=WeakKeyDictionary)

    @property
    def card(self) -> Card:
        """What the nets make of all its copies together."""
        return pooled(list(self.copies.values()))

    @property
    def repeated(self) -> bool:
        """Seen in two places, so its look is not that of glare, a shadow or a finger."""
        first, *rest = self.copies.values()
        apart = ELSEWHERE * max(sides(first.corners))
        return any(math.dist(first.centre, other.centre) > apart for other in rest)

    def unlikeness(self, impression: Impression) -> float:
        return max(self.impressions, key=impression.resemblance).unlikeness(impression)

    def differs_from(self, other: "Design") -> bool:
        if other not in self._differs:
            differs = min(map(self.unlikeness, other.impressions)) > DISTINCT
            self._differs[other], other._differs[self] = differs, differs
        return self._differs[other]

    def add(self, impression: Impression) -> None:
        self.impressions = [*self.impressions[: IMPRESSIONS - 1], impression]
        for other in self._differs:
            del other._differs[self]
        self._differs.clear()


class Designs:
    def __init__(self) -> None:
        self._designs: list[Design] = []
        self._on_table: dict[_Copy, Design | None] = {}
        self._sorted_at = -math.inf

    def revise(self, frame: Frame, cards: dict[Track, Card]) -> dict[Card, Design | None]:
        """Takes all the cards on the table. Returns them in order, each with its design."""
        copies = {(track, track.since): card for track, card in cards.items()}
        self._on_table = {
            copy: self._sort(frame.image, copy, card) for copy, card in copies.items()
        }
        self._sorted_at = frame.time
        self._forget_oddities()
        self._find_back()
        verdicts = _Verdicts(self._designs)
        return dict(verdicts.on(card, self._on_table[copy]) for copy, card in copies.items())

    def _sort(self, image: Image, copy: _Copy, card: Card) -> Design | None:
        """A card that is like no other is compared anew at each look: it may have been hidden."""
        (track, _), design = copy, self._on_table.get(copy)
        alone = design is None or (len(design.copies) == 1 and design.told is None)
        news_at = track.looked_at if alone else track.altered_at
        if copy not in self._on_table or news_at > self._sorted_at:
            seen = Impression.of(image, card.corners)
            design = seen and self._design_of(seen, design, alone=alone)
        if design is not None:
            design.copies[copy] = card
            if len(design.copies) > COPIES:
                del design.copies[next(iter(design.copies))]
        return design

    def _design_of(self, seen: Impression, own: Design | None, *, alone: bool) -> Design:
        others = [design for design in self._designs if design is not own]
        others.sort(key=lambda design: -max(map(seen.resemblance, design.impressions)))
        for design in [own, *others[:SHORTLIST]] if own and not alone else others[:SHORTLIST]:
            if design.unlikeness(seen) < (SAME_BACK if design.is_back else SAME):
                if own in self._designs and alone:
                    self._designs.remove(own)
                design.add(seen)
                return design
        if own and own.unlikeness(seen) < DISTINCT:
            return own
        self._designs.append(Design([seen]))
        return self._designs[-1]

    def _forget_oddities(self) -> None:
        gone = [each for each in self._designs if each not in self._on_table.values()]
        for design in sorted(gone, key=lambda each: (each.told is None, -len(each.copies)))[
            DESIGNS:
        ]:
            self._designs.remove(design)

    def _find_back(self) -> None:
        """No value lies twelve times in every grid, whatever the nets read into a logo."""
        for design, count in Counter(self._on_table.values()).items():
            if design is not None and count >= DEALT and not design.is_back:
                card = design.card
                short, long = sorted(sides(card.corners))
                everywhere = not card.sure and count >= MOST_CARDS * len(self._on_table)
                likely = everywhere or dict(card.odds).get(BACK, 0) >= MAYBE_BACK
                design.is_back = likely and long > OBLONG * short


class _Verdicts:
    """What each design shows, given all the others."""

    def __init__(self, designs: Sequence[Design]) -> None:
        self._read = {design: design.card for design in designs if not design.is_back}
        self._held = {
            design: _as(card, design.told) if design.told else card
            for design, card in self._read.items()
        }
        self._regular = self._has_one_design_a_value()

    def on(self, card: Card, design: Design | None) -> tuple[Card, Design | None]:
        if design is None or self._may_be_both_six_and_nine(design):
            return card, None
        if design.is_back:
            return _as(card, BACK), design
        held = self._held[design]
        if card.sure and card.reading not in (held.reading, self._read[design].reading):
            return replace(card, doubt=Doubt.UNCLEAR), None
        if design.told:
            return _as(card, design.told), design
        if held.sure and self._is_contested(design):
            halved = tuple((reading, odds / 2) for reading, odds in held.odds)
            return replace(card, odds=halved, doubt=Doubt.UNCLEAR), design
        if not (card.sure or held.sure):
            contender = CONTENDER if design.repeated else LONE_CONTENDER
            held = by_elimination(held, partial(self._is_taken, design=design), contender)
        if held.sure and not card.sure:
            return _as(card, held.reading), design
        return card, design

    def _has_one_design_a_value(self) -> bool:
        sure: dict[int, list[int]] = {}
        for design, card in self._read.items():
            if card.sure and card.reading.value is not None:
                sure.setdefault(card.reading.value, []).append(len(design.copies))
        repeats = sum(sum(counts) - 1 for counts in sure.values())
        proofs = sum(max(counts) - 1 for counts in sure.values())
        return proofs >= max(FEWEST_PROOFS, REGULAR * repeats)

    def _rivals(self, reading: Reading, design: Design) -> list[Design]:
        """Other designs that are taken to show this value."""
        return [
            other
            for other, held in self._held.items()
            if self._regular and held.reading == reading and reading.value is not None
            if other is not design and design.differs_from(other)
        ]

    def _is_contested(self, design: Design) -> bool:
        """Which of two is misread, their odds cannot tell, unless only one of them is firm."""
        held = self._held[design]
        return any(
            design.repeated and other.repeated
            for other in self._rivals(held.reading, design)
            if self._held[other].sure or held.confidence < FIRM
        )

    def _is_taken(self, reading: Reading, design: Design) -> bool:
        held = (self._held[other] for other in self._rivals(reading, design))
        return any(card.sure and card.confidence >= FIRM for card in held)

    def _may_be_both_six_and_nine(self, design: Design) -> bool:
        """Where their mark is too faint to see, one is a copy of the other upside down."""
        if design.is_back or all(c.doubt is not Doubt.SIX_OR_NINE for c in design.copies.values()):
            return False
        others = (
            other for other, card in self._read.items() if card.reading.value in _SIX_AND_NINE
        )
        return not any(other is not design and design.differs_from(other) for other in others)


def _as(card: Card, reading: Reading) -> Card:
    return replace(card, odds=((reading, 1.0),), doubt=None)
