"""Holds what a watcher made of a `lucky` film against the truth."""

from bisect import bisect_right
from collections import Counter

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.screening import Marks, Screening
from tallycam.engine.lucky import Grab, Reveal, Settle, slap_winner
from tallycam.games.lucky.notices import CardNotice
from tallycam.games.lucky.turn import NOBODY, SOMETHING_ELSE, card_id
from tallycam.table.notices import Ask

EARLY = 0.25  # seconds: a card can be read as it slows down, before it is quite at rest


def answer(screening: Screening, ask: Ask) -> str:
    """As the players would: the question's id names its turn and what it is about."""
    number, subject, *_ = ask.id.split("-")
    card, settle = _truth(screening.film)[_turns(screening)[int(number) - 1]]
    if subject == "card":
        offered = (choice.id for choice in ask.choices)
        return card_id(card) if card_id(card) in offered else SOMETHING_ELSE.id
    if subject == "slap":
        return _winner(settle) or NOBODY.id
    return next((grab.player for grab in settle.grabs if grab.target == subject), NOBODY.id)


def mark(screening: Screening) -> Marks:
    film, marks = screening.film, Marks()
    truth, turns = _truth(film), _turns(screening)
    settles = [event for event in screening.table.record().events if isinstance(event, Settle)]
    asks = [notice for _, notice in screening.heard if isinstance(notice, Ask)]
    marks.counts.update(games=1, cards=len(truth), questions=len(asks))
    for position, (time, notice) in enumerate(_cards(screening)):
        turn = turns[position]
        card, settle = truth[turn]
        if turn in turns[:position] or time < film.times[0] - EARLY:
            marks.counts["phantom cards"] += 1
            marks.faults.append(f"{time:.1f} s: {card_id(notice.card)} was no new card")
            continue
        marks.delays.append(max(0.0, time - film.times[2 * turn]))
        if notice.card == card:
            marks.counts["cards right"] += turns.count(turn) == 1
        else:
            marks.faults.append(f"{time:.1f} s: {card_id(card)} read as {card_id(notice.card)}")
        asked = {ask.id.split("-")[1] for ask in asks if ask.id.startswith(f"{position + 1}-")}
        ruled = settles[position] if position < len(settles) else Settle()
        marks += _mark_ruling(f"the card at {time:.1f} s", settle, ruled, asked)
    for turn, (card, settle) in enumerate(truth):
        marks.counts.update(grabs=len(settle.grabs), slaps=card.slap is not None)
        if turn not in turns:
            marks.faults.append(f"{film.times[2 * turn]:.1f} s: {card_id(card)} was missed")
    scores, true_scores = screening.table.state.scores, film.result.scores
    if scores == true_scores:
        marks.counts["games right"] += 1
    else:
        marks.faults.append(f"the scores are {scores}, and should be {true_scores}")
    return marks


def _mark_ruling(where: str, truth: Settle, ruled: Settle, asked: set[str]) -> Marks:
    marks = Marks()
    true_grabs, grabs = Counter(truth.grabs), Counter(ruled.grabs)
    for grab in true_grabs & grabs:
        marks.counts["grabs asked" if grab.target in asked else "grabs right"] += 1
    for fault, wrong in (("missed", true_grabs - grabs), ("invented", grabs - true_grabs)):
        marks.counts[f"grabs {fault}"] += wrong.total()
        marks.faults += [f"{where}: {fault} {g.player}'s grab of the {g.target}" for g in wrong]
    if _winner(truth) != _winner(ruled):
        marks.faults.append(f"{where}: {_winner(truth)} won the slap, not {_winner(ruled)}")
    elif truth.hands:
        marks.counts["slaps asked" if "slap" in asked else "slaps right"] += 1
    return marks


def _truth(film: Film) -> list[tuple[Reveal, Settle]]:
    cards = [event for event in film.events if isinstance(event, Reveal)]
    settles = [event for event in film.events if isinstance(event, Settle)]
    return list(zip(cards, settles, strict=True))


def _cards(screening: Screening) -> list[tuple[float, CardNotice]]:
    return [(time, notice) for time, notice in screening.heard if isinstance(notice, CardNotice)]


def _turns(screening: Screening) -> list[int]:
    """For each card announced, the film's turn in which that was."""
    rests = screening.film.times[::2]
    return [max(0, bisect_right(rests, time + EARLY) - 1) for time, _ in _cards(screening)]


def _winner(settle: Settle) -> str | None:
    hands = [hand.player if isinstance(hand, Grab) else hand for hand in settle.hands]
    return settle.winner or slap_winner(hands)
