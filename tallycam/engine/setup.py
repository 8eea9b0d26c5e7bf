"""What is settled before play: the game, its options, and who sits where."""

import importlib
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from tallycam.errors import TallycamError
from tallycam.language import Phrase

if TYPE_CHECKING:
    from tallycam.engine.state import State

MAX_NAME_LENGTH = 40
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}  # controls, lone surrogates and line breaks

Word = TypeVar("Word", bound=str)
Name = Annotated[str, "player"]
"""Marks the fields of an event that name a player."""
OptionValue = bool | int | str | None

LIMITS = {"rounds": range(1, 101), "target": range(1, 100_000)}
"""The options that are numbers. `None` sets no limit, where the game can do without."""
PLAYER = Phrase("player")


class RuleError(TallycamError):
    """The rules do not allow this. Nothing was changed."""


class Game(StrEnum):
    """A game is registered by its line here. The module of its name holds its `BOX`."""

    LUCKY = "lucky"
    KNOCK = "knock"
    ALLEGRA = "allegra"
    SKYJO = "skyjo"
    UNO = "uno"
    RUMMIKUB = "rummikub"
    POINTS = "points"

    @cached_property
    def box(self) -> "Box":
        box: Box = importlib.import_module(f"tallycam.engine.{self}").BOX
        return box


@dataclass(frozen=True, slots=True)
class Options:
    """Every game's options. `Box.options` names those that a game lets its players set."""

    free_grab: bool = False
    rounds: int | None = None
    target: int | None = None
    count_shared: bool = True
    reverse_shared: bool = False
    double_finisher: bool = False
    must_keep_discard: bool = False
    own_points: bool = False
    name: str = ""
    lowest_wins: bool = True


class Shape(NamedTuple):
    rows: int
    columns: int

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Row by row."""
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]


@dataclass(frozen=True, slots=True)
class Box:
    """What a game's box would say."""

    family: str
    """The folder in `tallycam/games` that announces, shows and watches it."""
    state: type["State"]
    players: range
    values: range = range(0)
    """On the number cards."""
    pictures: Mapping[str, int] = field(default_factory=dict)
    """What each card without a number is worth."""
    others: range = range(0)
    """What players may say that any other card is worth."""
    colours: tuple[range, ...] = ()
    """The values that are printed in each colour, where that is known."""
    numbers: range = range(0)
    """The lucky numbers, if the players have any."""
    shape: Shape = Shape(0, 0)  # noqa: RUF009
    """Of each player's own grid."""
    shared_column: bool = False
    row_triples: bool = False
    options: tuple[str, ...] = ()
    defaults: Options = Options()

    def can_do_without(self, limit: str) -> bool:
        return limit == "target" or getattr(self.defaults, limit) is None

    def option_values(self, options: Options) -> dict[str, OptionValue]:
        """As `Setup.of` takes them. A limit or a name that nobody has set is left out."""
        both = ((n, getattr(options, n), getattr(self.defaults, n)) for n in self.options)
        return {
            name: value
            for name, value, default in both
            if value != default or value not in (None, "")
        }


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
        chosen = one_of(Game, game, Phrase("game"))
        return cls(chosen, _seated(chosen, players), _options(chosen, options or {}))

    @property
    def box(self) -> Box:
        return self.game.box

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def option_values(self) -> dict[str, OptionValue]:
        return self.box.option_values(self.options)

    def with_players(self, players: Sequence[Player]) -> "Setup":
        return replace(self, players=_seated(self.game, players))

    def name(self, typed: str) -> str:
        """A player's name as it was first given, from any letter case."""
        return one_of(self.names, typed, PLAYER)

    def seat(self, name: str) -> int:
        return self.names.index(self.name(name))

    def clockwise_from(self, name: str) -> tuple[str, ...]:
        """Everybody, beginning with this player."""
        seat = self.seat(name)
        return self.names[seat:] + self.names[:seat]

    def left_of(self, name: str) -> str:
        return self.clockwise_from(name)[1]

    def for_everyone(self, by_name: Mapping[str, Any], what: Phrase) -> dict[str, Any]:
        """One entry a player, in the players' order and under their proper names."""
        named = {self.name(name): entry for name, entry in by_name.items()}
        if len(named) < len(by_name):
            raise RuleError("a player has more than one {what}", what=what)
        for name in self.names:
            if name not in named:
                raise RuleError("{name} has no {what}", name=name, what=what)
        return {name: named[name] for name in self.names}


