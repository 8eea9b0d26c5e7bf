"""`lucky`: grab the target whose count is one of your numbers, and sandwich the slap cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Self

from tallycam.engine.setup import Box, Name, Player, RuleError, Setup, check_within, one_of
from tallycam.engine.shapes import word_of
from tallycam.engine.state import Event, State
from tallycam.language import Phrase

TARGETS = ("mushroom", "pig", "sweep")
OTHER = "other"
"""A reading also counts figures of no kind. They have no target, and are ignored."""
COUNTS = range(9)
CARDS = 63
FINE = 3
JACKPOT_CAP = 5
HANDS_EACH = 2

_TARGET = Phrase("target", "one of the three cards to grab")
Target = Annotated[str, word_of(TARGETS, _TARGET)]
Symbol = Annotated[str, word_of((*TARGETS, OTHER), Phrase("symbol"))]


@dataclass(frozen=True)
class Reveal(Event):
    """A card leaves the deck: a symbol card, a slap card, or one that nobody could read."""

    type = "reveal"
    counts: Mapping[Symbol, int] | None = None
    slap: Target | None = None
    unread: bool = False


@dataclass(frozen=True)
class Grab:
    """A player's hand on a target."""

    player: Name
    target: Target


@dataclass(frozen=True)
class Settle(Event):
    """What the players did about the revealed card. `Settle()` says that nobody moved."""

    type = "settle"
    grabs: tuple[Grab, ...] = ()
    """For a symbol card, in time order."""
    hands: tuple[Name | Grab, ...] = ()
    """For a slap card, from the bottom up. A bare name is a hand on the right target."""
    winner: Name | None = None
    """For a slap card, instead of `hands`."""
    unscored: bool = False
    """Marks a card on which something was left undecided, for people to come back to."""


@dataclass(frozen=True)
class SetPile(Event):
    """A player's pile, or else the jackpot, was counted. The deck makes up the difference."""

    type = "set_pile"
    cards: int
    player: Name | None = None


@dataclass(frozen=True)
class SetNumbers(Event):
    """These players have other lucky numbers from the next card on."""

    type = "set_numbers"
    aside = True
    numbers: Mapping[Name, tuple[int, ...]]


class Verdict(StrEnum):
    EARNS = "earns"
    LATE = "late"
    WRONG = "wrong"


@dataclass(frozen=True)
class Ruling:
    """How a card was settled, and the chores that follow. Only players concerned are listed."""

    card: Reveal
    verdicts: tuple[tuple[Grab, Verdict], ...] = ()
    pays: Mapping[str, int] = field(default_factory=dict)
    earns: Mapping[str, int] = field(default_factory=dict)
    """From the deck; for a slap, the card and the jackpot."""
    sandwich: bool = False
    shuffled_back: int = 0
    deck_ran_short: bool = False
    """The deck could not pay every reward, so nobody was paid and the game ended."""
    unscored: bool = False


def correct_targets(setup: Setup, counts: Mapping[str, int]) -> dict[str, tuple[str, ...]]:
    """Each target that is correct for somebody, and for whom."""
    players = {
        target: tuple(each.name for each in setup.players if counts.get(target) in each.numbers)
        for target in TARGETS
    }
    return {target: names for target, names in players.items() if names}


def judge(
    setup: Setup, counts: Mapping[str, int], grabs: Sequence[Grab]
) -> tuple[tuple[Grab, Verdict], ...]:
    correct = correct_targets(setup, counts)
    free = set(setup.names).difference(*correct.values()) if setup.options.free_grab else set()
    earned: set[str] = set()
    verdicts = []
    for grab in (_proper(setup, each) for each in grabs):
        if grab.player in free or grab.player in correct.get(grab.target, ()):
            verdicts.append((grab, Verdict.LATE if grab.target in earned else Verdict.EARNS))
            earned.add(grab.target)
            free.discard(grab.player)
        else:
            verdicts.append((grab, Verdict.WRONG))
    return tuple(verdicts)


def sandwich(hands: Sequence[str]) -> str | None:
    """The first player, from the bottom up, with exactly one other hand between their two."""
    layers = zip(hands, hands[1:], hands[2:], strict=False)
    return next((below for below, filling, above in layers if below == above != filling), None)


def slap_winner(hands: Sequence[str]) -> str | None:
    return sandwich(hands) or next(iter(hands), None)


