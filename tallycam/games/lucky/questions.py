"""The one question about a card, with the likeliest outcomes as its answers."""

from collections.abc import Sequence

from tallycam.engine.lucky import Lucky, Reveal, Settle, slap_winner
from tallycam.games.lucky import words
from tallycam.games.lucky.notices import describe
from tallycam.games.lucky.outcomes import Outcome
from tallycam.language import Phrase
from tallycam.table.questions import Answer, Question

WHO_GRABBED = Phrase("Card {number} ({card}): who grabbed what?")
WHO_WON_THE_SLAP = Phrase("Card {number} ({card}): who won the slap?")
MISSED_CARD = Phrase("I saw a race after card {number}, but no new card. Was one turned up?")
MISSED_SLAP = Phrase("I saw a slap after card {number}, but no new card. Who won it?")
IGNORED = Phrase("Nobody raced for card {number} ({card}). Was it a new card?")
GRABBED = Phrase("{name}: {targets}")
OTHER_CARD = Phrase("{grabs} (the card was {card})")
NOBODY = Phrase("Nobody")
SOMETHING_ELSE = Phrase("Something else")
UNREAD = Phrase("Yes: leave it for me to enter")
UNCLAIMED = Phrase("Yes, and nobody grabbed")
NO_CARD = Phrase("No card was turned up")

AT_ONCE, IN_ALL = 4, 12  # answers


def about_card(
    number: int, before: Lucky, outcomes: Sequence[Outcome], *, was_raced: bool
) -> Question:
    card = outcomes[0].card
    no_card = () if was_raced else (Answer("(no card)", NO_CARD, ()),)
    if card.slap is not None:
        winners = _winners(card, before, outcomes)
        answers = (*winners, Answer("(nobody)", NOBODY, (card, Settle())), *no_card, _other())
        return Question(WHO_WON_THE_SLAP(number=number, card=describe(card)), answers)
    phrase = WHO_GRABBED(number=number, card=describe(card))
    every = [
        Answer(str(place), _label(each, card), (each.card, each.settle))
        for place, each in enumerate(outcomes[:IN_ALL], 1)
    ]
    rest = Question(phrase, (*every[AT_ONCE:], _other())) if every[AT_ONCE:] else None
    return Question(phrase, (*every[:AT_ONCE], *no_card, _other(rest)))


def about_ignored_card(number: int, card: Reveal) -> Question:
    answers = Answer("no", NO_CARD, ()), Answer("yes", UNCLAIMED, (card, Settle()))
    return Question(IGNORED(number=number, card=describe(card)), answers)


def about_missed_slap(number: int, before: Lucky, outcomes: Sequence[Outcome]) -> Question:
    answers = *_winners(outcomes[0].card, before, outcomes), Answer("(no card)", NO_CARD)
    return Question(MISSED_SLAP(number=number), answers)


def about_missed_card(number: int) -> Question:
    unread = Answer("yes", UNREAD, (Reveal(unread=True), Settle(unscored=True)))
    return Question(MISSED_CARD(number=number), (unread, Answer("no", NO_CARD)))


def _winners(card: Reveal, before: Lucky, outcomes: Sequence[Outcome]) -> list[Answer]:
    likely = (o.settle.winner or slap_winner([*map(str, o.settle.hands)]) for o in outcomes)
    names = dict.fromkeys([*filter(None, likely), *before.setup.names])
    return [Answer(name, Phrase.literal(name), (card, Settle(winner=name))) for name in names]


def _label(outcome: Outcome, shown: Reveal) -> Phrase:
    grabs = outcome.settle.grabs
    each = [
        GRABBED(name=name, targets=tuple(words.TARGET[g.target] for g in grabs if g.player == name))
        for name in dict.fromkeys(grab.player for grab in grabs)
    ]
    label = Phrase.joined(each) if each else NOBODY
    return label if outcome.card == shown else OTHER_CARD(grabs=label, card=describe(outcome.card))


def _other(then: Question | None = None) -> Answer:
    """It leaves the card unscored, for people to correct."""
    return Answer("(other)", SOMETHING_ELSE, then=then)
