"""What is settled before play: the game, its options, and who sits where."""

import importlib
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tallycam.errors import TallycamError

if TYPE_CHECKING:
    from tallycam.engine.state import State

ROUNDS = range(1, 101)
MAX_NAME_LENGTH = 40
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}  # controls, lone surrogates and line breaks

Word = TypeVar("Word", bound=str)


class RuleError(TallycamError):
    """The rules do not allow this. Nothing was changed."""


class Game(StrEnum):
    """A game is registered by its line here. The module of its name holds its `BOX`."""

    LUCKY = "lucky"
    KNOCK = "knock"
    ALLEGRA = "allegra"
    SKYJO = "skyjo"

    @cached_property
    def box(self) -> "Box":
        box: Box = importlib.import_module(f"tallycam.engine.{self}").BOX
        return box


@dataclass(frozen=True, slots=True)
class Options:
    """Every game's options. `Box.options` names those that a game lets its players set."""

    free_grab: bool = False
    rounds: int = 3
    count_shared: bool = True
    reverse_shared: bool = False
    double_finisher: bool = False
    must_keep_discard: bool = False


class Shape(NamedTuple):
    rows: int
    columns: int


@dataclass(frozen=True, slots=True)
class Box:
    """What a game's box would say."""

    family: str
    """The folder in `tallycam/games` that announces, shows and watches it."""
    state: type["State"]
    players: range
    values: range = range(0)
    """On the number cards."""
    numbers: range = range(0)
    """The lucky numbers, if the players have any."""
    shape: Shape = Shape(0, 0)  # noqa: RUF009
    """Of each player's own grid."""
    shared_column: bool = False
    row_triples: bool = False
    options: tuple[str, ...] = ()
    defaults: Options = Options()


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    numbers: tuple[int, ...] = ()
    """Lucky numbers; empty in the other games."""


@dataclass(frozen=True, slots=True)
class Setup:
    """A game and its players, clockwise. `Setup.of` builds one and checks it."""

    game: Game
    players: tuple[Player, ...]
    options: Options

    @classmethod
    def of(
        cls, game: str, players: Sequence[str | Player], options: Mapping[str, object] | None = None
    ) -> "Setup":
        """Names may come in any letter case. Lucky numbers are dealt if nobody has any."""
        chosen = one_of(Game, game, "game")
        return cls(chosen, _seated(chosen, players), _options(chosen, options or {}))

    @property
    def box(self) -> Box:
        return self.game.box

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def option_values(self) -> dict[str, bool | int]:
        """The options that this game has, as `Setup.of` takes them."""
        return {name: getattr(self.options, name) for name in self.box.options}

    def name(self, typed: str) -> str:
        """A player's name as it was first given, from any letter case."""
        return one_of(self.names, typed, "player")

    def seat(self, name: str) -> int:
        return self.names.index(self.name(name))

    def clockwise_from(self, name: str) -> tuple[str, ...]:
        """Everybody, beginning with this player."""
        seat = self.seat(name)
        return self.names[seat:] + self.names[:seat]

    def left_of(self, name: str) -> str:
        return self.clockwise_from(name)[1]

    def for_everyone(self, by_name: Mapping[str, Any], what: str) -> dict[str, Any]:
        """One entry a player, in the players' order and under their proper names."""
        named = {self.name(name): entry for name, entry in by_name.items()}
        if len(named) < len(by_name):
            raise RuleError(f"a player has more than one {what}")
        for name in self.names:
            if name not in named:
                raise RuleError(f"{name} has no {what}")
        return {name: named[name] for name in self.names}


def fold(text: str) -> str:
    """What stays of a word whatever its letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKD", text).casefold().split())


def one_of(words: Iterable[Word], typed: str, what: str) -> Word:
    """The word that somebody meant."""
    known = list(words)
    wanted = fold(typed)
    for word in known:
        if fold(word) == wanted:
            return word
    choices = f"choose from {', '.join(known)}" if known else "this game has none"
    raise RuleError(f"there is no {what} called {reprlib.repr(typed)}: {choices}")


def check_within(allowed: range, value: object, what: str) -> None:
    if type(value) is not int or value not in allowed:
        span = f"a whole number from {allowed[0]} to {allowed[-1]}"
        raise RuleError(f"{what} must be {span}, not {reprlib.repr(value)}")


def _seated(game: Game, players: Sequence[str | Player]) -> tuple[Player, ...]:
    if isinstance(players, str):
        raise RuleError(f"give the players as a list, not as {reprlib.repr(players)}")
    allowed = game.box.players
    if len(players) not in allowed:
        raise RuleError(f"{game} is for {allowed[0]} to {allowed[-1]} players, not {len(players)}")
    seated = [_tidy(game, Player(each) if isinstance(each, str) else each) for each in players]
    folded = [fold(player.name) for player in seated]
    for player, name in zip(seated, folded, strict=True):
        if folded.count(name) > 1:
            raise RuleError(f"two players are called {player.name}")
    return _with_numbers(game.box.numbers, seated) if game.box.numbers else tuple(seated)


def _tidy(game: Game, player: Player) -> Player:
    name = " ".join(unicodedata.normalize("NFC", player.name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise RuleError(f"a player's name takes 1 to {MAX_NAME_LENGTH} characters, not {len(name)}")
    if any(unicodedata.category(character) in _UNPRINTABLE for character in name):
        raise RuleError(f"the name {name!r} has a character that cannot be printed")
    if player.numbers and not game.box.numbers:
        raise RuleError(f"{game} has no lucky numbers")
    for number in player.numbers:
        check_within(game.box.numbers, number, f"each of {name}'s lucky numbers")
    return Player(name, tuple(sorted(set(player.numbers))))


def _with_numbers(numbers: range, players: Sequence[Player]) -> tuple[Player, ...]:
    without = [player.name for player in players if not player.numbers]
    if not without:
        return tuple(players)
    if len(without) < len(players):
        raise RuleError(f"{without[0]} has no lucky numbers: give them for all players or for none")
    return tuple(
        Player(name, tuple(numbers[seat :: len(players)])) for seat, name in enumerate(without)
    )


def _options(game: Game, given: Mapping[str, object]) -> Options:
    box = game.box
    chosen: dict[str, Any] = {}
    for typed, value in given.items():
        name = one_of(box.options, typed.replace("-", "_"), f"{game} option")
        if name in chosen:
            raise RuleError(f"the option {name} is given twice")
        if name == "rounds":
            check_within(ROUNDS, value, name)
        elif not isinstance(value, bool):
            raise RuleError(f"{name} must be true or false, not {reprlib.repr(value)}")
        chosen[name] = value
    return replace(box.defaults, **chosen)
