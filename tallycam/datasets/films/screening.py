"""Plays a film to a watcher, answers its questions from the truth, and marks what it said."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from time import perf_counter

from tallycam.datasets.films.film import Film
from tallycam.games.watcher import Watcher
from tallycam.table.notices import Ask, Notice
from tallycam.table.table import Table
from tallycam.vision.cards import Frame


@dataclass
class Screening:
    film: Film
    table: Table
    heard: list[tuple[float, Notice]] = field(default_factory=list)
    time: float = 0.0
    """On the film's clock."""
    seconds: float = 0.0
    """That the watcher took, on the wall clock."""


@dataclass
class Marks:
    """How a screening compares with the truth. The marks of several add up."""

    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    """Seconds from each card at rest to the notice about it."""
    faults: list[str] = field(default_factory=list)
    """Each disagreement, in words."""

    def __add__(self, other: "Marks") -> "Marks":
        faults = self.faults + other.faults
        return Marks(self.counts + other.counts, self.delays + other.delays, faults)


Answerer = Callable[[Screening, Ask], str | None]
"""The id of the true choice, or None if there is none."""


def screen(
    film: Film,
    watcher: Watcher,
    frames: Iterable[Frame],
    answerer: Answerer,
    on_notice: Callable[[float, Notice], None] = lambda time, notice: None,
) -> Screening:
    screening = Screening(film, watcher.table)

    def hear(notices: Sequence[Notice]) -> None:
        for notice in notices:
            screening.heard.append((screening.time, notice))
            on_notice(screening.time, notice)
        for ask in notices:
            still_open = isinstance(ask, Ask) and ask in watcher.questions
            if isinstance(ask, Ask) and still_open and (choice := answerer(screening, ask)):
                hear(watcher.answer(ask.id, choice))

    for frame in frames:
        screening.time, started = frame.time, perf_counter()
        notices = watcher.see(frame)
        screening.seconds += perf_counter() - started
        hear(notices)
    hear(watcher.finish())
    return screening
