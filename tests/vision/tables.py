"""Clean tables of cards in artwork left out of training."""

from itertools import count
from random import Random

from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material

FELT = (70, 110, 50)


def number_deck(wanted=lambda deck: deck.style.mark == "bar"):
    decks = (NumberDeck(Random(seed), Material.bundled(), 400) for seed in count())
    return next(deck for deck in decks if deck.layout == "middle" and wanted(deck))


def symbol_deck():
    return SymbolDeck(Random(1), Material.bundled(), 400, true_figures=True)


def table(artworks, height=200, angle=0, size=(1280, 960), columns=5):
    picture, rows = plain(size, FELT), -(-len(artworks) // columns)
    columns = min(columns, len(artworks))
    quads = []
    for index, artwork in enumerate(artworks):
        across, down = index % columns - (columns - 1) / 2, index // columns - (rows - 1) / 2
        centre = size[0] / 2 + across * height * 1.25, size[1] / 2 + down * height * 1.25
        width = height * artwork.sprite.shape[1] / artwork.sprite.shape[0]
        quads.append(rectangle(centre, width, height, angle))
        lay(picture, artwork.sprite, quads[-1])
    return picture, quads
