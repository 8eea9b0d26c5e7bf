"""Each card's design as SVG, in millimetres round its middle, using the shapes in artwork.svg.

It shares nothing with the artwork that the nets are trained on, so reading it is a fair test.
"""

import colorsys
import itertools
import random
from dataclasses import dataclass

from tallycam.datasets.printing.makeup import COPIES, PrintedCard
from tallycam.vision.cards import Face, Reading

BORDER = 2.5
"""White all round, so that a cut may be a little off."""

_FIGURE_RADIUS = 50
_LARGEST_SYMBOL_RADIUS = 8.0
_SYMBOL_LAYOUTS = ((2, 3), (3, 4), (3, 5), (4, 5), (4, 6))
_GROUNDS = {
    "mushroom": ("#5aa5f0", "#e3f1ff"),
    "pig": ("#f9cb2e", "#fff8d6"),
    "sweep": ("#ec5a50", "#ffe8e3"),
}
_ADVANCES = {"-": 56, "1": 54}
_USUAL_ADVANCE = 76
_BACK_INK, _BACK_GROUND = "#8d7fc4", "#3d3270"


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: float


def face(card: PrintedCard, size: Size) -> str:
    reading = card.reading
    if reading.face is Face.SYMBOLS:
        return _symbols(reading, size)
    if reading.value is not None:
        return _number(reading.value, size)
    return _big_symbol(str(reading.symbol), size, is_target=card.is_target)


def back(size: Size) -> str:
    """A lattice of diamonds."""
    half_width, half_height = size.width / 2 - 2 * BORDER, size.height / 2 - 2 * BORDER
    across, down = half_width / 5, half_height / 6
    diamonds = "".join(
        f"M{column * across - across:.2f} {row * down:.2f}"
        f"l{across:.2f} {-down:.2f}l{across:.2f} {down:.2f}l{-across:.2f} {down:.2f}Z"
        for column in range(-4, 5, 2)
        for row in range(-5, 6, 2)
    )
    lattice = f'<path d="{diamonds}" fill="none" stroke="{_BACK_INK}" stroke-width="0.5"/>'
    return _panel(size, _BACK_GROUND) + lattice


def token(number: int, x: float, y: float, radius: float) -> str:
    """Round, so that nobody takes it for a card."""
    disc = _disc(radius, "#dff3e4", 'stroke="#17694d" stroke-width="0.6"')
    numeral = _numeral(number, "#17694d", 0, 0, height=radius * 0.9)
    return f'<g transform="translate({x:.2f} {y:.2f})">{disc}{numeral}</g>'


def _symbols(reading: Reading, size: Size) -> str:
    """Scattered over the loosest grid that has room for them, so that none touch."""
    kinds = [kind for kind, count in reading.counts for _ in range(count)]
    rng = random.Random(" ".join(kinds))
    columns, rows = next((c, r) for c, r in _SYMBOL_LAYOUTS if c * r >= len(kinds))
    across, down = (size.width - 3 * BORDER) / columns, (size.height - 3 * BORDER) / rows
    radius = min(_LARGEST_SYMBOL_RADIUS, 0.47 * across, 0.47 * down)
    cells = rng.sample(list(itertools.product(range(columns), range(rows))), len(kinds))
    drawn = []
    for kind, (column, row) in zip(kinds, cells, strict=True):
        x = (column - (columns - 1) / 2) * across + rng.uniform(-1, 1) * (across / 2 - radius)
        y = (row - (rows - 1) / 2) * down + rng.uniform(-1, 1) * (down / 2 - radius)
        drawn.append(_use(kind, x, y, radius / _FIGURE_RADIUS, rng.uniform(0, 360)))
    return _panel(size, "none", 'stroke="#d9d4c7" stroke-width="0.35"') + "".join(drawn)


def _big_symbol(kind: str, size: Size, *, is_target: bool) -> str:
    """A target has a dark frame, to tell it from a slap card when sorting."""
    ground, glow = _GROUNDS[kind]
    radius = size.width * 0.385
    disc = _disc(radius, glow, 'stroke="#ffffff" stroke-width="0.8"')
    frame = 'stroke="#30303a" stroke-width="1.2"' if is_target else ""
    return _panel(size, ground, frame) + disc + _use(kind, scale=0.9 * radius / _FIGURE_RADIUS)


def _number(value: int, size: Size) -> str:
    """Low values, which are good, are blue; high ones are red."""
    hue = 0.62 * (max(COPIES) - value) / (max(COPIES) - min(COPIES))
    ground, petal, ink = (_colour(hue, lightness) for lightness in (0.68, 0.82, 0.17))
    petals = "".join(_use("petal", scale=size.width / 236, turn=turn) for turn in range(0, 360, 20))
    disc = _disc(size.width * 0.335, "#fffdf7")
    small = _numeral(value, ink, -size.width / 2 + 8.5, -size.height / 2 + 7.5, height=5)
    return (
        f'{_panel(size, ground)}<g fill="{petal}">{petals}</g>{disc}'
        f"{_numeral(value, ink, 0, 0, height=size.width * 0.36)}"
        f'{small}<g transform="rotate(180)">{small}</g>'
    )


def _numeral(value: int, ink: str, x: float, y: float, height: float) -> str:
    advances = [_ADVANCES.get(sign, _USUAL_ADVANCE) for sign in str(value)]
    strokes, left = [], -sum(advances) / 2
    for sign, advance in zip(str(value), advances, strict=True):
        strokes.append(_use("minus" if sign == "-" else f"digit{sign}", left + advance / 2))
        left += advance
    if value in (6, 9):
        strokes.append(_use("underline"))
        y -= height * 0.08
    return (
        f'<g transform="translate({x:.2f} {y:.2f}) scale({height / 100:.4f})" fill="none" '
        f'stroke="{ink}" stroke-width="17" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(strokes)}</g>"
    )


def _use(shape: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    place = f"translate({x:.2f} {y:.2f}) rotate({turn:.0f}) scale({scale:.4f})"
    return f'<g transform="{place}"><use href="#{shape}"/></g>'


def _panel(size: Size, fill: str, style: str = "") -> str:
    width, height = size.width - 2 * BORDER, size.height - 2 * BORDER
    place = f'x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}"'
    return f'<rect {place} rx="{BORDER}" fill="{fill}" {style}/>'


def _disc(radius: float, fill: str, style: str = "") -> str:
    return f'<circle r="{radius:.2f}" fill="{fill}" {style}/>'


def _colour(hue: float, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue, lightness, 0.72)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
