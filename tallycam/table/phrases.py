"""What tallycam says.

A name always stands as a subject or by itself, so that it needs no article, gender or suffix.
"""

from collections.abc import Mapping

from tallycam.language import Phrase

# lucky

TARGET = {
    "mushroom": Phrase("the mushroom"),
    "pig": Phrase("the pig"),
    "sweep": Phrase("the sweep"),
}
COUNTED = {
    "mushroom": Phrase("{n} mushroom{n:|s}"),
    "pig": Phrase("{n} pig{n:|s}"),
    "sweep": Phrase("{n} sweep{n:|s}"),
}
CORRECT_FOR = Phrase("{counted}: {names}")
NO_TARGET = Phrase("No target is correct")
SLAP = Phrase("Slap {target}!")
PAYS = Phrase("{name} pays {cards:words}")
CANNOT_PAY = Phrase("{name} was wrong, but has no cards")
TAKES = Phrase("{name} takes {cards:words}")
SHUFFLE_BACK = Phrase("shuffle {cards:words} back")
SANDWICH = Phrase("Sandwich! {takes}")
TO_JACKPOT = Phrase("The card goes to the jackpot")
UNSCORED = Phrase("This card is not fully scored")
DECK_RAN_SHORT = Phrase("The deck cannot pay everybody")

# The grid games

ROUND_BEGINS = Phrase("Round {number}")
TRIPLE = Phrase("{name} discards a triple of {value}s")
LAST_TURNS = Phrase("{name} has finished; everybody else has one more turn")
ROUND_SCORED = Phrase("Round {number}: {scores}")
DOUBLED = Phrase("{name} scores double")
NOT_SCORED = Phrase("Not scored yet: {names}")
SHOWING = Phrase("Showing: {scores}")

# Every game

SCORE = Phrase("{name} {score}")
TOTALS = Phrase("Totals: {scores}")
WINS = Phrase("{names} {names:wins|win} with {score}")
UNDONE = Phrase("Taken back")
CORRECTED = Phrase("Corrected")
PICTURE_LOST = Phrase("I have lost the picture")
PICTURE_BACK = Phrase("The picture is back")
MIRRORED = Phrase("The picture was mirrored, so I have turned it round")


def listed(scores: Mapping[str, int]) -> Phrase:
    return Phrase.joined((SCORE(name=name, score=score) for name, score in scores.items()), ", ")
