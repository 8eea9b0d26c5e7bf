"""The practice decks, rendered from their PDFs, cut out and laid on a table."""

from functools import cache

import numpy as np
import pypdfium2

from tallycam.datasets.canvas import cut_out, lay, mask_of, plain, rectangle, size_of
from tallycam.datasets.printing import BLOCK, DECKS, deck_pdf
from tallycam.vision.geometry import UNIT_SQUARE

PIXELS_A_MM = 4
TABLE = (60, 95, 130)


@cache
def document(game, paper="a4", backs=True):
    return pypdfium2.PdfDocument(deck_pdf(game, paper, backs=backs))


def cut_up(page, side_by_side):
    """Every slot of a sheet, cut where the marks are meant to be."""
    sheet = page.render(scale=PIXELS_A_MM * 25.4 / 72).to_numpy()[..., :3]
    width, height = (round(side * PIXELS_A_MM) for side in (BLOCK.width, BLOCK.height))
    top, left = (sheet.shape[0] - height) // 2, (sheet.shape[1] - width) // 2
    rows = np.split(sheet[top : top + height, left : left + width], side_by_side)
    return [card.copy() for row in rows for card in np.split(row, side_by_side, axis=1)]


@cache
def cards(game):
    """Each card's picture and reading."""
    deck, pages = DECKS[game], list(document(game))
    pictures = [card for page in pages[::2] for card in cut_up(page, deck.side_by_side)]
    return list(zip(pictures, (card.reading for card in deck.cards()), strict=False))


def card(game, reading):
    return next(picture for picture, each in cards(game) if each == reading)


def back(game):
    return cut_up(document(game)[1], DECKS[game].side_by_side)[0]


def on_table(pictures, columns=4, height=200, turns=(2, -4, 177, 5, 184), table=TABLE):
    """A photo of cards in rows, each turned by the next of `turns`, in degrees."""
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    photo = plain(
        (round(height * (0.95 * columns + 0.7)), round(height * (1.2 * rows + 0.5))), table
    )
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        centre = height * (0.95 * column + 0.82), height * (1.2 * row + 0.85)
        width = height * picture.shape[1] / picture.shape[0]
        whole = mask_of(size_of(picture), UNIT_SQUARE * size_of(picture))
        corners = rectangle(centre, width, height, turns[index % len(turns)])
        lay(photo, cut_out(whole, picture), corners)
    return photo


def in_rows(sighting):
    """The cards of a photo made by `on_table`, in the order that they were laid."""
    height = np.ptp(sighting.cards[0].corners, axis=0).max()
    top = min(card.centre[1] for card in sighting.cards)
    return sorted(
        sighting.cards,
        key=lambda card: (round((card.centre[1] - top) / height / 1.15), card.centre),
    )
