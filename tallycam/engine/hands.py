"""What the games share in which a round is scored from the cards left in each hand."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from tallycam.engine.scoresheet import Round, RoundGame, TypeRound
from tallycam.engine.setup import Box, Name, RuleError, check_within, one_of
from tallycam.engine.shapes import text, whole_number
from tallycam.engine.state import Event
from tallycam.language import Phrase

HandCard = int | str
"""A picture card by its name in the box, and any other by what it is worth."""


def _read_card(value: Any, what: str) -> HandCard:
    return (text if isinstance(value, str) else whole_number)(value, what)


@dataclass(frozen=True)
class ScoreHands(Event):
    """The cards that each player is left with. Whoever went out has none."""

    type = "score_hands"
    hands: Mapping[Name, Sequence[Annotated[HandCard, _read_card]]]


@dataclass(frozen=True, kw_only=True)
class HandRound(Round):
    points: Mapping[str, int]
    """What each hand was worth, before the rules shared it out."""
    hands: Mapping[str, tuple[HandCard, ...]] | None
    """`None` if the round was typed in."""


def is_worth(box: Box, points: int) -> bool:
    """Whether a card of this game can be worth that much."""
    return points in (box.others or box.values) or points in box.pictures.values()


def proper_card(box: Box, card: HandCard) -> HandCard:
    """A card of this game, under its proper name."""
    if isinstance(card, str):
        return one_of(box.pictures, "_".join(card.replace("-", " ").split()), Phrase("card"))
    if type(card) is not int or not is_worth(box, card):
        check_within(box.others or box.values, card, Phrase("a card"))
    return card


def worth(box: Box, card: HandCard) -> int:
    return box.pictures[card] if isinstance(card, str) else card


@dataclass(frozen=True, kw_only=True)
class HandGame(RoundGame[HandRound]):
    events = (*RoundGame.events, ScoreHands)
    sums: ClassVar[range] = range(10_000)
    """What a hand can be worth."""

    @abstractmethod
    def _share(
        self, points: Mapping[str, int], out: Sequence[str]
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        """The round's scores and winners, from each hand's worth and those who have no cards."""

    def _after(self, event: Event) -> Self:
        match event:
            case ScoreHands():
                box, given = self.setup.box, self.setup.for_everyone(event.hands, Phrase("hand"))
                hands = {n: tuple(proper_card(box, c) for c in cards) for n, cards in given.items()}
                points = {n: sum(worth(box, card) for card in cards) for n, cards in hands.items()}
                return self._write_down(points, [n for n in hands if not hands[n]], hands)
            case TypeRound():
                points, finisher = self._typed(event, self.sums), self._named(event.finisher)
                if finisher is not None and points[finisher]:
                    raise RuleError("{name} went out, so that sum must be 0", name=finisher)
                out = [finisher] if finisher else [name for name in points if not points[name]]
                return self._write_down(points, out, None)
        return super()._after(event)

    def _write_down(
        self,
        points: Mapping[str, int],
        out: Sequence[str],
        hands: Mapping[str, tuple[HandCard, ...]] | None,
    ) -> Self:
        scores, winners = self._share(points, out)
        finisher = out[0] if len(out) == 1 else None
        return self._with_round(
            HandRound(scores=scores, winners=winners, finisher=finisher, points=points, hands=hands)
        )


def check_one_out_at_most(out: Sequence[str]) -> None:
    if len(out) > 1:
        raise RuleError("only one player can go out, not {names}", names=tuple(out))
