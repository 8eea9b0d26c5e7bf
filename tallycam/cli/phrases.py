"""The words of the terminal's scoreboard."""

from tallycam.language import Phrase

NEW_CARD = Phrase("A new card")
NUMBERS = Phrase("Numbers")
CARDS = Phrase("Cards")
SHOWING = Phrase("Showing")
TOTAL = Phrase("Total")
PILES = Phrase("jackpot {jackpot}, deck {deck}")
KEYS = Phrase("space: tell   u: undo   r: redo   n: next question   q: quit")
