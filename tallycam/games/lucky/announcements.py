"""What is said about `lucky`."""

from collections.abc import Iterator

from tallycam.engine.lucky import Lucky, Reveal, Ruling, correct_targets
from tallycam.games.lucky import words
from tallycam.games.lucky.notices import CardNotice
from tallycam.language import Phrase
from tallycam.table.announcer import SayMode, standing
from tallycam.table.notices import Notice, Say, ScoresNotice


def tell(state: Lucky) -> Iterator[Phrase]:
    if state.card is not None and not state.card.unread:
        yield _answer(state, state.card)
        return
    if state.ruling is not None:
        if state.ruling.card.counts is not None:
            yield _answer(state, state.ruling.card)
        yield _chores(state.ruling)
    yield standing(state)


def news(before: Lucky, after: Lucky, mode: SayMode) -> Iterator[Notice]:
    for was, player in zip(before.setup.players, after.setup.players, strict=True):
        if was.numbers != player.numbers:
            yield Say(words.NEW_NUMBERS(name=player.name, numbers=player.numbers))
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
        return words.SLAP(target=words.TARGET[card.slap])
    counts = card.counts or {}
    correct = [
        words.CORRECT_FOR(counted=words.COUNTED[target](n=counts[target]), names=names)
        for target, names in correct_targets(state.setup, counts).items()
    ]
    return Phrase.joined(correct) if correct else words.NO_TARGET


def _chores(ruling: Ruling) -> Phrase:
    chores = [
        words.PAYS(name=name, cards=cards) if cards else words.CANNOT_PAY(name=name)
        for name, cards in ruling.pays.items()
    ]
    chores += [words.TAKES(name=name, cards=cards) for name, cards in ruling.earns.items()]
    if ruling.sandwich:
        chores = [words.SANDWICH(takes=chores[0])]
    chores = chores or [words.TO_JACKPOT]
    if ruling.shuffled_back:
        chores.append(words.SHUFFLE_BACK(cards=ruling.shuffled_back))
    sentences = [Phrase.joined(chores)]
    if ruling.unscored:
        # Chores that rest on half a ruling must not sound final.
        sentences = [words.UNSCORED, *sentences * bool(ruling.pays or ruling.earns)]
    if ruling.deck_ran_short:
        sentences.append(words.DECK_RAN_SHORT)
    return Phrase.joined(sentences, ". ")
