"""Point a camera at a card game: it reads the cards, applies the rules and keeps the score.

The public API is the names in `__all__`, with the members that docs/reference.md lists; the modules
beneath may change. Each name is imported on first use, so that running a game never loads OpenCV.
"""

import importlib
import os
from typing import TYPE_CHECKING

# ONNX Runtime reads this as it is imported, and otherwise queues a device id and events for upload.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from tallycam.engine import Event, Player, Record, RuleError, Setup, State, start
    from tallycam.engine.lucky import Grab, Reveal, Settle
    from tallycam.engine.rounds import ScoreRound
    from tallycam.errors import TallycamError
    from tallycam.games.following import follow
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
    name: module
    for module, names in {
        "engine": "Event Player Record RuleError Setup State start",
        "engine.lucky": "Grab Reveal Settle",
        "engine.rounds": "ScoreRound",
        "errors": "TallycamError",
        "games.following": "follow",
        "vision.cards": "Card Doubt Face Grid Mark Reading Sighting",
        "vision.readers": "read_photo",
    }.items()
    for name in names.split()
}

__all__ = [
    "Card",
    "Doubt",
    "Event",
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
    "follow",
    "read_photo",
    "start",
]
