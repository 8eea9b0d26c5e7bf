"""The words of the terminal's scoreboard."""

from tallycam.table.language import Phrase

NEW_CARD = Phrase("A new card", "Uma carta nova", "Új lap")
NUMBERS = Phrase("Numbers", "Números", "Számok")
CARDS = Phrase("Cards", "Cartas", "Lapok")
SHOWING = Phrase("Showing", "À vista", "Látható")
TOTAL = Phrase("Total", "Total", "Összesen")
PILES = Phrase(
    "jackpot {jackpot}, deck {deck}",
    "pote {jackpot}, baralho {deck}",
    "bank {jackpot}, pakli {deck}",
)
KEYS = Phrase(
    "space: tell   u: undo   r: redo   n: next question   q: quit",
    "espaço: dizer   u: desfazer   r: refazer   n: outra pergunta   q: sair",
    "szóköz: mondd   u: vissza   r: újra   n: következő kérdés   q: kilépés",
)
