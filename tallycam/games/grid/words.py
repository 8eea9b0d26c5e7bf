"""The words of the announcements of the grid games."""

from tallycam.language import Phrase

ROUND_BEGINS = Phrase("Round {number}")
TRIPLE = Phrase("{name} discards a triple of {value}s")
LAST_TURNS = Phrase("{name} has finished; everybody else has one more turn")
DOUBLED = Phrase("{name} scores double")
SHOWING = Phrase("Showing: {scores}")
