"""Decks of number cards and number tiles."""

from functools import cached_property
from random import Random

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.backs import draw_back
from tallycam.datasets.artwork.card import Artwork, Blank, Numeral
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import NumeralStyle, any_font, any_word, written
from tallycam.datasets.artwork.pictures import Glyph, Picture
from tallycam.datasets.canvas import (
    Sprite,
    circle,
    clouds,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    fill_polygon,
    lay,
    paint,
    plain,
    rectangle,
    rounded_rectangle,
    stamp,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour
from tallycam.datasets.material import Material
from tallycam.vision.cards import UNKNOWN, VALUES, Image, Point, Reading
from tallycam.vision.geometry import Points

_CORNER_LAYOUTS: dict[tuple[tuple[int, int], ...], int] = {
    ((0, 0), (1, 1)): 60,
    ((0, 0), (1, 0), (1, 1), (0, 1)): 28,
    ((0, 0), (1, 0)): 5,
    ((1, 0), (0, 1)): 4,
    ((0, 0),): 3,
}
_SUIT_HUES = (0, 55, 130, 220)


class NumberDeck:
    """One random design, drawn `height` pixels tall. A face is the same every time it is drawn."""

    _corners: tuple[tuple[int, int], ...]
    _plate: Points | None

    def __init__(self, rng: Random, material: Material, height: int, tile: bool = False) -> None:
        self.blank = Blank(rng, height, tile)
        self.style = NumeralStyle(rng, material)
        self._material = material
        self._seed = rng.getrandbits(48)
        self._shown: dict[str, Picture] = {}
        self._faces: dict[tuple[str, int], Artwork] = {}
        self._choose_layout(rng)
        self._choose_colours(rng)
        self._choose_decoration(rng)

    def face(self, value: int, suit: int = 0) -> Artwork:
        """A value outside the readers' range gives a card whose truth is `unknown`."""
        reading = Reading.number(value) if value in VALUES else UNKNOWN
        return self._face(Picture.of_text(str(value)), reading, suit)

    def picture_face(self, picture: Picture, suit: int = 0) -> Artwork:
        """A card of this deck that shows no value. Each of four suits has its own colour."""
        return self._face(picture, UNKNOWN, suit)

    def odd_face(self, text: str) -> Artwork:
        return self.picture_face(Picture.of_text(text))

    def print_on_discs(self, rng: Random) -> None:
        """Plain numerals on a dark disc, which may be small, in the middle of a rosette."""
        width, height = self.blank.size
        across = rng.uniform(0.34, 0.75)
        self._centre_on(circle((width / 2, height / 2), width * across))
        self._plate_ink, self._plate_is_ring, self._ink = "dark", False, "light"
        self._pattern = ornament.rosette(rng, self.blank.size) if rng.random() < 0.7 else None
        self._main_room = across * rng.uniform(0.65, 0.85)
        self._main_height = max(across * rng.uniform(0.45, 0.68) * self.blank.aspect, 0.13)
        self.style.outlined = self.style.hollow = False

    def print_in_ovals(self, rng: Random) -> None:
        """Outlined numerals in a slanted oval on a strong colour, as shedding games have them."""
        width, height = self.blank.size
        size = width * rng.uniform(0.62, 0.78), height * rng.uniform(0.7, 0.86)
        self._centre_on(ellipse((width / 2, height / 2), *size, rng.uniform(15, 35)))
        self._ground, self._plate_ink, self._corner_ink = "colour", "light", "light"
        self._plate_is_ring, self._pattern = rng.random() < 0.5, None
        self._ink = "light" if self._plate_is_ring else "colour"
        self._main_room, self._main_height = rng.uniform(0.45, 0.62), rng.uniform(0.26, 0.42)
        self._corners, self._corner_plates = ((0, 0), (1, 1)), False
        self.style.outlined, self.style.hollow = rng.random() < 0.8, False

    def _centre_on(self, plate: Points) -> None:
        self.layout, self._main_y, self._plate = "middle", 0.5, plate

    def back(self) -> Artwork:
        return self._back

    @cached_property
    def _back(self) -> Artwork:
        return draw_back(Random(self._seed), self._material, self.blank)

    def _choose_layout(self, rng: Random) -> None:
        tile = self.blank.tile
        shares = [15, 85, 0, 0] if tile else [72, 5, 5, 18]
        self.layout = rng.choices(["middle", "high", "two-headed", "corners only"], shares)[0]
        middle, corners_only = self.layout == "middle", self.layout == "corners only"
        self._main_y = 0.5 if middle or corners_only else rng.uniform(0.26, 0.37)
        self._main_height = rng.uniform(0.22, 0.55) if middle else rng.uniform(0.2, 0.36)
        self._main_room = rng.uniform(0.55, 0.86)
        self._corners = ()
        if corners_only or (middle and not tile and rng.random() < 0.65):
            self._corners = rng.choices([*_CORNER_LAYOUTS], [*_CORNER_LAYOUTS.values()])[0]
        self._corner_height = rng.uniform(0.11, 0.2) if corners_only else rng.uniform(0.08, 0.15)
        self._corner_inset = rng.uniform(0.025, 0.12)
        self._low_corners_turned = rng.random() < 0.92
        if self._corners:
            self._main_height = min(self._main_height, 0.47)

    def _choose_colours(self, rng: Random) -> None:
        shares = [92, 2, 2, 4] if self.blank.tile else [28, 50, 14, 8]
        self._ground = rng.choices(["paper", "colour", "pale", "dark"], shares)[0]
        self._hue, self._hue_step = rng.uniform(0, 360), rng.choice([17, 24, -20, 90, 137])
        self._saturation, self._brightness = rng.uniform(0.55, 1), rng.uniform(0.6, 1)
        self._dark = colours.dark(rng)
        self._ink = rng.choice(["colour", "colour", "dark", "light"])
        self._corner_ink = rng.choice([self._ink, "dark", "light"])
        self._contrast = rng.uniform(0.17, 0.4) if self._ground == "paper" else 0.35

    def _choose_decoration(self, rng: Random) -> None:
        width, height = size = self.blank.size
        decorated = not self.blank.tile or self._ground != "paper"
        self._shading = clouds(rng, size, 2) if decorated and rng.random() < 0.25 else None
        self._pattern = (
            ornament.any_ornament(rng, size) if decorated and rng.random() < 0.6 else None
        )
        self._pattern_ink = rng.choice(["light", "light", "dark", "colour"])
        self._pattern_opacity = rng.uniform(0.15, 0.6)
        self._plate = None
        self._plate_ink = rng.choice(["dark", "dark", "light", "light", "colour"])
        self._plate_is_ring = rng.random() < 0.2
        self._corner_plates = rng.random() < 0.25
        self._framed = decorated and rng.random() < 0.2
        centre = width / 2, height * self._main_y
        if decorated and self.layout == "corners only" and rng.random() < 0.6:
            self._plate = ornament.motif(rng, centre, width * rng.uniform(0.25, 0.7))
        elif decorated and self.layout == "middle" and rng.random() < 0.18:
            self._plate = ellipse(centre, width * 0.72, height * 0.8, rng.uniform(-35, 35))
        elif decorated and self.layout == "middle" and rng.random() < 0.42:
            across = rng.uniform(0.55, 0.92)
            scallops = rng.choice([0, 0, rng.uniform(0.05, 0.2)])
            self._plate = ornament.flower(centre, width * across, rng.randint(5, 16), scallops)
            if rng.random() < 0.15:
                span = width * across * 1.12
                self._plate = ellipse(centre, span, span, 90, rng.choice([4, 6]))
            self._main_room = across * 0.72
            self._main_height = min(self._main_height, across * 0.62 * self.blank.aspect)

    def _face(self, shown: Picture, reading: Reading, suit: int) -> Artwork:
        if (shown.name, suit) not in self._faces:
            first = self._shown.setdefault(shown.name, shown)
            self._faces[shown.name, suit] = self._draw(first, reading, suit)
        return self._faces[shown.name, suit]

    def _draw(self, shown: Picture, reading: Reading, suit: int) -> Artwork:
        hue = self._hue + self._hue_step * (reading.value or 0) + _SUIT_HUES[suit]
        inks = {
            "colour": colours.hsv(hue, self._saturation, self._brightness),
            "light": self.blank.paper,
            "dark": self._dark,
        }
        picture, ground = self._draw_ground(inks)
        behind_main = self._draw_plate(picture, inks) or ground
        self.blank.add_border(picture)
        self._draw_extras(picture, ground, shown.figure)
        numerals: list[Numeral] = []
        if shown.middle is not None and self.layout != "corners only":
            numerals += self._draw_main(picture, shown.middle, inks[self._ink], behind_main)
        if shown.corner is not None and self._corners:
            numerals += self._draw_corners(picture, shown.corner, inks[self._corner_ink], ground)
        return Artwork(
            self.blank.cut(picture),
            reading,
            numerals=tuple(numerals),
            six_or_nine=shown.name in ("6", "9") and not self._shows_its_top(),
            name=shown.name,
        )

    def _shows_its_top(self) -> bool:
        """By a mark, or by numerals that read upright only at the top end."""
        if self.style.mark != "none" or self.layout in ("high", "two-headed"):
            return True
        low_corners = any(low for _, low in self._corners)
        return bool(self._corners) and (self._low_corners_turned or not low_corners)

    def _draw_ground(self, inks: dict[str, Colour]) -> tuple[Image, Colour]:
        size = self.blank.size
        pale = colours.mix(inks["colour"], WHITE, 0.65)
        ground = (inks | {"paper": inks["light"], "pale": pale})[self._ground]
        picture = plain(size, ground)
        if self._shading is not None:
            darker, lighter = colours.mix(ground, BLACK, 0.4), colours.mix(ground, WHITE, 0.5)
            picture = duotone(self._shading, darker, lighter)
        if self._pattern is not None:
            thread = inks[self._pattern_ink]
            thread = thread if thread != ground else colours.mix(inks["colour"], BLACK, 0.3)
            paint(picture, self._pattern, thread, self._pattern_opacity)
            ground = colours.mix(ground, thread, self._pattern_opacity * self._pattern.mean() / 255)
        if self._framed:
            frame = rounded_rectangle(size, self.blank.radius, size[0] * 0.05)
            draw_line(picture, frame, size[0] * 0.02, inks["colour"], closed=True)
        return picture, ground

    def _draw_plate(self, picture: Image, inks: dict[str, Colour]) -> Colour | None:
        """Returns the colour that now lies behind the main numeral, if it changed."""
        if self._plate is None:
            return None
        colour = inks[self._plate_ink]
        if self._plate_is_ring:
            draw_line(picture, self._plate, self.blank.size[0] * 0.03, colour, closed=True)
            return None
        fill_polygon(picture, self._plate, colour)
        return colour

    def _draw_extras(self, picture: Image, ground: Colour, figure: Sprite | None) -> None:
        rng = Random(self._seed)  # so that every face of the deck gets the same extras
        width, height = self.blank.size
        main = width / 2, height * self._main_y
        if self.blank.tile:
            shade = colours.mix(ground, BLACK, 0.16 * rng.random() ** 2)
            hollow = circle(main, width * rng.uniform(0.75, 0.9))
            draw_line(picture, hollow[: rng.randint(10, 32)], width * 0.02, shade)
            edge = rounded_rectangle(self.blank.size, self.blank.radius)
            draw_line(picture, edge, width * rng.uniform(0.01, 0.07), shade, closed=True)
        if self.layout == "high" and rng.random() < 0.75:
            emblem = written(any_font(rng, self._material), any_word(rng, 5, 9))
            extent = width * rng.uniform(0.5, 0.75)
            if rng.random() < 0.35:
                emblem, extent = icon(rng.choice(self._material.icons))[..., 3].copy(), extent / 2
            strength = rng.uniform(0.08, 0.3) if rng.random() < 0.7 else 0.9
            sprite = cut_out(emblem, rng.choice([BLACK, colours.vivid(rng)]), strength)
            stamp(picture, sprite, (width / 2, height * rng.uniform(0.72, 0.86)), extent)
        if not self.blank.tile and rng.random() < 0.2:
            self._draw_trim(rng, picture, ground)
        if figure is not None:
            stamp(picture, figure, main, min(width * rng.uniform(0.5, 1.05), main[1] * 1.6))
        elif self.layout == "corners only" and rng.random() < 0.35:
            emblem = icon(rng.choice(self._material.icons))
            stamp(picture, emblem, main, width * rng.uniform(0.4, 0.65))

    def _draw_trim(self, rng: Random, picture: Image, ground: Colour) -> None:
        """Pips or a word at both ends, which are neither symbols to count nor numerals."""
        width, height = self.blank.size
        trim, extent, count = (
            icon(rng.choice(self._material.icons)),
            rng.uniform(0.07, 0.14),
            rng.randint(1, 4),
        )
        if rng.random() < 0.35:
            word = written(any_font(rng, self._material), any_word(rng, 4, 7))
            trim, extent, count = cut_out(word, colours.legible_on(ground, self._dark)), 0.34, 1
        row = [(0.5 + (index - (count - 1) / 2) * extent, 0.1) for index in range(count)]
        under_the_corner = [(0.17, 0.28)]
        for x, y in under_the_corner if count == 1 and extent < 0.2 else row:
            stamp(picture, trim, (x * width, y * height), extent * width)
            stamp(picture, trim, ((1 - x) * width, (1 - y) * height), extent * width, 180)

    def _printed(self, glyph: Glyph, ink: Colour, ground: Colour) -> tuple[Sprite, float]:
        if isinstance(glyph, str):
            return self.style.print(glyph, *self._inks_on(ground, ink))
        return self.style.print_shape(glyph, *self._inks_on(ground, ink))

    def _inks_on(self, ground: Colour, ink: Colour) -> tuple[Colour, Colour]:
        """For a glyph and for its outline."""
        if self.style.outlined and not self.style.hollow:
            edge = self._dark if colours.lightness(ink) > 0.4 else self.blank.paper
            if abs(colours.lightness(edge) - colours.lightness(ground)) > 0.3:
                return ink, edge
        contrast = max(self._contrast, 0.42 if self._pattern is not None else 0)
        ink = colours.legible_on(ground, ink, contrast)
        return ink, colours.legible_on(ink, ground, 0.35)

    def _draw_main(
        self, picture: Image, glyph: Glyph, ink: Colour, ground: Colour
    ) -> list[Numeral]:
        printed = self._printed(glyph, ink, ground)
        size = self._fitted(printed, self._main_height, self._main_room)
        numerals = [Numeral((0.5, self._main_y), size, False)]
        if self.layout == "two-headed":
            numerals.append(Numeral((0.5, 1 - self._main_y), size, True))
        for numeral in numerals:
            self._place(picture, printed, numeral)
        return numerals

    def _draw_corners(
        self, picture: Image, glyph: Glyph, ink: Colour, ground: Colour
    ) -> list[Numeral]:
        width, height = self.blank.size
        printed = self._printed(glyph, ink, self.blank.paper if self._corner_plates else ground)
        size = self._fitted(printed, self._corner_height, 0.3)
        x = self._corner_inset + max(size[0], 0.12) / 2
        y = self._corner_inset * self.blank.aspect + size[1] / 2 + 0.01
        numerals = [
            Numeral(
                (1 - x if right else x, 1 - y if low else y),
                size,
                bool(low) and self._low_corners_turned,
            )
            for right, low in self._corners
        ]
        for numeral in numerals:
            if self._corner_plates:
                centre = numeral.at[0] * width, numeral.at[1] * height
                across = 1.45 * max(size[0] * width, size[1] * height)
                fill_polygon(picture, ellipse(centre, across, across), self.blank.paper)
            self._place(picture, printed, numeral)
        return numerals

    def _fitted(self, printed: tuple[Sprite, float], height: float, room: float) -> Point:
        """The digits' size on the card: squeezed, then shrunk, until they fit the room."""
        sprite, share = printed
        ink_width = max(sprite.shape[1] - 2 * NumeralStyle.PADDING, 4)
        width = height * ink_width / (len(sprite) * share) / self.blank.aspect
        return min(width, room), height * min(1, room / width / 0.78)

    def _place(self, picture: Image, printed: tuple[Sprite, float], numeral: Numeral) -> None:
        sprite, share = printed
        width, height = self.blank.size
        ink_width = max(sprite.shape[1] - 2 * NumeralStyle.PADDING, 4)
        quad = rectangle(
            (numeral.at[0] * width, numeral.at[1] * height),
            numeral.size[0] * width * sprite.shape[1] / ink_width,
            numeral.size[1] * height / share,
            180 * numeral.upside_down,
        )
        lay(picture, sprite, quad)
