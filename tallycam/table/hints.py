"""When to say what is in the camera's way."""

import math

from tallycam.language import Phrase
from tallycam.table.referee import Referee

# Seconds.
CHECK_EVERY = 0.25
PATIENCE = 2.0
"""For which something must be in the way to be worth a word."""
NAGGING = 60.0
"""Within which the same thing is not said again."""


class Hints:
    def __init__(self) -> None:
        self._since: dict[str, float] = {}
        self._said_at: dict[str, float] = {}
        self._checked_at = -math.inf

    def to_say(self, referee: Referee, time: float) -> list[Phrase]:
        """Each is returned once, when it has lasted."""
        if time - self._checked_at < CHECK_EVERY or referee.table.state.over:
            return []
        present, self._checked_at = {hint.text(): hint for hint in referee.view.hints}, time
        self._since = {text: self._since.get(text, time) for text in present}
        due = [
            text
            for text, since in self._since.items()
            if time - since >= PATIENCE and self._said_at.get(text, -NAGGING) <= since - NAGGING
        ]
        self._said_at |= dict.fromkeys(due, time)
        return [present[text] for text in due]

    def unsaid(self, referee: Referee) -> list[Phrase]:
        return [hint for hint in referee.view.hints if hint.text() not in self._said_at]
