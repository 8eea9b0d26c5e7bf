"""Lays a deck out on sheets of paper, with cut marks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files

from tallycam.datasets.printing import faces, leaflet, pdf
from tallycam.datasets.printing.faces import Size
from tallycam.datasets.printing.makeup import PrintedCard, knock_cards, lucky_cards
from tallycam.engine import Game
from tallycam.language import Language

PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
BLOCK = Size(180, 252)
"""The cards of one sheet, edge to edge, in its middle. It fits both papers."""

_MARK_GAP, _MARK_LENGTH, _MARK_WIDTH = 1.5, 4.0, 0.15
_CAPTION_SIZE = 2.5


@dataclass(frozen=True, slots=True)
class PracticeDeck:
    cards: Callable[[], list[PrintedCard]]
    side_by_side: int
    """A sheet holds this many rows of this many cards."""

    @property
    def card_size(self) -> Size:
        return Size(BLOCK.width / self.side_by_side, BLOCK.height / self.side_by_side)

    def sheets(self) -> list[list[PrintedCard]]:
        cards, a_sheet = self.cards(), self.side_by_side**2
        return [cards[first : first + a_sheet] for first in range(0, len(cards), a_sheet)]


DECKS = {"lucky": PracticeDeck(lucky_cards, 3), "knock": PracticeDeck(knock_cards, 4)}


def deck_pdf(
    game: str, paper: str = "a4", *, backs: bool = True, language: Language = Language.ENGLISH
) -> bytes:
    """A whole game: its cards, and last a page with its rules and any tokens.

    With `backs`, each sheet of cards is followed by its reverse, for printing on both sides.
    """
    deck, page = DECKS[game], PAPERS[paper]
    sheets, sides = deck.sheets(), []
    for number, cards in enumerate(sheets, start=1):
        fronts = _laid_out(page, deck, [faces.face(card, deck.card_size) for card in cards])
        caption = f"tallycam {game}, sheet {number} of {len(sheets)}"
        sides.append(fronts + _cut_marks(page, deck, caption))
        if backs:
            designs = [faces.back(deck.card_size)] * len(cards)
            sides.append(_laid_out(page, deck, designs, reverse=True))
    margins = (page.width - BLOCK.width) / 2, (page.height - BLOCK.height) / 2
    rules = leaflet.page(Game(game), BLOCK, language)
    sides.append(f'<g transform="translate({margins[0]} {margins[1]})">{rules}</g>')
    artwork = files(__package__).joinpath("artwork.svg").read_text("utf-8")
    drawings = (artwork.replace("</svg>", f"{side}</svg>") for side in sides)
    return pdf.document(f"tallycam practice deck: {game}", page.width, page.height, drawings)


def _laid_out(
    page: Size, deck: PracticeDeck, designs: Sequence[str], *, reverse: bool = False
) -> str:
    size, middle = deck.card_size, (deck.side_by_side - 1) / 2
    cards = ""
    for index, design in enumerate(designs):
        row, column = divmod(index, deck.side_by_side)
        x = page.width / 2 + (column - middle) * size.width * (-1 if reverse else 1)
        y = page.height / 2 + (row - middle) * size.height
        cards += f'<g transform="translate({x:.3f} {y:.3f})">{design}</g>'
    return cards


def _cut_marks(page: Size, deck: PracticeDeck, caption: str) -> str:
    """Firm in the margins for a trimmer, and faint across the sheet for scissors."""
    left, top = (page.width - BLOCK.width) / 2, (page.height - BLOCK.height) / 2
    right, bottom = left + BLOCK.width, top + BLOCK.height
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    faint = firm = ""
    for cut in range(deck.side_by_side + 1):
        x, y = left + cut * deck.card_size.width, top + cut * deck.card_size.height
        faint += f"M{x} {top}V{bottom}M{left} {y}H{right}"
        firm += f"M{x} {top - far}V{top - near}M{x} {bottom + near}V{bottom + far}"
        firm += f"M{left - far} {y}H{left - near}M{right + near} {y}H{right + far}"
    return (
        f'<g fill="none" stroke-width="{_MARK_WIDTH}">'
        f'<path d="{faint}" stroke="#dcdcdc"/><path d="{firm}" stroke="#000000"/></g>'
        f'<text x="{left + near}" y="{bottom + far}" font-size="{_CAPTION_SIZE}">{caption}</text>'
    )
