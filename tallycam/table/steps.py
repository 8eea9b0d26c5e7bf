"""A game's events, gathered into the lines of its score sheet: a card, a recount or a round."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tallycam.engine import Event, State

if TYPE_CHECKING:
    from tallycam.table.table import Snapshot


@dataclass(frozen=True)
class Step:
    index: int
    """Of its first event."""
    events: tuple[Event, ...]
    after: State


def steps_of(snapshot: "Snapshot") -> Iterator[Step]:
    """The card or round in progress is no step yet."""
    first = 0
    for end, after in enumerate(snapshot.states[1:], 1):
        if snapshot.events[end - 1].aside:
            first = end
        elif after.completes_step(snapshot.states[end - 1]):
            yield Step(first, snapshot.events[first:end], after)
            first = end


def index_in_play(snapshot: "Snapshot") -> int:
    """Where the events of the card or round in progress begin."""
    ends = [step.index + len(step.events) for step in steps_of(snapshot)]
    ends += [end for end, event in enumerate(snapshot.events, 1) if event.aside]
    return max(ends, default=0)
