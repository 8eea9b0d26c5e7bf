"""The registration of the grid games."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tallycam.engine import Event, Setup
from tallycam.engine.layout import Rows
from tallycam.engine.rounds import GridGame
from tallycam.games import rounds
from tallycam.games.grid import announcements
from tallycam.games.grid.leaflets import LEAFLETS
from tallycam.language import Phrase
from tallycam.table.family import Family

if TYPE_CHECKING:
    from tallycam.games.grid.draft import Draft
    from tallycam.games.grid.sheet import RoundSheet
    from tallycam.table.referee import Referee
    from tallycam.vision.cards import Expectation

CARDS = Phrase("Cards")
SHOWING = Phrase("Showing")


class GridFamily(Family[GridGame]):
    leaflets = LEAFLETS
    live = True
    from_photos = True
    news = staticmethod(announcements.news)
    corrections = staticmethod(announcements.corrections)
    tell = staticmethod(announcements.tell)
    sheet = staticmethod(rounds.sheet)

    def expectation(self, setup: Setup) -> "Expectation":
        from tallycam.games.grid.slots import expectation

        return expectation(setup)

    def referee(self) -> "Callable[..., Referee]":
        from tallycam.games.grid.referee import GridReferee

        return GridReferee

    def name(self, before: GridGame, after: GridGame) -> Phrase:
        if len(after.rounds) > len(before.rounds):
            return Phrase("the score of round {number}")(number=len(after.rounds))
        return super().name(before, after)

    def view(
        self, state: GridGame, seen: "RoundSheet | None", draft: "Draft | None"
    ) -> dict[str, Any]:
        from tallycam.games.grid.view import RoundsView

        return {"rounds": RoundsView.of(state, seen, draft)}

    def step_view(self, events: Sequence[Event], after: GridGame) -> dict[str, Any]:
        from tallycam.games.grid.view import RoundView

        return {"round": RoundView.of(after.rounds[-1], len(after.rounds))}

    def board(self, state: GridGame) -> Iterator[tuple[Phrase, list[str]]]:
        if state.layout is not None:
            yield CARDS, list(map(_drawn, state.layout.grids.values()))
            yield SHOWING, [str(score) for score in state.layout.showing().values()]


def _drawn(rows: Rows) -> str:
    return "\n".join("".join(f"{'·' if cell is None else cell:>3}" for cell in row) for row in rows)


FAMILY = GridFamily()
