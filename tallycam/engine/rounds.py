"""What the grid games share: each round is scored from its final table."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from tallycam.engine import scoresheet
from tallycam.engine.layout import Grids, Layout
from tallycam.engine.scoresheet import RoundGame, TypeRound
from tallycam.engine.setup import Name, RuleError
from tallycam.engine.state import Event, best

__all__ = ["GridGame", "Round", "ScoreRound", "ShowTable", "TypeRound"]

TYPED_SCORES = range(-99, 1000)


@dataclass(frozen=True)
class ShowTable(Event):
    """The round in progress as it now lies, however it came about. Scores nothing."""

    type = "show_table"
    grids: Grids
    finisher: Name | None = None
    """May be left out where the tables shown so far tell."""


@dataclass(frozen=True)
class ScoreRound(Event):
    """A round's final table, all face up. Triples may still lie in it."""

    type = "score_round"
    grids: Grids
    finisher: Name | None = None
    unscored: tuple[Name, ...] = ()
    """Players whose sums are still in question. With any, cards and finisher may be unknown."""


@dataclass(frozen=True, kw_only=True)
class Round(scoresheet.Round):
    doubled: bool = False
    layout: Layout | None = None
    """The final table before triples went; `None` if the round was typed in."""


@dataclass(frozen=True, kw_only=True)
class GridGame(RoundGame[Round]):
    layout: Layout | None = None
    """The round in progress, if it is being followed."""
    finisher: str | None = None
    """Of the round in progress, once known."""

    lowest_wins = True
    events = (*RoundGame.events, ShowTable, ScoreRound)

    def needs_finisher(self, sums: Mapping[str, int]) -> bool:
        """Whether these sums would score differently according to who finished."""
        return any(self._doubles(name, sums) for name in sums)

    @abstractmethod
    def _beaten(self, finisher: int, other: int) -> bool:
        """Whether the finisher did too badly against another player's sum."""

    def _doubles(self, finisher: str, sums: Mapping[str, int]) -> bool:
        own = sums[finisher]
        beaten = any(self._beaten(own, other) for name, other in sums.items() if name != finisher)
        return self.setup.options.double_finisher and own > 0 and beaten

    def _after(self, event: Event) -> Self:
        match event:
            case ShowTable(grids, finisher):
                return self._show(Layout.of(self.setup, grids), self._named(finisher))
            case ScoreRound(grids, finisher, unscored):
                layout = Layout.of(self.setup, grids)
                finisher = self._named(finisher) or self.finisher
                if unscored:
                    return self._score_in_part(
                        layout, finisher, set(map(self.setup.name, unscored))
                    )
                return self._score(layout, finisher)
            case TypeRound():
                sums = self._typed(event, TYPED_SCORES)
                return self._write_down(sums, self._named(event.finisher), None)
        return super()._after(event)

    def _seated(self, names: list[str]) -> Self:
        """Neighbours change, so a round that was being followed starts afresh."""
        return replace(super()._seated(names), layout=None, finisher=None)

    def _show(self, layout: Layout, finisher: str | None) -> Self:
        finished = layout.finished()
        if finisher is None and self.finisher in finished:
            finisher = self.finisher
        elif finisher is None and len(finished) == 1:
            finisher = finished[0]
        return replace(self, layout=layout, finisher=finisher)

    def _score(self, layout: Layout, finisher: str | None) -> Self:
        if unknown := layout.unknown():
            raise RuleError(
                "a final table shows every value, but not that at {place}", place=unknown[0].phrase
            )
        sums = layout.showing()
        if finisher is None and self.needs_finisher(sums):
            raise RuleError("the finisher is needed, because the finisher's score can double")
        return self._write_down(sums, finisher, layout)

    def _score_in_part(self, layout: Layout, finisher: str | None, unscored: set[str]) -> Self:
        """Only what no later answer can change is scored, so a doubt about doubling waits too."""
        showing = layout.showing()
        sums = {name: total for name, total in showing.items() if name not in unscored}
        for name in list(sums) if self.setup.options.double_finisher else ():
            surely_doubles = name == finisher and self._doubles(name, sums)
            may_double = sums[name] > 0 if layout.unknown() else self._doubles(name, showing)
            if finisher in (None, name) and may_double and not surely_doubles:
                del sums[name]
        return self._write_down(sums, finisher, layout)

    def _write_down(
        self, sums: Mapping[str, int], finisher: str | None, layout: Layout | None
    ) -> Self:
        scores = {name: sums.get(name, 0) for name in self.setup.names}
        doubled = False
        if finisher is not None and finisher in sums and self._doubles(finisher, sums):
            scores[finisher], doubled = 2 * sums[finisher], True
        unscored = tuple(name for name in scores if name not in sums)
        played = Round(
            scores=scores,
            winners=() if unscored else best(scores, lowest=True),
            finisher=finisher,
            unscored=unscored,
            doubled=doubled,
            layout=layout,
        )
        return replace(self._with_round(played), layout=None, finisher=None)
