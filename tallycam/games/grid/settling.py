"""From what is seen now, and what lay there before, to what may be believed.

The rules are evidence: cards leave only as triples, and a gap is never refilled. What goes against
them is not believed at once. But it is in the end, so that one misreading cannot lock the table.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import median

from tallycam.engine.layout import FACE_DOWN, TRIPLE, UNREADABLE, Layout, Place
from tallycam.games.grid.gaps import stray_gaps
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Slot
from tallycam.vision.cards import Doubt
from tallycam.vision.reading.evidence import IN_PLAIN_VIEW

# Seconds for which something must have been seen, unchanged, to be believed.
UNSURE_CARD = 0.45
LIKELY_CARD = 0.15
CATCHING_UP = 0.3
HOLE = 4.0
"""A card has gone, and no triple took it: most likely it is in somebody's hand."""
HIDDEN_TRIPLE = 30.0
"""Three places in a line that show neither cards nor plain table: a patterned cloth, perhaps."""
DEALING = 2.0

GOOD_GUESS = 0.75
MISSED_MOVES = 3
"""So many cards changing at once is no single move: the table is taken as it lies."""
MOST_GAPS = 2 / 3
"""With more of the places empty, the cards are being dealt or gathered."""
ANOTHER_ROUND = 0.4
"""The share of cards that must differ."""


@dataclass(frozen=True)
class Seen:
    sheet: RoundSheet
    ages: Mapping[Place, float]
    """For how many seconds each place has looked as it does."""
    hidden: frozenset[Place]
    """Where a hand is in the way, and the card is only remembered."""

    @property
    def backs(self) -> frozenset[Place]:
        """Those in plain view."""
        layout = self.sheet.layout
        return frozenset(p for p in layout.places() if layout[p] == FACE_DOWN) - self.hidden


def first_table(seen: Seen, *, after_another: bool) -> RoundSheet | None:
    """The table of a round that is new to us, or `None` while it is still being laid."""
    layout = seen.sheet.layout
    cells = Counter(layout[place] for place in layout.places())
    places, stray = cells.total(), stray_gaps(layout)
    only_backs = cells[None] + cells[FACE_DOWN] == places
    if cells[None] > MOST_GAPS * places or (cells[None] and only_backs):
        return None
    if after_another and len(stray) > places / 4:
        return None  # The last round's cards, pushed about.
    if after_another and any(layout[place] != FACE_DOWN for place in seen.hidden):
        return None  # They may be the last round's too.
    if cells[None] and cells[FACE_DOWN] > places / 2 and median(seen.ages.values()) < DEALING:
        return None
    in_doubt = stray or any(seen.sheet[place].doubt for place in seen.sheet.unsure)
    if in_doubt and median(seen.ages.values()) < CATCHING_UP:
        return None
    slots = {place: _guessed(seen.sheet[place]) for place in layout.places()}
    unseen = (place for place in seen.sheet.unsure if layout[place] is None)
    return seen.sheet.with_slots(slots | {p: replace(slots[p], value=UNREADABLE) for p in unseen})


def next_table(seen: Seen, before: RoundSheet) -> RoundSheet | None:
    """The same round's table now, or `None` in mid-move."""
    now, then = seen.sheet.layout, before.layout
    places = now.places()
    if sum(now[place] is None for place in places) > MOST_GAPS * len(places):
        return None
    slots = {p: _settled(seen.sheet[p], before[p], seen.ages[p]) for p in places}
    if gone := [place for place in places if now[place] is None and then[place] is not None]:
        left = _left_behind(gone, seen, before)
        if left is None:
            return None
        slots |= left
    return seen.sheet.with_slots(slots)


def is_settled(seen: Seen, believed: Layout) -> bool:
    """Whether nothing more would be believed if only time passed."""
    return all(
        believed[place] == seen.sheet.layout[place]
        or (believed[place] == UNREADABLE and seen.ages[place] > UNSURE_CARD)
        for place in believed.places()
    )


