"""Following one target: when it leaves its home, and who rests a hand on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tallycam.table.lucky.spokes import Compass, Spokes
from tallycam.table.lucky.survey import Look, Sight
from tallycam.table.lucky.witnesses import ArmLog, who_pulled
from tallycam.vision.cards import Frame
from tallycam.vision.geometry import grown, overlap
from tallycam.vision.motion import Motion

AT_HOME = 0.55  # card lengths
UNMOVED = 0.9  # likeness
UNCOVERED = 0.98  # likeness
TOUCHED = 0.1  # share of a target
LONG_BARE = 3  # looks
MOST_SIGHTS = 20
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
    players: tuple[str, ...]
    """Likeliest first."""
    sure: bool
    only_touched: bool = False
    suspects: tuple[str, ...] = ()
    """Those whose arms were at the target, or towards whom it went."""
    well_seen: bool = True
    """Otherwise the finding rests on arms and glimpses."""


@dataclass(eq=False)
class _Absence:
    since: float
    arms: list[float]
    """The bearings of those that were on the target just before."""
    sights: list[Sight] = field(default_factory=list)
    bare_looks: int = 0
    told: bool = False


class Target:
    def __init__(self, kind: str, home: Sight) -> None:
        self.kind, self.home = kind, home
        self._absence: _Absence | None = None
        self._arms = ArmLog()
        self._under_hand = False
        self._touches: dict[str, Pull] = {}
        self._lookalikes: list[Sight] = []
        self._stray: Sight | None = None  # where it lay when the last card was revealed

    @property
    def is_away(self) -> bool:
        return self._absence is not None and self._absence.bare_looks > 0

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

    def follow(self, frame: Frame, motion: Motion, compass: Compass) -> None:
        """Watches the arms on it, in every frame."""
        if motion.bump is not None:
            self.home = self.home.carried(motion)
        middle = grown(self.home.corners, -0.1)
        # A target that is put back can pass for an arm, if what changed reaches the edge.
        self._under_hand = (
            motion.covered(middle) > TOUCHED and self.home.likeness_in(frame.image) < UNCOVERED
        )
        if not self._under_hand:
            return
        self._arms.note(motion.time, Spokes.round(self.home, motion.arms, motion.scale))
        rests = motion.still_for(middle) >= TOUCH_RESTS
        for bearing in () if self._absence else self._arms.hands(since=motion.time):
            if rests or self._arms.has_stayed(bearing, TOUCH_STAYS):
                players = compass.ranked(compass.chances(self.home.centre, bearing))
                touch = Pull(self.kind, motion.time - TOUCH_RESTS, players, False, True)
                self._touches.setdefault(players[0], touch)

    def see(self, look: Look, sight: Sight | None, compass: Compass) -> list[Pull]:
        """`sight` is the target in this look, wherever it is."""
        if sight and sight.lengths_from(self.home) < AT_HOME:
            return self._at_home(look, sight, compass)
        bare = look.is_bare(self.home)
        if self._absence is None and (sight or bare):
            self._absence = _Absence(look.time, self._arms.hands())
            self._arms.clear()
        if (absence := self._absence) is None:
            return [] if self._under_hand else self._ended_touches()
        absence.bare_looks += bare
        if sight and len(absence.sights) < MOST_SIGHTS:
            absence.sights.append(sight)
        if absence.told or not bare:
            return []
        pull = self._pull(absence, compass)
        is_overdue = look.time - absence.since >= PULL_PATIENCE
        return self._tell(absence, pull) if pull.sure or is_overdue else []

    def finish(self, compass: Compass) -> list[Pull]:
        """Whatever is known so far, as there is no more time."""
        absence = self._absence
        if absence is None or absence.told:
            return self._ended_touches()
        if not absence.bare_looks:
            return []
        return self._tell(absence, self._pull(absence, compass))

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
            is_proved = stirred + bool(absence.sights) + (absence.bare_looks > 1) > 1
            if is_proved or absence.bare_looks >= LONG_BARE:
                pull = self._pull(absence, compass, self._arms.hands())
                pulls = self._tell(absence, replace(pull, sure=pull.sure and is_proved))
        self.home, self._absence = sight, None
        self._arms.clear()
        return pulls + self._ended_touches()

    def _pull(self, absence: _Absence, compass: Compass, back: Sequence[float] = ()) -> Pull:
        found = who_pulled(self.home, absence.sights, (absence.arms, back), compass)
        return Pull(self.kind, absence.since, **found._asdict())

    def _tell(self, absence: _Absence, pull: Pull) -> list[Pull]:
        """A hand seems to rest where a target has just been, so late touches are dropped."""
        absence.told = True
        early = absence.since - 2 * TOUCH_RESTS
        touches = self._ended_touches()
        return [pull, *(t for t in touches if t.time < early and t.players[0] != pull.players[0])]

    def _ended_touches(self) -> list[Pull]:
        touches, self._touches = list(self._touches.values()), {}
        return touches
