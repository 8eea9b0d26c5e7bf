"""Trials of teaching: an unfamiliar deck, one photo of each card to teach, and tables to read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from tallycam.datasets import camera, colours, layouts
from tallycam.datasets.artwork import arrangements, figures
from tallycam.datasets.artwork.card import Artwork, Blank
from tallycam.datasets.artwork.drawings import plain_shape
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.symbols import Figure, OtherSymbolDeck
from tallycam.datasets.canvas import Sprite, ellipse, fill_polygon, plain
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Scene
from tallycam.datasets.stage import Stage
from tallycam.datasets.surfaces import any_surface
from tallycam.vision.cards import BACK, OTHER, UNKNOWN, VALUES, Reading
from tallycam.vision.geometry import project

ARTWORK_HEIGHT = 360
TAUGHT_KINDS = ("first", "second", "third")

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_UNTAUGHT_SHARE = 0.12


@dataclass(frozen=True, slots=True)
class TrialDeck:
    aspect: float
    lessons: Mapping[str, Artwork]
    """The card to teach for each label."""
    deal: Callable[[], tuple[Artwork, Reading]]
    """A random card and its truth, which is `unknown` for a value that is not taught."""


def trial_deck(rng: Random, material: Material, style: str) -> TrialDeck:
    return STYLES[style](rng, material)


def lesson_photo(rng: Random, material: Material, deck: TrialDeck, artwork: Artwork) -> Scene:
    """One card by itself, on any table and in any light, but without glare."""
    return _photo(rng, material, deck, [artwork], (1, 1), rng.uniform(260, 380))


def table_photo(
    rng: Random, material: Material, deck: TrialDeck, card_height: float
) -> tuple[Scene, tuple[Reading, ...]]:
    """Six cards, with each one's truth."""
    artworks, truths = zip(*(deck.deal() for _ in range(6)), strict=True)
    return _photo(rng, material, deck, artworks, (2, 3), card_height), truths


def _photo(
    rng: Random,
    material: Material,
    deck: TrialDeck,
    artworks: Sequence[Artwork],
    shape: tuple[int, int],
    card_height: float,
) -> Scene:
    side = round(card_height * (1.8 if shape == (1, 1) else 4.4))
    view = layouts.viewpoint(rng, (side, side), card_height, rng.uniform(0, 360))
    quads = [project(quad, view) for quad in layouts.in_grid(rng, deck.aspect, *shape).values()]
    stage = Stage(rng, any_surface(rng, material, (side, side)))
    stage.lay_cards(list(zip(artworks, quads, strict=True)), thickness=0, sleeved=False)
    if len(quads) > 1 and rng.random() < 0.25:
        x, y = rng.choice(quads)[0].tolist()
        stage.add_glare((x, y), card_height * rng.uniform(0.25, 2))
    image = camera.photograph(rng, camera.light(rng, stage.picture), card_height)
    return Scene(image, tuple(stage.cards()), (), None)


def _of_values(
    rng: Random, blank: Blank, taught: Mapping[Reading, Artwork], untaught: Sequence[Artwork]
) -> TrialDeck:
    def deal() -> tuple[Artwork, Reading]:
        if rng.random() < _UNTAUGHT_SHARE:
            return rng.choice(untaught), UNKNOWN
        truth = rng.choice([*taught])
        return taught[truth], truth

    labels = {"back" if truth == BACK else str(truth.value): art for truth, art in taught.items()}
    return TrialDeck(blank.aspect, labels, deal)


def _written(
    texts: Mapping[int, str], untaught: Sequence[str]
) -> Callable[[Random, Material], TrialDeck]:
    def design(rng: Random, material: Material) -> TrialDeck:
        deck = NumberDeck(rng, material, ARTWORK_HEIGHT)
        faces = {Reading.number(value): deck.odd_face(text) for value, text in texts.items()}
        others = [deck.odd_face(text) for text in untaught]
        return _of_values(rng, deck.blank, faces | {BACK: deck.back()}, others)

    return design


