"""The words of the terminal's scoreboard."""

from tallycam.language import Phrase

TOTAL = Phrase("Total")
KEYS = Phrase("space: tell   u: undo   r: redo   n: next question   q: quit")
