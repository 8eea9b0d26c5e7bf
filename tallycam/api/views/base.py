"""What the API's types are built from."""

import dataclasses
import operator
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, create_model

from tallycam.engine import Event
from tallycam.engine.records import EVENTS
from tallycam.games.views import Body, View

__all__ = ["AtRevision", "Body", "EventJson", "View"]


class AtRevision(Body):
    revision: int
    """The table's, as last seen. If the game has moved on, the answer is 409."""


def _described(kind: type[Event]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        each.name: (each.type, ... if each.default is dataclasses.MISSING else each.default)
        for each in dataclasses.fields(kind)
    }
    tag: Any = (Literal[kind.type], ...)
    return create_model(f"{kind.__name__}Event", __doc__=kind.__doc__, type=tag, **fields)


_AnyEvent: Any = reduce(operator.or_, map(_described, EVENTS.values()))

EventJson = Annotated[
    dict[str, Any],
    BeforeValidator(lambda event: event, json_schema_input_type=_AnyEvent),
    Field(description="An event as a game record writes it"),
]
"""Described from the engine's own classes, and checked by the engine's own reader."""
