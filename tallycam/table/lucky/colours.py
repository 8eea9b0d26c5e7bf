"""The game's own evidence on a big symbol: mushrooms are blue, pigs yellow and sweeps red."""

import math
from dataclasses import replace

import cv2

from tallycam.vision.cards import Card, Image, Reading
from tallycam.vision.geometry import rectify

# From which hue, in degrees, and how far on. Skin lies in the gap between red and yellow.
HUES = {"mushroom": (185, 65), "pig": (38, 30), "sweep": (330, 40)}
VIVID = 115  # saturation, of 255: more than a warm lamp gives to white
WEIGHT = 7.0  # the log of the odds that a card all of one colour gives its kind
UNLISTED = 0.05  # of the chance of any big symbol, for a kind that the reader did not offer
SAMPLE = (20, 20)


def weighed_by_colour(card: Card, image: Image) -> Card:
    """Only a card that the reader is unsure of is changed, and it stays unsure."""
    big = sum(chance for reading, chance in card.odds if reading.symbol in HUES)
    if card.sure or not big:
        return card
    hue, saturation, _ = cv2.split(
        cv2.cvtColor(rectify(image, card.corners, SAMPLE), cv2.COLOR_BGR2HSV)
    )
    odds = dict(card.odds)
    for kind, (start, span) in HUES.items():
        share = (((hue.astype(int) * 2 - start) % 360 <= span) & (saturation > VIVID)).mean()
        reading = Reading.slap(kind)
        odds[reading] = max(odds.get(reading, 0), UNLISTED * big) * math.exp(WEIGHT * share)
    total = sum(odds.values())
    ranked = sorted(odds.items(), key=lambda entry: -entry[1])
    return replace(card, odds=tuple((reading, chance / total) for reading, chance in ranked))