def _pips(rng: Random, material: Material) -> TrialDeck:
    blank = Blank(rng, ARTWORK_HEIGHT)
    ink = colours.legible_on(blank.paper, colours.vivid(rng), 0.3)
    across = blank.size[0] * rng.uniform(0.14, 0.24)

    def face(count: int) -> Artwork:
        picture = plain(blank.size, blank.paper)
        for x, y in arrangements.as_pips(rng, count, blank.size).tolist():
            fill_polygon(picture, ellipse((x, y), across, across), ink)
        return Artwork(blank.cut(picture), Reading.symbols({}))

    counts = rng.sample(range(1, arrangements.MOST_PIPS + 1), arrangements.MOST_PIPS)
    taught = {Reading.number(count): face(count) for count in counts[1:]}
    return _of_values(rng, blank, taught, [face(counts[0])])


def _of_symbols(
    rng: Random,
    material: Material,
    sprites: Sequence[Sprite],
    colour: colours.Colour | None = None,
    bold: bool = False,
) -> TrialDeck:
    """The last of the four figures is not taught. A `bold` deck prints a lone symbol large."""
    deck = OtherSymbolDeck(rng, material, ARTWORK_HEIGHT)
    deck.print_on(colour)
    kinds = zip(sprites, (*TAUGHT_KINDS, OTHER), strict=True)
    *taught, untaught = (Figure(sprite, kind, 0) for sprite, kind in kinds)

    def deal() -> tuple[Artwork, Reading]:
        shown = rng.choices(taught, k=rng.randint(2, 20))
        shown += [untaught] * (rng.random() < _UNTAUGHT_SHARE)
        kinds = [str(figure.kind) for figure in shown]
        truth = Reading.symbols({kind: kinds.count(kind) for kind in kinds}, TAUGHT_KINDS)
        return deck.symbols(rng.sample(shown, len(shown))), truth

    lessons = {str(f.kind): deck.lone(f) if bold else deck.symbols([f]) for f in taught}
    return TrialDeck(deck.blank.aspect, lessons, deal)


def _any_icons(rng: Random, material: Material) -> list[Sprite]:
    return [figures.icon(path) for path in rng.sample(material.icons, 4)]


def _icons(rng: Random, material: Material) -> TrialDeck:
    return _of_symbols(rng, material, _any_icons(rng, material))


def _one_colour(rng: Random, material: Material) -> TrialDeck:
    tint = colours.hsv(rng.uniform(0, 360), 0.85, 0.7)
    finish = rng.choice(["shaded", "inked", "outlined"])
    sprites = [figures.tinted(rng, icon, tint, finish) for icon in _any_icons(rng, material)]
    return _of_symbols(rng, material, sprites)


def _one_shape(rng: Random, material: Material) -> TrialDeck:
    icon, seed = _any_icons(rng, material)[0], rng.random()
    finish = rng.choice(["shaded", "inked", "flat"])
    tints = [colours.hsv(hue, 0.85, 0.8) for hue in rng.sample([0, 50, 125, 215, 290], 4)]
    sprites = [figures.tinted(Random(seed), icon, tint, finish) for tint in tints]
    return _of_symbols(rng, material, sprites)


def _shapes(rng: Random, material: Material) -> TrialDeck:
    """Two outlines in two colours."""
    outlines = [plain_shape(rng, long) for long in (False, True)]
    tints = [colours.hsv(hue, 0.85, 0.8) for hue in rng.sample([0, 35, 125, 215, 290], 2)]
    finish = rng.choice(["flat", "flat", "outlined", "striped"])
    sprites = [
        figures.printed_shape(rng, each, tint, finish) for each in outlines for tint in tints
    ]
    return _of_symbols(rng, material, rng.sample(sprites, 4), bold=True)


def _coloured_cards(rng: Random, material: Material) -> TrialDeck:
    colour = colours.coloured_card(rng)
    return _of_symbols(rng, material, _any_icons(rng, material), colour, bold=True)


STYLES: Mapping[str, Callable[[Random, Material], TrialDeck]] = {
    "digits": _written({value: str(value) for value in VALUES}, ("14", "17", "+2")),
    "roman": _written(dict(enumerate(_ROMAN, start=1)), ("XII", "XIV", "XV")),
    "letters": _written(dict(enumerate("abcdefghkm")), ("r", "s", "x")),
    "pips": _pips,
    "icons": _icons,
    "one colour": _one_colour,
    "one shape": _one_shape,
    "shapes": _shapes,
    "coloured cards": _coloured_cards,
}
