"""What each design of a deck shows, given all the others.

The readings of its copies add up, and a person's word about one holds for all. Where the deck
proves to have one design a value, two designs cannot both be a 7. That settles some doubts, and
brings out misreadings of which the nets are sure.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from tallycam.vision.cards import BACK, Card, Doubt, Reading
from tallycam.vision.reading.doubt import SURE_ENOUGH
from tallycam.vision.reading.evidence import BELIEF, IN_PLAIN_VIEW, by_elimination
from tallycam.vision.tracking.designs import Design

FIRM = 0.97
CONTENDER, LONE_CONTENDER = 0.35, 0.7
"""The odds that a value needs to win by elimination. A lone card may just be badly seen."""
FEWEST_PROOFS = 3
REGULAR = 0.75
"""The share of the sure cards that repeat a value which must also repeat its design."""

_SIX_AND_NINE = (Reading.number(6), Reading.number(9))


class Verdicts:
    """Holds for as long as no design changes."""

    def __init__(self, designs: Sequence[Design]) -> None:
        self._claims: dict[Reading, dict[Design, Card]] = defaultdict(dict)
        for design in designs:
            claim = _claim(design)
            self._claims[claim.reading][design] = claim
        self._repeated = [design for design in designs if design.repeated]
        self._regular = _has_one_design_a_value(designs)
        self._verdicts: dict[Design, Card | None] = {}

    def on(self, card: Card, design: Design | None) -> tuple[Card, Design | None]:
        """The card as its design explains it; and that design, if it can be relied on."""
        if design is not None and design not in self._verdicts:
            self._verdicts[design] = None if self._is_mixed(design) else self._judge(design)
        if design is None or (verdict := self._verdicts[design]) is None:
            return card, None
        if card.sure and card.reading == verdict.reading and verdict.confidence >= BELIEF:
            return card, design
        return replace(card, odds=verdict.odds, doubt=verdict.doubt), design

    def _judge(self, design: Design) -> Card:
        claim = _claim(design)
        if design.told or design.is_back:
            return claim
        if claim.confidence >= BELIEF and self._is_contested(design, claim):
            halved = tuple((reading, odds / 2) for reading, odds in claim.odds)
            return replace(claim, odds=halved, doubt=Doubt.UNCLEAR)
        contender = CONTENDER if design.repeated else LONE_CONTENDER
        return by_elimination(claim, partial(self._is_ruled_out, design=design), contender)

    def _is_contested(self, design: Design, claim: Card) -> bool:
        """Which of two is misread, their odds cannot tell, unless one is firm and one unsure."""
        if not self._regular or claim.reading.value is None:
            return False
        if not design.repeated:
            # It may just be badly seen. But if the nets read two designs so, why not a third?
            alike = [each for each in self._repeated if each.card.reading == claim.reading]
            return any(one.differs_from(other) for one, other in combinations(alike, 2))
        return any(
            other.repeated and design.differs_from(other)
            for other, theirs in self._claims[claim.reading].items()
            if other is not design and (theirs.sure or not _is_firm(claim))
        )

    def _is_ruled_out(self, reading: Reading, design: Design) -> bool:
        return self._regular and (
            reading.value is None
            or any(
                other is not design and _is_firm(theirs) and design.differs_from(other)
                for other, theirs in self._claims[reading].items()
            )
        )

    def _is_mixed(self, design: Design) -> bool:
        """Two values may differ by too little to see, above all a 6 and a 9 upside down."""
        copies = design.copies.values()
        if design.is_back or len({card.reading for card in copies if _is_firm(card)}) > 1:
            return not design.is_back
        if all(card.doubt is not Doubt.SIX_OR_NINE for card in copies):
            return False
        others = (other for each in _SIX_AND_NINE for other in self._claims[each])
        return not any(o is not design and o.repeated and design.differs_from(o) for o in others)


def _claim(design: Design) -> Card:
    """What a design shows, going by itself alone."""
    card = design.card
    if known := BACK if design.is_back else design.told:
        return replace(card, odds=((known, 1.0),), doubt=None)
    # What seems to hide a card in the same way wherever it lies is its ornament.
    if not design.repeated or card.sure or card.doubt in IN_PLAIN_VIEW:
        return card
    plain = card.confidence >= SURE_ENOUGH and card.reading.value is not None
    return replace(card, doubt=None if plain else Doubt.UNCLEAR)


def _is_firm(card: Card) -> bool:
    return card.sure and card.confidence >= FIRM


def _has_one_design_a_value(designs: Sequence[Design]) -> bool:
    """The value with the most odd cards is left out, since the nets may read others as that."""
    copies: dict[int, list[int]] = defaultdict(list)
    for design in designs:
        if design.card.sure and (value := design.card.reading.value) is not None:
            copies[value].append(len(design.copies))
    counts = sorted(copies.values(), key=lambda each: sum(each) - max(each))
    if counts and len(counts[-1]) > 1:
        counts.pop()
    proofs, repeats = (sum(total(each) - 1 for each in counts) for total in (max, sum))
    return proofs >= max(FEWEST_PROOFS, REGULAR * repeats)
