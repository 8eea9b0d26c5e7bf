"""A random game of `knock`, `allegra` or `skyjo`, as a brisk family would play it.

Its truth is the table after each card comes to rest, and each round's final table.
"""

import math
from random import Random

from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.films.film import Film
from tallycam.datasets.films.grid_table import Tabletop
from tallycam.datasets.films.props import Pose, Prop
from tallycam.datasets.films.script import Script
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Event, Setup, start
from tallycam.engine.knock import OPENING_TURN_UPS
from tallycam.engine.layout import Cell, Layout, Place
from tallycam.engine.rounds import ScoreRound, ShowTable

# Shares of the turns.
KNOCKS = 0.1
SWAPS = 0.5
SECOND_THOUGHTS = 0.2
"""Of the swaps: those for a card that is already face up."""
DITHERING = 0.2

# Seconds.
DEALING = 0.04
COUNTING_UP = (1.5, 4.5)
"""The final table is not always left lying for as long as a referee would like."""


def film_grid(
    rng: Random, material: Material, setup: Setup, shot: Shot, rounds: int | None = None
) -> Film:
    """A whole game, or its first `rounds`."""
    game = _Game(rng, material, setup, shot)
    played = 0
    while not game.state.over and played != rounds:
        game.play_round()
        played += 1
    events, times, script = tuple(game.events), tuple(game.times), game.script
    duration = script.duration + 1
    return Film(setup, events, times, duration, script, material, shot, rng.getrandbits(48))


