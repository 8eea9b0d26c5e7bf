"""A random game of `lucky`, as a family would play it."""

from random import Random

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import placed
from tallycam.datasets.films.film import Film
from tallycam.datasets.films.script import Pose, Prop, Script
from tallycam.datasets.films.studio import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Event, Setup
from tallycam.engine.lucky import TARGETS, Grab, Lucky, Reveal, Settle
from tallycam.table.seats import Seats

SLAP_CARDS = 0.14
REPEATED_COUNTS = 0.08
MISSED = 0.12  # of the correct targets
WRONG_GRABS = 0.15  # of the cards
MERE_TOUCHES = 0.15  # of the wrong grabs
FEINTS = 0.15  # of the cards


def film_lucky(
    rng: Random, material: Material, setup: Setup, shot: Shot, cards: int | None = None
) -> Film:
    """A whole game, or its first `cards`."""
    seed, game = rng.getrandbits(48), _Game(rng, material, setup, shot)
    while not game.state.over and len(game.events) // 2 != cards:
        game.play_card()
    events, times, script = tuple(game.events), tuple(game.times), game.script
    duration = script.duration + 0.5
    return Film(setup, events, times, duration, script, material, shot, seed)


class _Game:
    def __init__(self, rng: Random, material: Material, setup: Setup, shot: Shot) -> None:
        self._rng, self._setup = rng, setup
        self.state = Lucky.start(setup)
        self.events: list[Event] = []
        self.times: list[float] = []
        down = rng.uniform(2.5, 2.9)
        self.script = Script(rng, (down * shot.size[0] / shot.size[1], down))
        height = round(shot.size[1] / down * 0.6)
        self._deck = SymbolDeck(rng, material, height, true_figures=True)
        seats = Seats.evenly(setup.names)
        self._bearings = {name: seats.bearing(name) + rng.uniform(-5, 5) for name in setup.names}
        self._hands = {name: self.script.seat(bearing) for name, bearing in self._bearings.items()}
        self._lay_out()
        self._piles_up = rng.random() < 0.4  # or else each card is cleared away
        self._piles_face_up = rng.random() < 0.4
        self._piles: dict[str | None, list[Prop]] = {name: [] for name in (None, *setup.names)}
        self._turned: list[Prop] = []
        self._counts: dict[str, int] = {}

    def _lay_out(self) -> None:
        rng = self._rng
        turn, gap = rng.choice([0, 180]) + rng.uniform(-15, 15), rng.uniform(1.15, 1.5)
        points = [(side * gap, row) for row in (-0.7, 0.75) for side in (-1, 0, 1)]
        places = [Pose(x, y, turn) for x, y in placed(points, (0, 0), turn).tolist()]
        self._homes = dict(zip(rng.sample(TARGETS, 3), places[:3], strict=True))
        self._stock, self._spot, self._jackpot = places[3:]
        self._targets = {
            kind: self.script.lay(0, self._deck.slap(kind), home.sloppy(rng, 0.05, 5))
            for kind, home in self._homes.items()
        }
        self.script.lay(0, self._deck.back(), self._stock)

    def play_card(self) -> None:
        rng = self._rng
        dealer = self._setup.names[len(self.events) // 2 % len(self._setup.names)]
        reveal, face = self._draw()
        start, spot = self.script.duration + rng.uniform(0.1, 0.4), self._spot.sloppy(rng, 0.15, 15)
        card = self.script.lay(start, self._deck.back(), self._stock)
        self._turned.append(card)
        self._record(reveal, rest := self._hands[dealer].carry(card, start, spot, face))
        if reveal.slap:
            settle = Settle(hands=self._slap(reveal.slap, rest))
        else:
            settle = Settle(grabs=self._race(rest))
        self._record(settle, self.script.duration)
        self._do_chores(dealer)

    def _record(self, event: Event, time: float) -> None:
        self.state = self.state.apply(event)
        self.events.append(event)
        self.times.append(time)

    def _draw(self) -> tuple[Reveal, Artwork]:
        rng = self._rng
        if self.events and rng.random() < SLAP_CARDS:
            kind = rng.choice(TARGETS)
            return Reveal(slap=kind), self._deck.slap(kind)
        if not self._counts or rng.random() > REPEATED_COUNTS:
            self._counts = {kind: rng.randint(1, 8) for kind in TARGETS}
        return Reveal(counts=self._counts), self._deck.symbols(self._counts)

    def _race(self, time: float) -> tuple[Grab, ...]:
        rng, names, correct = self._rng, self._setup.names, self.state.targets
        takers = {kind: rng.choice(who) for kind, who in correct.items() if rng.random() > MISSED}
        if rng.random() < WRONG_GRABS:
            kind, name = rng.choice(TARGETS), rng.choice(names)
            takers[kind] = name
        grabs = []
        for kind, name in takers.items():
            touches = name not in correct.get(kind, ()) and rng.random() < MERE_TOUCHES
            arrival = self._grab(name, kind, time + rng.uniform(0.45, 1.1), touches)
            grabs.append((arrival, Grab(name, kind)))
        if rng.random() < FEINTS:
            arm, start = self._hands[rng.choice(names)].free(time + rng.uniform(0.45, 0.9))
            arm.reach(start, start + 0.3, self._homes[rng.choice(TARGETS)].point, 0.8)
            arm.withdraw(start + 0.3, start + 0.6)
        return tuple(grab for _, grab in sorted(grabs, key=lambda pair: pair[0]))

    def _grab(self, name: str, kind: str, time: float, only_touches: bool) -> float:
        """Pull a target towards a seat and push it back. Returns when the hand landed on it."""
        rng, target = self._rng, self._targets[kind]
        arm, time = self._hands[name].free(time)
        arrival, grip = time + rng.uniform(0.2, 0.35), rng.uniform(-0.25, 0.3)
        arm.reach(time, arrival, target.pose.point, 0.55 + grip if only_touches else grip)
        if only_touches:
            arm.withdraw(arrival + 0.6, arrival + 0.9)
            return arrival
        seat = Pose(*self.script.edge(self._bearings[name]), target.pose.angle)
        taken = target.pose.towards(seat, rng.uniform(0.6, 0.8)).sloppy(rng, 0.15, 25)
        time = arrival + rng.uniform(0.03, 0.15)
        for pose in (taken, self._homes[kind].sloppy(rng, 0.08, 8)):
            end = time + rng.uniform(0.3, 0.45)
            target.move(time, end, pose)
            arm.reach(time, end, pose.point, grip)
            time = end + rng.uniform(0.3, 0.7)
        arm.withdraw(target.free_at, target.free_at + 0.3)
        return arrival

    def _slap(self, kind: str, time: float) -> tuple[str, ...]:
        rng, names = self._rng, self._setup.names
        players = rng.sample(names, rng.randint(2, min(len(names), 4)))
        hands = [(name, arm) for name in players for arm in self._hands[name].arms]
        rng.shuffle(hands)
        arrival = time + rng.uniform(0.8, 1.1)
        for _, arm in hands:
            arrival = max(arrival + rng.uniform(0.08, 0.3), arm.free_at + 0.25)
            point = self._targets[kind].pose.sloppy(rng, 0.1).point
            arm.reach(arrival - 0.25, arrival, point, rng.uniform(0.3, 0.6))
        for _, arm in hands:
            arm.withdraw(start := arrival + rng.uniform(0.4, 0.6), start + 0.3)
        return tuple(name for name, _ in hands)

    def _do_chores(self, dealer: str) -> None:
        """A pile is shown by its top cards alone, so one card stands for all that change hands."""
        ruling, time, card = self.state.ruling, self.script.duration, self._turned[-1]
        assert ruling is not None
        hidden = None if self._piles_face_up else self._deck.back()
        if ruling.card.slap:
            (winner,) = ruling.earns
            self._pay(winner, self._turned.pop(), winner, time, hidden)
            self._keep_top(self._piles[None], 0, card.free_at)
            return
        if self._piles_up:
            self._keep_top(self._turned, 3, time)
        else:
            self._pay(dealer, self._turned.pop(), None, time, hidden)
        for name, cards in ruling.pays.items():
            if cards and self._piles[name]:
                self._pay(name, self._piles[name].pop(), None, time)
        for name in ruling.earns:
            prize = self.script.lay(time, self._deck.back(), self._stock)
            self._pay(name, prize, name, time, None if hidden else self._deck.random_symbols())

    def _pay(
        self, name: str, card: Prop, owner: str | None, time: float, flip_to: Artwork | None = None
    ) -> None:
        """`name` puts a card on `owner`'s pile, or on the jackpot."""
        pile = self._jackpot
        if owner is not None:
            bearing = self._bearings[owner]
            pile = Pose(0, 0, bearing).towards(Pose(*self.script.edge(bearing + 10), bearing), 0.86)
        rest = self._hands[name].carry(card, time, pile.sloppy(self._rng, 0.06, 8), flip_to)
        self._piles[owner].append(card)
        self._keep_top(self._piles[owner], 3, rest)

    @staticmethod
    def _keep_top(pile: list[Prop], count: int, time: float) -> None:
        while len(pile) > count:
            buried = pile.pop(0)
            buried.remove(max(time, buried.free_at))
