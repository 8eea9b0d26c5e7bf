"""One revealed card: what is known of it, what is still asked, and the events that this makes."""

from collections import Counter
from dataclasses import dataclass, field, replace

from tallycam.engine import Setup
from tallycam.engine.lucky import (
    HANDS_EACH,
    Grab,
    Reveal,
    Settle,
    Verdict,
    correct_targets,
    judge,
    slap_winner,
)
from tallycam.games.lucky import phrases, words
from tallycam.games.lucky.notices import describe
from tallycam.games.lucky.pulls import Pull
from tallycam.games.lucky.slaps import Slap
from tallycam.table.notices import Ask, Choice

CORRECT_ODDS = 10  # to one, that a target was grabbed by its owner rather than by a given other
BEYOND_DOUBT = 0.95
NOBODY = Choice("(nobody)", phrases.NOBODY)
SOMETHING_ELSE = Choice("other", phrases.SOMETHING_ELSE)


@dataclass(eq=False)
class Turn:
    setup: Setup
    number: int
    """Unique among a referee's turns, to name its questions."""
    since: float
    choices: tuple[Reveal, ...]
    """What the card may be, likeliest first."""
    sure: bool
    confirmed: bool = False
    """A person has said what the card is."""
    pulls: list[Pull] = field(default_factory=list)
    slap: Slap | None = None

    @property
    def card(self) -> Reveal:
        return self.choices[0]

    def add(self, pull: Pull) -> None:
        """The hand that puts a target back, or takes it up again, makes no second grab."""
        earlier = [each for each in self.pulls if each.target == pull.target]
        same = [each for each in earlier if each.likeliest == pull.likeliest]
        is_tidying = pull.slight and any(
            each.time < pull.time if each.proved else not pull.proved for each in earlier
        )
        if not is_tidying and all(each.is_touch for each in same):
            kept = (each for each in self.pulls if each not in same)
            self.pulls = sorted([*kept, pull], key=lambda each: each.time)

    def settle(self) -> Settle:
        """All that is clear. A fine needs both the grab and the card to be beyond doubt."""
        unscored = bool(self.questions())
        if self.card.counts is not None:
            verdicts = self._verdicts()
            grabs = [
                grab for grab, verdict in verdicts if self.sure or verdict is not Verdict.WRONG
            ]
            return Settle(grabs=tuple(grabs), unscored=unscored)
        if self.card.slap is None or self.slap is None or not self.slap.sure or unscored:
            return Settle(unscored=unscored)
        hands, winner = self.slap.hands, next(iter(self.slap.winners), None)
        if winner == slap_winner(hands) and max(Counter(hands).values(), default=0) <= HANDS_EACH:
            return Settle(hands=hands)
        return Settle(winner=winner)

    def questions(self) -> list[Ask]:
        asks = [self.card_question()] if self._card_is_in_doubt() else []
        if self.card.counts is not None:
            asks += [self._pull_question(pull) for pull in self.pulls if self._is_in_doubt(pull)]
        elif self.card.slap is not None and self.slap is not None and not self.slap.sure:
            players = tuple(dict.fromkeys((*self.slap.winners, *self.setup.names)))
            asks.append(Ask(f"{self.number}-slap", phrases.WHO_WON_THE_SLAP, _who(players)))
        return asks

    def card_question(self) -> Ask:
        choices = (*(Choice(card_id(c), describe(c)) for c in self.choices), SOMETHING_ELSE)
        return Ask(f"{self.number}-card", phrases.WHICH_CARD, choices)

    def answered(self, question: str, choice: str) -> "Turn":
        if question == f"{self.number}-card":
            chosen = (card for card in self.choices if card_id(card) == choice)
            card = next(chosen, Reveal(unread=True))
            return replace(self, choices=(card,), sure=True, confirmed=True)
        players = () if choice == NOBODY.id else (choice,)
        if question == f"{self.number}-slap":
            return replace(self, slap=Slap(self.slap.hands if self.slap else (), players, True))
        asked = next(pull for pull in self.pulls if self._pull_question(pull).id == question)
        known = [replace(asked, chances={name: 1}, proved=True) for name in players]
        pulls = [new for pull in self.pulls for new in (known if pull is asked else [pull])]
        return replace(self, pulls=pulls)

    @property
    def may_bring_a_fine(self) -> bool:
        return any(not self._is_correct(pull.likeliest, pull.target) for pull in self.pulls)

    def _is_correct(self, player: str, target: str) -> bool:
        return player in correct_targets(self.setup, self.card.counts or {}).get(target, ())

    def _puller(self, pull: Pull) -> str | None:
        """Most grabs are correct, so it takes less to credit one than to fine for one."""
        odds = {
            name: chance * (CORRECT_ODDS if self._is_correct(name, pull.target) else 1)
            for name, chance in pull.chances.items()
        }
        name = max(odds, key=odds.__getitem__)
        return name if pull.proved and odds[name] >= BEYOND_DOUBT * sum(odds.values()) else None

    def _verdicts(self) -> tuple[tuple[Grab, Verdict], ...]:
        grabs = (Grab(name, pull.target) for pull in self.pulls if (name := self._puller(pull)))
        return judge(self.setup, self.card.counts or {}, list(dict.fromkeys(grabs)))

    def _card_is_in_doubt(self) -> bool:
        """The players read the card too: if they did just as it says, it was read right."""
        if self.sure:
            return False
        if self.card.counts is None:
            return self.slap is None or not (self.slap.sure and self.slap.hands)
        verdicts = [verdict for _, verdict in self._verdicts()]
        return not verdicts or Verdict.WRONG in verdicts

    def _is_in_doubt(self, pull: Pull) -> bool:
        """A touch that would merely have come too late changes nothing, and is let be."""
        if not pull.is_touch:
            return self._puller(pull) is None
        earlier = [grab for grab, _ in self._verdicts()]
        touch = Grab(pull.likeliest, pull.target)
        verdict = judge(self.setup, self.card.counts or {}, [*earlier, touch])[-1][1]
        return verdict is not Verdict.LATE

    def _pull_question(self, pull: Pull) -> Ask:
        phrase = phrases.WHO_TOUCHED if pull.is_touch else phrases.WHO_GRABBED
        name = f"{self.number}-{pull.target}-{pull.time:.2f}-{self.setup.seat(pull.likeliest)}"
        return Ask(name, phrase(target=words.TARGET[pull.target]), _who(tuple(pull.chances)))


def _who(players: tuple[str, ...]) -> tuple[Choice, ...]:
    return *map(Choice.literal, players), NOBODY


def card_id(card: Reveal) -> str:
    return card.slap or "-".join(map(str, (card.counts or {}).values()))
