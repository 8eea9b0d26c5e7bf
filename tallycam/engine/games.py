"""From a setup to the first state, and from there through the events."""

from collections.abc import Iterable, Iterator

from tallycam.engine.setup import RuleError, Setup
from tallycam.engine.state import Event, State


def start(setup: Setup) -> State:
    return setup.box.state.start(setup)


def follow(state: State, events: Iterable[Event], first: int = 1) -> Iterator[State]:
    """The state after each event. A refusal names its event, numbering from `first`."""
    for number, event in enumerate(events, first):
        try:
            state = state.apply(event)
        except RuleError as error:
            raise RuleError(
                "event {number} ({type}): {cause}", number=number, type=event.type, cause=error
            ) from None
        yield state


def replay(setup: Setup, events: Iterable[Event]) -> State:
    last = first = start(setup)
    for state in follow(first, events):
        last = state
    return last
