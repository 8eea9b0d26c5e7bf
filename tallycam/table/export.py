"""A game's score sheet, as rows and as CSV."""

import csv
import io
import unicodedata

from tallycam.engine.lucky import TARGETS, Lucky, SetPile, Settle
from tallycam.engine.rounds import GridGame
from tallycam.table.table import Snapshot

Row = list[str | int]

CSV_ENCODING = "utf-8-sig"
"""Without the byte order mark, Excel garbles accented names."""
_FORMULA_STARTS = ("=", "+", "-", "@")


def score_sheet(game: Snapshot) -> list[Row]:
    """Headings, then a row for each round or card, then the totals."""
    state = game.states[-1]
    return _rounds(state) if isinstance(state, GridGame) else _cards(game)


def to_csv(game: Snapshot) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in score_sheet(game))
    return sheet.getvalue()


def _as_text(cell: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running a name as a formula.

    Where the list separator is a semicolon, a cell can also begin after one.
    """
    if isinstance(cell, int):
        return cell
    return ";".join("'" * _is_formula(part) + part for part in cell.split(";"))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_STARTS)


def _rounds(state: GridGame) -> list[Row]:
    rows: list[Row] = [["round", *state.setup.names, "finisher"]]
    for number, played in enumerate(state.rounds, 1):
        scores = ["" if name in played.unscored else n for name, n in played.scores.items()]
        rows.append([number, *scores, played.finisher or ""])
    return [*rows, ["total", *state.scores.values(), ""]]


def _cards(game: Snapshot) -> list[Row]:
    """Each row has the piles as they were once its card was settled."""
    states = [state for state in game.states if isinstance(state, Lucky)]
    rows: list[Row] = [["card", *TARGETS, "slap", *states[0].setup.names, "jackpot", "deck"]]
    no_card = [""] * (len(TARGETS) + 1)
    settled = 0
    for event, state in zip(game.events, states[1:], strict=True):
        if isinstance(event, SetPile):
            rows.append(["recount", *no_card, *_piles(state)])
        elif isinstance(event, Settle) and state.ruling is not None:
            settled += 1
            card = state.ruling.card
            counts = [card.counts[target] if card.counts else "" for target in TARGETS]
            rows.append([settled, *counts, card.slap or "", *_piles(state)])
    return [*rows, ["total", *no_card, *_piles(states[-1])]]


def _piles(state: Lucky) -> Row:
    return [*state.scores.values(), state.jackpot, state.deck]
