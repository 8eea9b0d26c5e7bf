"""Rows of text as a ruled table. (Importing a library for it would double `replay`'s time.)"""

import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

_RULES = "─│╭┬╮├┼┤╰┴╯"
_IN_ASCII = str.maketrans(_RULES, "-|+++++++++")
_NARROWEST = 8


def print_table(rows: Sequence[Sequence[str]], headings: Sequence[str] = ()) -> None:
    """Without headings it is a grid, with a line round each cell."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    text = "\n".join(table_lines(rows, headings, room))
    try:
        _RULES.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        text = text.translate(_IN_ASCII)
    print(text, flush=True)


def table_lines(rows: Sequence[Sequence[str]], headings: Sequence[str], room: int) -> Iterator[str]:
    """Cells are folded until the table is no wider than `room`, if they can be."""
    rows = [headings, *rows] if headings else rows
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 3 * len(widths) + 1 > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1

    def rule(left: str, between: str, right: str) -> str:
        return left + between.join("─" * (width + 2) for width in widths) + right

    yield rule(*"╭┬╮")
    for index, row in enumerate(rows):
        if index == 1 or (index and not headings):
            yield rule(*"├┼┤")
        for line in zip_longest(*map(_folded, row, widths), fillvalue=""):
            cells = (
                _padded(*cell, centred=not headings) for cell in zip(line, widths, strict=True)
            )
            yield f"│ {' │ '.join(cells)} │"
    yield rule(*"╰┴╯")


def _folded(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    return textwrap.wrap(text, max(1, width * len(text) // _width(text)))


def _padded(text: str, width: int, *, centred: bool) -> str:
    spare = width - _width(text)
    before = spare // 2 if centred else 0
    return " " * before + text + " " * (spare - before)


def _width(text: str) -> int:
    """In a terminal's columns: an accent takes none, and a Chinese character or an emoji two."""
    visible = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in visible)
