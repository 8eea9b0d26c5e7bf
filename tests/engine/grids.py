"""Grids written as text: rows parted by slashes, with `.` for a gap."""

ANA = "5 5 2 0 / 1 . . . / 3 6 8 -1"
BEN = "1 8 3 5 / 9 4 0 2 / 6 7 6 11"
DOWN = "? ? ? ? / ? ? ? ? / ? ? ? ?"
NAMES = ("Ana", "Ben", "Cy")


def grids(*texts):
    """One text a player: Ana's, Ben's, and perhaps Cy's."""
    return {
        name: tuple(tuple(map(_cell, row.split())) for row in text.split("/"))
        for name, text in zip(NAMES, texts, strict=False)
    }


def only(value):
    """A grid that adds up to this one card, which is not shared."""
    return f"{value} . . . / . . . . / . . . ."


def _cell(text):
    return None if text == "." else text if text in "?x" else int(text)
