"""The registration of the hand games."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tallycam.engine import Event, Setup
from tallycam.engine.hands import HandGame
from tallycam.games import rounds
from tallycam.games.hand.leaflets import LEAFLETS
from tallycam.language import Phrase
from tallycam.table.announcer import SayMode, standing
from tallycam.table.family import Family
from tallycam.table.notices import Notice

if TYPE_CHECKING:
    from tallycam.vision.cards import Expectation


class HandFamily(Family[HandGame]):
    leaflets = LEAFLETS
    sheet = staticmethod(rounds.sheet)

    def expectation(self, setup: Setup) -> "Expectation":
        from tallycam.vision.cards import Expectation

        return Expectation(symbols=False, values=setup.box.values)

    def news(self, before: HandGame, after: HandGame, mode: SayMode) -> Iterator[Notice]:
        yield from rounds.comings_and_goings(before, after)
        if after.completes_step(before):
            yield from rounds.round_scored(before, after)

    def tell(self, state: HandGame) -> Iterator[Phrase]:
        yield standing(state)

    def view(self, table: object, seen: object) -> dict[str, Any]:
        return {}

    def step_view(self, events: Sequence[Event], after: HandGame) -> dict[str, Any]:
        from tallycam.games.hand.view import HandRoundView

        return {"hands": HandRoundView.of(after.rounds[-1], len(after.rounds))}


FAMILY = HandFamily()
