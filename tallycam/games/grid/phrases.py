"""What the grid referee asks and remarks. As elsewhere, a name needs no article or suffix."""

from tallycam.language import Phrase
from tallycam.vision.cards import Doubt

ROW = (
    Phrase("top row"),
    Phrase("middle row"),
    Phrase("bottom row"),
)
GRID = Phrase("grid")
TROUBLE = {
    Doubt.GLARE: Phrase("in glare"),
    Doubt.COVERED: Phrase("covered"),
    Doubt.CUT_OFF: Phrase("out of the picture"),
    Doubt.TOO_SMALL: Phrase("too small to read"),
    Doubt.BLURRED: Phrase("blurred"),
}
IN_THE_WAY = Phrase("{name}'s {part} is {trouble}")
GRIDS_SEEN = Phrase("I see {seen} of {wanted} grids")

SIDE = {
    "bottom": Phrase("bottom"),
    "bottom-left": Phrase("bottom left"),
    "left": Phrase("left"),
    "top-left": Phrase("top left"),
    "top": Phrase("top"),
    "top-right": Phrase("top right"),
    "right": Phrase("right"),
    "bottom-right": Phrase("bottom right"),
}
SEAT = Phrase("{name} {side}")
SEATS = Phrase("Seats: {seats}")
LAST_TURNS = Phrase("{names} have finished; these are the last turns")

WHICH_SEAT = Phrase("Where in the picture does {name} sit?")
WHICH_CARD = Phrase("Which card is in {name}'s {part}, column {column}?")
GUESS = Phrase("{name}'s {part}, column {column}, is {value}")
ALL_RIGHT = Phrase("Are these all right? {guesses}")
WHICH_LAYOUT = Phrase("How do {name}'s cards lie? I cannot tell which column or row is missing")
WHO_FINISHED = Phrase("Who finished first?")
SCORE_AGAIN = Phrase("Score the round as it lies?")
IN_ROUND = Phrase("Round {number}: {question}")
NO_CARD = Phrase("no card")
YES = Phrase("yes")
NO = Phrase("no")
