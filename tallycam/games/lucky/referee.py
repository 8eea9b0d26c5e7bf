"""Joins the cards, the pulls and the slaps that are seen into turns, and settles them in time."""

import contextlib
import math
from collections.abc import Sequence

from tallycam.engine import RuleError
from tallycam.engine.lucky import TARGETS, correct_targets
from tallycam.games.lucky import phrases, words
from tallycam.games.lucky.evidence import Shown, Verdict, as_reveal, could_hide, is_sure
from tallycam.games.lucky.known import KnownCards
from tallycam.games.lucky.ledger import Ledger
from tallycam.games.lucky.pulls import Pull
from tallycam.games.lucky.reveals import Reveals
from tallycam.games.lucky.sights import Look
from tallycam.games.lucky.slaps import Slap, Stack
from tallycam.games.lucky.spokes import Compass
from tallycam.games.lucky.survey import FRESH_READS, Survey
from tallycam.games.lucky.targets import Targets
from tallycam.games.lucky.turn import Turn
from tallycam.table.notices import Ask, Notice
from tallycam.table.referee import View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt, Frame
from tallycam.vision.tracking.fusion import Reader
from tallycam.vision.tracking.motion import Motion

# Seconds between looks. Finding cards is most of the work, so it is done as seldom as will do.
KEEN = 0.09
IDLE = 0.49
# Seconds of calm after which a card is settled.
ALL_GRABBED = 0.6
SOME_GRABBED = 1.5
NONE_GRABBED = 5.0
LONGEST_FUSS = 3.0  # more, while a hand is on a target
SMALLEST_CARD = 90  # pixels long


