"""What the grid games share: a score sheet of rounds, each scored from its final table."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from tallycam.engine.layout import Grids, Layout
from tallycam.engine.setup import RuleError, Setup, check_within
from tallycam.engine.state import Event, State

TYPED_SCORES = range(-99, 1000)
MAX_ROUNDS = 1000


@dataclass(frozen=True)
class ShowTable(Event):
    """The round in progress as it now lies, however it came about. Scores nothing."""

    type = "show_table"
    grids: Grids
    finisher: str | None = None
    """May be left out where the tables shown so far tell."""


@dataclass(frozen=True)
class ScoreRound(Event):
    """A round's final table, all face up. Triples may still lie in it."""

    type = "score_round"
    grids: Grids
    finisher: str | None = None
    unscored: tuple[str, ...] = ()
    """Players whose sums are still in question. With any, cards and finisher may be unknown."""


@dataclass(frozen=True)
class TypeRound(Event):
    """A round added up by the players. The finisher's sum is doubled only if one is named."""

    type = "type_round"
    sums: Mapping[str, int]
    finisher: str | None = None


@dataclass(frozen=True)
class Round:
    scores: Mapping[str, int]
    finisher: str | None = None
    doubled: bool = False
    layout: Layout | None = None
    """The final table before triples went; `None` if the round was typed in."""
    unscored: tuple[str, ...] = ()
    """These players stand at 0 until the round is corrected."""

    @property
    def winners(self) -> tuple[str, ...]:
        lowest = min(self.scores.values())
        best = tuple(name for name, score in self.scores.items() if score == lowest)
        return () if self.unscored else best


@dataclass(frozen=True, kw_only=True)
class GridGame(State):
    totals: Mapping[str, int]
    rounds: tuple[Round, ...] = ()
    layout: Layout | None = None
    """The round in progress, if it is being followed."""
    finisher: str | None = None
    """Of the round in progress, once known."""

    lowest_wins = True
    events = (*State.events, ShowTable, ScoreRound, TypeRound)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup=setup, totals=dict.fromkeys(setup.names, 0))

    @property
    def scores(self) -> dict[str, int]:
        return dict(self.totals)

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody, either, while a round has an unscored player."""
        undecided = self.over and any(each.unscored for each in self.rounds)
        return () if undecided else super().winners

    def completes_step(self, before: Self) -> bool:
        return len(self.rounds) > len(before.rounds)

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

    def _details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"rounds": [dict(each.scores) for each in self.rounds]}
        if any(each.unscored for each in self.rounds):
            details["unscored"] = [list(each.unscored) for each in self.rounds]
        return details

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
            case TypeRound(typed, finisher):
                sums = self.setup.for_everyone(typed, "sum")
                for name, total in sums.items():
                    check_within(TYPED_SCORES, total, f"{name}'s sum")
                return self._write_down(sums, self._named(finisher), None)
        raise self._foreign(event)

    def _named(self, finisher: str | None) -> str | None:
        return None if finisher is None else self.setup.name(finisher)

    def _show(self, layout: Layout, finisher: str | None) -> Self:
        finished = layout.finished()
        if finisher is None and self.finisher in finished:
            finisher = self.finisher
        elif finisher is None and len(finished) == 1:
            finisher = finished[0]
        return replace(self, layout=layout, finisher=finisher)

    def _score(self, layout: Layout, finisher: str | None) -> Self:
        if unknown := layout.unknown():
            raise RuleError(f"a final table shows every value, but not that at {unknown[0]}")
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
        if len(self.rounds) >= MAX_ROUNDS:
            raise RuleError(f"a game has at most {MAX_ROUNDS} rounds")
        scores = {name: sums.get(name, 0) for name in self.setup.names}
        doubled = False
        if finisher is not None and finisher in sums and self._doubles(finisher, sums):
            scores[finisher], doubled = 2 * sums[finisher], True
        unscored = tuple(name for name in scores if name not in sums)
        return replace(
            self,
            totals={name: total + scores[name] for name, total in self.totals.items()},
            rounds=(*self.rounds, Round(scores, finisher, doubled, layout, unscored)),
            layout=None,
            finisher=None,
        )
