"""Questions as the log keeps them. Each carries its answers, so no referee need be alive."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from tallycam.engine import Event, RuleError, Setup, State
from tallycam.engine.records import event_from_json, event_to_json
from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.log import Action, Change, Lasts, Log, Note, Splice
from tallycam.table.notices import Ask, Choice

QUESTION = "question"
"""The kind of note that holds a `Question`."""
ANSWER = "answer"
"""What takes its place: the id of the choice that was made."""
INQUIRY = "inquiry"
"""Questions with too many outcomes to list, which the game's family asks and answers."""

MOST_OUTCOMES = 256
"""With more ways to answer what is open, the result is taken to hang on them, untried."""


class AnswerError(TallycamError):
    """An answer fits no open question."""


@dataclass(frozen=True)
class Answer(Choice):
    events: tuple[Event, ...] | None = None
    """They take the place of those that the question is about. `None` leaves those as they are."""
    then: "Question | None" = None
    """What is still open about the same events, after this answer."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any], setup: Setup) -> "Answer":
        events, then = data.get("events"), data.get("then")
        return cls(
            data["id"],
            Phrase.from_json(data["label"]),
            None if events is None else tuple(event_from_json(each, setup) for each in events),
            then and Question.from_json(then, setup),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "label": self.label.to_json(),
            "events": None if self.events is None else list(map(event_to_json, self.events)),
            "then": self.then and self.then.to_json(),
        }


@dataclass(frozen=True)
class Question:
    phrase: Phrase
    """It may stay open for long, so it names its card or its round."""
    answers: tuple[Answer, ...]
    """The likeliest first."""
    picture: str | None = None
    """Of the moment, from `Table.keep_picture`."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any], setup: Setup) -> "Question":
        answers = tuple(Answer.from_json(each, setup) for each in data["answers"])
        return cls(Phrase.from_json(data["phrase"]), answers, data["picture"])

    def to_json(self) -> dict[str, Any]:
        answers = [each.to_json() for each in self.answers]
        return {"phrase": self.phrase.to_json(), "answers": answers, "picture": self.picture}

    def outcomes(self, events: tuple[Event, ...]) -> Iterator[tuple[Event, ...]]:
        """All that these provisional events may come to."""
        for answer in self.answers:
            answered = events if answer.events is None else answer.events
            yield from answer.then.outcomes(answered) if answer.then else [answered]


def ask_of(key: str, note: Note) -> Ask:
    data = note.data
    choices = tuple(Choice(each["id"], Phrase.from_json(each["label"])) for each in data["answers"])
    return Ask(key, Phrase.from_json(data["phrase"]), choices, data["picture"])


def asking(log: Log, question: Question, provisional: Splice) -> Change:
    notes: dict[str, Note | None] = {
        key: None
        for key, note in log.notes.items()
        if note.kind == QUESTION and note.after(provisional) is None
    }
    about = Lasts.UNEDITED, provisional.at, len(provisional.events)
    notes[_next_id(log)] = Note(QUESTION, question.to_json(), *about)
    splices = log.least(provisional)
    return Change(splices, notes, action=Action.EDIT if splices else Action.ASIDE)


def answering(log: Log, key: str, choice: str) -> Change:
    note = log.notes[key]
    question = Question.from_json(note.data, log.setup)
    answer = next(each for each in question.answers if each.id == choice)
    splices: tuple[Splice, ...] = ()
    if answer.events is not None:
        splices = log.least(Splice(note.at, note.count, answer.events))
        note = replace(note, count=len(answer.events))
    notes = {key: replace(note, kind=ANSWER, data=choice)}
    if answer.then is not None:
        then = replace(answer.then, picture=answer.then.picture or question.picture)
        notes[_next_id(log)] = replace(note, data=then.to_json())
    return Change(splices, notes, phrases.THE_ANSWER)


def _next_id(log: Log) -> str:
    """Never used before in this game, so that a late answer cannot land on another question."""
    return str(log.serial + 1)


def result_is_open(
    notes: Mapping[str, Note], events: Sequence[Event], states: Sequence[State]
) -> bool:
    """Of a game that is over: whether some answers would make others win, or have it go on."""
    if any(note.kind == INQUIRY for note in notes.values()):
        return True
    asked = sorted((n for n in notes.values() if n.kind == QUESTION), key=lambda note: -note.at)
    outcomes = [
        Question.from_json(note.data, states[note.at].setup).outcomes(
            tuple(events[note.at : note.at + note.count])
        )
        for note in asked
    ]
    ways = list(islice(product(*outcomes), MOST_OUTCOMES + 1))
    if len(ways) > MOST_OUTCOMES:
        return True
    for way in ways if asked else ():
        answered, state = list(events), states[asked[-1].at]
        for note, outcome in zip(asked, way, strict=True):
            answered[note.at : note.at + note.count] = outcome
        with suppress(RuleError):  # An answer drops the play that no longer fits.
            for event in answered[asked[-1].at :]:
                state = state.apply(event)
        if state.winners != states[-1].winners:
            return True
    return False
