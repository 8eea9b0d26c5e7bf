"""The registration of the grid games."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tallycam.engine import Event, Setup
from tallycam.engine.layout import Rows
from tallycam.engine.rounds import GridGame, TypeRound
from tallycam.engine.setup import RuleError, check_within
from tallycam.games import rounds
from tallycam.games.grid import announcements
from tallycam.games.grid.leaflets import LEAFLETS
from tallycam.language import Phrase
from tallycam.table.notices import Ask, Notice

if TYPE_CHECKING:
    from tallycam.games.grid.sheet import RoundSheet
    from tallycam.table.referee import Referee
    from tallycam.table.table import Table
    from tallycam.vision.cards import Expectation

CARDS = Phrase("Cards")
SHOWING = Phrase("Showing")


class GridFamily(rounds.RoundFamily[GridGame]):
    leaflets = LEAFLETS
    live = True
    from_photos = True
    news = staticmethod(announcements.news)
    corrections = staticmethod(announcements.corrections)
    tell = staticmethod(announcements.tell)

    def expectation(self, setup: Setup) -> "Expectation":
        from tallycam.games.grid.slots import expectation

        return expectation(setup)

    def referee(self) -> "type[Referee]":
        from tallycam.games.grid.referee import GridReferee

        return GridReferee

    def check(self, state: GridGame, event: Event) -> None:
        if not isinstance(event, TypeRound):
            return
        box, sums = state.setup.box, state.apply(replace(event, finisher=None)).rounds[-1].scores
        cards = box.shape.rows * (box.shape.columns + box.shared_column)
        possible = range(cards * min(box.values), cards * max(box.values) + 1)
        for name, total in sums.items():
            check_within(possible, total, Phrase("{name}'s sum")(name=name))
        if event.finisher is None and state.needs_finisher(sums):
            raise RuleError("the finisher is needed, because the finisher's score can double")

    def questions(self, table: "Table") -> Iterator[Ask]:
        from tallycam.games.grid import inquiries

        return inquiries.questions(table)

    def answer(self, table: "Table", question: str, choice: str) -> list[Notice]:
        from tallycam.games.grid import inquiries

        return inquiries.answer(table, question, choice)

    def view(self, table: "Table", seen: "RoundSheet | None") -> dict[str, Any]:
        from tallycam.games.grid.view import RoundsView

        return {"rounds": RoundsView.of(table, seen)}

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
