"""A random game of `lucky`, as a family would play it."""

import math
from random import Random

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import placed
from tallycam.datasets.films.film import Film
from tallycam.datasets.films.lucky_hands import Landing, Scuffle
from tallycam.datasets.films.props import Pose, Prop
from tallycam.datasets.films.script import Script
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Event, Setup
from tallycam.engine.lucky import TARGETS, Lucky, Reveal, Settle, slap_winner
from tallycam.table.seats import Seats

SLAP_CARDS = 0.14
REPEATED_COUNTS = 0.08
PUT_BACK_ELSEWHERE = 0.12  # of the targets that were pulled

# Card heights.
APART = 1.2
ROOM_FOR_HANDS = 1.1


def film_lucky(
    rng: Random,
    material: Material,
    setup: Setup,
    shot: Shot,
    cards: int | None = None,
    slaps: float = SLAP_CARDS,
) -> Film:
    """A whole game, or its first `cards`. `slaps` is the share of slap cards."""
    seed, game = rng.getrandbits(48), _Game(rng, material, setup, shot)
    while not game.state.over and len(game.cards) != cards:
        game.play_card(slaps)
    events, times, script = tuple(game.events), tuple(game.times), game.script
    duration = script.duration + 1
    return Film(setup, events, times, duration, script, material, shot, seed, tuple(game.cards))


