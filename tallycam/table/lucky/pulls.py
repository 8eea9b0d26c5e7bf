"""Following one target: when it leaves its home, towards whom, and who rests a hand on it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from tallycam.table.lucky.spokes import Chances, Compass, Spokes, bundles, middle_of
from tallycam.table.lucky.survey import Look, Sight
from tallycam.table.seats import bearing_of
from tallycam.vision.geometry import grown, overlap
from tallycam.vision.motion import Motion

SURE = 0.9
AT_HOME = 0.55  # card lengths
FAR = 1.2  # card lengths: a pull that long has shown its direction
PULL_PATIENCE = 0.6  # seconds to wait for a better sight of a target that has left
UNSEEN_PATIENCE = 2.0  # the same for a first sight
UNMOVED = 0.9  # likeness
TOUCHED = 0.15  # share of a target
TOUCH_RESTS = 0.25  # seconds
ARM_MEMORY = 0.25  # seconds before the last arm leaves a target, in which its puller was there
LOOKALIKE_MEMORY = 1.5  # seconds
UNSEEN_ARM = 0.1  # the chance that it was not one of the arms seen


@dataclass(frozen=True, slots=True)
class Pull:
    target: str
    time: float
    players: tuple[str, ...]
    """Everybody, likeliest first."""
    sure: bool
    only_touched: bool = False


@dataclass(eq=False)
class _Absence:
    since: float
    arms: list[float]
    """The bearings of the arms that were on the target just before."""
    farthest: Sight | None = None
    bare_since: float | None = None
    bare_looks: int = 0
    told: bool = False


@dataclass(eq=False)
class Target:
    kind: str
    home: Sight
    _absence: _Absence | None = None
    _arms: deque[tuple[float, list[float]]] = field(default_factory=lambda: deque(maxlen=30))
    _touches: dict[str, Pull] = field(default_factory=dict)
    _lookalikes: list[Sight] = field(default_factory=list)
    _under_hand: bool = False
    _stray: Sight | None = None  # where it lay when the last card was revealed

    @property
    def is_away(self) -> bool:
        return self._absence is not None and self._absence.bare_since is not None

    @property
    def is_undecided(self) -> bool:
        """Whether something is happening to it that may turn out to be a grab."""
        if self._absence is not None:
            return not self._absence.told
        return self._under_hand or bool(self._touches)

    def note_lookalikes(self, sights: Sequence[Sight], now: float) -> None:
        """Slap cards like it that are in view while it is at home, and so cannot be it."""
        recent = (each for each in self._lookalikes if now - each.time < LOOKALIKE_MEMORY)
        self._lookalikes = [*recent, *(each for each in sights if each.steady)]

    def is_lookalike(self, sight: Sight) -> bool:
        return any(overlap(sight.corners, each.corners) > 0.7 for each in self._lookalikes)

    def follow(self, motion: Motion, compass: Compass) -> None:
        """Watches the arms on it, in every frame."""
        if motion.bump is not None:
            self.home = self.home.carried(motion)
        middle = grown(self.home.corners, -0.1)
        self._under_hand = motion.covered(middle) > TOUCHED
        if self._under_hand:
            spokes = Spokes.round(self.home, motion.arms, motion.scale)
            ending = [middle_of(arm) for arm in bundles(spokes.ending)]
            self._arms.append((motion.time, ending))
            if self._absence is None and motion.still_for(middle) >= TOUCH_RESTS:
                for bearing in ending:
                    players = compass.ranked(compass.chances(self.home.centre, bearing))
                    touch = Pull(self.kind, motion.time - TOUCH_RESTS, players, False, True)
                    self._touches.setdefault(players[0], touch)

    def see(self, look: Look, sight: Sight | None, compass: Compass) -> list[Pull]:
        """`sight` is the target in this look, wherever it is."""
        if sight and sight.lengths_from(self.home) < AT_HOME:
            return self._at_home(look, sight, compass)
        bare = look.is_bare(self.home)
        if self._absence is None and (sight or bare):
            self._absence = _Absence(look.time, self._last_arms())
        if (absence := self._absence) is None:
            return [] if self._under_hand else self._ended_touches()
        if bare and absence.bare_since is None:
            absence.bare_since = look.time
        absence.bare_looks += bare
        if sight and (absence.farthest is None or self._away(sight) > self._away(absence.farthest)):
            absence.farthest = sight
        if absence.told or absence.bare_since is None:
            return []
        has_shown_its_way = sight is not None and (sight.still or self._away(sight) > FAR)
        patience = PULL_PATIENCE if absence.farthest else UNSEEN_PATIENCE
        overdue = bare and look.time - absence.bare_since >= patience
        return self._tell(absence, compass) if has_shown_its_way or overdue else []

    def finish(self, compass: Compass) -> list[Pull]:
        """Whatever is known so far, as there is no more time."""
        absence = self._absence
        if absence is None or absence.told:
            return self._ended_touches()
        if absence.bare_since is None:
            return []
        pulls = self._tell(absence, compass)
        return pulls if absence.farthest else [replace(pull, sure=False) for pull in pulls]

    def settle_in(self, sight: Sight | None, in_the_middle: bool) -> None:
        """As a card is revealed: a target put back elsewhere, or left for good, has a new home."""
        stray, self._stray = self._stray, sight if self.is_away else None
        if sight is None or not sight.still or not self.is_away:
            return
        if in_the_middle or (stray and sight.lengths_from(stray) < AT_HOME):
            self.home, self._absence = sight, None

    def _at_home(self, look: Look, sight: Sight, compass: Compass) -> list[Pull]:
        absence, pulls = self._absence, []
        if not (sight.still and sight.clear):
            if absence and absence.told and sight.steady:
                self._absence = None  # The next race may begin before it is ever seen free.
            return []
        if absence and not absence.told:
            # One sign alone can deceive: a card is nudged, a slap card looks the same, or an arm
            # has the colour of the table.
            stirred = self.home.likeness_in(look.frame.image) < UNMOVED
            signs = stirred + (absence.farthest is not None) + (absence.bare_looks > 1)
            if signs > 1:
                pulls = self._tell(absence, compass)
        self.home, self._absence = sight, None
        self._arms.clear()
        return pulls + self._ended_touches()

    def _away(self, sight: Sight) -> float:
        return sight.lengths_from(self.home)

    def _last_arms(self) -> list[float]:
        seen = [(time, bearings) for time, bearings in self._arms if bearings]
        self._arms.clear()
        return [b for time, bearings in seen if time > seen[-1][0] - ARM_MEMORY for b in bearings]

    def _tell(self, absence: _Absence, compass: Compass) -> list[Pull]:
        absence.told = True
        chances = self._whose(absence, compass)
        players = compass.ranked(chances)
        self._touches = {
            name: touch
            for name, touch in self._touches.items()
            if name != players[0] and touch.time < absence.since - 2 * TOUCH_RESTS
        }
        pull = Pull(self.kind, absence.since, players, bool(chances.max() >= SURE))
        return [pull, *self._ended_touches()]

    def _whose(self, absence: _Absence, compass: Compass) -> Chances:
        """It takes two witnesses: the arm on it as it left, and where it went or who brought it."""
        origin, count = self.home.centre, len(compass.seats.names)
        leaving = _mean([compass.chances(origin, bearing) for bearing in absence.arms], count)
        if absence.farthest is None:
            coming = _mean([compass.chances(origin, each) for each in self._last_arms()], count)
            both = (leaving + UNSEEN_ARM / count) * (coming + UNSEEN_ARM / count)
            is_witnessed_twice = leaving.any() and coming.any()
            return np.asarray(both / both.sum() * (1 if is_witnessed_twice else SURE / 2))
        x, y = np.subtract(absence.farthest.centre, origin)
        way = compass.chances(origin, bearing_of((x, y)))
        both = way * (leaving + UNSEEN_ARM)
        return np.asarray(both / both.sum() * way.sum())

    def _ended_touches(self) -> list[Pull]:
        touches, self._touches = list(self._touches.values()), {}
        return touches


def _mean(chances: Sequence[Chances], count: int) -> Chances:
    return np.asarray(np.mean(chances, axis=0)) if chances else np.zeros(count)
