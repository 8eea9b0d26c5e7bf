"""Holds what a watcher made of a `lucky` film against the truth."""

from bisect import bisect_right

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.screening import Marks, Screening
from tallycam.engine.lucky import Grab, Reveal, Settle, slap_winner
from tallycam.games.lucky.notices import CardNotice, describe
from tallycam.table.notices import Ask
from tallycam.table.questions import Question

EARLY = 0.25  # seconds: a card can be read as it slows down, before it is quite at rest

_UNREAD = Reveal(unread=True)


def answer(screening: Screening, ask: Ask) -> str:
    """As the players would: the first choice that scores as the truth does, or else the last."""
    table, turns = screening.table, _turns(screening)
    note = table.notes[ask.id]
    answers = Question.from_json(note.data, table.setup).answers
    if note.count and note.at + note.count < table.length:
        turns.pop()  # The next card brought the question about.
    turn = turns.pop() if note.count else _turn_at(screening.film, screening.time)
    if turn in turns:  # That card has been played already.
        return next((each for each in answers if each.events == ()), answers[-1]).id
    before, (card, settle) = table.snapshot().states[note.at], _truth(screening.film)[turn]
    wanted = before.apply(card).apply(settle).scores
    for each in answers:
        if each.events and before.apply(each.events[0]).apply(each.events[-1]).scores == wanted:
            return each.id
    return answers[-1].id


def mark(screening: Screening) -> Marks:
    film, marks = screening.film, Marks()
    truth, turns = _truth(film), _turns(screening)
    events = [e for e in screening.table.record().events if isinstance(e, Reveal | Settle)]
    rulings = [pair for pair in zip(events[::2], events[1::2], strict=False) if pair[0] != _UNREAD]
    asked = {
        _turn_at(film, time - 1) for time, notice in screening.heard if isinstance(notice, Ask)
    }
    marks.counts.update(games=1, cards=len(truth), questions=len(asked))
    ruled = {}
    for index, ((time, notice), turn) in enumerate(zip(_cards(screening), turns, strict=True)):
        is_phantom = turn in ruled or time < film.times[0] - EARLY
        is_one_short = 0 < len(rulings) < len(turns) - index and rulings[0][0] != notice.card
        ruling = rulings.pop(0) if rulings and not (is_phantom and is_one_short) else None
        if is_phantom:  # It counts as one, even if an answer has taken it back.
            marks.counts["phantom cards"] += 1
            marks.faults.append(f"{time:.1f} s: {describe(notice.card).text()} was no new card")
        elif ruling:
            ruled[turn] = ruling
            marks.delays.append(max(0.0, time - film.times[2 * turn]))
    for turn, (card, settle) in enumerate(truth):
        is_right = turn in ruled and _gist(*ruled[turn]) == _gist(card, settle)
        fate = "asked" if turn in asked else "right" if is_right else "wrong"
        marks.counts.update([f"cards {fate}", *(["slaps", f"slaps {fate}"] if card.slap else [])])
        if not is_right:
            where = f"{film.times[2 * turn]:.1f} s, {fate}"
            marks.faults.append(f"{where}: {card}, {settle} was ruled as {ruled.get(turn)}")
    scores, true_scores = screening.table.state.scores, film.result.scores
    if scores == true_scores:
        marks.counts["games right"] += 1
    else:
        marks.faults.append(f"the scores are {scores}, and should be {true_scores}")
    return marks


def _gist(card: object, settle: object) -> object:
    assert isinstance(settle, Settle)
    return card, set(settle.grabs), _winner(settle)


def _truth(film: Film) -> list[tuple[Reveal, Settle]]:
    cards = [event for event in film.events if isinstance(event, Reveal)]
    settles = [event for event in film.events if isinstance(event, Settle)]
    return list(zip(cards, settles, strict=True))


def _cards(screening: Screening) -> list[tuple[float, CardNotice]]:
    return [(time, notice) for time, notice in screening.heard if isinstance(notice, CardNotice)]


def _turns(screening: Screening) -> list[int]:
    """For each card announced, the film's turn in which that was."""
    return [_turn_at(screening.film, time) for time, _ in _cards(screening)]


def _turn_at(film: Film, time: float) -> int:
    return max(0, bisect_right(film.times[::2], time + EARLY) - 1)


def _winner(settle: Settle) -> str | None:
    hands = [hand.player if isinstance(hand, Grab) else hand for hand in settle.hands]
    return settle.winner or slap_winner(hands)
