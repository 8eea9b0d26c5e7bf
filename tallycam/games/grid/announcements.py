"""What is said about the grid games."""

from collections.abc import Iterable, Iterator

from tallycam.engine.knock import Knock
from tallycam.engine.layout import Layout, Triple
from tallycam.engine.rounds import GridGame
from tallycam.games import rounds
from tallycam.games.grid import words
from tallycam.games.grid.notices import TableNotice
from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.announcer import SayMode, standing
from tallycam.table.notices import Notice, Say


def tell(state: GridGame) -> Iterator[Phrase]:
    if state.layout is not None:
        yield from _triples(state.layout.triples())
        yield words.SHOWING(scores=phrases.listed(state.layout.showing()))
    yield standing(state)


def corrections(before: GridGame, after: GridGame) -> Iterator[Notice]:
    if after.layout is not None and after.layout != before.layout:
        yield TableNotice(after.layout)


def news(before: GridGame, after: GridGame, mode: SayMode) -> Iterator[Notice]:
    yield from rounds.comings_and_goings(before, after)
    scored = after.completes_step(before)
    layout = after.rounds[-1].layout if scored else after.layout
    if layout is not None and layout != before.layout:
        yield TableNotice(layout)
        if not scored:
            yield from map(Say, _moves(before, after, layout))
    if scored:
        last = after.rounds[-1]
        doubled = [words.DOUBLED(name=last.finisher or "")] * last.doubled
        yield from rounds.round_scored(before, after, *doubled)
    elif layout is not None and _has_just_finished(before, after, layout):
        yield Say(words.LAST_TURNS(name=after.finisher or ""))


def _has_just_finished(before: GridGame, after: GridGame, layout: Layout) -> bool:
    somebody_plays_on = len(layout.finished()) < len(layout.grids)
    return after.finisher not in (None, before.finisher) and somebody_plays_on


def _moves(before: GridGame, after: GridGame, layout: Layout) -> Iterator[Phrase]:
    if before.layout is None and not layout.finished():
        yield words.ROUND_BEGINS(number=len(after.rounds) + 1)
    if isinstance(after, Knock) and isinstance(before, Knock) and after.play and before.play:
        # Played turn by turn, triples leave the layout at once.
        due, known = after.play.triples, before.play.triples
    else:
        due, known = layout.triples(), before.layout.triples() if before.layout else ()
    yield from _triples(each for each in due if each not in known)


def _triples(triples: Iterable[Triple]) -> list[Phrase]:
    """A long run or a cross is told once, and so is a shared column, to its owner."""
    told = dict.fromkeys(
        (triple.player, triple.value)
        for triple in triples
        if any(place.owner == triple.player for place in triple.places)
    )
    return [words.TRIPLE(name=name, value=value) for name, value in told]
