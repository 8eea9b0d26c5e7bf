"""The reader that a person asks for in words: a kind of card, and a taught deck's name."""

from tallycam.errors import TallycamError
from tallycam.vision.cards import Expectation
from tallycam.vision.reader import CardReader

ANY_CARD = Expectation()


def expecting(kind: str | None) -> Expectation:
    """`kind` is `numbers`, `symbols`, or `None` for either."""
    if kind not in (None, "numbers", "symbols"):
        raise TallycamError(f"the kind of card is numbers or symbols, not {kind!r}")
    return Expectation(numbers=kind != "symbols", symbols=kind != "numbers")


def open_reader(expect: Expectation = ANY_CARD, deck: str | None = None) -> CardReader:
    if deck is None:
        return CardReader(expect)
    from tallycam.vision.teaching.deck import open_deck

    return CardReader(expect, open_deck(deck, expect))
