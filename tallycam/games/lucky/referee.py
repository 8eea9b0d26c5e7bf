"""Follows `lucky`: announces each card, waits for the race to end, and rules on it or asks."""

import math
from collections import deque
from dataclasses import replace
from statistics import median

from tallycam.engine.lucky import TARGETS, Reveal, Settle, correct_targets
from tallycam.games.lucky import clues, questions, words
from tallycam.games.lucky.clues import (
    OUT_OF_VIEW,
    RACE,
    REACTION,
    Clue,
    Compass,
    is_a_pile,
    touches_in,
)
from tallycam.games.lucky.ledger import Ledger, Turn
from tallycam.games.lucky.outcomes import weigh
from tallycam.games.lucky.reaches import REMEMBERED, Reaches
from tallycam.games.lucky.reveals import Reveals, as_reveal, readings_of
from tallycam.games.lucky.targets import Pull, Targets
from tallycam.language import Phrase
from tallycam.table.notices import Notice
from tallycam.table.referee import Moment, Referee, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt
from tallycam.vision.tracking.observation import Observation, TrackedCard

CANNOT_SEE = Phrase("I cannot see {targets}")
TOO_SMALL = Phrase("The cards are small: bring the camera closer")
TOO_SLOW = Phrase("The picture is too jerky to follow hands, so I will have to ask")
GLARE = Phrase("The card is in glare")
CHECK_SEATS = Phrase("The grabs do not fit the seats: check who sits where")

# Seconds of calm after which a card is settled.
ALL_GRABBED, SOME_GRABBED, NONE_GRABBED = 0.8, 1.5, 5.0
SECOND_THOUGHTS = 1.2
"""More, before a question: the targets may yet turn up in front of somebody."""
THINKING = 0.15

SLOWEST = 0.18  # seconds a frame
SMALLEST_CARD = 70  # pixels long
ASTRAY = 0.003
"""The least chance that the players do not sit where they are thought to."""
A_GRAB = 1.0
"""Card lengths, more than anybody moves a target to tidy it."""
TRUSTED = 0.7
"""Of an unsure reading's own odds. The rest is that the card is none of its guesses."""


