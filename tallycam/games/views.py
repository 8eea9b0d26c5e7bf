"""What the views of every family, and the API's other types, are built from."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator

from tallycam.engine.scoresheet import RoundGame
from tallycam.engine.shapes import MAX_ENTRIES


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Body(BaseModel):
    """A misspelt field is refused, not passed over."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")

    long_lists: ClassVar[tuple[str, ...]] = ()
    """The fields that may have any number of entries. They must stop at the first fault."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_many_entries(cls, given: Any) -> Any:
        """Before each is looked at, as the refusal of each takes a thousand times its own size."""
        fields = given.items() if isinstance(given, dict) else ()
        for name, value in (("the body", given), *fields):
            is_long = isinstance(value, dict | list) and len(value) > MAX_ENTRIES
            if is_long and name not in cls.long_lists:
                raise ValueError(f"{name} has more than {MAX_ENTRIES} entries")
        return given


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
