"""Following one target: when it leaves its home, and who rests a hand on it."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tallycam.games.lucky.sights import INTACT, Look, Sight
from tallycam.games.lucky.spokes import Compass, Spokes
from tallycam.games.lucky.traces import Trace
from tallycam.games.lucky.witnesses import ArmLog, who_pulled
from tallycam.vision.cards import Frame
from tallycam.vision.geometry import grown, overlap
from tallycam.vision.tracking.motion import Motion

# Card lengths.
AT_HOME = 0.55
BESIDE = 1.15
DRAWN = 0.25
"""Too far for a target that was only brushed."""
UNMOVED = 0.9  # likeness
UNCOVERED = 0.98  # likeness
TOUCHED = 0.1  # share of a target
GLIMPSE = 0.3  # what a doubtful sight is worth, as a share of the target
TRACED, LONG_TRACED = 0.5, 2.5  # shares of the target, added up
CONVINCING = 0.996  # chance, beyond which no more witnesses are waited for
LONG_BARE = 3  # looks
LONGEST_TRAIL = 60
# Seconds.
PULL_PATIENCE = 2.0
"""For a target that has left to show whom it went to."""
TOUCH_RESTS = 0.25
TOUCH_STAYS = 0.5
"""For a hand that other arms pass over, so that its place is never still."""
LOOKALIKE_MEMORY = 1.5


@dataclass(frozen=True, slots=True)
class Pull:
    target: str
    time: float
    chances: Mapping[str, float]
    """Each player's, likeliest first, by what was seen alone."""
    proved: bool = True
    """Otherwise it may be that nobody grabbed it."""
    slight: bool = False
    """It hardly left its place, so after the race this is mere tidying."""

    @property
    def likeliest(self) -> str:
        return next(iter(self.chances))

    @property
    def is_touch(self) -> bool:
        """A hand rested on it, or just above it."""
        return self.slight and not self.proved


@dataclass(eq=False)
class _Absence:
    since: float
    arms: list[float]
    """The bearings of those that were on the target just before."""
    trail: deque[Trace] = field(default_factory=lambda: deque(maxlen=LONGEST_TRAIL))
    bare_looks: int = 0
    seen_beside_home: bool = False
    """A target that is pulled only that far never leaves its home bare."""
    told: bool = False

    @property
    def shown(self) -> float:
        """Shares of the target that have been traced, added up."""
        return sum(trace.share for trace in self.trail)

    @property
    def is_traced(self) -> bool:
        return self.shown >= TRACED