class LuckyReferee(Referee):
    def __init__(self, table: Table, seats: Seats, moment: Moment) -> None:
        super().__init__(table, seats, moment)
        self._ledger = Ledger(table)
        self._targets, self._reveals, self._reaches = Targets(), Reveals(), Reaches()
        self._pulls: list[Pull] = []
        self._strays: list[Pull] = []
        self._intervals: deque[tuple[float, float]] = deque()
        self._seen = Observation(0, (1, 1))
        self._astray = ASTRAY
        self._thought_at = self._ruled_at = -math.inf

    @property
    def view(self) -> View:
        missing = tuple(words.TARGET[kind] for kind in TARGETS if kind not in self._targets)
        recent = sorted(gap for time, gap in self._intervals if self._seen.time - time < 3)
        lengths = [target.length for target in self._targets.values()]
        blinding = [
            (CANNOT_SEE(targets=missing), bool(missing)),
            (TOO_SLOW, len(recent) > 2 and recent[len(recent) // 2] > SLOWEST),
            (CHECK_SEATS, self._astray > 0.5),
        ]
        hindering = [
            (TOO_SMALL, bool(lengths) and max(lengths) < SMALLEST_CARD),
            (GLARE, bool(self.shown and self.shown.doubt is Doubt.GLARE)),
        ]
        hints = tuple(hint for hint, holds in (*blinding, *hindering) if holds)
        ready = dict.fromkeys(self.seats.names, not any(holds for _, holds in blinding))
        return View(tuple(each.card for each in self._seen.cards), ready, hints)

    def reseat(self, seats: Seats, *, sure: bool = True) -> None:
        self.seats, self._astray = seats, ASTRAY if sure else 0.6

    def see(self, observation: Observation) -> list[Notice]:
        now = observation.time
        self._ledger.heed_people(now)
        if observation.cut:
            self._ledger.let_stand()  # No change of view may rewrite the past.
        self._seen = observation
        self._intervals.append((now, math.inf if observation.cut else observation.interval))
        while now - self._intervals[0][0] > REMEMBERED:
            self._intervals.popleft()
        pulls = self._targets.see(observation, self._reveals.spots)
        self._strays += filter(self._is_stray, pulls)
        self._pulls = [pull for pull in (*self._pulls, *pulls) if now - pull.time < REMEMBERED]
        self._reaches.see(observation, self._targets)
        notices = self._begin(self._reveals.see(observation, self._targets))
        if now - self._thought_at >= THINKING and not self._ledger.state.over:
            self._thought_at = now
            notices += self._read_again() + self._notice_another_race() + self._rule_when_calm()
        return notices

    def finish(self) -> list[Notice]:
        self._ledger.heed_people(self._seen.time)
        notices = self._begin(self._reveals.finish()) + self._notice_another_race(ended=True)
        return notices + self._close(math.inf)

    def _begin(self, seen: TrackedCard | None) -> list[Notice]:
        if seen is None or (card := as_reveal(seen.card.reading)) is None:
            return []
        self.shown, was_there = seen.card, seen.since - self._reveals.opened_at < THINKING
        if self._ledger.has(card, sure=seen.card.sure, was_there=was_there):
            return []
        notices = self._close(seen.since)
        self._targets.settle_in(seen.since)
        return notices + self._ledger.reveal(card, seen.card, seen.since)

    def _read_again(self) -> list[Notice]:
        """A plain sight mends a first reading that was poor."""
        turn, seen = self._ledger.turn, self._reveals.current
        if not (turn and turn.read and seen and seen.card.sure) or turn.read.sure:
            return []
        card = as_reveal(seen.card.reading)
        self.shown = seen.card
        return self._ledger.reread(card, seen.card) if card else []

    def _rule_when_calm(self) -> list[Notice]:
        turn, now = self._ledger.turn, self._seen.time
        if turn is None or (turn.is_ruled and self._reveals.current is None):
            return []
        found = self._clues(turn.card, turn.since, math.inf)
        touches = touches_in(found)
        signs = len(touches), sum(pull.time > turn.since for pull in self._pulls)
        if turn.is_ruled and (turn.signs == signs or (turn.card.slap and turn.signs[0])):
            return []
        wanted = correct_targets(self.table.setup, turn.card.counts or {})
        patience = SOME_GRABBED if touches else NONE_GRABBED
        if touches and turn.card.counts and {c.likeliest.target for c in touches} >= wanted.keys():
            patience = ALL_GRABBED
        calm = now - max([turn.since, *(clue.time for clue in touches)]) - patience
        if calm < 0:
            return []
        return self._rule(turn, found, signs, may_ask=calm >= SECOND_THOUGHTS)

    def _close(self, until: float) -> list[Notice]:
        turn = self._ledger.turn
        if turn is None or turn.is_ruled:
            return []
        return self._rule(turn, self._clues(turn.card, turn.since, until), (0, 0), may_ask=True)

    def _rule(
        self, turn: Turn, found: list[Clue], signs: tuple[int, int], *, may_ask: bool
    ) -> list[Notice]:
        if self._ledger.tapped:
            return []
        cards = [(turn.card, 1.0)]
        if turn.read and not turn.read.sure:
            cards = [(card, TRUSTED * odds) for card, odds in readings_of(turn.read)]
        before = self._ledger.before(turn)
        weighing = weigh(before, cards, found, self._astray)
        if not (weighing.is_convincing or may_ask):
            return []
        if not turn.is_ruled and len(cards) == 1:
            fitting = (1 - self._astray) * weighing.fit / cards[0][1]
            self._astray = max(ASTRAY, self._astray / (self._astray + fitting))
        turn.signs, self._ruled_at = signs, self._seen.time
        best = weighing.outcomes[0]
        if weighing.is_convincing:
            return self._ledger.rule(best.card, best.settle)
        question = questions.about_card(self._ledger.number, before, weighing.outcomes)
        clear = Settle(grabs=weighing.clear, unscored=True)
        picture = self.moment(median([clue.time for clue in touches_in(found)] or [turn.since]))
        return self._ledger.rule(best.card, clear, replace(question, picture=picture))

    def _is_stray(self, pull: Pull) -> bool:
        """The first pull at a target may just be late, while the card still lies there."""
        card = self._reveals.current
        earlier = {p.target for p in self._pulls if card and p.time > card.since and p.towards}
        is_late = card is not None and bool(card.card.reading.counts) and pull.target not in earlier
        return pull.lengths > A_GRAB and not is_late

    def _notice_another_race(self, *, ended: bool = False) -> list[Notice]:
        """Players who race have seen a card: one that was held back, or one that was missed."""
        state, turn, now = self._ledger.state, self._ledger.turn, self._seen.time
        if state.card is not None:
            self._ruled_at = now
        pulls = self._strays = [pull for pull in self._strays if pull.after > self._ruled_at]
        awaited = turn.card.slap if turn and self._reveals.current and not turn.signs[0] else None
        slaps = {
            kind: self._clues(Reveal(slap=kind), self._ruled_at, math.inf)
            for kind in self._targets
            if kind != awaited and state.card is None
        }
        piles = {kind: touches_in(found) for kind, found in slaps.items()}
        piled = [kind for kind, hands in piles.items() if is_a_pile(hands)]
        slap = max(piled, key=lambda kind: sum(hand.total for hand in piles[kind]), default=None)
        signs = [each.time for each in (*pulls, *piles.get(slap or "", ()))]
        if not signs:
            return []
        if (held_back := self._reveals.held_back) and held_back.since < max(signs):
            return self._begin(self._reveals.accept(held_back))
        if now - max(signs) < SOME_GRABBED and not ended:
            return []
        self._ruled_at, number = now, self._ledger.number
        self._ledger.let_stand()
        question = questions.about_missed_card(number)
        if slap is not None:
            outcomes = weigh(state, [(Reveal(slap=slap), 1)], slaps[slap], self._astray).outcomes
            question = questions.about_missed_slap(number, state, outcomes)
        return self.table.ask(replace(question, picture=self.moment(median(signs))))

    def _clues(self, card: Reveal, since: float, until: float) -> list[Clue]:
        """With what may have gone unseen, between two frames or out of the picture."""
        compass, names = Compass(self.seats, self._seen.middle), self.table.setup.names
        kinds = [card.slap] if card.slap else TARGETS
        reaches = [r for r in self._reaches if r.first < until and r.stops[-1].last > since]
        found = clues.clues_from(reaches, kinds, since, compass, slap=bool(card.slap))
        timely = [pull for pull in self._pulls if since + REACTION < pull.time < until]
        pulls = {p.target: p for p in sorted(timely, key=lambda p: (bool(p.towards), -p.time))}
        for pull in () if card.slap else pulls.values():
            found = clues.with_pull(found, pull, compass)
        times = [clue.time for clue in touches_in(found)] or [since + RACE]
        span, end = (min(times), max(times)), min(max(times) + RACE, until)
        blind = max((gap for time, gap in self._intervals if since < time < end), default=0)
        for kind in kinds:
            target, odds = self._targets.get(kind), clues.blindness(blind)
            if target is None:
                owners = correct_targets(self.table.setup, card.counts or {}).get(kind, ())
                found += [clues.unseen(kind, names, span, OUT_OF_VIEW)] * bool(owners or card.slap)
            else:
                found.append(clues.unseen(kind, names, span, odds))
        return found
