"""What is said and exported alike in every game that is scored by rounds."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from tallycam.engine import Event
from tallycam.engine.scoresheet import RoundGame
from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.family import Family, Row
from tallycam.table.notices import Notice, Say, ScoresNotice

Scored = TypeVar("Scored", bound=RoundGame[Any])

LIMITS = {"rounds": Phrase("Rounds"), "target": Phrase("The game ends at this score")}

_SCORED = Phrase("Round {number}: {scores}")
_WON = Phrase("{names} {names:wins|share} the round")
_NOT_SCORED = Phrase("Not scored yet: {names}")
_JOINS = Phrase("{name} joins with {score}")
_LEAVES = Phrase("{name} leaves the game")


def comings_and_goings(before: RoundGame[Any], after: RoundGame[Any]) -> Iterator[Notice]:
    for name in after.setup.names:
        if name not in before.setup.names:
            yield ScoresNotice(after.scores)
            yield Say(_JOINS(name=name, score=after.scores[name]))
    yield from (Say(_LEAVES(name=n)) for n in before.setup.names if n not in after.setup.names)


def round_scored(before: RoundGame[Any], after: RoundGame[Any], *first: Phrase) -> Iterator[Notice]:
    """The `first` sentences explain the scores that follow."""
    last = after.rounds[-1]
    if after.scores != before.scores or not last.unscored:
        yield ScoresNotice(after.scores)
    sentences = list(first)
    if scores := {name: score for name, score in last.scores.items() if name not in last.unscored}:
        sentences.append(_SCORED(number=len(after.rounds), scores=phrases.listed(scores)))
    if last.unscored:
        sentences.append(_NOT_SCORED(names=last.unscored))
    elif len(last.scores) > 1:
        sentences.append(_WON(names=last.winners))
    if after.scores != last.scores and not any(each.unscored for each in after.rounds):
        seated = {name: after.scores[name] for name in after.setup.names}
        sentences.append(phrases.TOTALS(scores=phrases.listed(seated)))
    yield Say(Phrase.joined(sentences, ". "))


class RoundFamily(Family[Scored]):
    def sheet(self, events: Sequence[Event], states: Sequence[Scored]) -> list[Row]:
        """A cell is empty where its player was away, or is still unscored."""
        state = states[-1]
        names = list(state.scores)
        rows: list[Row] = [["round", *names, "finisher"]]
        for number, played in enumerate(state.rounds, 1):
            scores = [
                "" if name in played.unscored else played.scores.get(name, "") for name in names
            ]
            rows.append([number, *scores, played.finisher or ""])
        if carried := state.carried:
            rows.append(["joined with", *(carried.get(name, "") for name in names), ""])
        return [*rows, ["total", *state.scores.values(), ""]]

    def name(self, before: Scored, after: Scored) -> Phrase:
        if after.completes_step(before):
            return Phrase("the score of round {number}")(number=len(after.rounds))
        if after.setup.names != before.setup.names:
            return Phrase("the change of players")
        return super().name(before, after)