class LuckyReferee:
    def __init__(self, table: Table, reader: Reader, seats: Seats) -> None:
        self.seats = seats
        self.shown: Shown | None = None
        self._ledger = Ledger(table)
        self._survey = Survey(reader)
        self._known = KnownCards()
        self._reveals = Reveals(self._known)
        self._targets = Targets(self._known)
        self._pulls: list[Pull] = []
        self._stack: tuple[int, Stack] | None = None  # with the number of its turn
        self._look: Look | None = None
        self._last: tuple[Frame, Motion] | None = None
        self._looks_due = 0
        self._stirred = 0.0
        self._read_plainly = False

    @property
    def questions(self) -> Sequence[Ask]:
        self._ledger.catch_up(self._last[0].time if self._last else 0)
        return self._ledger.questions

    @property
    def view(self) -> View:
        sights, homes = self._survey.sights, self._targets.homes
        missing = tuple(words.TARGET[kind] for kind in TARGETS if kind not in homes)
        hints = [phrases.CANNOT_SEE(targets=missing)] if missing else []
        if sights and max(sight.length for sight in sights) < SMALLEST_CARD:
            hints.append(phrases.TOO_SMALL)
        if self._known.again and self._known.again.card.doubt is Doubt.GLARE:
            hints.append(phrases.GLARE)
        ready = dict.fromkeys(self.seats.names, not missing)
        return View(tuple(sight.card for sight in sights), ready, tuple(hints))

    def see(self, frame: Frame, motion: Motion) -> list[Notice]:
        self._ledger.catch_up(frame.time)
        notices = self._end_view() if motion.cut else []
        self._last = frame, motion
        self._follow(frame, motion)
        if self._is_time_to_look(frame, motion):
            notices += self._take_a_look(frame, motion)
        notices += self._credit_pulls(before=self._reveals.pending_since)
        if self._ledger.is_open and self._is_race_over(frame.time):
            notices += self._settle()
        return notices

    def answer(self, question: str, choice: str) -> list[Notice]:
        return self._ledger.answer(question, choice)

    def finish(self) -> list[Notice]:
        if self._last is None:
            return []
        frame, motion = self._last
        self._ledger.catch_up(frame.time)
        is_seen = self._look is not None and self._look.frame is frame
        notices = [] if is_seen else self._take_a_look(frame, motion)
        return [*notices, *self._end_view(), *self._close_turn(math.inf)]

    @property
    def _compass(self) -> Compass:
        height, width = self._last[0].image.shape[:2] if self._last else (1, 1)
        return Compass(self.seats, (width, height))

    def _follow(self, frame: Frame, motion: Motion) -> None:
        if not motion.still:
            self._looks_due = FRESH_READS
        self._survey.follow(motion)
        self._reveals.follow(motion)
        self._targets.follow(frame, motion, self._compass)
        turn, homes = self._ledger.turn, self._targets.homes
        if turn is None or turn.slap is not None or turn.card.slap not in homes:
            return
        if self._stack is None or self._stack[0] != turn.number:
            self._stack = turn.number, Stack(homes[turn.card.slap], motion)
        self._stack[1].follow(frame, motion)

    def _is_time_to_look(self, frame: Frame, motion: Motion) -> bool:
        if self._look is None or (motion.cut and self._look.motion.still):
            return True
        waited = motion.time - self._look.time
        if waited < KEEN:
            return False
        if self._reveals.is_waiting or self._targets.are_worth_a_look(motion):
            return True
        if not (self._looks_due or self._targets.is_undecided):
            return False
        return (
            motion.still or waited >= IDLE or self._reveals.is_worth_a_look(frame, motion, waited)
        )

    def _take_a_look(self, frame: Frame, motion: Motion) -> list[Notice]:
        look = self._survey.look(frame, motion, self._targets.homes, self._known.pile.outline)
        self._look = look
        self._looks_due = max(0, self._looks_due - 1)
        pulls, others = self._targets.see(look, self._compass)
        self._pulls += pulls
        turn = self._ledger.turn
        self._reveals.fine_is_due = turn is not None and turn.may_bring_a_fine
        verdict = self._reveals.see(look, others, next(iter(self._targets.homes.values()), None))
        return self._reveal(verdict) if verdict else self._read_again(look)

    def _end_view(self) -> list[Notice]:
        if self._look is None:
            return []
        verdict = self._reveals.finish(self._look, next(iter(self._targets.homes.values()), None))
        return self._reveal(verdict) if verdict else []

    def _reveal(self, verdict: Verdict) -> list[Notice]:
        ledger, self.shown = self._ledger, verdict.shown
        typed, ledger.typed = ledger.typed, None
        is_typed = typed == verdict.choices[0] or (typed is not None and not verdict.sure)
        self._read_plainly = verdict.sure and verdict.sight.plain
        self._stirred = verdict.sight.time
        # When a game is resumed, an earlier card may be showing on the jackpot.
        is_old = typed is not None and ledger.has_had(verdict.choices[0])
        if (is_typed and ledger.is_open) or ((is_typed or is_old) and verdict.was_there):
            return []
        notices = self._close_turn(verdict.since)
        self._targets.settle_in()
        return notices + ledger.reveal(verdict.since, verdict.choices, verdict.sure)

    def _read_again(self, look: Look) -> list[Notice]:
        """A plain sight mends a first reading that was poor, and casts doubt on a good one."""
        sight, turn = self._known.again, self._ledger.turn
        if not (sight and turn and sight.plain and is_sure(sight) and sight.reads > 1):
            return []
        card = as_reveal(sight.reading)
        if turn.confirmed or (self._read_plainly and card in turn.choices):
            return []
        if (
            card != turn.card
            and could_hide(turn.card, card)
            and (turn.sure or look.is_overlaid(sight))
        ):
            return []
        if self._read_plainly:
            turn.choices, turn.sure = (*turn.choices, card), False
        else:
            turn.choices, turn.sure, self._read_plainly = (card,), True, True
            self.shown = Shown(look.frame.image, sight.card)
        return self._amend()

    def _credit_pulls(self, before: float) -> list[Notice]:
        """Later pulls may belong to a card that is not announced yet, and wait."""
        due = [pull for pull in self._pulls if pull.time < before]
        self._pulls = [pull for pull in self._pulls if pull.time >= before]
        turn = self._ledger.turn
        # Once the race is over, hands rest on the targets only to tidy them.
        due = [pull for pull in due if self._ledger.is_open or not pull.slight]
        if turn is None or turn.card.counts is None or not due:
            return []
        for pull in due:
            if pull.time >= turn.since:
                turn.add(pull)
                self._stirred = self._last[0].time if self._last else pull.time
        return self._amend()

    def _amend(self) -> list[Notice]:
        with contextlib.suppress(RuleError):  # What people have entered since then stands.
            return self._ledger.write(settle=False)
        return []

    def _is_race_over(self, now: float) -> bool:
        turn = self._ledger.turn
        if turn is None:
            return False
        if (stack := self._stack_of(turn)) and (stack.is_over or stack.is_building):
            return stack.is_over
        grabbed = {pull.target for pull in turn.pulls}
        patience = SOME_GRABBED if grabbed else NONE_GRABBED
        if grabbed and grabbed.issuperset(self._ledger.state.targets):
            patience = ALL_GRABBED
        if self._targets.is_undecided:
            patience += LONGEST_FUSS
        return now - max(self._stirred, turn.since) >= patience

    def _stack_of(self, turn: Turn) -> Stack | None:
        return self._stack[1] if self._stack and self._stack[0] == turn.number else None

    def _close_turn(self, before: float) -> list[Notice]:
        self._pulls += self._targets.finish(self._compass)
        notices = self._credit_pulls(before)
        return notices + self._settle() if self._ledger.is_open else notices

    def _settle(self) -> list[Notice]:
        """What happened at a target out of view can only be asked."""
        turn, names = self._ledger.turn, self.seats.names
        assert turn is not None
        if turn.card.slap is not None:
            stack = self._stack_of(turn)
            turn.slap = stack.outcome(self._compass) if stack else Slap((), (), sure=False)
        for kind, players in correct_targets(turn.setup, turn.card.counts or {}).items():
            if kind in self._targets.missing and all(p.target != kind for p in turn.pulls):
                chances = dict.fromkeys((*players, *names), 1 / len(names))
                turn.add(Pull(kind, turn.since, chances, proved=False))
        return self._ledger.write(settle=True)
