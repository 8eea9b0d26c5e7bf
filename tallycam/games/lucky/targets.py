"""The three targets. A slap card looks just like one, so they are known by where they lie."""

import math
from dataclasses import replace

from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.known import KnownCards
from tallycam.games.lucky.pulls import AT_HOME, Pull, Target
from tallycam.games.lucky.row import Row, find_row, oddness
from tallycam.games.lucky.sights import INTACT, Look, Sight
from tallycam.games.lucky.spokes import Compass
from tallycam.games.lucky.survey import FRESH_READS
from tallycam.games.lucky.traces import Tracer
from tallycam.vision.cards import Frame
from tallycam.vision.geometry import overlap
from tallycam.vision.tracking.motion import Motion

SECOND_THOUGHTS = 5.0  # seconds in which a target that was hidden at first may still turn up
NEATER = 0.7


class Targets:
    def __init__(self, known: KnownCards) -> None:
        self._known = known
        self._targets: dict[str, Target] = {}
        self._sights: dict[str, Sight | None] = {}
        self._unsure_of_view = True
        self._found_at = -math.inf
        self._oddness = math.inf
        self._tracer = Tracer()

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
        hidden = [kind for kind, target in self._in_view().items() if target.is_hidden]
        for kind, trace in self._tracer.follow(motion, hidden).items():
            self._targets[kind].trace(trace, frame.time)

    def are_worth_a_look(self, motion: Motion) -> bool:
        return any(target.is_worth_a_look(motion) for target in self._in_view().values())

    def see(self, look: Look, compass: Compass) -> tuple[list[Pull], list[Sight]]:
        """The grabs that this look decides, and the cards in it that are not targets."""
        look = self._named_by_home(self._find_homes(look))
        big = [sight for sight in look.sights if sight.reading.symbol in TARGETS]
        self._sights = {kind: self._locate(each, look) for kind, each in self._in_view().items()}
        pulls = [
            pull
            for kind, sight in self._sights.items()
            for pull in self._targets[kind].see(look, sight, compass)
        ]
        for kind, home in self.homes.items():
            if home.time == look.time and home.clear and home.reads < FRESH_READS:
                self._tracer.learn(kind, home, look.motion)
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

    def _find_homes(self, look: Look) -> Look:
        """Returns the look, with the cards of a row that is newly found called by their names."""
        if self._unsure_of_view:
            at_home = sum(any(_is_at(s, t) for s in look.sights) for t in self._targets.values())
            self._unsure_of_view = at_home < 2
        row = self._better_row(look)
        if not row:
            return look
        if self._unsure_of_view:
            self._unsure_of_view, self._found_at = False, look.time
        names = {sight: sight.named(kind) for kind, sight in row.items()}
        self._targets = {kind: Target(kind, names[sight]) for kind, sight in row.items()}
        self._oddness = oddness(row)
        return replace(look, sights=[names.get(sight, sight) for sight in look.sights])

    def _named_by_home(self, look: Look) -> Look:
        """No target is at home twice: one that seems to be is its neighbour, misread."""
        targets = self._in_view()
        at_home = {kind for kind, t in targets.items() if any(_is_at(s, t) for s in look.sights)}
        names = {
            sight: sight.named(kind)
            for kind in targets.keys() - at_home
            for sight in look.sights
            if sight.reading.symbol in at_home
            and sight.still
            and sight.lengths_from(targets[kind].home) < AT_HOME / 2
        }
        return replace(look, sights=[names.get(sight, sight) for sight in look.sights])

    def _better_row(self, look: Look) -> Row:
        if self._unsure_of_view:
            return find_row(look.sights)
        if any(target.is_hidden for target in self._targets.values()):
            return {}  # Targets that have been pulled may lie in a row too.
        if len(self._targets) < len(TARGETS):
            row = find_row([s for s in look.sights if s.steady and not self._known.is_at_spot(s)])
            return row if len(row) == len(TARGETS) else {}
        if look.time - self._found_at > SECOND_THOUGHTS:
            return {}
        row = find_row([sight for sight in look.sights if sight.still and sight.clear])
        return row if len(row) == len(TARGETS) and oddness(row) < NEATER * self._oddness else {}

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
            dealt = sight.still and sight.clear and self._known.is_at_spot(sight)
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
