"""What tallycam says in every game.

A name always stands as a subject or by itself, so that it needs no article, gender or suffix.
"""

from collections.abc import Mapping

from tallycam.language import Phrase

SCORE = Phrase("{name} {score}")
TOTALS = Phrase("Totals: {scores}")
WINS = Phrase("{names} {names:wins|win} with {score}")
THE_MOVE, THE_ANSWER = Phrase("the move"), Phrase("the answer")
THE_CORRECTION, THE_REMOVAL = Phrase("the correction"), Phrase("the removal")
THE_END = Phrase("the end of the game")
UNDONE = Phrase("Taken back: {what}")
CORRECTED = Phrase("Corrected")
PICTURE_LOST = Phrase("I have lost the picture")
PICTURE_BACK = Phrase("The picture is back")
MIRRORED = Phrase("The picture was mirrored, so I have turned it round")


def listed(scores: Mapping[str, int]) -> Phrase:
    return Phrase.joined((SCORE(name=name, score=score) for name, score in scores.items()), ", ")
