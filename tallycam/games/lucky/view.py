"""A game of `lucky`, as a screen shows it."""

from collections.abc import Mapping

from tallycam.engine import Game, Setup
from tallycam.engine.lucky import (
    BOX,
    COUNTS,
    TARGETS,
    Grab,
    Lucky,
    Reveal,
    Ruling,
    Verdict,
    correct_targets,
)
from tallycam.games.lucky.taps import taps_of
from tallycam.games.views import View
from tallycam.table.table import Table


class CardView(View):
    counts: Mapping[str, int] | None
    slap: str | None
    """With neither this nor `counts`, nobody could read the card."""
    targets: dict[str, tuple[str, ...]]
    """Each target that is correct for somebody, and for whom."""

    @classmethod
    def of(cls, card: Reveal, setup: Setup) -> "CardView":
        targets = correct_targets(setup, card.counts or {})
        return cls(counts=card.counts, slap=card.slap, targets=targets)


class GrabView(View):
    player: str
    target: str
    verdict: Verdict


class RulingView(View):
    card: CardView
    grabs: list[GrabView]
    pays: Mapping[str, int]
    earns: Mapping[str, int]
    sandwich: bool
    shuffled_back: int
    unscored: bool
    """Something about this card was left undecided."""

    @classmethod
    def of(cls, ruling: Ruling, setup: Setup) -> "RulingView":
        return cls(
            card=CardView.of(ruling.card, setup),
            grabs=[
                GrabView(player=grab.player, target=grab.target, verdict=verdict)
                for grab, verdict in ruling.verdicts
            ],
            pays=ruling.pays,
            earns=ruling.earns,
            sandwich=ruling.sandwich,
            shuffled_back=ruling.shuffled_back,
            unscored=ruling.unscored,
        )


class LuckyView(View):
    deck: int
    jackpot: int
    card: CardView | None
    """The revealed card, until it is settled."""
    taps: tuple[Grab, ...]
    """The grabs on it that people have tapped in so far, or the winner of a slap."""

    @classmethod
    def of(cls, table: Table) -> "LuckyView":
        state = table.state
        assert isinstance(state, Lucky)
        card = CardView.of(state.card, state.setup) if state.card else None
        return cls(deck=state.deck, jackpot=state.jackpot, card=card, taps=taps_of(table))


class LuckyFacts(View):
    targets: list[str]
    counts: list[int]
    """How many of a symbol a `lucky` card can show."""
    lucky_numbers: list[int]
    dealt_numbers: dict[int, list[tuple[int, ...]]]
    """The lucky numbers that each seat gets by default, by the number of players."""

    @staticmethod
    def of_box() -> "LuckyFacts":
        setups = (Setup.of(Game.LUCKY, list(map(str, range(seats)))) for seats in BOX.players)
        return LuckyFacts(
            targets=list(TARGETS),
            counts=list(COUNTS),
            lucky_numbers=list(BOX.numbers),
            dealt_numbers={len(s.players): [each.numbers for each in s.players] for s in setups},
        )
