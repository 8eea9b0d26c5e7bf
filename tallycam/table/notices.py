"""What a table tells the world: the lines of `tallycam watch --json`.

A notice has no time and no language of its own. Whoever passes it on gives it both.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from tallycam.engine.layout import Layout
from tallycam.engine.lucky import Reveal
from tallycam.engine.shapes import plain
from tallycam.table.language import Language, Phrase


class Notice(ABC):
    event: ClassVar[str]

    def to_json(self, time: float, language: Language = Language.ENGLISH) -> dict[str, Any]:
        return {"event": self.event, "t": round(time, 3), **self._fields(language)}

    @abstractmethod
    def _fields(self, language: Language) -> dict[str, Any]: ...


@dataclass(frozen=True)
class CardNotice(Notice):
    """A `lucky` card was revealed."""

    event = "card"
    card: Reveal
    targets: Mapping[str, tuple[str, ...]]

    def _fields(self, language: Language) -> dict[str, Any]:
        return {**plain(self.card), "targets": plain(self.targets)}


@dataclass(frozen=True)
class TableNotice(Notice):
    """The grids were dealt, or have changed."""

    event = "table"
    layout: Layout

    def _fields(self, language: Language) -> dict[str, Any]:
        return {"grids": plain(self.layout.grids), "showing": self.layout.showing()}


@dataclass(frozen=True)
class ScoresNotice(Notice):
    event = "scores"
    scores: Mapping[str, int]

    def _fields(self, language: Language) -> dict[str, Any]:
        return {"scores": dict(self.scores)}


@dataclass(frozen=True)
class Say(Notice):
    event = "say"
    phrase: Phrase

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
    id: str
    phrase: Phrase
    choices: tuple[Choice, ...]

    def _fields(self, language: Language) -> dict[str, Any]:
        choices = [{"id": each.id, "text": each.label.text(language)} for each in self.choices]
        return {"text": self.phrase.text(language), "id": self.id, "choices": choices}
