"""Lays a deck out on sheets of paper, with cut marks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files

from fpdf import FPDF

from tallycam.datasets.printing import faces
from tallycam.datasets.printing.faces import Size
from tallycam.datasets.printing.makeup import PrintedCard, knock_cards, lucky_cards

PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
BLOCK = Size(180, 252)
"""The cards of one sheet, edge to edge, in its middle. It fits both papers."""

_MARK_GAP, _MARK_LENGTH = 1.5, 4.0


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


def deck_pdf(game: str, paper: str = "a4", *, backs: bool = False) -> bytes:
    """With `backs`, each sheet is followed by its reverse, for printing on both sides."""
    deck, page = DECKS[game], PAPERS[paper]
    pdf = FPDF(format=(page.width, page.height))
    pdf.set_title(f"tallycam practice deck: {game}")
    pdf.set_font("helvetica", size=7)
    sheets = deck.sheets()
    for number, cards in enumerate(sheets, start=1):
        _add_page(pdf, deck, [faces.face(card, deck.card_size) for card in cards])
        _add_cut_marks(pdf, deck, f"tallycam {game}, sheet {number} of {len(sheets)}")
        if backs:
            _add_page(pdf, deck, [faces.back(deck.card_size)] * len(cards), reverse=True)
    return bytes(pdf.output())


def _add_page(
    pdf: FPDF, deck: PracticeDeck, designs: Sequence[str], *, reverse: bool = False
) -> None:
    pdf.add_page()
    size, middle = deck.card_size, (deck.side_by_side - 1) / 2
    cards = ""
    for index, design in enumerate(designs):
        row, column = divmod(index, deck.side_by_side)
        x = pdf.w / 2 + (column - middle) * size.width * (-1 if reverse else 1)
        y = pdf.h / 2 + (row - middle) * size.height
        cards += f'<g transform="translate({x:.3f} {y:.3f})">{design}</g>'
    svg = files(__package__).joinpath("artwork.svg").read_text("utf-8")
    svg = svg.replace("<svg ", f'<svg viewBox="0 0 {pdf.w:.3f} {pdf.h:.3f}" ')
    pdf.image(svg.replace("</svg>", f"{cards}</svg>").encode(), 0, 0, pdf.w, pdf.h)


def _add_cut_marks(pdf: FPDF, deck: PracticeDeck, caption: str) -> None:
    """Firm in the margins for a trimmer, and faint across the sheet for scissors."""
    left, top = (pdf.w - BLOCK.width) / 2, (pdf.h - BLOCK.height) / 2
    right, bottom = left + BLOCK.width, top + BLOCK.height
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    pdf.set_line_width(0.15)
    for cut in range(deck.side_by_side + 1):
        x, y = left + cut * deck.card_size.width, top + cut * deck.card_size.height
        pdf.set_draw_color(220)
        pdf.line(x, top, x, bottom)
        pdf.line(left, y, right, y)
        pdf.set_draw_color(0)
        pdf.line(x, top - far, x, top - near)
        pdf.line(x, bottom + near, x, bottom + far)
        pdf.line(left - far, y, left - near, y)
        pdf.line(right + near, y, right + far, y)
    pdf.text(left + near, bottom + far, caption)
