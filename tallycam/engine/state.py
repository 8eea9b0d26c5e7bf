"""What every game's state offers. A state never changes: an event gives the next one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from tallycam.engine.setup import RuleError, Setup
from tallycam.language import Phrase


@dataclass(frozen=True)
class Event:
    """Something that happened at the table."""

    type: ClassVar[str]
    """Its name in a record."""
    aside: ClassVar[bool] = False
    """It is no part of any card or round."""


@dataclass(frozen=True)
class Stop(Event):
    """The players end the game here, and the scores stand."""

    type = "stop"
    aside = True


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    setup: Setup
    """With the players as they sit now."""
    stopped: bool = False
    undecided: bool = False
    """A question is open whose answer could change the result, so nobody wins yet."""

    events: ClassVar[tuple[type[Event], ...]] = (Stop,)
    """The kinds that this game knows."""

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup) -> Self: ...

    @property
    @abstractmethod
    def scores(self) -> dict[str, int]:
        """Every player's total, in the players' order. Those who have left keep theirs."""

    @property
    @abstractmethod
    def lowest_wins(self) -> bool: ...

    @property
    @abstractmethod
    def played(self) -> bool:
        """Whether anything has been scored."""

    @property
    def ending(self) -> Phrase | None:
        """Why the game is over."""
        return Phrase("The players ended the game.") if self.stopped else self._played_out()

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody until a game that was played is over, nor anybody who left. Ties are shared."""
        if not self.over or not self.played or self.undecided:
            return ()
        scores = self.scores
        return best({name: scores[name] for name in self.setup.names}, lowest=self.lowest_wins)

    def apply(self, event: Event) -> Self:
        """The state after this event, or a `RuleError` that says why it cannot happen."""
        if self.over and not self._corrects_result(event):
            raise RuleError("the game is over")
        if isinstance(event, Stop):
            return replace(self, stopped=True)
        return self._after(event)

    def to_json(self) -> dict[str, Any]:
        """The line that `tallycam replay --json` prints."""
        result = {"over": self.over, "winners": list(self.winners)}
        return {"scores": self.scores, **self._details(), **result}

    @abstractmethod
    def completes_step(self, before: Self) -> bool:
        """Whether the event that led here finished a line of the score sheet."""

    def _corrects_result(self, event: Event) -> bool:
        return False

    def _foreign(self, event: Event) -> RuleError:
        return RuleError("{game} has no {type} event", game=self.setup.game, type=event.type)

    @abstractmethod
    def _played_out(self) -> Phrase | None:
        """Why the rules end the game here, if they do."""

    @abstractmethod
    def _after(self, event: Event) -> Self: ...

    @abstractmethod
    def _details(self) -> dict[str, Any]: ...


def best(scores: Mapping[str, int], *, lowest: bool) -> tuple[str, ...]:
    top = (min if lowest else max)(scores.values())
    return tuple(name for name, score in scores.items() if score == top)
