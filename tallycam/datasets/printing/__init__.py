"""Practice decks to print and cut out, in artwork of our own."""

from tallycam.datasets.printing.sheets import BLOCK, DECKS, PAPERS, deck_pdf

__all__ = ["BLOCK", "DECKS", "PAPERS", "deck_pdf"]
