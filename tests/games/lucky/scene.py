"""A small table to script by hand, watched through a reader that is told the truth."""

from dataclasses import replace
from random import Random

from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.films.oracle import Oracle
from tallycam.datasets.films.script import Pose, Script
from tallycam.datasets.films.studio import Shot, Studio
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.engine.lucky import TARGETS, Grab, Reveal, Settle
from tallycam.games.lucky.notices import CardNotice
from tallycam.games.watcher import Watcher
from tallycam.table.notices import Ask
from tallycam.table.settings import Settings
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt, Frame

BEARINGS = {"Ana": 0, "Ben": 90, "Cy": 180, "Dee": 270}  # numbers 1 5, 2 6, 3 7 and 4 8
HOMES = {kind: Pose(1.4 * (index - 1), -0.7) for index, kind in enumerate(TARGETS)}
SPOT, STOCK, JACKPOT = Pose(0, 0.8), Pose(-1.4, 0.8), Pose(1.4, 0.8)
RATE = 10


def counts(mushroom, pig, sweep):
    return Reveal(counts={"mushroom": mushroom, "pig": pig, "sweep": sweep})


def grabs(**players):
    return Settle(grabs=tuple(Grab(name, kind) for kind, name in players.items()))


class Hesitant(Oracle):
    """Never sure of a card of symbols."""

    def read_at(self, image, quads):
        cards = super().read_at(image, quads)
        return [replace(c, doubt=Doubt.GLARE) if c and c.reading.counts else c for c in cards]


class Scene:
    def __init__(self, targets=True, reader=Oracle, **settings):
        rng, material = Random(4), Material.bundled()
        self.script = Script(rng, (4.8, 2.7))
        self.deck = SymbolDeck(rng, material, 80)
        self.hands = {name: self.script.seat(bearing) for name, bearing in BEARINGS.items()}
        self.targets = {
            k: self.script.lay(0, self.deck.slap(k), HOMES[k]) for k in HOMES if targets
        }
        self.studio = Studio(Random(2), material, self.script, Shot((640, 360), RATE, False))
        self.table = Table.start(Setup.of("lucky", [*BEARINGS]), settings=Settings(**settings))
        self.watcher = Watcher(self.table, reader=reader(self.studio))
        self.heard = []
        self._frames = 0

    def face(self, card):
        return self.deck.slap(card.slap) if card.slap else self.deck.symbols(card.counts)

    def show(self, time, card, pose=SPOT, height=1):
        """A card that is simply there from `time` on."""
        return self.script.lay(time, self.face(card), pose, height)

    def deal(self, time, card, pose=SPOT, face=None):
        prop = self.script.lay(time, self.deck.back(), STOCK)
        self.hands["Ana"].carry(prop, time, pose, face or self.face(card))
        return prop

    def pull(self, time, kind, bearing, *, hand=None, seconds=0.3):
        """A target goes towards a seat and comes back: by itself, unless `hand` names a player."""
        home = HOMES[kind]
        away = home.towards(Pose(*self.script.edge(bearing)), 0.7)
        arm = self.hands[hand].free(time)[0] if hand else None
        if arm:
            arm.reach(time - 0.3, time, home.point)
        for start, pose in ((time, away), (time + 0.8, home._replace(angle=6 * bool(arm)))):
            self.targets[kind].move(start, start + seconds, pose)
            if arm:
                arm.reach(start, start + seconds, pose.point)
        if arm:
            arm.withdraw(time + 1.1, time + 1.4)

    def put_hand(self, name, kind, arrives, leaves, past=0.3):
        arm = self.hands[name].free(arrives - 0.25)[0]
        arm.reach(arrives - 0.25, arrives, HOMES[kind].point, past)
        arm.withdraw(leaves, leaves + 0.25)

    def play(self, until):
        while (time := self._frames / RATE) < until:
            notices = self.watcher.see(Frame(self.studio.picture(time), time))
            self.heard += [(time, notice) for notice in notices]
            self._frames += 1
        return self

    def finish(self, at):
        self.play(at)
        self.heard += [(at, notice) for notice in self.watcher.finish()]
        return list(self.table.record().events)

    @property
    def cards(self):
        return [notice.card for _, notice in self.heard if isinstance(notice, CardNotice)]

    @property
    def asked(self):
        return [notice.phrase.text() for _, notice in self.heard if isinstance(notice, Ask)]

    def answer(self, choice):
        self.watcher.answer(self.watcher.questions[0].id, choice)
        return list(self.table.record().events)