class Target:
    def __init__(self, kind: str, home: Sight) -> None:
        self.kind, self.home = kind, home
        self._absence: _Absence | None = None
        self._arms = ArmLog()
        self._likeness = 1.0  # of its home to how it looked
        self._under_hand = False
        self._touches: dict[str, Pull] = {}
        self._lookalikes: list[Sight] = []
        self._stray: Sight | None = None  # where it lay when the last card was revealed

    @property
    def is_away(self) -> bool:
        return self._absence is not None and self._absence.bare_looks > 0

    @property
    def is_hidden(self) -> bool:
        """It does not show at home: it is covered, or it has moved."""
        return self._likeness < INTACT

    @property
    def is_undecided(self) -> bool:
        """Whether something is happening to it that may turn out to be a grab."""
        if self._absence is not None:
            return not self._absence.told
        return self._under_hand or bool(self._touches)

    def is_worth_a_look(self, motion: Motion) -> bool:
        """Whether its home may be showing that it has gone."""
        if not self.is_hidden or (self._absence and self._absence.told):
            return False
        if self._absence and self._absence.is_traced and not self._absence.seen_beside_home:
            last = self._absence.trail[-1]
            if math.dist(last.at, self.home.centre) < BESIDE * self.home.length:
                return True
        return not self._under_hand or motion.still_for(grown(self.home.corners, -0.15)) > 0

    def note_lookalikes(self, sights: Sequence[Sight], now: float) -> None:
        """Slap cards like it that are in view while it is at home, and so cannot be it."""
        recent = (each for each in self._lookalikes if now - each.time < LOOKALIKE_MEMORY)
        self._lookalikes = [*recent, *(each for each in sights if each.steady)]

    def is_lookalike(self, sight: Sight) -> bool:
        return any(overlap(sight.corners, each.corners) > 0.7 for each in self._lookalikes)

    def follow(self, frame: Frame, motion: Motion, compass: Compass) -> None:
        """Watches the arms on it, in every frame."""
        if motion.bump is not None:
            self.home = self.home.carried(motion)
        middle = grown(self.home.corners, -0.1)
        if not motion.still:
            self._likeness = self.home.likeness_in(frame.image)
        # A target that is put back can pass for an arm, if what changed reaches the edge.
        self._under_hand = self._likeness < UNCOVERED and motion.covered(middle) > TOUCHED
        if not self._under_hand:
            return
        self._arms.note(motion.time, Spokes.round(self.home, motion.arms, motion.scale))
        rests = motion.still_for(middle) >= TOUCH_RESTS
        for bearing in () if self.is_away else self._arms.hands(since=motion.time):
            if rests or self._arms.has_stayed(bearing, TOUCH_STAYS):
                chances = who_pulled(self.home, (), [[bearing]], compass)
                touch = Pull(self.kind, motion.time - TOUCH_RESTS, chances, False, slight=True)
                self._touches.setdefault(touch.likeliest, touch)

    def trace(self, trace: Trace, now: float) -> None:
        """It shows there, or something of its colours does."""
        if math.dist(trace.at, self.home.centre) > AT_HOME * self.home.length:
            self._absent(now).trail.append(trace)

    def see(self, look: Look, sight: Sight | None, compass: Compass) -> list[Pull]:
        """`sight` is the target in this look, wherever it is."""
        if sight is None and look.motion.still and self._likeness > UNMOVED:
            sight = self.home  # The finder has overlooked it.
        if sight and sight.lengths_from(self.home) < AT_HOME:
            return self._at_home(look, sight, compass)
        if sight:
            self.trace(
                Trace(sight.centre, 1 if sight.card.sure or sight.clear else GLIMPSE), look.time
            )
            if sight.card.sure and self.is_hidden and sight.lengths_from(self.home) < BESIDE:
                self._absent(look.time).seen_beside_home = True
        if not look.is_bare(self.home):
            return [] if self._under_hand or self._absence else self._ended_touches()
        absence = self._absent(look.time)
        absence.bare_looks += 1
        if absence.told:
            return []
        pull = self._pull(absence, compass)
        is_clear = absence.is_traced and pull.chances[pull.likeliest] >= CONVINCING
        is_overdue = look.time - absence.since >= PULL_PATIENCE
        return self._tell(absence, pull) if is_clear or is_overdue else []

    def finish(self, compass: Compass) -> list[Pull]:
        """Whatever is known so far, as there is no more time."""
        absence = self._absence
        if absence is None or absence.told or not absence.bare_looks:
            return self._ended_touches()
        return self._tell(absence, self._pull(absence, compass))

    def settle_in(self, sight: Sight | None, in_the_middle: bool) -> None:
        """As a card is revealed: a target put back elsewhere, or left for good, has a new home."""
        stray, self._stray = self._stray, sight if self.is_away else None
        if sight is None or not sight.still or not self.is_away:
            return
        if in_the_middle or (stray and sight.lengths_from(stray) < AT_HOME):
            self.home, self._absence = sight, None

    def _absent(self, now: float) -> _Absence:
        if self._absence is None:
            self._absence = _Absence(now, self._arms.hands())
            self._arms.clear()
        return self._absence

    def _at_home(self, look: Look, sight: Sight, compass: Compass) -> list[Pull]:
        absence = self._absence
        if not (sight.still and sight.clear):
            if absence and absence.told and sight.steady:
                # The next race may begin before it is ever seen free.
                self.home, self._absence = replace(sight, portrait=self.home.portrait), None
            return []
        pulls = [] if absence and absence.told else self._in_hindsight(look, sight, compass)
        self.home, self._absence, self._likeness = sight, None, 1.0
        self._arms.clear()
        return pulls + self._ended_touches()

    def _in_hindsight(self, look: Look, sight: Sight, compass: Compass) -> list[Pull]:
        """It lies free at home. Has it been away, or been drawn a little way towards somebody?"""
        stirred = self._likeness < UNMOVED
        if absence := self._absence:
            # One sign alone can deceive: a card is nudged, a slap card looks the same, or an arm
            # has the colour of the table.
            was_left = absence.bare_looks > 0 or absence.seen_beside_home
            was_long_bare = absence.bare_looks >= LONG_BARE
            is_proved = stirred + absence.is_traced + was_left > 1 or (
                bool(absence.trail) and absence.bare_looks > 1
            )
            is_proved |= was_long_bare and bool(absence.arms)
            if is_proved or was_long_bare or absence.shown >= LONG_TRACED:
                pull = self._pull(absence, compass, self._arms.hands())
                slight = not (stirred or absence.bare_looks)
                return self._tell(absence, replace(pull, proved=is_proved, slight=slight))
        if not stirred or sight.lengths_from(self.home) < DRAWN or look.motion.cut:
            return []
        chances = who_pulled(
            self.home, [Trace(sight.centre, TRACED)], [self._arms.hands()], compass
        )
        self._touches = {}
        return [Pull(self.kind, look.time, chances, slight=True)]

    def _pull(self, absence: _Absence, compass: Compass, back: Sequence[float] = ()) -> Pull:
        chances = who_pulled(self.home, absence.trail, (absence.arms, back), compass)
        return Pull(self.kind, absence.since, chances)

    def _tell(self, absence: _Absence, pull: Pull) -> list[Pull]:
        """A hand seems to rest where a target has just been, so late touches are dropped."""
        absence.told = True
        early = absence.since - 2 * TOUCH_RESTS
        touches = self._ended_touches()
        return [pull, *(t for t in touches if t.time < early and t.likeliest != pull.likeliest)]

    def _ended_touches(self) -> list[Pull]:
        touches, self._touches = list(self._touches.values()), {}
        return touches
