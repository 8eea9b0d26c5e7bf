"""Photos of hands, in the printed decks' cards. A big mushroom stands in for a picture card."""

from functools import cache

from tallycam.vision.cards import Reading
from tallycam.vision.sources.photos import encode_jpeg
from tests import printed

PICTURE, BACK = "mushroom", "back"


def _picture(card):
    if card == BACK:
        return printed.back("knock")
    if card == PICTURE:
        return printed.card("lucky", Reading.slap(PICTURE))
    return printed.card("knock", Reading.number(card))


@cache
def photo(*cards):
    return encode_jpeg(printed.on_table(list(map(_picture, cards)), height=180, turns=(2, -3, 4)))
