"""A new deck design for a scene, and what is dealt from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Literal

from tallycam.datasets.artwork.arrangements import MOST_PIPS
from tallycam.datasets.artwork.card import Artwork, Blank
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.pictures import any_family, whole_deck_family
from tallycam.datasets.artwork.symbols import OtherSymbolDeck, SymbolDeck
from tallycam.datasets.colours import coloured_card
from tallycam.datasets.material import Material
from tallycam.vision.cards import KINDS, VALUES

DeckKind = Literal["numbers", "tiles", "lucky", "other symbols"]

Design = Callable[[], Artwork]
"""Gives a card of one face, in any of the colours that the deck prints it in."""

_EASILY_CONFUSED = (-2, -1, 0, 1, 2, 5, 6, 6, 9, 9, 11, 12, 13)


@dataclass(frozen=True, slots=True)
class Dealer:
    blank: Blank
    choose: Callable[[], Design]

    def deal(self) -> Artwork:
        return self.choose()()

    def of_few_faces(self, rng: Random, count: int) -> "Dealer":
        """It deals the same few again and again."""
        designs = [self.choose() for _ in range(count)]
        return Dealer(self.blank, partial(rng.choice, designs))


def number_dealer(
    rng: Random, material: Material, height: int, tile: bool, pictures: float, rare_type: bool
) -> Dealer:
    """`pictures` is the share of cards that show no value. Some decks have many, of one family."""
    deck = NumberDeck(rng, material, height, tile)
    if not tile and (chance := rng.random()) < 0.25:
        (deck.print_on_discs if chance < 0.12 else deck.print_in_ovals)(rng)
    if rare_type:
        deck.style.exaggerate(rng)
    face_down = 0 if tile else rng.choice([0, 0.05, 0.1, 0.45])
    suits = rng.choice([1, 4])
    own_family = whole_deck_family(rng) if rng.random() < pictures * 0.6 else None

    def choose() -> Design:
        if rng.random() < face_down:
            return deck.back
        if rng.random() < (0.85 if own_family else pictures / 2):
            picture = (own_family or any_family(rng))(rng, material)
            return lambda: deck.picture_face(picture, rng.randrange(suits))
        value = rng.choice([*VALUES, *_EASILY_CONFUSED])
        return lambda: deck.face(value, rng.randrange(suits))

    return Dealer(deck.blank, choose)


def lucky_dealer(
    rng: Random, material: Material, height: int, shares: tuple[int, int, int]
) -> Dealer:
    """`shares` are of symbol cards, slap cards and backs."""
    deck = SymbolDeck(rng, material, height)

    def choose() -> Design:
        faces: list[Design] = [
            deck.random_symbols,
            partial(deck.slap, rng.choice(KINDS)),
            deck.back,
        ]
        return cache(rng.choices(faces, shares)[0])

    return Dealer(deck.blank, choose)


def other_symbols_dealer(
    rng: Random, material: Material, height: int, lone: float, coloured: bool
) -> Dealer:
    """`lone` is the share of cards with one large symbol."""
    deck = OtherSymbolDeck(rng, material, height)
    if coloured:
        deck.print_on(coloured_card(rng))
    if rng.random() < 0.25:
        pips = cache(deck.pips)
        return Dealer(deck.blank, lambda: partial(pips, rng.randint(1, MOST_PIPS)))

    def choose() -> Design:
        one = partial(deck.lone, rng.choice(deck.figures))
        return cache(one if rng.random() < lone else deck.random_symbols)

    return Dealer(deck.blank, choose)
