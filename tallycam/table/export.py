"""A game's score sheet, as rows and as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from tallycam.table.family import Row, family_of
from tallycam.table.table import Snapshot

CSV_ENCODING = "utf-8-sig"
"""Without the byte order mark, Excel garbles accented names."""
_FORMULA_STARTS = ("=", "+", "-", "@")


def score_sheet(game: Snapshot) -> list[Row]:
    """Headings, then a row for each round or card, then the totals."""
    return family_of(game.states[0].setup.game).sheet(game.events, game.states)


def to_csv(game: Snapshot) -> str:
    return as_csv(score_sheet(game))


def as_csv(rows: Iterable[Row]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return sheet.getvalue()


def _as_text(cell: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running a name as a formula.

    Where the list separator is a semicolon, a cell can also begin after one.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join("'" * _is_formula(part) + part for part in cell.split(";"))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_STARTS)
