"""From a change of state to the notices about it. Each game's family finds the words."""

from collections.abc import Iterator
from enum import StrEnum

from tallycam.engine import State
from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.family import family_of
from tallycam.table.notices import Notice, Say, ScoresNotice


class SayMode(StrEnum):
    """When to speak. Telling a `lucky` card's answer early spoils the race."""

    REFEREE = "referee"
    """Once the grabs are over."""
    COACH = "coach"
    """At once."""
    QUIET = "quiet"
    """Only on request."""


def announce(before: State, after: State, mode: SayMode) -> list[Notice]:
    """The notices about one event."""
    news = family_of(after.setup.game).news(before, after, mode)
    return _heard([*news, *_result(before, after)], mode)


def announce_correction(before: State, after: State, mode: SayMode, how: Phrase) -> list[Notice]:
    """After an undo or an edit: how things now stand, without retelling the game."""
    notices = list(family_of(after.setup.game).corrections(before, after))
    if after.scores != before.scores:
        notices.append(ScoresNotice(after.scores))
        how = Phrase.joined([how, phrases.TOTALS(scores=phrases.listed(after.scores))], ". ")
    return _heard([*notices, Say(how), *_result(before, after)], mode)


def announce_result(before: State, after: State, mode: SayMode) -> list[Notice]:
    """After a change to no event. An answer that confirms a guess may still crown somebody."""
    return _heard(list(_result(before, after)), mode)


def tell(state: State) -> list[Notice]:
    """What to say on request, in any mode."""
    return [Say(Phrase.joined(family_of(state.setup.game).tell(state), ". "))]


def standing(state: State) -> Phrase:
    """Who has won, or else the totals."""
    return _wins(state) if state.winners else phrases.TOTALS(scores=phrases.listed(state.scores))


def _heard(notices: list[Notice], mode: SayMode) -> list[Notice]:
    return [each for each in notices if not (mode == SayMode.QUIET and isinstance(each, Say))]


def _result(before: State, after: State) -> Iterator[Notice]:
    if after.winners and after.winners != before.winners:
        yield Say(_wins(after))


def _wins(state: State) -> Phrase:
    return phrases.WINS(names=state.winners, score=state.scores[state.winners[0]])