def fold(text: str) -> str:
    """What stays of a word whatever its letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKD", text).casefold().split())


def one_of(words: Iterable[Word], typed: str, what: str | Phrase) -> Word:
    """The word that somebody meant."""
    known = list(words)
    wanted = fold(typed)
    for word in known:
        if fold(word) == wanted:
            return word
    choose = Phrase("choose from {words}")(words=", ".join(known))
    raise RuleError(
        "there is no {what} called {typed}: {choices}",
        what=what,
        typed=reprlib.repr(typed),
        choices=choose if known else Phrase("this game has none"),
    )


def check_within(allowed: range, value: object, what: str | Phrase) -> None:
    if type(value) is not int or value not in allowed:
        raise RuleError(
            "{what} must be a whole number from {least} to {most}, not {value}",
            what=what,
            least=allowed[0],
            most=allowed[-1],
            value=reprlib.repr(value),
        )


def tidy_name(typed: str, what: Phrase, shortest: int = 1) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not shortest <= len(name) <= MAX_NAME_LENGTH:
        raise RuleError(
            "{what} takes 1 to {most} characters, not {length}",
            what=what,
            most=MAX_NAME_LENGTH,
            length=len(name),
        )
    if any(unicodedata.category(character) in _UNPRINTABLE for character in name):
        raise RuleError("the name {name} has a character that cannot be printed", name=repr(name))
    return name


def check_distinct(names: Sequence[str]) -> None:
    folded = [fold(name) for name in names]
    for name in names:
        if folded.count(fold(name)) > 1:
            raise RuleError("two players are called {name}", name=name)


def _seated(game: Game, players: Sequence[str | Player]) -> tuple[Player, ...]:
    if isinstance(players, str):
        raise RuleError("give the players as a list, not as {text}", text=reprlib.repr(players))
    allowed = game.box.players
    if len(players) not in allowed:
        raise RuleError(
            "{game} is for {least} to {most} players, not {count}",
            game=game,
            least=allowed[0],
            most=allowed[-1],
            count=len(players),
        )
    seated = [_tidy(game, Player(each) if isinstance(each, str) else each) for each in players]
    check_distinct([player.name for player in seated])
    return _with_numbers(game.box.numbers, seated) if game.box.numbers else tuple(seated)


def _tidy(game: Game, player: Player) -> Player:
    name = tidy_name(player.name, Phrase("a player's name"))
    if player.numbers and not game.box.numbers:
        raise RuleError("{game} has no lucky numbers", game=game)
    for number in player.numbers:
        check_within(game.box.numbers, number, Phrase("each of {name}'s lucky numbers")(name=name))
    return Player(name, tuple(sorted(set(player.numbers))))


def _with_numbers(numbers: range, players: Sequence[Player]) -> tuple[Player, ...]:
    without = [player.name for player in players if not player.numbers]
    if not without:
        return tuple(players)
    if len(without) < len(players):
        raise RuleError(
            "{name} has no lucky numbers: give them for all players or for none", name=without[0]
        )
    return tuple(
        Player(name, tuple(numbers[seat :: len(players)])) for seat, name in enumerate(without)
    )


def _options(game: Game, given: Mapping[str, object]) -> Options:
    box = game.box
    chosen: dict[str, Any] = {}
    for typed, value in given.items():
        name = one_of(box.options, typed.replace("-", "_"), Phrase("{game} option")(game=game))
        if name in chosen:
            raise RuleError("the option {name} is given twice", name=name)
        chosen[name] = _option(box, name, value)
    return replace(box.defaults, **chosen)


def _option(box: Box, name: str, value: object) -> object:
    if name in LIMITS:
        if value is not None or not box.can_do_without(name):
            check_within(LIMITS[name], value, name)
    elif isinstance(getattr(box.defaults, name), str):
        if not isinstance(value, str):
            raise RuleError(
                "{name} must be text, not {value}", name=name, value=reprlib.repr(value)
            )
        return tidy_name(value, Phrase("a game's name"), shortest=0)
    elif not isinstance(value, bool):
        raise RuleError(
            "{name} must be true or false, not {value}", name=name, value=reprlib.repr(value)
        )
    return value
