"""Holds what a watcher made of a grid game's film against the truth."""

from collections import defaultdict
from collections.abc import Iterator

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.screening import Marks, Screening
from tallycam.engine.layout import FACE_DOWN, UNREADABLE, Cell, Layout, Place
from tallycam.engine.rounds import GridGame, ScoreRound, ShowTable
from tallycam.games.grid.notices import TableNotice
from tallycam.games.grid.questions import GAP, NO, YES, place_named
from tallycam.games.grid.slots import Placement, sign
from tallycam.table.notices import Ask

# Seconds.
EARLY = 0.4
"""A triple's places are bare, and can be seen to be, before its cards are at rest elsewhere."""
FLEETING = 1.0
"""A card that lies no longer than this may never come out from under the hands."""
STALE = 3.0
"""For so long after a change, a table that still shows what lay there before is late, not wrong."""


def answer(screening: Screening, ask: Ask) -> str | None:
    """As the players would: the question's id names its round and what it is about."""
    film = screening.film
    number, _, about = ask.id.partition("/")
    finals = [event for event in film.events if isinstance(event, ScoreRound)]
    if not about or int(number) > len(finals):
        return None
    kind, *where = about.split("/")
    final = finals[int(number) - 1]

    def value_at(place: str) -> str:
        value = Layout.of(film.setup, final.grids)[place_named(place, film.setup)]
        return GAP if value is None else str(value)

    if kind == "finisher":
        truth = final.finisher
    elif kind == "card":
        truth = value_at(where[0])
    elif kind == "guesses":
        guesses = (guess.split("=") for guess in where)
        truth = YES if all(value_at(place) == value for place, value in guesses) else NO
    else:
        ended_at = film.times[film.events.index(final)]
        until = min(screening.time + EARLY, ended_at)
        table = [table for time, table in _tables(film) if time <= until][-1]
        grid = str(Placement.of_values(table.grids[film.setup.names[int(where[0])]]))
        alike = (choice for choice in ask.choices if _gaps(choice.label.text()) == _gaps(grid))
        truth = next((choice.id for choice in alike), None)
    return truth if any(choice.id == truth for choice in ask.choices) else None


def _gaps(grid: str) -> list[bool]:
    """People know their own grid by its shape, even if some of its cards are unreadable."""
    return [cell == sign(None) for cell in grid.split()]


def mark(screening: Screening) -> Marks:
    film, game, true_game = screening.film, screening.table.state, screening.film.result
    assert isinstance(game, GridGame) and isinstance(true_game, GridGame)
    shown = [(time, each.layout) for time, each in screening.heard if isinstance(each, TableNotice)]
    marks = Marks()
    for place, history in _histories(film).items():
        marks += _mark_place(
            place, history, shown, stands_for_deal=place == (film.setup.names[0], 0, 0)
        )
    questions = sum(isinstance(notice, Ask) for _, notice in screening.heard)
    marks.counts.update(
        games=1, rounds=len(true_game.rounds), questions=questions, tables=len(shown)
    )
    rounds, true_rounds = ([each.scores for each in state.rounds] for state in (game, true_game))
    if rounds == true_rounds:
        marks.counts["games right"] += 1
    else:
        marks.faults.append(f"the rounds scored {rounds}, and should have scored {true_rounds}")
    return marks


def _tables(film: Film) -> Iterator[tuple[float, Layout]]:
    for time, event in zip(film.times, film.events, strict=True):
        if isinstance(event, ShowTable):
            yield time, Layout.of(film.setup, event.grids)


def _histories(film: Film) -> dict[Place, list[tuple[float, float, Cell]]]:
    """For each place: from when, until when, what lay there."""
    changes: dict[Place, list[tuple[float, Cell]]] = defaultdict(list)
    for time, table in _tables(film):
        for place in table.places():
            if not changes[place] or changes[place][-1][1] != table[place]:
                changes[place].append((time, table[place]))
    return {
        place: [
            (time, until, cell)
            for (time, cell), until in zip(
                each, [*(t for t, _ in each[1:]), film.duration + STALE], strict=True
            )
        ]
        for place, each in changes.items()
    }


def _mark_place(
    place: Place,
    history: list[tuple[float, float, Cell]],
    shown: list[tuple[float, Layout]],
    *,
    stands_for_deal: bool,
) -> Marks:
    marks = Marks()
    for since, until, cell in history:
        told = [
            t for t, table in shown if since - EARLY <= t < until + EARLY and table[place] == cell
        ]
        # The deal is one change, and not one for each of its cards.
        if cell == FACE_DOWN and not stands_for_deal:
            continue
        if told:
            marks.counts.update(["changes", "changes told"])
            marks.delays.append(max(0.0, told[0] - since))
        elif until - since > FLEETING:
            marks.counts["changes"] += 1
            marks.faults.append(f"{since:.1f} s: {cell} at {place} was missed")
    last: Cell = UNREADABLE
    for time, table in shown:
        true = [cell for since, until, cell in history if since - EARLY <= time < until + STALE]
        if table[place] not in (*true, last, UNREADABLE):
            marks.counts["cards shown wrong"] += 1
            marks.faults.append(f"{time:.1f} s: {table[place]} was shown at {place}, not {true}")
        last = table[place]
    return marks
