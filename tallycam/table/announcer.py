"""From a change of state to the notices about it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from tallycam.engine import State
from tallycam.engine.knock import Knock
from tallycam.engine.layout import Layout, Triple
from tallycam.engine.lucky import Lucky, Reveal, Ruling, correct_targets
from tallycam.engine.rounds import GridGame
from tallycam.table import phrases
from tallycam.table.language import Phrase
from tallycam.table.notices import CardNotice, Notice, Say, ScoresNotice, TableNotice


class SayMode(StrEnum):
    """When to speak. Telling a `lucky` card's answer early spoils the race."""

    REFEREE = "referee"
    """Once the grabs are over."""
    COACH = "coach"
    """At once."""
    QUIET = "quiet"
    """Only on request."""


def announce(before: State, after: State, mode: SayMode) -> list[Notice]:
    """The notices about one event."""
    notices: list[Notice] = []
    if isinstance(before, Lucky) and isinstance(after, Lucky):
        notices += _lucky_news(before, after, mode)
    if isinstance(before, GridGame) and isinstance(after, GridGame):
        notices += _grid_news(before, after)
    return _heard([*notices, *_result(before, after)], mode)


def announce_correction(before: State, after: State, mode: SayMode, how: Phrase) -> list[Notice]:
    """After an undo or an edit: how things now stand, without retelling the game."""
    notices: list[Notice] = []
    layout = _layout(after)
    if layout is not None and layout != _layout(before):
        notices.append(TableNotice(layout))
    if after.scores != before.scores:
        notices.append(ScoresNotice(after.scores))
        how = Phrase.joined([how, phrases.TOTALS(scores=phrases.listed(after.scores))], ". ")
    return _heard([*notices, Say(how), *_result(before, after)], mode)


def tell(state: State) -> list[Notice]:
    """What to say on request, in any mode."""
    if isinstance(state, Lucky) and state.card is not None and not state.card.unread:
        return [Say(_answer(state, state.card))]
    told = []
    if isinstance(state, Lucky) and state.ruling is not None:
        if state.ruling.card.counts is not None:
            told.append(_answer(state, state.ruling.card))
        told.append(_chores(state.ruling))
    if (layout := _layout(state)) is not None:
        told += _triples(layout.triples())
        told.append(phrases.SHOWING(scores=phrases.listed(layout.showing())))
    told.append(
        _wins(state) if state.winners else phrases.TOTALS(scores=phrases.listed(state.scores))
    )
    return [Say(Phrase.joined(told, ". "))]


def _heard(notices: list[Notice], mode: SayMode) -> list[Notice]:
    return [each for each in notices if not (mode == SayMode.QUIET and isinstance(each, Say))]


def _result(before: State, after: State) -> Iterator[Notice]:
    if after.winners and after.winners != before.winners:
        yield Say(_wins(after))


def _wins(state: State) -> Phrase:
    return phrases.WINS(names=state.winners, score=state.scores[state.winners[0]])


def _lucky_news(before: Lucky, after: Lucky, mode: SayMode) -> Iterator[Notice]:
    if after.scores != before.scores:
        yield ScoresNotice(after.scores)
    if before.card is None and after.card is not None and not after.card.unread:
        yield CardNotice(after.card, after.targets)
        if mode == SayMode.COACH:
            yield Say(_answer(after, after.card))
    if before.card is not None and after.card is None and after.ruling is not None:
        untold = mode == SayMode.REFEREE and before.card.counts is not None
        answer = [_answer(after, before.card)] if untold else []
        yield Say(Phrase.joined([*answer, _chores(after.ruling)], ". "))


def _answer(state: Lucky, card: Reveal) -> Phrase:
    if card.slap is not None:
        return phrases.SLAP(target=phrases.TARGET[card.slap])
    counts = card.counts or {}
    correct = [
        phrases.CORRECT_FOR(counted=phrases.COUNTED[target](n=counts[target]), names=names)
        for target, names in correct_targets(state.setup, counts).items()
    ]
    return Phrase.joined(correct) if correct else phrases.NO_TARGET


def _chores(ruling: Ruling) -> Phrase:
    chores = [
        phrases.PAYS(name=name, cards=cards) if cards else phrases.CANNOT_PAY(name=name)
        for name, cards in ruling.pays.items()
    ]
    chores += [phrases.TAKES(name=name, cards=cards) for name, cards in ruling.earns.items()]
    if ruling.sandwich:
        chores = [phrases.SANDWICH(takes=chores[0])]
    chores = chores or [phrases.TO_JACKPOT]
    if ruling.shuffled_back:
        chores.append(phrases.SHUFFLE_BACK(cards=ruling.shuffled_back))
    sentences = [Phrase.joined(chores)]
    if ruling.unscored:
        # Chores that rest on half a ruling must not sound final.
        sentences = [phrases.UNSCORED, *sentences * bool(ruling.pays or ruling.earns)]
    if ruling.deck_ran_short:
        sentences.append(phrases.DECK_RAN_SHORT)
    return Phrase.joined(sentences, ". ")


def _layout(state: State) -> Layout | None:
    return state.layout if isinstance(state, GridGame) else None


def _grid_news(before: GridGame, after: GridGame) -> Iterator[Notice]:
    scored = len(after.rounds) > len(before.rounds)
    layout = after.rounds[-1].layout if scored else after.layout
    if layout is not None and layout != before.layout:
        yield TableNotice(layout)
        if not scored:
            yield from map(Say, _moves(before, after, layout))
    if scored:
        if after.scores != before.scores or not after.rounds[-1].unscored:
            yield ScoresNotice(after.scores)
        yield Say(_round_scored(after))
    elif layout is not None and _has_just_finished(before, after, layout):
        yield Say(phrases.LAST_TURNS(name=after.finisher or ""))


def _has_just_finished(before: GridGame, after: GridGame, layout: Layout) -> bool:
    somebody_plays_on = len(layout.finished()) < len(layout.grids)
    return after.finisher not in (None, before.finisher) and somebody_plays_on


def _moves(before: GridGame, after: GridGame, layout: Layout) -> Iterator[Phrase]:
    if before.layout is None and not layout.finished():
        yield phrases.ROUND_BEGINS(number=len(after.rounds) + 1)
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
    return [phrases.TRIPLE(name=name, value=value) for name, value in told]


def _round_scored(state: GridGame) -> Phrase:
    last = state.rounds[-1]
    scores = {name: score for name, score in last.scores.items() if name not in last.unscored}
    sentences = [phrases.ROUND_SCORED(number=len(state.rounds), scores=phrases.listed(scores))]
    if last.unscored:
        waiting = phrases.NOT_SCORED(names=last.unscored)
        sentences = [*sentences, waiting] if scores else [waiting]
    if last.doubled and last.finisher is not None:
        sentences.insert(0, phrases.DOUBLED(name=last.finisher))
    if len(state.rounds) > 1 and not any(each.unscored for each in state.rounds):
        sentences.append(phrases.TOTALS(scores=phrases.listed(state.scores)))
    return Phrase.joined(sentences, ". ")
