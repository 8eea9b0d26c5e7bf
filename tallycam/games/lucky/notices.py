"""The `card` line of `tallycam watch --json`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tallycam.engine.lucky import Reveal
from tallycam.engine.shapes import plain
from tallycam.games.lucky import words
from tallycam.language import Language, Phrase
from tallycam.table.notices import Notice


@dataclass(frozen=True)
class CardNotice(Notice):
    """A card was revealed."""

    event = "card"
    card: Reveal
    targets: Mapping[str, tuple[str, ...]]
    sure: bool = True

    def line(self, secret: bool) -> Phrase:
        return (
            words.NEW_CARD if secret else Phrase.joined([words.NEW_CARD, describe(self.card)], ": ")
        )

    def _fields(self, language: Language) -> dict[str, Any]:
        doubt = {} if self.sure else {"sure": False}
        return {**plain(self.card), "targets": plain(self.targets), **doubt}


def describe(card: Reveal) -> Phrase:
    if card.slap is not None:
        return words.SLAP_CARD(target=words.TARGET[card.slap])
    counted = (words.COUNTED[kind](n=count) for kind, count in (card.counts or {}).items())
    return Phrase.joined(counted, ", ")
