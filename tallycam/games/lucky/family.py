"""The registration of `lucky`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tallycam.engine import Event, Setup
from tallycam.engine.lucky import Lucky, Settle
from tallycam.games.lucky import announcements, export
from tallycam.games.lucky.leaflets import LEAFLETS
from tallycam.language import Phrase
from tallycam.table.family import Family

if TYPE_CHECKING:
    from tallycam.table.referee import Referee
    from tallycam.table.table import Table
    from tallycam.vision.cards import Expectation

NUMBERS = Phrase("Numbers")
PILES = Phrase("jackpot {jackpot}, deck {deck}")


class LuckyFamily(Family[Lucky]):
    leaflets = LEAFLETS
    live = True
    news = staticmethod(announcements.news)
    tell = staticmethod(announcements.tell)
    sheet = staticmethod(export.sheet)

    def expectation(self, setup: Setup) -> "Expectation":
        from tallycam.vision.cards import Expectation

        return Expectation(numbers=False)

    def referee(self) -> "type[Referee]":
        from tallycam.games.lucky.referee import LuckyReferee

        return LuckyReferee

    def name(self, before: Lucky, after: Lucky) -> Phrase:
        if after.card is not None and before.card is None:
            return Phrase("the card")
        if after.ruling is not before.ruling:
            return Phrase("the ruling")
        return (
            super().name(before, after) if after.stopped > before.stopped else Phrase("the recount")
        )

    def view(self, table: "Table", seen: object) -> dict[str, Any]:
        from tallycam.games.lucky.view import LuckyView

        return {"lucky": LuckyView.of(table)}

    def step_view(self, events: Sequence[Event], after: Lucky) -> dict[str, Any]:
        from tallycam.games.lucky.view import RulingView

        ruling = after.ruling if isinstance(events[-1], Settle) else None
        return {"ruling": ruling and RulingView.of(ruling, after.setup)}

    def board(self, state: Lucky) -> Iterator[tuple[Phrase, list[str]]]:
        yield NUMBERS, [" ".join(map(str, player.numbers)) for player in state.setup.players]

    def piles(self, state: Lucky) -> Phrase:
        return PILES(jackpot=state.jackpot, deck=state.deck)


FAMILY = LuckyFamily()