class _Game:
    def __init__(self, rng: Random, material: Material, setup: Setup, shot: Shot) -> None:
        self._rng, self._setup = rng, setup
        self.state = Lucky.start(setup)
        self.events: list[Event] = []
        self.times: list[float] = []
        self.cards: list[dict[str, object]] = []
        down = rng.uniform(2.5, 2.9)
        self.script = Script(rng, (down * shot.size[0] / shot.size[1], down), shot.size[1])
        height = round(shot.size[1] / down * 0.6)
        self._deck = SymbolDeck(rng, material, height, true_figures=True)
        seats = Seats.evenly(setup.names)
        bearings = {name: seats.bearing(name) + rng.uniform(-5, 5) for name in setup.names}
        self._players = {
            n: self.script.seat(self.script.edge(at), ROOM_FOR_HANDS) for n, at in bearings.items()
        }
        self._lay_out(bearings)
        self._scuffle = Scuffle(rng, self.script, self._players, self._targets)
        self._reveals = rng.choice(["in one place", "anywhere", "on a pile", "on the jackpot"])
        self._piles_face_up = rng.random() < 0.15
        self._keeps_target_until_paid = rng.random() < 0.3
        self._piles: dict[str | None, list[Prop]] = {name: [] for name in (None, *setup.names)}
        self._turned = self._piles[None] if self._reveals == "on the jackpot" else []
        self._counts: dict[str, int] = {}

    def _lay_out(self, bearings: dict[str, float]) -> None:
        """`_places` has the home of each target and pile, so that nothing is put on another."""
        rng = self._rng
        self._turn, gap = rng.choice([0, 180]) + rng.uniform(-15, 15), rng.uniform(1, 1.5)
        middle = rng.uniform(-0.8, 0.8), rng.uniform(-0.7, 0.7)
        row = placed([(side * gap, 0) for side in (-1, 0, 1)], middle, self._turn).tolist()
        homes = {
            kind: Pose(x, y, self._turn)
            for kind, (x, y) in zip(rng.sample(TARGETS, 3), row, strict=True)
        }
        self._targets = {
            kind: self.script.lay(0, self._deck.slap(kind), home.sloppy(rng, 0.05, 5))
            for kind, home in homes.items()
        }
        self._own_piles = {
            name: Pose(0, 0, at).towards(Pose(*self.script.edge(at + 14), at), 0.84)
            for name, at in bearings.items()
        }
        self._places = homes
        for name in ("spot", "jackpot", "stock"):
            self._places[name] = self._free_place(Pose(0, 0))
        self.script.lay(0, self._deck.back(), self._places["stock"])

    def _free_place(self, near: Pose, leaving: str | None = None) -> Pose:
        """The first that is found, in ever wider circles; if possible, clear of resting hands."""
        taken = [pose for name, pose in self._places.items() if name != leaving]
        taken += self._own_piles.values()
        across, down = self.script.reach
        for attempt in range(2000):
            pose = Pose(*near.point, self._turn).sloppy(self._rng, min(0.8 + attempt / 20, 5), 15)
            clear = all(math.dist(pose.point, other.point) > APART for other in taken)
            if (
                clear
                and abs(pose.x) < across - 1.5
                and abs(pose.y) < down - (1.6 if attempt < 300 else 1)
            ):
                return pose
        return near

    def play_card(self, slaps: float) -> None:
        rng = self._rng
        dealer = self._setup.names[len(self.cards) % len(self._setup.names)]
        reveal, face = self._draw(slaps)
        if self._reveals == "anywhere":
            self._places["spot"] = self._free_place(Pose(0, 0).sloppy(rng, 2), leaving="spot")
        spot = self._places["jackpot" if self._reveals == "on the jackpot" else "spot"]
        start = max(self.script.duration, 1) + rng.uniform(0.2, 0.9)
        card = self.script.lay(start, self._deck.back(), self._places["stock"])
        self._turned.append(card)
        rest = self._players[dealer].carry(card, start, spot.sloppy(rng, 0.12, 15), face)
        self._record(reveal, rest)
        self._scuffle.creep(start, rest, spot.point)
        if reveal.slap:
            landings = self._scuffle.slap(rest, reveal.slap)
            settle = Settle(hands=tuple(each.grab.player for each in landings))
        else:
            landings = self._scuffle.race(rest, self.state.targets)
            settle = Settle(grabs=tuple(each.grab for each in landings))
        self._record(settle, self.script.duration)
        self.cards.append(_truth(rest, reveal, landings))
        self._tidy_up(dealer, [each for each in landings if each.pulls])

    def _record(self, event: Event, time: float) -> None:
        self.state = self.state.apply(event)
        self.events.append(event)
        self.times.append(time)

    def _draw(self, slaps: float) -> tuple[Reveal, Artwork]:
        rng = self._rng
        if self.events and rng.random() < slaps:
            kind = rng.choice(TARGETS)
            return Reveal(slap=kind), self._deck.slap(kind)
        if not self._counts or rng.random() > REPEATED_COUNTS:
            self._counts = {kind: rng.randint(1, 8) for kind in TARGETS}
        return Reveal(counts=self._counts), self._deck.symbols(self._counts)

    def _tidy_up(self, dealer: str, pulls: list[Landing]) -> None:
        rng, now = self._rng, self.script.duration
        for each in pulls:
            start = now + rng.uniform(0.2, 1)
            if self._keeps_target_until_paid and rng.random() < 0.5:
                start = each.arm.free_at + rng.uniform(0, 0.2)
            if not self._keeps_target_until_paid:
                end, home = start + rng.uniform(0.35, 0.6), self._home(each.grab.target)
                self._targets[each.grab.target].move(start, end, home)
                each.arm.slide(start, end, home.point, each.grip)
                start = end + rng.uniform(0, 0.15)
            each.arm.withdraw(start, start + 0.35)
        self._do_chores(dealer)
        now = self.script.duration
        for each in pulls if self._keeps_target_until_paid else ():
            kind, start = each.grab.target, now + rng.uniform(0, 0.6)
            self._players[each.grab.player].carry(self._targets[kind], start, self._home(kind))

    def _home(self, kind: str) -> Pose:
        if self._rng.random() < PUT_BACK_ELSEWHERE:
            self._places[kind] = self._free_place(self._places[kind], leaving=kind)
        return self._places[kind].sloppy(self._rng, 0.1, 10)

    def _do_chores(self, dealer: str) -> None:
        """A pile is shown by its top cards alone, so one card stands for all that change hands."""
        ruling, card = self.state.ruling, self._turned[-1]
        assert ruling is not None
        time = self.script.duration + self._rng.uniform(0, 0.6)
        hidden = None if self._piles_face_up else self._deck.back()
        if ruling.card.slap:
            (winner,) = ruling.earns
            self._pay(winner, self._turned.pop(), winner, time, hidden)
            self._keep_top(self._piles[None], 0, card.free_at)
            return
        if self._reveals in ("on a pile", "on the jackpot"):
            self._keep_top(self._turned, 3, time)
        else:
            self._pay(dealer, self._turned.pop(), None, time, hidden)
        for name, cards in ruling.pays.items():
            if cards and self._piles[name]:
                self._pay(name, self._piles[name].pop(), None, time + self._rng.uniform(0, 0.8))
        for name in ruling.earns:
            prize = self.script.lay(time, self._deck.back(), self._places["stock"])
            self._pay(name, prize, name, time, None if hidden else self._deck.random_symbols())
            time += self._rng.uniform(0.3, 0.8)

    def _pay(
        self, name: str, card: Prop, owner: str | None, time: float, flip_to: Artwork | None = None
    ) -> None:
        """`name` puts a card on `owner`'s pile, or on the jackpot."""
        pile = self._places["jackpot"] if owner is None else self._own_piles[owner]
        rest = self._players[name].carry(card, time, pile.sloppy(self._rng, 0.06, 8), flip_to)
        self._piles[owner].append(card)
        self._keep_top(self._piles[owner], 3, rest)

    @staticmethod
    def _keep_top(pile: list[Prop], count: int, time: float) -> None:
        while len(pile) > count:
            buried = pile.pop(0)
            buried.remove(max(time, buried.free_at))


def _truth(rest: float, card: Reveal, landings: list[Landing]) -> dict[str, object]:
    hands = [[round(each.time, 3), each.grab.target, each.grab.player] for each in landings]
    if card.slap:
        winner = slap_winner([each.grab.player for each in landings])
        return {"t": round(rest, 3), "slap": card.slap, "winner": winner, "hands": hands}
    return {
        "t": round(rest, 3),
        "counts": card.counts,
        "grabs": {each.grab.target: each.grab.player for each in landings if each.pulls},
        "touches": [[each.grab.target, each.grab.player] for each in landings if not each.pulls],
        "hands": hands,
    }
