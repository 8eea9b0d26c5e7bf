"""The three targets. A slap card looks just like one, so they are known by where they lie."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from tallycam.engine.lucky import TARGETS
from tallycam.table.lucky.pulls import AT_HOME, Pull, Target
from tallycam.table.lucky.reveals import Reveals
from tallycam.table.lucky.spokes import Compass
from tallycam.table.lucky.survey import INTACT, Look, Sight
from tallycam.vision.cards import Frame
from tallycam.vision.geometry import overlap
from tallycam.vision.motion import Motion

NEIGHBOURS = 3.5  # card lengths between two targets
SAME_SIZE = 1.5  # times
SECOND_THOUGHTS = 5.0  # seconds in which a target that was hidden at first may still turn up
NEATER = 0.7


class Targets:
    def __init__(self, reveals: Reveals) -> None:
        self._reveals = reveals
        self._targets: dict[str, Target] = {}
        self._sights: dict[str, Sight | None] = {}
        self._unsure_of_view = True
        self._found_at = -math.inf

    @property
    def homes(self) -> dict[str, Sight]:
        """Of those that are in view."""
        return {kind: target.home for kind, target in self._in_view().items()}

    @property
    def missing(self) -> list[str]:
        """Those that are out of view, or away from home."""
        present = (kind for kind, target in self._in_view().items() if not target.is_away)
        return sorted(set(TARGETS).difference(present))

    @property
    def is_undecided(self) -> bool:
        return any(target.is_undecided for target in self._in_view().values())

    def follow(self, frame: Frame, motion: Motion, compass: Compass) -> None:
        self._unsure_of_view |= motion.cut
        for target in self._in_view().values():
            target.follow(frame, motion, compass)

    def see(self, look: Look, compass: Compass) -> tuple[list[Pull], list[Sight]]:
        """The grabs that this look decides, and the cards in it that are not targets."""
        big = [sight for sight in look.sights if sight.reading.symbol in TARGETS]
        self._find_homes(big, look.time)
        self._sights = {kind: self._locate(each, look) for kind, each in self._in_view().items()}
        pulls = [
            pull
            for kind, sight in self._sights.items()
            for pull in self._targets[kind].see(look, sight, compass)
        ]
        others = [sight for sight in look.sights if not self._is_a_target(sight, look)]
        if not self.homes and len(big) >= len(TARGETS):  # They are there, but cannot be told apart.
            return pulls, [sight for sight in others if sight not in big]
        return pulls, others

    def finish(self, compass: Compass) -> list[Pull]:
        return [pull for target in self._in_view().values() for pull in target.finish(compass)]

    def settle_in(self) -> None:
        homes = self.homes.values()
        for kind, sight in self._sights.items():
            among_them = sight is not None and min(map(sight.lengths_from, homes)) < 1
            self._targets[kind].settle_in(sight, among_them)

    def _in_view(self) -> dict[str, Target]:
        return {} if self._unsure_of_view else self._targets

    def _find_homes(self, big: Sequence[Sight], now: float) -> None:
        row = _row_of_targets(big)
        if self._unsure_of_view:
            at_home = sum(any(_is_at(each, t) for each in big) for t in self._targets.values())
            if at_home < 2 and not row:
                return
            if at_home < 2:
                self._targets = {kind: Target(kind, sight) for kind, sight in row.items()}
                self._found_at = now
            self._unsure_of_view = False
        elif now - self._found_at < SECOND_THOUGHTS and self._is_neater(row):
            self._targets = {kind: Target(kind, sight) for kind, sight in row.items()}
        for sight in big:
            kind, homes = sight.reading.symbol or "", self.homes.values()
            beside = all(_are_neighbours(sight, home) for home in homes)
            free = sight.steady and min(map(sight.lengths_from, homes)) > AT_HOME
            if (
                kind not in self._targets
                and beside
                and free
                and not self._reveals.is_at_spot(sight)
            ):
                self._targets[kind] = Target(kind, sight)

    def _is_neater(self, row: Mapping[str, Sight]) -> bool:
        homes = list(self.homes.values())
        if len(row) < len(TARGETS) or not all(sight.plain for sight in row.values()):
            return False
        return _untidiness(list(row.values())) < NEATER * _untidiness(homes)

    def _locate(self, target: Target, look: Look) -> Sight | None:
        alike = [sight for sight in look.sights if sight.reading.symbol == target.kind]
        alike.sort(key=lambda sight: sight.lengths_from(target.home))
        if alike and _is_at(alike[0], target):
            target.note_lookalikes(alike[1:], look.time)
            return alike[0]
        if not alike or target.home.likeness_in(look.frame.image) > INTACT:
            return None
        others = [home for kind, home in self.homes.items() if kind != target.kind]
        for sight in alike:
            dealt = sight.still and sight.clear and self._reveals.is_at_spot(sight)
            misnamed = any(overlap(sight.corners, home.corners) > 0.8 for home in others)
            if target.is_lookalike(sight) or (misnamed and not sight.plain):
                continue
            if not dealt or target.is_away or look.is_bare(target.home):
                return sight
        return None

    def _is_a_target(self, sight: Sight, look: Look) -> bool:
        """Also whatever a target is misread as, under a hand or in poor light."""
        one_symbol = sum(count for _, count in sight.reading.counts) == 1
        if one_symbol and not sight.card.sure and any(t.is_away for t in self._targets.values()):
            return True
        return sight in self._sights.values() or any(
            overlap(sight.corners, home.corners) > 0.6
            and (not sight.plain or home.likeness_in(look.frame.image) > INTACT)
            for home in self.homes.values()
        )


def _is_at(sight: Sight, target: Target) -> bool:
    return sight.reading.symbol == target.kind and sight.lengths_from(target.home) < AT_HOME


def _are_neighbours(first: Sight, second: Sight) -> bool:
    lengths = sorted((first.length, second.length))
    return first.lengths_from(second) < NEIGHBOURS and lengths[1] < SAME_SIZE * lengths[0]


def _row_of_targets(big: Sequence[Sight]) -> dict[str, Sight]:
    """One card of each kind in view, if that makes two or three. Of several, the neatest row."""
    by_kind = ([each for each in big if each.reading.symbol == kind] for kind in TARGETS)
    kinds = [sights for sights in by_kind if sights]
    row = min(product(*kinds), key=_untidiness)
    if len(row) < 2 or (len(row) == 2 and not _are_neighbours(*row)):
        return {}
    return {sight.reading.symbol or "": sight for sight in row}


def _untidiness(row: Sequence[Sight]) -> float:
    """Small for cards that lie close together, in line and evenly spaced."""
    gaps = sorted(math.dist(a.centre, b.centre) for a, b in combinations(row, 2))
    if len(gaps) < 3:
        return sum(gaps)
    short, middling, long = gaps
    return long + 4 * (short + middling - long) + 2 * (middling - short)
