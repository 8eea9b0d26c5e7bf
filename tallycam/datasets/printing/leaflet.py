"""The last page of a printed game: its rules, and its lucky-number tokens to cut off."""

import textwrap
from html import escape

from tallycam.datasets.printing import faces
from tallycam.datasets.printing.faces import Size
from tallycam.engine import Game
from tallycam.language import Language, Phrase
from tallycam.table.family import leaflet_of

TOKEN_SETS = 3
"""More than one, so that players can share a number."""

_HEADING, _TEXT, _LEADING = 9.0, 4.8, 1.35
_INDENT = 8.0
_LETTER_WIDTH = 0.54  # Of Helvetica's size, on average, with room to spare.


def page(game: Game, area: Size, language: Language) -> str:
    """As SVG, in millimetres from the area's top left."""
    leaflet = leaflet_of(game)
    heading = Phrase("How to play {game}")(game=leaflet.title).text(language)
    rules = [(f"{number}.", rule) for number, rule in enumerate(leaflet.rules, 1)]
    rules += [("+", leaflet.options[option]) for option in leaflet.in_plain_sight]
    drawn, y = _text(heading, 0, _HEADING, _HEADING), 2 * _HEADING
    for mark, rule in rules:
        drawn += _text(mark, 0, y)
        letters = int((area.width - _INDENT) / (_TEXT * _LETTER_WIDTH))
        for line in textwrap.wrap(rule.text(language), letters):
            drawn += _text(line, _INDENT, y)
            y += _TEXT * _LEADING
        y += _TEXT / 2
    return drawn + (_tokens(game.box.numbers, area, language) if game.box.numbers else "")


def _tokens(numbers: range, area: Size, language: Language) -> str:
    pitch = area.width / len(numbers)
    top = area.height - TOKEN_SETS * pitch
    how = Phrase("Lucky numbers: deal one set round the table, face up.")
    tokens = (
        faces.token(number, (column + 0.5) * pitch, top + (row + 0.5) * pitch, pitch * 0.46)
        for row in range(TOKEN_SETS)
        for column, number in enumerate(numbers)
    )
    return _text(how.text(language), 0, top - _TEXT) + "".join(tokens)


def _text(text: str, x: float, y: float, size: float = _TEXT) -> str:
    return f'<text x="{x}" y="{y:.2f}" font-size="{size}">{escape(text)}</text>'
