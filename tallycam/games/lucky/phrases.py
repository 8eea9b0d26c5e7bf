"""The `lucky` referee's questions and hints."""

from tallycam.language import Phrase

WHICH_CARD = Phrase("What was on the card?")
SOMETHING_ELSE = Phrase("Something else")
WHO_GRABBED = Phrase("Who grabbed {target}?")
WHO_TOUCHED = Phrase("Who touched {target}, if anybody?")
WHO_WON_THE_SLAP = Phrase("Who won the slap?")
NOBODY = Phrase("Nobody")

CANNOT_SEE = Phrase("I cannot see {targets}")
TOO_SMALL = Phrase("The cards are small: bring the camera closer")
GLARE = Phrase("The card is in glare")
