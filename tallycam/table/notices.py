"""What a table tells the world: the lines of `tallycam watch --json`.

A notice has no time and no language of its own. Whoever passes it on gives it both.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from tallycam.language import Language, Phrase
from tallycam.table import phrases


class Notice(ABC):
    event: ClassVar[str]
    on_board: ClassVar[bool] = False
    """A scoreboard shows the same, so beside one it needs no line."""

    def to_json(self, time: float, language: Language = Language.ENGLISH) -> dict[str, Any]:
        return {"event": self.event, "t": round(time, 3), **self._fields(language)}

    @abstractmethod
    def line(self, secret: bool) -> Phrase:
        """For people. While it is `secret`, nothing may spoil a race."""

    @abstractmethod
    def _fields(self, language: Language) -> dict[str, Any]: ...


@dataclass(frozen=True)
class ScoresNotice(Notice):
    event = "scores"
    on_board = True
    scores: Mapping[str, int]

    def line(self, secret: bool) -> Phrase:
        return phrases.TOTALS(scores=phrases.listed(self.scores))

    def _fields(self, language: Language) -> dict[str, Any]:
        return {"scores": dict(self.scores)}


@dataclass(frozen=True)
class Say(Notice):
    event = "say"
    phrase: Phrase

    def line(self, secret: bool) -> Phrase:
        return self.phrase

    def _fields(self, language: Language) -> dict[str, Any]:
        return {"text": self.phrase.text(language)}


@dataclass(frozen=True)
class Choice:
    id: str
    """What an answer names. It is the same in every language."""
    label: Phrase

    @classmethod
    def literal(cls, text: str | int) -> "Choice":
        """A player's name or a card's value."""
        return cls(str(text), Phrase.literal(text))


@dataclass(frozen=True)
class Ask(Notice):
    """A question for a person, with the likeliest answer first."""

    event = "ask"
    on_board = True
    id: str
    phrase: Phrase
    choices: tuple[Choice, ...]
    picture: str | None = None
    """Of the moment in question, by its name at the table."""

    def line(self, secret: bool) -> Phrase:
        choices = Phrase.joined((choice.label for choice in self.choices), " / ")
        return Phrase.joined([self.phrase, choices], " ")

    def _fields(self, language: Language) -> dict[str, Any]:
        choices = [{"id": each.id, "text": each.label.text(language)} for each in self.choices]
        return {"text": self.phrase.text(language), "id": self.id, "choices": choices}
