"""Decks whose cards show symbols to count: `lucky`'s three kinds, or any other figures."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random

from tallycam.datasets import colours
from tallycam.datasets.artwork import arrangements, figures, ornament
from tallycam.datasets.artwork.backs import draw_back
from tallycam.datasets.artwork.card import Artwork, Blank, Spot
from tallycam.datasets.artwork.drawings import DRAWINGS, plain_shape
from tallycam.datasets.canvas import (
    Sprite,
    cut_out,
    draw_line,
    fill_polygon,
    paint,
    plain,
    rounded_rectangle,
    stamp,
)
from tallycam.datasets.colours import WHITE, Colour
from tallycam.datasets.material import Material
from tallycam.vision.cards import KINDS, OTHER, Image, Reading
from tallycam.vision.geometry import Points, as_points

MOST_OF_A_KIND = 8

# Hue in degrees, saturation and brightness.
_TINTS = {
    "mushroom": ((192, 232), (0.5, 1), (0.5, 1)),
    "pig": ((40, 58), (0.6, 1), (0.82, 1)),
    "sweep": ((-14, 12), (0.65, 1), (0.6, 1)),
}
_NATURAL: dict[str, Colour] = {
    "mushroom": (40, 40, 215),
    "pig": (190, 175, 250),
    "sweep": (45, 40, 40),
}


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    sprite: Sprite
    kind: str | None
    identity: int


def kind_tint(rng: Random, kind: str) -> Colour:
    if kind in _TINTS:
        return colours.hsv(*(rng.uniform(*span) for span in _TINTS[kind]))
    hue = rng.choice([rng.uniform(90, 155), rng.uniform(272, 305)])
    return colours.hsv(hue, rng.uniform(0.55, 1), rng.uniform(0.4, 0.85))


def _vividness(rng: Random) -> tuple[float, float]:
    return rng.uniform(0.55, 1), rng.uniform(0.5, 1)


class _CountingDeck:
    """What all decks of symbols share: the ground, the back and the printing of figures."""

    def __init__(self, rng: Random, material: Material, height: int) -> None:
        self.blank = Blank(rng, height)
        self._material = material
        self._seed = rng.getrandbits(48)
        self._rng = Random(self._seed + 1)
        self._spin = rng.choice([0, 15, 40, 180, 180])
        self._size_spread = rng.choice([0, 0, 0.1, 0.25, 0.4])
        self._ground = self._draw_ground(rng)

    def back(self) -> Artwork:
        return self._back

    @cached_property
    def _back(self) -> Artwork:
        return draw_back(Random(self._seed), self._material, self.blank)

    def _draw_ground(self, rng: Random) -> Image:
        size = self.blank.size
        tinted = rng.random() < 0.18
        ground = colours.mix(self.blank.paper, colours.pale(rng), 0.7 * tinted)
        picture = plain(size, ground)
        if rng.random() < 0.15:
            pattern = ornament.any_ornament(rng, size)
            paint(picture, pattern, colours.any_colour(rng), rng.uniform(0.04, 0.15))
        if rng.random() < 0.25:
            frame = rounded_rectangle(size, self.blank.radius, size[0] * rng.uniform(0.01, 0.04))
            stroke = size[0] * rng.uniform(0.006, 0.04)
            draw_line(picture, frame, stroke, colours.any_colour(rng), closed=True)
        return picture

    def _print(
        self, picture: Image, figure: Figure, at: Sequence[float], extent: float, angle: float
    ) -> Spot:
        width, height = self.blank.size
        stamp(picture, figure.sprite, (at[0], at[1]), extent, angle)
        return Spot(
            (at[0] / width, at[1] / height), extent / 2 / width, figure.kind, figure.identity
        )

    def _card(self, shown: Sequence[Figure], places: Points, extent: float) -> Artwork:
        rng, picture = self._rng, self._ground.copy()
        crowding = rng.uniform(0.8, 1.02)
        spots = []
        for figure, at, room in zip(
            shown, places.tolist(), arrangements.elbow_room(places), strict=True
        ):
            fitted = min(extent * (1 - self._size_spread * rng.random()), room * crowding)
            angle = rng.uniform(-self._spin, self._spin)
            spots.append(self._print(picture, figure, at, fitted, angle))
        return self._finished(picture, spots)

    def _finished(self, picture: Image, spots: Sequence[Spot]) -> Artwork:
        counts = Counter(spot.kind or OTHER for spot in spots)
        return Artwork(self.blank.cut(picture), Reading.symbols(counts), tuple(spots))

    def _spread(self, shown: Sequence[Figure], cells: int, in_rows: bool) -> Artwork:
        """A card with the figures at the size that would fit `cells` of them."""
        rng, (width, height) = self._rng, self.blank.size
        extent = min(math.sqrt(width * height / cells) * rng.uniform(0.62, 0.8), width * 0.4)
        if in_rows:
            places = arrangements.in_cells(rng, len(shown), cells, (width, height), width * 0.06)
        else:
            margin = extent * 0.5 + width * 0.045
            places = arrangements.scattered(rng, len(shown), (width, height), margin, extent * 1.1)
        return self._card(shown, places, extent)


class SymbolDeck(_CountingDeck):
    """One random design of `lucky`: blue mushrooms, yellow pigs and red sweeps."""

    def __init__(
        self, rng: Random, material: Material, height: int, true_figures: bool = False
    ) -> None:
        super().__init__(rng, material, height)
        natural = 6 if material.draws_figures else 0
        self.style = rng.choices(["tinted", "on discs", "natural"], [76, 18, natural])[0]
        self._finish = rng.choices([*figures.FINISHES], [*figures.FINISHES.values()])[0]
        # Any icon may stand in for a kind, so that the nets learn to count whatever is depicted.
        self._true_figures = self.style == "natural" or rng.random() < 0.5 or true_figures
        self._tints = {kind: kind_tint(rng, kind) for kind in (*KINDS, OTHER)}
        self._one_size = rng.random() < 0.5
        self._in_rows = rng.random() < 0.35
        self._figures: dict[str, Figure] = {}

    def symbols(self, counts: Mapping[str, int]) -> Artwork:
        """A new arrangement of that many of each kind; `other` is a green or purple figure."""
        shown = [self._figure(kind) for kind, count in counts.items() for _ in range(count)]
        self._rng.shuffle(shown)
        cells = max(len(shown), len(KINDS) * MOST_OF_A_KIND if self._one_size else 5)
        return self._spread(shown, cells, self._in_rows)

    def random_symbols(self) -> Artwork:
        rng = self._rng
        most = rng.choice([2, 4, MOST_OF_A_KIND, MOST_OF_A_KIND, MOST_OF_A_KIND])
        counts = {kind: rng.randint(0, most) for kind in KINDS}
        counts[OTHER] = rng.randint(1, 3) if rng.random() < 0.1 else 0
        return self.symbols(counts if any(counts.values()) else {rng.choice(KINDS): 1})

    def slap(self, kind: str) -> Artwork:
        """One big symbol: a slap card or a target."""
        rng = Random(self._seed + 2)  # so that the three share one design
        width, height = size = self.blank.size
        centre, tint, figure = (width / 2, height / 2), self._tints[kind], self._figure(kind)
        ground = rng.choices(["strong", "pale", "any", "paper"], [50, 28, 10, 12])[0]
        grounds = {"strong": tint, "pale": colours.mix(tint, WHITE, rng.uniform(0.45, 0.75))}
        grounds |= {"any": kind_tint(rng, OTHER), "paper": self.blank.paper}
        picture = plain(size, grounds[ground])
        if ground != "paper" and rng.random() < 0.3:
            paint(picture, ornament.any_ornament(rng, size), WHITE, rng.uniform(0.1, 0.35))
        extent = width * rng.uniform(0.56, 0.85)
        if ground == "strong" and rng.random() < 0.4:
            fill_polygon(picture, ornament.motif(rng, centre, width * 0.92), self.blank.paper)
            extent *= 0.8
        elif ground == "strong":
            figure = Figure(self._standing_out(rng, kind), kind, figure.identity + len(self._tints))
        self.blank.add_border(picture)
        spot = self._print(picture, figure, centre, extent, 0)
        return Artwork(self.blank.cut(picture), Reading.slap(kind), (spot,))

    def _standing_out(self, rng: Random, kind: str) -> Sprite:
        """The figure as it is printed on a ground of its own colour."""
        subject, tint = self._subject(kind, _NATURAL.get(kind, WHITE)), self._tints[kind]
        style = rng.choice(["natural", "natural", "inked", "shaded", "flat"])
        if style == "natural":
            return subject
        if style == "inked":
            return figures.tinted(rng, subject, colours.mix(tint, WHITE, rng.random()), style)
        ink = colours.legible_on(tint, rng.choice([WHITE, WHITE, tint, colours.dark(rng)]), 0.2)
        if style == "flat":
            return cut_out(subject[..., 3].copy(), ink)
        return figures.tinted(rng, subject, ink, style)

    def _figure(self, kind: str) -> Figure:
        if kind not in self._figures:
            identity = self._seed * 8 + [*self._tints].index(kind)
            self._figures[kind] = Figure(self._styled(Random(identity), kind), kind, identity)
        return self._figures[kind]

    def _styled(self, rng: Random, kind: str) -> Sprite:
        tint = self._tints[kind]
        if self.style == "on discs":
            disc = colours.mix(tint, WHITE, Random(self._seed).choice([0, 0, 0.2, 0.4]))
            return figures.on_disc(rng, self._subject(kind, _NATURAL.get(kind, WHITE)), disc)
        if self.style == "natural" and kind in _NATURAL:
            return self._subject(kind, _NATURAL[kind])
        if self._finish == "shaded" and self._is_drawn(kind):
            return self._subject(kind, tint)
        return figures.tinted(rng, self._subject(kind, tint), tint, self._finish)

    def _is_drawn(self, kind: str) -> bool:
        ours = self._true_figures and self._material.draws_figures and kind in DRAWINGS
        return ours and Random(f"{self._seed}{kind}").random() < 0.65

    def _subject(self, kind: str, colour: Colour) -> Sprite:
        """What the kind's symbol depicts; `colour` is for our own drawings only."""
        rng = Random(f"{kind}{self._seed}")
        if self._is_drawn(kind):
            return DRAWINGS[kind](rng, colour)
        depictions = self._material.figures.get(kind) if self._true_figures else None
        return figures.icon(rng.choice(depictions or self._material.icons))