class _Game:
    def __init__(self, rng: Random, material: Material, setup: Setup, shot: Shot) -> None:
        self._rng, self._setup = rng, setup
        self.state = start(setup)
        self.events: list[Event] = []
        self.times: list[float] = []
        self._deck = _playable_deck(rng, material, shot.size[1] // 6)
        self._top = Tabletop.arrange(rng, setup, self._deck.blank.aspect, shot.size)
        self.script = Script(rng, self._top.reach, shot.size[1])
        self._players = {name: self.script.seat(self._top.edge(name)) for name in setup.names}
        self.script.lay(0, self._deck.back(), self._top.stock)
        self._layout = Layout.dealt(setup)
        self._cards: dict[Place, Prop] = {}
        self._discards: list[Prop] = []
        self._starter = setup.names[0]
        self._finisher: str | None = None

    def play_round(self) -> None:
        self._gather()
        self._deal()
        for name in self._setup.names * OPENING_TURN_UPS:
            self._turn_up(name, self._rng.choice(self._layout.face_down(name)), self._now - 0.3)
            self._clear_triples(name)
        turns = list(self._setup.clockwise_from(self._starter))
        while self._finisher is None:
            self._take_turn(turns[0])
            finished = self._layout.finished()
            self._finisher = next((name for name in turns if name in finished), None)
            turns.append(turns.pop(0))
        for name in turns:
            if name != self._finisher:
                self._take_turn(name)
        now = self._now
        for place in self._layout.unknown():
            now = self._turn_up(place.owner, place, now) - 0.3
        self._record(ScoreRound(self._layout.grids, self._finisher), self.times[-1])
        self._starter, self._finisher = self._finisher, None

    @property
    def _now(self) -> float:
        """When every hand has left."""
        return self.script.duration

    def _record(self, event: Event, time: float) -> None:
        self.state = self.state.apply(event)
        self.events.append(event)
        self.times.append(time)

    def _show(self, cells: dict[Place, Cell], time: float) -> float:
        self._layout = self._layout.put(cells)
        self._record(ShowTable(self._layout.grids), time)
        return time

    def _value(self) -> int:
        values = self._setup.box.values
        return round(self._rng.triangular(values[0] - 0.49, values[-1] + 0.49))

    def _gather(self) -> None:
        time = self._now + self._rng.uniform(*COUNTING_UP)
        for name in self._setup.names:
            if own := [card for place, card in self._cards.items() if place.owner == name]:
                self._sweep(name, own, time + self._rng.uniform(0, 0.5), self._top.stock)
        self._cards = {}

    def _deal(self) -> None:
        self._layout, time = Layout.dealt(self._setup), self._now + 0.3
        for name in self._setup.names:
            arm, time = self._players[self._starter].free(time)
            arm.reach(time, time + 0.3, self._top.middles[name].point)
            for place in (place for place in self._layout.places() if place.owner == name):
                time += DEALING
                self._cards[place] = self.script.lay(time, self._deck.back(), self._top.stock)
                self._cards[place].move(time, time + 0.25, self._top.pose(self._rng, place))
            arm.withdraw(time, time + 0.3)
        self._show({}, time + 0.25)
        self._discard(self._starter, self._drawn(time + 0.8), time + 0.8, self._value())

    def _take_turn(self, name: str) -> None:
        rng, layout, value = self._rng, self._layout, self._value()
        time = self._now + rng.uniform(0, 0.3)
        cards = [place for place in layout.places_of(name) if layout[place] is not None]
        if cards and rng.random() < DITHERING:
            time = self._dither(name, rng.choices(cards, k=2), time)
        for_triple = [place for place in cards if layout.put({place: value}).triples()]
        face_down = layout.face_down(name)
        if for_triple:
            self._swap(name, rng.choice(for_triple), value, time)
        elif self._setup.box.shared_column and rng.random() < KNOCKS and cards:
            self._knock(name, rng.choice(face_down or cards), value, time)
        elif cards and rng.random() < SWAPS:
            choices = cards if rng.random() < SECOND_THOUGHTS or not face_down else face_down
            self._swap(name, rng.choice(choices), value, time)
        else:
            self._discard(name, self._drawn(time), time, value)
            if face_down:
                self._turn_up(name, rng.choice(face_down), time + 0.3)
        self._clear_triples(name)

    def _dither(self, name: str, places: list[Place], time: float) -> float:
        """A hand wanders over some cards, and leaves them alone."""
        player = self._players[name]
        arm, time = player.free(time)
        for place in places:
            player.hover(arm, time, time + 0.45, self._cards[place].pose.point)
            time += self._rng.uniform(0.6, 1.2)
        arm.withdraw(time, time + 0.35)
        return time

    def _drawn(self, time: float) -> Prop:
        return self.script.lay(time, self._deck.back(), self._top.stock)

    def _put(self, name: str, card: Prop, place: Place, value: int, time: float) -> float:
        pose, self._cards[place] = self._top.pose(self._rng, place), card
        # A card is put down whichever way up it happens to come.
        pose = pose._replace(
            angle=card.pose.angle + math.remainder(pose.angle - card.pose.angle, 180)
        )
        rest = self._players[name].carry(card, time, pose, self._deck.face(value))
        return self._show({place: value}, rest)

    def _turn_up(self, name: str, place: Place, time: float) -> float:
        return self._put(name, self._cards[place], place, self._value(), time)

    def _value_at(self, place: Place) -> int:
        """What a card shows, or turns out to show."""
        cell = self._layout[place]
        return cell if isinstance(cell, int) else self._value()

    def _discard(self, name: str, card: Prop, time: float, value: int) -> None:
        pose = self._top.discards.sloppy(self._rng, 0.06, 10)
        rest = self._players[name].carry(card, time, pose, self._deck.face(value))
        self._discards.append(card)
        for buried in self._discards[:-2]:
            buried.remove(max(rest, buried.free_at))
        del self._discards[:-2]

    def _swap(
        self, name: str, place: Place, value: int, time: float, card: Prop | None = None
    ) -> float:
        """One hand takes the old card away while the other brings the new one."""
        self._discard(name, self._cards[place], time, self._value_at(place))
        return self._put(name, card or self._drawn(time), place, value, time + 0.25)

    def _knock(self, name: str, own: Place, value: int, time: float) -> None:
        rng, layout = self._rng, self._layout
        knocker = rng.choice(self._setup.clockwise_from(name)[1:])
        theirs = [p for p in layout.places_of(knocker) if layout[p] is not None and p != own]
        if len(theirs) < 2:
            self._swap(name, own, value, time)
            return
        first, hole = rng.sample(theirs, 2)
        held, held_value = self._cards[first], self._value_at(first)
        lap = self._players[knocker].seat
        self._players[knocker].carry(held, time, Pose(lap.real, lap.imag))
        time = self._put(knocker, self._drawn(time), first, value, time + 0.25) + rng.uniform(
            0.3, 1
        )
        time = self._swap(name, own, self._value_at(hole), time, self._cards[hole])
        # With a hole in it, that table was in mid-move: it settles when the hole is filled.
        del self.events[-1], self.times[-1]
        self._put(knocker, held, hole, held_value, time + rng.uniform(0, 0.8))

    def _clear_triples(self, name: str) -> None:
        if struck := sorted(self._layout.struck()):
            cards, time = [self._cards.pop(place) for place in struck], self._now + 0.4
            self._show(dict.fromkeys(struck), self._sweep(name, cards, time, self._top.discards))

    def _sweep(self, name: str, cards: list[Prop], time: float, pile: Pose) -> float:
        """One hand takes the first of these cards to a pile, and the others go along with it."""
        rest = self._players[name].carry(cards[0], time, pile)
        for card in cards[1:]:
            card.move(rest - 0.25, rest, pile)
        for card in cards:
            card.remove(rest)
        return rest


def _playable_deck(rng: Random, material: Material, height: int) -> NumberDeck:
    """One in which the players themselves can tell a 6 from a 9."""
    while (deck := NumberDeck(rng, material, height)).face(6).six_or_nine:
        pass
    return deck
