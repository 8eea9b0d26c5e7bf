"""The registration of the hand games."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tallycam.engine import Event, Setup
from tallycam.engine.hands import HandGame
from tallycam.games import rounds
from tallycam.games.hand.leaflets import LEAFLETS
from tallycam.language import Phrase
from tallycam.table.announcer import SayMode, standing
from tallycam.table.notices import Notice

if TYPE_CHECKING:
    from tallycam.table.table import Table
    from tallycam.vision.cards import Expectation


class HandFamily(rounds.RoundFamily[HandGame]):
    leaflets = LEAFLETS
    from_photos = True

    def expectation(self, setup: Setup) -> "Expectation":
        from tallycam.games.hand.photo import expectation

        return expectation(setup.box)

    def news(self, before: HandGame, after: HandGame, mode: SayMode) -> Iterator[Notice]:
        yield from rounds.comings_and_goings(before, after)
        if after.completes_step(before):
            yield from rounds.round_scored(before, after)

    def tell(self, state: HandGame) -> Iterator[Phrase]:
        yield standing(state)

    def view(self, table: "Table", seen: object) -> dict[str, Any]:
        from tallycam.games.hand.draft import hands_at
        from tallycam.games.hand.view import HandView

        hands, box = hands_at(table), table.setup.box
        views = {name: HandView.of(hand, box) for name, hand in hands.items()}
        return {"hands": list(map(views.get, table.setup.names))}

    def step_view(self, events: Sequence[Event], after: HandGame) -> dict[str, Any]:
        from tallycam.games.hand.view import HandRoundView

        return {"hands": HandRoundView.of(after.rounds[-1], len(after.rounds))}


FAMILY = HandFamily()
