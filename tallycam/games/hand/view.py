"""The hand games, as a screen shows them."""

from collections.abc import Mapping

from tallycam.engine.hands import HandCard, HandRound
from tallycam.engine.setup import Box
from tallycam.games.hand.draft import Hand
from tallycam.games.hand.photo import Held, total
from tallycam.games.views import View
from tallycam.vision.cards import Corners, Doubt


class HandRoundView(View):
    number: int
    players: list[str]
    """Those who played it, clockwise."""
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    finisher: str | None
    """Who went out."""
    points: Mapping[str, int]
    """What each hand was worth, before the rules shared it out."""
    cards: Mapping[str, tuple[HandCard, ...]] | None
    """Null if the round was typed in."""

    @classmethod
    def of(cls, played: HandRound, number: int) -> "HandRoundView":
        return cls(
            number=number,
            players=list(played.scores),
            scores=played.scores,
            winners=played.winners,
            finisher=played.finisher,
            points=played.points,
            cards=played.hands,
        )


class HeldView(View):
    worth: int | None
    sure: bool
    doubt: Doubt | None
    face_down: bool
    corners: Corners | None
    """In the hand's photo."""
    is_picture: bool
    """It is worth what players have said, now or in an earlier lesson."""

    @classmethod
    def of(cls, card: Held, box: Box) -> "HeldView":
        is_picture = card.worth is not None and card.worth not in box.values
        return cls(**vars(card), sure=card.sure, is_picture=is_picture)


class HandView(View):
    """A player's cards in the round that is being put together. With none, they went out."""

    cards: list[HeldView]
    points: int
    """With the guesses."""
    picture: str | None
    """The photo's name among the table's pictures."""
    size: tuple[int, int] | None
    deck: str | None
    """The taught deck that it was read with."""
    learnt: int | None
    """The worth of the picture card that the last change to this hand taught."""
    stamp: int

    @classmethod
    def of(cls, hand: Hand, box: Box) -> "HandView":
        cards = [HeldView.of(card, box) for card in hand.cards]
        return cls(**{**vars(hand), "cards": cards}, points=total(hand.cards))
