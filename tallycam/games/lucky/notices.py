"""The `card` line of `tallycam watch --json`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tallycam.engine.lucky import Reveal
from tallycam.engine.shapes import plain
from tallycam.games.lucky import phrases
from tallycam.table import phrases as common
from tallycam.table.language import Language, Phrase
from tallycam.table.notices import Notice

NEW_CARD = Phrase("A new card", "Uma carta nova", "Új lap")


@dataclass(frozen=True)
class CardNotice(Notice):
    """A card was revealed."""

    event = "card"
    card: Reveal
    targets: Mapping[str, tuple[str, ...]]

    def line(self, secret: bool) -> Phrase:
        return NEW_CARD if secret else Phrase.joined([NEW_CARD, describe(self.card)], ": ")

    def _fields(self, language: Language) -> dict[str, Any]:
        return {**plain(self.card), "targets": plain(self.targets)}


def describe(card: Reveal) -> Phrase:
    if card.slap is not None:
        return phrases.SLAP_CARD(target=common.TARGET[card.slap])
    counted = (common.COUNTED[kind](n=count) for kind, count in (card.counts or {}).items())
    return Phrase.joined(counted, ", ")
