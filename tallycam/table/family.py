"""What tallycam needs to know of a game beyond its rules. `tallycam/games` has the answers."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tallycam.engine import Event, Game, Setup, State
from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.notices import Ask, Notice

if TYPE_CHECKING:
    from tallycam.table.announcer import SayMode
    from tallycam.table.referee import Referee
    from tallycam.table.table import Table
    from tallycam.vision.cards import Expectation

GameState = TypeVar("GameState", bound=State)
Row = list[str | float]


@dataclass(frozen=True)
class Leaflet:
    """What introduces a game, on the front page and in print."""

    title: Phrase
    hint: Phrase
    emblem: tuple[int | str, ...]
    """Three cards that stand for it: numbers, or the names of the page's icons."""
    rules: tuple[Phrase, ...]
    options: Mapping[str, Phrase]
    """A label for each option that the page offers."""
    in_plain_sight: tuple[str, ...] = ()
    """The options that everybody should see before they start."""
    pictures: Mapping[str, Phrase] = field(default_factory=dict)
    """A label for each of its picture cards."""


class Family(ABC, Generic[GameState]):
    """Games that are announced, shown and watched alike.

    `replay` loads a family, so whatever needs OpenCV or pydantic is imported where it is used.
    """

    leaflets: ClassVar[Mapping[Game, Leaflet]]
    live: ClassVar[bool] = False
    """Whether it has a `referee`."""
    from_photos: ClassVar[bool] = False
    """Whether `tallycam score` takes it, through the family's module in `cli/scoring`."""

    @abstractmethod
    def expectation(self, setup: Setup) -> "Expectation":
        """What a reader may assume of the cards."""

    def referee(self) -> "type[Referee]":
        """What follows the play on camera."""
        raise TallycamError("a camera cannot follow this game: score each round from photos")

    @abstractmethod
    def news(self, before: GameState, after: GameState, mode: "SayMode") -> Iterable[Notice]:
        """About one event. Who has won the game is announced elsewhere."""

    def corrections(self, before: GameState, after: GameState) -> Iterable[Notice]:
        """What an undo or an edit has changed besides the scores."""
        return ()

    def name(self, before: GameState, after: GameState) -> Phrase:
        """What Undo calls the play that led from one to the other. It must not spoil a race."""
        return phrases.THE_END if after.stopped > before.stopped else phrases.THE_MOVE

    def check(self, state: GameState, event: Event) -> None:
        """Refuses an event that the rules take, but that is surely a slip of whoever enters it."""
        return

    def questions(self, table: "Table") -> Iterable[Ask]:
        """Those of its `INQUIRY` notes. A plain `Question` needs nothing of its family."""
        return ()

    def answer(self, table: "Table", question: str, choice: str) -> list[Notice]:
        """Takes the ids of one of its `questions` and of one of that one's choices."""
        raise NotImplementedError

    @abstractmethod
    def tell(self, state: GameState) -> Iterable[Phrase]:
        """The sentences for somebody who asks how things stand."""

    @abstractmethod
    def sheet(self, events: Sequence[Event], states: Sequence[GameState]) -> list[Row]:
        """Headings, a row for each round or card, and the totals. `states[0]` is the start."""

    @abstractmethod
    def view(self, table: "Table", seen: Any) -> Mapping[str, Any]:
        """Its fields of the API's table, given what its referee sees."""

    @abstractmethod
    def step_view(self, events: Sequence[Event], after: GameState) -> Mapping[str, Any]:
        """Its fields of a line of the API's score sheet."""

    def board(self, state: GameState) -> Iterable[tuple[Phrase, list[str]]]:
        """The terminal scoreboard's rows above the totals: a heading, and a cell a player."""
        return ()

    def piles(self, state: GameState) -> Phrase | None:
        """What lies in the middle and is nobody's."""
        return None


def family_of(game: Game) -> Family[Any]:
    family: Family[Any] = importlib.import_module(f"tallycam.games.{game.box.family}.family").FAMILY
    return family


def leaflet_of(game: Game) -> Leaflet:
    return family_of(game).leaflets[game]