class OtherSymbolDeck(_CountingDeck):
    """Other games' symbols: icons in their own colours, or plain shapes in several finishes."""

    def __init__(self, rng: Random, material: Material, height: int) -> None:
        super().__init__(rng, material, height)
        styles = ["icons", "one colour", "one shape", "shapes", "long shapes"]
        self.style = rng.choices(styles, [45, 15, 5, 10, 25])[0]
        hue = rng.uniform(0, 360)
        tints = [
            colours.legible_on(self.blank.paper, colours.hsv(hue + turn, *_vividness(rng)), 0.2)
            for turn in rng.sample(range(0, 360, 45), 4)
        ]
        self.figures = [
            Figure(sprite, OTHER if self.style == "long shapes" else None, self._seed * 8 + index)
            for index, sprite in enumerate(self._sprites(rng, tints))
        ]
        if rng.random() < (0.3 if self.style == "icons" else 0.08):
            self.print_on(colours.coloured_card(rng))

    def print_on(self, colour: Colour | None) -> None:
        """`None` is paper."""
        self._ground = plain(self.blank.size, colour) if colour else self._draw_ground(self._rng)

    def random_symbols(self) -> Artwork:
        rng = self._rng
        if self.style == "long shapes":
            return self._column(rng.choice(self.figures), rng.choice([1, 2, 3, 1, 2, 3, 4]))
        count = (
            rng.randint(1, arrangements.MOST_PIPS) if rng.random() < 0.55 else rng.randint(4, 22)
        )
        return self.symbols(rng.choices(rng.sample(self.figures, rng.randint(1, 4)), k=count))

    def symbols(self, shown: Sequence[Figure]) -> Artwork:
        rng, size = self._rng, self.blank.size
        if len(shown) <= arrangements.MOST_PIPS and rng.random() < 0.7:
            places = arrangements.as_pips(rng, len(shown), size)
            return self._card(shown, places, size[0] * rng.uniform(0.25, 0.46))
        return self._spread(shown, max(len(shown), rng.randint(5, 20)), rng.random() < 0.3)

    def pips(self, count: int) -> Artwork:
        """As on a die, with the same figure at the same size on every card."""
        places = arrangements.as_pips(self._rng, count, self.blank.size)
        extent = self.blank.size[0] * Random(self._seed).uniform(0.14, 0.34)
        return self._card(self.figures[:1] * count, places, extent)

    def lone(self, figure: Figure) -> Artwork:
        """One symbol, printed large."""
        width, height = self.blank.size
        middle = as_points([(width / 2, height / 2)])
        return self._card([figure], middle, width * self._rng.uniform(0.4, 0.8))

    def _sprites(self, rng: Random, tints: Sequence[Colour]) -> list[Sprite]:
        if "shapes" in self.style:
            long = self.style == "long shapes"
            outlines = [plain_shape(rng, long), plain_shape(rng, long=True)]
            looks = [*product(outlines, tints[:2], ["flat", "outlined", "striped"])]
            return [figures.printed_shape(rng, *look) for look in rng.sample(looks, len(tints))]
        icons = [figures.icon(path) for path in rng.sample(self._material.icons, len(tints))]
        finish, seed = rng.choice([*figures.FINISHES]), rng.random()
        if self.style == "one colour":
            return [figures.tinted(rng, icon, tints[0], finish) for icon in icons]
        if self.style == "one shape":
            return [figures.tinted(Random(seed), icons[0], tint, finish) for tint in tints]
        return icons

    def _column(self, figure: Figure, count: int) -> Artwork:
        rng, (width, height) = self._rng, self.blank.size
        thickness = figure.sprite.shape[0] / figure.sprite.shape[1]
        spacing = thickness * rng.uniform(1.05, 1.4)
        extent = min(width * rng.uniform(0.55, 0.82), height * 0.88 / (max(count, 3) * spacing))
        picture = self._ground.copy()
        places = arrangements.in_a_column(count, (width, height), extent * spacing)
        spots = [self._print(picture, figure, at, extent, 0) for at in places.tolist()]
        return self._finished(picture, spots)
