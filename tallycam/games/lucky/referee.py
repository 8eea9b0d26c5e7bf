"""Follows `lucky`: announces each card, waits for the race to end, and rules on it or asks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from tallycam.engine.lucky import TARGETS, Reveal, Settle, Verdict, correct_targets, judge
from tallycam.games.lucky import questions, words
from tallycam.games.lucky.arms import Arms
from tallycam.games.lucky.clues import COUNTING, RACE, Clue, is_a_pile, plain_touches, touches_in
from tallycam.games.lucky.ledger import Ledger, Turn
from tallycam.games.lucky.outcomes import Evidence, weigh
from tallycam.games.lucky.reveals import SLOWEST_RACE, Reveals, as_reveal, readings_of
from tallycam.games.lucky.targets import Pull
from tallycam.games.lucky.witness import Witness
from tallycam.language import Phrase
from tallycam.table.notices import Notice
from tallycam.table.referee import Moment, Referee, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt
from tallycam.vision.tracking.observation import Focus, Observation, TrackedCard

CANNOT_SEE = Phrase("I cannot see {targets}")
TOO_SMALL = Phrase("The cards are small: bring the camera closer")
TOO_SLOW = Phrase("The picture is too jerky to follow hands, so I will have to ask")
GLARE = Phrase("The card is in glare")
CHECK_SEATS = Phrase("The grabs do not fit the seats: check who sits where")

# Seconds of calm after which a card is settled.
ALL_GRABBED, SOME_GRABBED, NONE_GRABBED = 0.8, 1.5, 5.0
SECOND_THOUGHTS = 1.2
"""More, before a question: the targets may yet turn up in front of somebody."""
THINKING, SEARCH_EVERY = 0.15, 1.0
UNCOVERING = 3.0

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
        self._witness, self._reveals = Witness(seats), Reveals(self._sets_off_a_race)
        self._targets = self._witness.targets
        self._ruled_on: Sequence[Clue] = ()
        self._astray, self._surveys = ASTRAY, 0
        self._thought_at = self._began_at = self._ruled_at = -math.inf

    @property
    def view(self) -> View:
        missing = tuple(words.TARGET[kind] for kind in TARGETS if kind not in self._targets)
        lengths = [target.length for target in self._targets.values()]
        blinding = [
            (CANNOT_SEE(targets=missing), bool(missing)),
            (TOO_SLOW, self._witness.is_jerky),
            (CHECK_SEATS, self._astray > 0.5),
        ]
        hindering = [
            (TOO_SMALL, bool(lengths) and max(lengths) < SMALLEST_CARD),
            (GLARE, bool(self.shown and self.shown.doubt is Doubt.GLARE)),
        ]
        hints = tuple(hint for hint, holds in (*blinding, *hindering) if holds)
        ready = dict.fromkeys(self.seats.names, not any(holds for _, holds in blinding))
        in_view = (each.card for each in self._witness.seen.cards if not each.occluded)
        return View(tuple(in_view), ready, hints)

    @property
    def focus(self) -> Focus:
        """The table is searched again and again while a target has not been found."""
        return Focus(surveys=self._surveys)

    def reseat(self, seats: Seats, *, sure: bool = True) -> None:
        self.seats, self._astray = seats, ASTRAY if sure else 0.6
        self._witness.arms, self._ruled_on = Arms(seats), ()

    def see(self, observation: Observation) -> list[Notice]:
        observation, now = self._targets.named(observation), observation.time
        self._ledger.heed_people(now)
        if observation.cut:
            self._ledger.let_stand()  # No change of view may rewrite the past.
            self._reveals.begin_view(now)
        self._witness.see(observation, self._reveals.at_spot)
        if 0 < len(self._targets) < len(TARGETS):
            self._surveys = math.floor(now / SEARCH_EVERY)
        ruling = self._ledger.state.ruling
        winners = [self.seats.bearing(name) for name in (ruling.earns if ruling else ())]
        notices = self._begin(self._reveals.see(observation, self._targets, winners))
        if now - self._thought_at >= THINKING and not self._ledger.state.over:
            self._thought_at = now
            notices += self._read_again() + self._notice_races() + self._rule_when_calm()
        return notices

    def finish(self) -> list[Notice]:
        self._ledger.heed_people(self._witness.seen.time)
        notices = self._begin(self._reveals.finish()) + self._notice_races(ended=True)
        return notices + self._close(math.inf)

    def _begin(self, seen: TrackedCard | None) -> list[Notice]:
        if seen is None or (card := as_reveal(seen.card.reading)) is None:
            return []
        # Hands may hide the last card for a while as a view begins.
        is_first = len(self._reveals.spots) == 1
        was_there = seen.since - self._reveals.opened_at < (UNCOVERING if is_first else THINKING)
        self.shown = seen.card
        if self._ledger.has(card, sure=seen.card.sure, was_there=was_there):
            return []
        turn, since = self._ledger.turn, self._turned_up_at(card, seen.since)
        is_hasty = turn is not None and since - turn.since < NONE_GRABBED
        notices = self._close(since) + self._doubt_if_ignored()
        self._targets.settle_in(since)
        if (last := self._ledger.state.ruling) and not last.unscored:
            self._witness.learn_arms((grab for grab, _ in last.verdicts), self._ruled_on)
        if last and is_hasty and self._sets_off_a_race(last.card) and not last.earns:
            self._reveals.distrust()
        self._ruled_on, self._began_at = (), since
        return notices + self._ledger.reveal(card, seen.card, since)

    def _turned_up_at(self, card: Reveal, read_at: float) -> float:
        """Hands may hide a card from the camera until they have raced for it."""
        since = max(self._ruled_at, self._reveals.opened_at, read_at - SLOWEST_RACE)
        times = [clue.time for clue in self._winning(card, since, read_at) if clue.time < read_at]
        return max(min(times) - COUNTING, since) if times else read_at

    def _doubt_if_ignored(self) -> list[Notice]:
        """A card that nobody raced for may be a payment for the one before, made face up."""
        turn = self._ledger.turn
        if turn is None or turn.read is None or turn.events[1:] != (Settle(),):
            return []
        earlier = self._ledger.before(turn).ruling
        if not (earlier and (earlier.earns or earlier.pays) and self._sets_off_a_race(turn.card)):
            return []
        question = questions.about_ignored_card(self._ledger.number, turn.card)
        picture = self.moment(turn.since)
        return self._ledger.rule(turn.card, Settle(), replace(question, picture=picture))

    def _read_again(self) -> list[Notice]:
        """A plain sight mends a first reading that was poor, or in which a finger hid a symbol."""
        turn, seen = self._ledger.turn, self._reveals.current
        if not (turn and turn.read and seen and seen.card.sure):
            return []
        if turn.read.sure and len(seen.card.marks) <= len(turn.read.marks):
            return []
        card = as_reveal(seen.card.reading)
        self.shown = seen.card
        return self._ledger.reread(card, seen.card) if card else []

    def _rule_when_calm(self) -> list[Notice]:
        turn, now = self._ledger.turn, self._witness.seen.time
        if turn is None or (turn.is_ruled and self._reveals.current is None):
            return []
        found = self._evidence(turn.card, turn.since)
        touches = touches_in(found.clues)
        signs = len(plain_touches(touches)), len(found.takings)
        is_news = any(new > old for new, old in zip(signs, turn.signs, strict=True))
        if turn.is_ruled and (not is_news or (turn.card.slap and turn.signs[0])):
            return []
        wanted = correct_targets(self.table.setup, turn.card.counts or {})
        patience = SOME_GRABBED if touches else NONE_GRABBED
        if touches and turn.card.counts and {c.likeliest.target for c in touches} >= wanted.keys():
            patience = ALL_GRABBED
        times = [turn.since, *(clue.time for clue in touches), *(t.time for t in found.takings)]
        calm = now - max(times) - patience
        if calm < 0:
            return []
        return self._rule(turn, found, signs, may_ask=calm >= SECOND_THOUGHTS)

    def _close(self, until: float) -> list[Notice]:
        turn = self._ledger.turn
        if turn is None or turn.is_ruled:
            return []
        return self._rule(turn, self._evidence(turn.card, turn.since, until), (0, 0), may_ask=True)

    def _rule(
        self, turn: Turn, found: Evidence, signs: tuple[int, int], *, may_ask: bool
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
        turn.signs, self._ruled_at, self._ruled_on = signs, self._witness.seen.time, found.clues
        best = weighing.outcomes[0]
        if weighing.is_convincing:
            return self._ledger.rule(best.card, best.settle)
        # With no target in view, as when cards are held up to the camera, no race is ever seen.
        was_raced = not self._targets or bool(plain_touches(found.clues))
        question = questions.about_card(
            self._ledger.number, before, weighing.outcomes, was_raced=was_raced
        )
        clear = Settle(grabs=weighing.clear, unscored=True)
        picture = self.moment(median([c.time for c in touches_in(found.clues)] or [turn.since]))
        return self._ledger.rule(best.card, clear, replace(question, picture=picture))

    def _is_stray(self, pull: Pull) -> bool:
        """The first pull at a target may just be late, while the card still lies there."""
        card = self._reveals.current
        earlier = {
            p.target
            for p in self._targets.pulls
            if card and card.since < p.time < pull.time and p.lengths
        }
        is_late = card is not None and bool(card.card.reading.counts) and pull.target not in earlier
        return pull.lengths > A_GRAB and not is_late

    def _notice_races(self, *, ended: bool = False) -> list[Notice]:
        """Players who race have seen a card: one that was held back, or one that was missed."""
        if held_back := next(filter(self._is_raced_for, self._reveals.held_back), None):
            return self._begin(self._reveals.accept(held_back))
        state, turn, now = self._ledger.state, self._ledger.turn, self._witness.seen.time
        if state.card is not None:
            self._ruled_at = now
            return []
        pulls = [p for p in self._targets.pulls if p.after > self._ruled_at and self._is_stray(p)]
        awaited = turn.card.slap if turn and self._reveals.current and not turn.signs[0] else None
        may_be_a_slap = self._witness.may_have_seen_a_pile(self._ruled_at)
        slaps = {
            kind: self._evidence(Reveal(slap=kind), self._ruled_at)
            for kind in self._targets
            if may_be_a_slap and kind != awaited
        }
        piles = {kind: touches_in(found.clues) for kind, found in slaps.items()}
        piled = [kind for kind, hands in piles.items() if is_a_pile(hands)]
        slap = max(piled, key=lambda kind: sum(hand.total for hand in piles[kind]), default=None)
        signs = [each.time for each in (*pulls, *piles.get(slap or "", ()))]
        if not signs or (now - max(signs) < SOME_GRABBED and not ended):
            return []
        self._ruled_at, number = now, self._ledger.number
        self._ledger.let_stand()
        question = questions.about_missed_card(number)
        if slap is not None:
            outcomes = weigh(state, [(Reveal(slap=slap), 1)], slaps[slap], self._astray).outcomes
            question = questions.about_missed_slap(number, state, outcomes)
        return self.table.ask(replace(question, picture=self.moment(median(signs))))

    def _sets_off_a_race(self, card: Reveal) -> bool:
        return card.counts is None or bool(correct_targets(self.table.setup, card.counts))

    def _is_raced_for(self, seen: TrackedCard) -> bool:
        """Whether hands have done what this card, and not the last, would have them do."""
        card, is_early = as_reveal(seen.card.reading), seen.since < self._began_at + RACE
        if card is None or is_early or self._witness.seen.time - seen.since > SLOWEST_RACE:
            return False
        is_pulled = any(p.after > seen.since and self._is_stray(p) for p in self._targets.pulls)
        return (is_pulled and card.counts is not None) or bool(self._winning(card, seen.since))

    def _winning(self, card: Reveal, since: float, until: float = math.inf) -> list[Clue]:
        """The plain touches that this card would reward."""
        plain = plain_touches(self._evidence(card, since, until).clues)
        if card.counts is None:
            return plain if len(plain) > 1 else []
        verdicts = judge(self.table.setup, card.counts, [clue.likeliest for clue in plain])
        return [clue for clue in plain if (clue.likeliest, Verdict.EARNS) in verdicts]

    def _evidence(self, card: Reveal, since: float, until: float = math.inf) -> Evidence:
        return self._witness.about(self.table.setup, card, since, until)
