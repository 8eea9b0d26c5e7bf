"""What the hands do about one card of `lucky`: wait, race, scuffle and slap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from tallycam.datasets.films.players import Limb, Player
from tallycam.datasets.films.props import Pose, Prop
from tallycam.datasets.films.script import Script
from tallycam.engine.lucky import HANDS_EACH, TARGETS, Grab
from tallycam.vision.cards import Point

# Shares of the targets.
MISSED = 0.12
CONTESTED = 0.15
"""Of those that are correct for somebody: one or two others lay a hand on it as well."""
MISTAKEN = 0.05
MERE_TOUCHES = 0.15

FEINTS = 0.15  # of the cards
ONE_HANDED = 0.25  # of the players in a slap

ARM_IN_THE_WAY = 1.5  # card heights
WARY = -0.45
"""A touch can cost three cards, so waiting fingertips keep to about a target's edge."""
ON_THE_CARD = 0.4
"""Card heights past its middle. Any further, and a grab would touch the next target too."""

# Seconds.
QUICKEST = 0.5
BETWEEN_HANDS = (0.03, 0.3)


@dataclass(frozen=True, slots=True)
class Habits:
    """Each family has its own."""

    short_pulls: float
    """The share of pulls that draw a target in by a few fingers' widths."""
    creeping: float
    """The chance that a player's hand steals in while a card is turned up."""
    slowest: float
    """Seconds that they may take to count."""
    pace: float
    """How long their movements take. The quickest snatch a target without a pause."""
    deepest: float
    """How far past a target's middle their fingertips may land."""

    @classmethod
    def any(cls, rng: Random) -> "Habits":
        manners = rng.choice([0, 0.2, 0.9]), rng.choice([0, 0.1, 0.5]), rng.choice([1.4, 2, 3])
        return cls(*manners, rng.uniform(0.55, 1.1), rng.uniform(0.2, 0.8))


@dataclass(frozen=True, slots=True)
class Landing:
    """A hand that came down on a target."""

    time: float
    grab: Grab
    arm: Limb
    grip: float
    """How far past the target's middle the fingertips are."""
    pulls: bool = False


