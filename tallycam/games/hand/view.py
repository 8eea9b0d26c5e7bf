"""The hand games, as a screen shows them."""

from collections.abc import Mapping

from tallycam.engine.hands import HandCard, HandRound
from tallycam.games.views import View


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
