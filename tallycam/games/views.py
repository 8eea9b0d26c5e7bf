"""What the views of every family, and the API's other types, are built from."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from tallycam.engine.scoresheet import RoundGame


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Body(BaseModel):
    """A misspelt field is refused, not passed over."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")


class Progress(View):
    """How far a game that is scored by rounds has come, and who came and went."""

    played: int
    last_round: int | None
    """Its number, if the game has a set length."""
    left: list[str]
    """They are in `scores`, but no longer in `players`."""
    carried: dict[str, int]
    """What latecomers started with."""
    newcomer_score: int
    """What somebody who joined now would start with, by default."""

    @classmethod
    def of(cls, state: RoundGame[Any]) -> "Progress":
        return cls(
            played=len(state.rounds),
            last_round=state.last_round,
            left=[name for name in state.scores if name not in state.setup.names],
            carried=state.carried,
            newcomer_score=state.newcomer_score,
        )