class Scuffle:
    def __init__(
        self,
        rng: Random,
        script: Script,
        players: Mapping[str, Player],
        targets: Mapping[str, Prop],
    ) -> None:
        self._rng, self._script, self._players, self._targets = rng, script, players, targets
        self._habits = Habits.any(rng)

    def creep(self, start: float, end: float, card: Point) -> None:
        """Hands steal towards the targets and wait in the air, but leave the new `card` in view."""
        rng = self._rng
        for player in self._players.values():
            arm, free = player.free(start)
            if free == start and rng.random() < self._habits.creeping:
                target = self._targets[rng.choice(TARGETS)].pose.sloppy(rng, 0.15)
                way = complex(*target.point) - arm.shoulder
                place = (complex(*card) - arm.shoulder) / way
                # Some are there before the card is, and others steal in while they count.
                there = end + rng.uniform(0, rng.choice([0.3, 1]))
                if place.real > 1 or abs(place.imag * way) > ARM_IN_THE_WAY:
                    player.hover(arm, start, there, target.point, rng.uniform(-1.4, WARY))

    def race(self, time: float, correct: Mapping[str, Sequence[str]]) -> list[Landing]:
        """Those who pull a target are left holding it."""
        rng, landings = self._rng, list[Landing]()
        for kind in rng.sample(TARGETS, len(TARGETS)):
            busy = [each.grab.player for each in landings]
            able = [name for name in self._players if busy.count(name) < HANDS_EACH]
            right = [name for name in able if name in correct.get(kind, ())]
            names = rng.sample(right, 1) if right and rng.random() > MISSED else []
            others = [name for name in able if name not in names]
            puller = names[0] if names else None
            if others and rng.random() < (CONTESTED if names else MISTAKEN):
                names += rng.sample(others, min(rng.choice([1, 1, 2]), len(others)))
                puller = puller or names[0]
                rng.shuffle(names)
            puller = None if rng.random() < MERE_TOUCHES else puller
            on_it = self._land(kind, names, time, [each.arm for each in landings], puller)
            self._let_go_or_pull(on_it)
            landings += on_it
        self._give_up(time, [each.arm for each in landings])
        return sorted(landings, key=lambda each: each.time)

    def slap(self, time: float, kind: str) -> list[Landing]:
        rng, everyone = self._rng, [*self._players]
        names = rng.sample(everyone, rng.randint(2, min(len(everyone), 5)))
        names += [name for name in names if rng.random() > ONE_HANDED]
        rng.shuffle(names)
        landings = self._land(kind, names, time, None, None)
        self._give_up(time, [each.arm for each in landings])
        leaves = landings[-1].time + rng.uniform(0.4, 1.2)
        for each in reversed(landings):
            leaves += rng.uniform(0, 0.12)
            each.arm.withdraw(leaves, leaves + rng.uniform(0.3, 0.5))
        return landings

    def _land(
        self, kind: str, names: list[str], time: float, busy: list[Limb] | None, puller: str | None
    ) -> list[Landing]:
        """One hand after another, for each of `names`. `busy` is `None` in a slap."""
        rng, target, landings = self._rng, self._targets[kind].pose, list[Landing]()
        habits = self._habits
        deepest = habits.deepest if busy is None else min(habits.deepest, ON_THE_CARD)
        arrival = time + rng.uniform(QUICKEST, habits.slowest)
        for name in names:
            taken = [*(busy or ()), *(each.arm for each in landings)]
            arm, free = self._players[name].free(time + 0.3, target.point, taken)
            flight = rng.uniform(0.18, 0.35) * habits.pace
            arrival = max(arrival + rng.uniform(*BETWEEN_HANDS), free + flight)
            grip = rng.uniform(-0.25, deepest)
            point = target.sloppy(rng, 0.12).point
            arm.reach(
                arrival - flight, arrival, point, grip, rng.choice(["flat", "flat", "spread"])
            )
            self._script.thumps.append(arrival)
            landings.append(Landing(arrival, Grab(name, kind), arm, grip, name == puller))
        return landings

    def _let_go_or_pull(self, landings: list[Landing]) -> None:
        """The target moves once every other hand is off it."""
        rng, time = self._rng, max((each.time for each in landings), default=0)
        for each in (each for each in landings if not each.pulls):
            leaves = max(each.time + rng.uniform(0.3, 0.9), landings[-1].time + 0.1)
            each.arm.withdraw(leaves, leaves + rng.uniform(0.3, 0.45))
            time = max(time, leaves)
        for each in (each for each in landings if each.pulls):
            target = self._targets[each.grab.target]
            way = each.arm.shoulder - complex(*target.pose.point)
            short = rng.random() < self._habits.short_pulls
            way *= (rng.uniform(0.3, 0.7) if short else rng.uniform(0.2, 0.42) * abs(way)) / abs(
                way
            )
            x, y, angle = target.pose
            goal = Pose(x + way.real, y + way.imag, angle + rng.gauss(0, 10))
            start = time + max(rng.uniform(0.05, 0.25) - (1 - self._habits.pace) / 2, 0)
            end = start + rng.uniform(0.3, 0.5) * self._habits.pace
            target.move(start, end, goal)
            each.arm.slide(start, end, goal.point, each.grip)

    def _give_up(self, time: float, busy: list[Limb]) -> None:
        """Somebody may start for a target and think better of it. Waiting hands go home."""
        rng = self._rng
        idle = [(p, arm) for p in self._players.values() for arm in p.arms if arm not in busy]
        if idle and rng.random() < FEINTS:
            player, arm = rng.choice(idle)
            start = max(arm.free_at, time + rng.uniform(0.45, 0.9))
            target = self._targets[rng.choice(TARGETS)].at(time)
            assert target is not None
            x, y = target.corners.mean(axis=0).tolist()
            player.hover(arm, start, start + 0.3, (x, y), rng.uniform(-1, WARY))
        for _, arm in idle:
            start = max(arm.free_at, time + rng.uniform(0.6, 1.8))
            arm.withdraw(start, start + rng.uniform(0.35, 0.7))
