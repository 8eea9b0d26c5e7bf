"""A small table to script by hand. The referee gets its observations as they are typed here."""

import math
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from tallycam.engine import Setup
from tallycam.engine.lucky import TARGETS, Grab, Reveal, Settle
from tallycam.games.lucky.notices import CardNotice
from tallycam.games.lucky.referee import LuckyReferee
from tallycam.table.notices import Ask
from tallycam.table.seats import Seats, direction_of
from tallycam.table.settings import Settings
from tallycam.table.table import Table
from tallycam.vision.cards import Card, Mark, Reading
from tallycam.vision.tracking.observation import Observation, TrackedCard, TrackedHand, far_end

SIZE = (1280, 720)
BEARINGS = {"Ana": 0, "Ben": 90, "Cy": 180, "Dee": 270}  # numbers 1 5, 2 6, 3 7 and 4 8
HOMES = {kind: (500 + 140 * index, 300) for index, kind in enumerate(TARGETS)}
SPOT, JACKPOT, WON_PILE = (640, 450), (800, 450), (1150, 380)


def counts(mushroom, pig, sweep):
    return Reveal(counts={"mushroom": mushroom, "pig": pig, "sweep": sweep})


def grabs(**players):
    return Settle(grabs=tuple(Grab(name, kind) for kind, name in players.items()))


def moved(point, bearing, pixels):
    return tuple(at + pixels * way for at, way in zip(point, direction_of(bearing), strict=True))


def card_at(face, at, print_=0, doubt=None):
    """Cards with the same counts have their symbols in other places, unless they are one print."""
    x, y = at
    corners = (x - 35, y - 50), (x + 35, y - 50), (x + 35, y + 50), (x - 35, y + 50)
    if face.slap:
        return Card(corners, ((Reading.slap(face.slap), 0.99),), doubt)
    rng = Random(f"{face.counts} {print_}")
    kinds = [kind for kind, number in face.counts.items() for _ in range(number)]
    marks = (Mark(k, (x + rng.uniform(-30, 30), y + rng.uniform(-45, 45)), 5, 1) for k in kinds)
    odds = ((Reading.symbols(face.counts), 0.6 if doubt else 0.99),)
    return Card(corners, odds, doubt, tuple(marks))


@dataclass
class Stay:
    """Something that is there for a time."""

    seen: TrackedCard | TrackedHand
    since: float
    until: float = math.inf


class Scene:
    def __init__(self, targets=True, rate=15, players=(*BEARINGS,), **settings):
        self.table = Table.start(Setup.of("lucky", players), settings=Settings(**settings))
        self.rate, self.heard, self.cuts = rate, [], set()
        self._stays, self._tracks, self._frames = [], count(), 0
        self.targets = {k: self.show(0, Reveal(slap=k), HOMES[k]) for k in HOMES if targets}
        self.restart()

    def restart(self):
        self.referee = LuckyReferee(self.table, Seats.evenly([*BEARINGS]), lambda time: None)
        self.cuts.add(self._frames)

    def show(self, time, face, at=SPOT, until=math.inf, **looks):
        seen = TrackedCard(next(self._tracks), card_at(face, at, **looks), time)
        self._stays.append(stay := Stay(seen, time, until))
        return stay

    def pull(self, time, kind, bearing, pixels=200, back_after=1):
        """A target turns up nearer to a seat, and then at home again."""
        self.targets[kind].until, face = time, Reveal(slap=kind)
        self.show(time + 0.2, face, moved(HOMES[kind], bearing, pixels), time + back_after)
        self.targets[kind] = self.show(time + back_after + 0.2, face, HOMES[kind])

    def put_hand(self, name, kind, arrives, leaves, short=0, track=None, side=0):
        """The fingertips are just past the target's middle, or `short` pixels before that."""
        bearing = BEARINGS.get(name, name)
        tip, palm = moved(HOMES[kind], bearing, short - 15), moved(HOMES[kind], bearing, short + 70)
        origin = far_end(palm, direction_of(bearing), SIZE)
        hand = TrackedHand(track or next(self._tracks), tip, palm, 80, origin, arrives, side=side)
        self._stays.append(Stay(hand, arrives, leaves))

    def pass_over(self, name, kind, time):
        track, frame = next(self._tracks), 1 / self.rate
        for step, short in enumerate([100, 0, -100, -200]):
            self.put_hand(name, kind, time + step * frame, time + (step + 1) * frame, short, track)

    def grab(self, time, name, kind):
        self.put_hand(name, kind, time - 0.15, time)
        self.pull(time, kind, BEARINGS[name])

    def cut(self, time):
        """From then on the same cards are seen as new tracks."""
        self.cuts.add(math.ceil(time * self.rate))
        for stay in [each for each in self._stays if each.since < time < each.until]:
            seen = replace(stay.seen, track=next(self._tracks), since=time)
            self._stays.append(again := Stay(seen, time, stay.until))
            self.targets |= {kind: again for kind, each in self.targets.items() if each is stay}
            stay.until = time

    def play(self, until):
        while (time := self._frames / self.rate) < until:
            there = [stay.seen for stay in self._stays if stay.since <= time < stay.until]
            cards, hands = (
                tuple(each for each in there if isinstance(each, kind))
                for kind in (TrackedCard, TrackedHand)
            )
            is_cut = self._frames in self.cuts
            seen = Observation(time, SIZE, cards, hands, interval=1 / self.rate, cut=is_cut)
            self.heard += [(time, notice) for notice in self.referee.see(seen)]
            self._frames += 1
        return self

    def finish(self, at):
        self.play(at)
        self.heard += [(at, notice) for notice in self.referee.finish()]
        return self.events

    @property
    def events(self):
        return list(self.table.record().events)

    @property
    def cards(self):
        return [notice.card for _, notice in self.heard if isinstance(notice, CardNotice)]

    @property
    def asked(self):
        return [notice.phrase.text() for _, notice in self.heard if isinstance(notice, Ask)]

    @property
    def choices(self):
        return [choice.label.text() for choice in self.table.questions[0].choices]

    def answer(self, label):
        ask = self.table.questions[0]
        self.table.answer(ask.id, ask.choices[self.choices.index(label)].id)
        return self.events
