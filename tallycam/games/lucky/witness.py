"""Remembers what lately happened at the targets, and gives it in evidence about any card."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tallycam.engine.lucky import TARGETS, Grab, Reveal, correct_targets
from tallycam.engine.setup import Setup
from tallycam.games.lucky.arms import Arms
from tallycam.games.lucky.clues import (
    A_PILE,
    BRIEFEST_TOUCH,
    BURIED,
    RACE,
    REACTION,
    Clue,
    Race,
    blindness,
    touches_in,
    unseen,
)
from tallycam.games.lucky.outcomes import Evidence, Taking
from tallycam.games.lucky.reaches import REMEMBERED, Reaches
from tallycam.games.lucky.targets import Pull, Targets
from tallycam.table.seats import Seats
from tallycam.vision.cards import Card
from tallycam.vision.tracking.observation import Observation

MOVED, EMPTIED, SHIFTED = 2e-4, 2e-3, 0.02
"""The odds of a false alarm: a target lies elsewhere; its place is bare; it seems to have left."""
OUT_OF_VIEW = 2.0
"""The odds of a correct grab at a target that is not in the picture."""
LATELY = 3.0  # seconds


class Witness:
    def __init__(self, seats: Seats) -> None:
        self.targets, self.arms = Targets(), Arms(seats)
        self.seen = Observation(0, (1, 1))
        self._reaches = Reaches()
        self._intervals: deque[tuple[float, float]] = deque()

    @property
    def is_jerky(self) -> bool:
        recent = sorted(gap for time, gap in self._intervals if self.seen.time - time < LATELY)
        return len(recent) > 2 and recent[len(recent) // 2] > BRIEFEST_TOUCH

    def see(self, observation: Observation, is_revealed: Callable[[Card], bool]) -> None:
        self.seen, now = observation, observation.time
        self._intervals.append((now, math.inf if observation.cut else observation.interval))
        while now - self._intervals[0][0] > REMEMBERED:
            self._intervals.popleft()
        self.targets.see(observation, is_revealed)
        self._reaches.see(observation, self.targets)

    def about(self, setup: Setup, card: Reveal, since: float, until: float = math.inf) -> Evidence:
        """With what may have gone unseen, between two frames or out of the picture."""
        kinds, is_slap = [card.slap] if card.slap else TARGETS, bool(card.slap)
        reaches = self._reaches.between(since + REACTION, until)
        pulls = self.targets.pulls_between(since + REACTION, until)
        race = Race(since, pulls, self.targets.settled_at)
        for _ in range(2):  # Once to learn when the race began, and again to tell what came late.
            each = (race.clue(r, kinds, self.arms, self.seen.middle, slap=is_slap) for r in reaches)
            clues = [*filter(None, each)]
            times = [clue.time for clue in touches_in(clues)] or [since + RACE]
            race = replace(race, began=min(times))
        end = min(max(times) + RACE, until)
        blind = blindness(max((gap for t, gap in self._intervals if since < t < end), default=0))
        wanted = kinds if is_slap else correct_targets(setup, card.counts or {})
        buried = BURIED * len(touches_in(clues)) if is_slap else 0
        for kind in kinds:
            was_known = kind in self.targets and self.targets[kind].known_since < race.began
            odds = blind + buried if was_known else OUT_OF_VIEW * (kind in wanted)
            clues.append(unseen(kind, setup.names, (race.began, max(times)), odds))
        if is_slap:
            return Evidence(clues, jumbled=min(blind, 0.5))
        return Evidence(clues, [*map(self._taking, race.pulls.values())])

    def may_have_seen_a_pile(self, since: float) -> bool:
        """Much quicker to tell than whose hands they were."""
        return len(self._reaches.between(since + REACTION, math.inf)) >= A_PILE

    def learn_arms(self, grabs: Iterable[Grab], clues: Sequence[Clue]) -> None:
        """Takes a card's final grabs, and the clues by which it was ruled or asked about."""
        for grab in grabs:
            theirs = max(clues, key=lambda clue: clue.odds.get(grab, 0), default=None)
            if theirs and theirs.bearing is not None and theirs.odds.get(grab, 0) > 1:
                self.arms.learn(grab.player, theirs.bearing)

    def _taking(self, pull: Pull) -> Taking:
        pullers = self.arms.pullers(pull.towards, self.seen.middle)
        takers = {Grab(name, pull.target): suits for name, suits in pullers.items()}
        false_alarm = MOVED if pull.lengths else EMPTIED if pull.emptied else SHIFTED
        return Taking(takers, pull.time, false_alarm)