@dataclass(frozen=True, kw_only=True)
class Lucky(State):
    piles: Mapping[str, int]
    deck: int = CARDS
    jackpot: int = 0
    card: Reveal | None = None
    """The revealed card, until it is settled."""
    ruling: Ruling | None = None
    """On the last card that was settled."""

    lowest_wins = False
    events = (*State.events, Reveal, Settle, SetPile, SetNumbers)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup=setup, piles=dict.fromkeys(setup.names, 0))

    @property
    def scores(self) -> dict[str, int]:
        return dict(self.piles)

    @property
    def targets(self) -> dict[str, tuple[str, ...]]:
        """Who should grab what on the revealed card."""
        counts = self.card and self.card.counts
        return correct_targets(self.setup, counts) if counts else {}

    @property
    def played(self) -> bool:
        return self.ruling is not None or any(self.piles.values())

    def completes_step(self, before: Self) -> bool:
        return self.card is None

    def _played_out(self) -> Phrase | None:
        if self.ruling is not None and self.ruling.deck_ran_short:
            return Phrase("The deck could not pay everybody.")
        return Phrase("The deck has run out.") if self.deck == 0 and self.card is None else None

    def _corrects_result(self, event: Event) -> bool:
        return isinstance(event, SetPile)

    def _details(self) -> dict[str, Any]:
        return {"jackpot": self.jackpot, "deck": self.deck}

    def _after(self, event: Event) -> Self:
        match event:
            case Reveal():
                return self._reveal(event)
            case Settle():
                return self._settle(event)
            case SetPile():
                return self._set_pile(event)
            case SetNumbers():
                return self._set_numbers(event)
        raise self._foreign(event)

    def _set_numbers(self, event: SetNumbers) -> Self:
        if self.card is not None:
            raise RuleError("lucky numbers change between cards: settle this one first")
        players = list(self.setup.players)
        for typed, numbers in event.numbers.items():
            name = self.setup.name(typed)
            if not numbers:
                raise RuleError("{name} needs a lucky number", name=name)
            players[self.setup.seat(name)] = Player(name, numbers)
        return replace(self, setup=self.setup.with_players(players))

    def _reveal(self, card: Reveal) -> Self:
        if self.card is not None:
            raise RuleError("the last card has not been settled yet")
        return replace(self, card=_checked(card), deck=self.deck - 1)

    def _settle(self, event: Settle) -> Self:
        card = self.card
        if card is None:
            raise RuleError("there is no revealed card to settle")
        if event.grabs and card.counts is None:
            raise RuleError("grabs settle a symbol card, and the revealed card is not one")
        if (event.hands or event.winner is not None) and card.slap is None:
            raise RuleError(
                "hands or a winner settle a slap card, and the revealed card is not one"
            )
        ruling = Ruling(card, unscored=event.unscored or card.unread)
        if card.counts is not None:
            return self._pay(replace(ruling, verdicts=judge(self.setup, card.counts, event.grabs)))
        return self._award_slap(ruling, event)

    def _pay(self, ruling: Ruling) -> Self:
        wrong, rewards = (
            Counter(grab.player for grab, verdict in ruling.verdicts if verdict is wanted)
            for wanted in (Verdict.WRONG, Verdict.EARNS)
        )
        pays = {name: min(FINE * times, self.piles[name]) for name, times in wrong.items()}
        ran_short = rewards.total() > self.deck
        earns = {} if ran_short else dict(rewards)
        jackpot = self.jackpot + 1 + sum(pays.values())
        back = 0 if ran_short else max(0, jackpot - JACKPOT_CAP)
        return replace(
            self,
            piles={n: cards - pays.get(n, 0) + earns.get(n, 0) for n, cards in self.piles.items()},
            deck=self.deck - sum(earns.values()) + back,
            jackpot=jackpot - back,
            card=None,
            ruling=replace(
                ruling, pays=pays, earns=earns, shuffled_back=back, deck_ran_short=ran_short
            ),
        )

    def _award_slap(self, ruling: Ruling, event: Settle) -> Self:
        hands = _hands_on_target(self.setup, event.hands, ruling.card.slap)
        winner = slap_winner(hands) if event.winner is None else self.setup.name(event.winner)
        if event.hands and winner != slap_winner(hands):
            raise RuleError("these hands do not make {winner} the winner", winner=winner)
        if winner is None:
            return self._pay(ruling)
        prize = self.jackpot + 1
        return replace(
            self,
            piles={**self.piles, winner: self.piles[winner] + prize},
            jackpot=0,
            card=None,
            ruling=replace(ruling, earns={winner: prize}, sandwich=sandwich(hands) is not None),
        )

    def _set_pile(self, event: SetPile) -> Self:
        if event.player is None:
            most = CARDS if self.over else JACKPOT_CAP
            check_within(range(most + 1), event.cards, Phrase("the jackpot"))
            counted, extra = replace(self, jackpot=event.cards), event.cards - self.jackpot
        else:
            name = self.setup.name(event.player)
            check_within(range(CARDS + 1), event.cards, Phrase("{name}'s pile")(name=name))
            counted = replace(self, piles={**self.piles, name: event.cards})
            extra = event.cards - self.piles[name]
        if extra > self.deck:
            raise RuleError(
                "the deck holds {deck}, not the {extra} needed: lower another pile first",
                deck=self.deck,
                extra=extra,
            )
        return replace(counted, deck=self.deck - extra)


BOX = Box("lucky", Lucky, players=range(2, 9), numbers=range(1, 9), options=("free_grab",))


def _target(typed: str) -> str:
    return one_of(TARGETS, typed, _TARGET)


def _proper(setup: Setup, grab: Grab) -> Grab:
    return Grab(setup.name(grab.player), _target(grab.target))


def _checked(card: Reveal) -> Reveal:
    if [card.counts is not None, card.slap is not None, card.unread].count(True) != 1:
        raise RuleError("a revealed card has either counts or a slap symbol, or else is unread")
    if card.slap is not None:
        return Reveal(slap=_target(card.slap))
    if card.counts is None:
        return card
    counts = {_target(kind): count for kind, count in card.counts.items() if kind != OTHER}
    for target, count in counts.items():
        check_within(COUNTS, count, Phrase("the {target} count")(target=target))
    return Reveal(counts={target: counts.get(target, 0) for target in TARGETS})


def _hands_on_target(setup: Setup, hands: Sequence[str | Grab], target: str | None) -> list[str]:
    placed = [
        _proper(setup, Grab(hand, target or "") if isinstance(hand, str) else hand)
        for hand in hands
    ]
    for name, count in Counter(hand.player for hand in placed).items():
        if count > HANDS_EACH:
            raise RuleError("{name} has two hands, not {count}", name=name, count=count)
    return [hand.player for hand in placed if hand.target == target]
