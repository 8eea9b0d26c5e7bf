"""What the games that are scored by rounds share: the totals, the end, and who comes and goes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from tallycam.engine.setup import Name, Player, RuleError, Setup, check_within, fold
from tallycam.engine.state import Event, State
from tallycam.language import Phrase

MAX_ROUNDS = 1000
MAX_NAMES = 50
STARTING_SCORES = range(-99_999, 100_000)
SUM = Phrase("sum")


@dataclass(frozen=True)
class Join(Event):
    """Somebody sits down between rounds, or comes back."""

    type = "join"
    aside = True
    player: Name
    score: int | None = None
    """By default a newcomer starts level with whoever is last, and anybody else where they were."""
    after: Name | None = None
    """Whom they follow, clockwise. By default the last player."""


@dataclass(frozen=True)
class Leave(Event):
    """Somebody goes between rounds. Their scores stay on the sheet, but they cannot win."""

    type = "leave"
    aside = True
    player: Name


@dataclass(frozen=True)
class TypeRound(Event):
    """A round added up by the players."""

    type = "type_round"
    sums: Mapping[Name, int]
    finisher: Name | None = None
    """Who ended it. In a grid game, nobody's sum is doubled unless this is given."""


@dataclass(frozen=True, kw_only=True)
class Round:
    scores: Mapping[str, int]
    """Of those who played it."""
    winners: tuple[str, ...]
    finisher: str | None = None
    unscored: tuple[str, ...] = ()
    """These players stand at 0 until the round is corrected."""


PlayedRound = TypeVar("PlayedRound", bound=Round)


@dataclass(frozen=True, kw_only=True)
class RoundGame(State, Generic[PlayedRound]):
    totals: Mapping[str, int]
    rounds: tuple[PlayedRound, ...] = ()
    ended: Phrase | None = None
    """Only a round ends the game, whatever score somebody joins with."""

    events = (*State.events, Join, Leave, TypeRound)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup=setup, totals=dict.fromkeys(setup.names, 0))

    @property
    def scores(self) -> dict[str, int]:
        return dict(self.totals)

    @property
    def played(self) -> bool:
        return bool(self.rounds)

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody, either, while a round has an unscored player."""
        undecided = self.over and any(each.unscored for each in self.rounds)
        return () if undecided else super().winners

    @property
    def last_round(self) -> int | None:
        """Its number, if the game has a set length."""
        return self.setup.options.rounds

    @property
    def carried(self) -> dict[str, int]:
        """What latecomers started with: the part of a total that no round accounts for."""
        rest = {
            name: total - sum(each.scores.get(name, 0) for each in self.rounds)
            for name, total in self.totals.items()
        }
        return {name: score for name, score in rest.items() if score}

    @property
    def newcomer_score(self) -> int:
        seated = (self.totals[name] for name in self.setup.names)
        return max(seated) if self.lowest_wins else min(seated)

    def completes_step(self, before: Self) -> bool:
        return len(self.rounds) > len(before.rounds)

    def _played_out(self) -> Phrase | None:
        return self.ended

    def _details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"rounds": [dict(each.scores) for each in self.rounds]}
        if any(each.unscored for each in self.rounds):
            details["unscored"] = [list(each.unscored) for each in self.rounds]
        return details

    def _after(self, event: Event) -> Self:
        match event:
            case Join():
                return self._join(event)
            case Leave(player):
                gone = self.setup.name(player)
                if len(self.setup.players) == self.setup.box.players[0]:
                    raise RuleError("too few players would be left: end the game instead")
                return self._seated([name for name in self.setup.names if name != gone])
        raise self._foreign(event)

    def _join(self, join: Join) -> Self:
        names = list(self.setup.names)
        neighbour = self._named(join.after) or names[-1]
        seat = names.index(neighbour) + 1
        known = next((name for name in self.totals if fold(name) == fold(join.player)), None)
        if known is None and len(self.totals) >= MAX_NAMES:
            raise RuleError("a score sheet has room for {most} players", most=MAX_NAMES)
        names.insert(seat, known or join.player)
        game = self._seated(names)
        name = game.setup.names[seat]
        score = self.totals.get(name, self.newcomer_score) if join.score is None else join.score
        check_within(STARTING_SCORES, score, Phrase("a starting score"))
        totals = [each for each in self.totals.items() if each[0] != name]
        totals.insert([each for each, _ in totals].index(neighbour) + 1, (name, score))
        return replace(game, totals=dict(totals))

    def _seated(self, names: list[str]) -> Self:
        return replace(self, setup=self.setup.with_players(list(map(Player, names))))

    def _named(self, player: str | None) -> str | None:
        return None if player is None else self.setup.name(player)

    def _typed(self, event: TypeRound, allowed: range) -> dict[str, int]:
        sums = self.setup.for_everyone(event.sums, SUM)
        for name, total in sums.items():
            check_within(allowed, total, Phrase("{name}'s sum")(name=name))
        return sums

    def _with_round(self, played: PlayedRound) -> Self:
        if len(self.rounds) >= MAX_ROUNDS:
            raise RuleError("a game has at most {most} rounds", most=MAX_ROUNDS)
        totals = {name: total + played.scores.get(name, 0) for name, total in self.totals.items()}
        game = replace(self, totals=totals, rounds=(*self.rounds, played))
        return replace(game, ended=game._limit_reached())

    def _limit_reached(self) -> Phrase | None:
        target = self.setup.options.target
        if target and (names := tuple(n for n in self.setup.names if self.totals[n] >= target)):
            return Phrase("{names} {names:has|have} reached {target}.")(names=names, target=target)
        if self.last_round and len(self.rounds) >= self.last_round:
            return Phrase("Round {number} was the last.")(number=len(self.rounds))
        return None
