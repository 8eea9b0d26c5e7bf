"""Point a camera at a card game: it reads the cards, applies the rules and keeps the score.

The names in `__all__` are the public API; the modules beneath may change. Each name is imported
when it is first used, so that running a game never loads OpenCV.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tallycam.engine import Player, Record, RuleError, Setup, State, start
    from tallycam.engine.lucky import Grab, Reveal, Settle
    from tallycam.engine.rounds import ScoreRound
    from tallycam.errors import TallycamError
    from tallycam.vision.cards import Card, Doubt, Face, Grid, Mark, Reading, Sighting
    from tallycam.vision.readers import read_photo
else:

    def __getattr__(name: str) -> object:
        if name in __all__:
            return getattr(importlib.import_module(f"tallycam.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'tallycam' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_HOMES = {
    **dict.fromkeys(("Player", "Record", "RuleError", "Setup", "State", "start"), "engine"),
    **dict.fromkeys(("Grab", "Reveal", "Settle"), "engine.lucky"),
    "ScoreRound": "engine.rounds",
    "TallycamError": "errors",
    **dict.fromkeys(
        ("Card", "Doubt", "Face", "Grid", "Mark", "Reading", "Sighting"), "vision.cards"
    ),
    "read_photo": "vision.readers",
}

__all__ = [
    "Card",
    "Doubt",
    "Face",
    "Grab",
    "Grid",
    "Mark",
    "Player",
    "Reading",
    "Record",
    "Reveal",
    "RuleError",
    "ScoreRound",
    "Settle",
    "Setup",
    "Sighting",
    "State",
    "TallycamError",
    "read_photo",
    "start",
]