def is_another_round(seen: Layout, known: Layout) -> bool:
    """Whether too much is different for these to be the same round's cards."""
    cards = [place for place in seen.places() if seen[place] not in (None, UNREADABLE)]
    once_up = [place for place in cards if known[place] not in (FACE_DOWN, UNREADABLE)]
    turned_back = sum(seen[place] == FACE_DOWN for place in once_up)
    many = max(MISSED_MOVES, ANOTHER_ROUND * len(once_up))
    if turned_back >= many:
        return True
    if not is_final(known):
        return False
    differing = sum(seen[place] != known[place] for place in once_up)
    # A grid that was pushed along, or is seen from another side, still has the same cards.
    held, had = (Counter((p.owner, each[p]) for p in each.places()) for each in (seen, known))
    fresh = sum(n for (_, cell), n in (held - had).items() if cell not in (None, UNREADABLE))
    return differing >= many and fresh >= MISSED_MOVES


def is_final(layout: Layout) -> bool:
    return len(layout.finished()) == len(layout.grids)


def _guessed(slot: Slot) -> Slot:
    """A poor guess is not passed on as a value."""
    poor = slot.card and (slot.doubt is Doubt.SIX_OR_NINE or slot.card.confidence < GOOD_GUESS)
    return (
        replace(slot, value=UNREADABLE) if slot.doubt and poor and slot.value != FACE_DOWN else slot
    )


def _settled(slot: Slot, before: Slot, age: float) -> Slot:
    if slot.card is None:
        return before
    if slot.doubt is None or slot.value == before.value:
        return slot
    guess = _guessed(slot)
    likely = isinstance(guess.value, int) and slot.doubt in IN_PLAIN_VIEW
    if age < (LIKELY_CARD if likely else UNSURE_CARD):
        return before
    if before.value is None and not isinstance(slot.value, int):
        return before  # Gaps are not refilled, and what shows no numeral may be the cloth.
    if slot.doubt is Doubt.COVERED and slot.card.confidence < GOOD_GUESS:
        return before.out_of_sight(slot.doubt)
    return guess


def _left_behind(gone: list[Place], seen: Seen, before: RoundSheet) -> dict[Place, Slot] | None:
    """What to hold of the places where cards lay and none is seen; `None` is to wait."""
    now, then = seen.sheet.layout, before.layout
    if _went_as_triples(gone, then):
        return dict.fromkeys(gone, Slot())
    stray, age = stray_gaps(now), min(seen.ages[place] for place in gone)
    plain = (p for p in now.places() if not (seen.sheet[p].doubt or before[p].doubt))
    changed = [place for place in plain if now[place] not in (None, then[place])]
    catching_up = len(changed) >= MISSED_MOVES

    def out_of_sight(place: Place) -> bool:
        doubt = seen.sheet[place].doubt
        could_be_cloth = doubt is Doubt.COVERED and place not in stray
        return doubt is not None and not (could_be_cloth and (catching_up or age > HIDDEN_TRIPLE))

    hidden = {p: before[p].out_of_sight(seen.sheet[p].doubt) for p in gone if out_of_sight(p)}
    bare = [place for place in gone if place not in hidden]
    # Cards that were misread can go as a triple too. After a finish, they may be being gathered.
    in_line = len(bare) == len(gone) >= TRIPLE and not (set(gone) & set(stray) or then.finished())
    if catching_up or in_line:
        return hidden | dict.fromkeys(bare, Slot()) if age >= CATCHING_UP else None
    if bare and (is_final(then) or age < HOLE):
        return None
    return hidden | dict.fromkeys(bare, Slot(doubt=Doubt.UNCLEAR))


def _went_as_triples(gone: list[Place], before: Layout) -> bool:
    """The card that made the triple may have gone unseen, under the hand that took all three."""
    if stray_gaps(Layout.dealt(before.setup).put(dict.fromkeys(gone))):
        return False
    alike = Counter(before[place] for place in gone)
    unlike = sum(n for cell, n in alike.items() if n == 1 or isinstance(cell, str))
    # Cards that are being gathered can leave whole lines bare too, and hold pairs by chance.
    return unlike <= 1 and sum(n % TRIPLE for n in alike.values()) <= TRIPLE
