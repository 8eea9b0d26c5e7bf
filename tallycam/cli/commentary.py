"""A notice as one line for people."""

from tallycam.cli.phrases import NEW_CARD
from tallycam.games.lucky.turn import describe
from tallycam.table import phrases
from tallycam.table.announcer import SayMode
from tallycam.table.language import Phrase
from tallycam.table.notices import Ask, CardNotice, Notice, Say, ScoresNotice, TableNotice
from tallycam.table.settings import Settings


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def line_for(time: float, notice: Notice, settings: Settings, *, racing: bool = False) -> str:
    """While people are `racing`, a card's counts stay off the screen unless they are coached."""
    secret = racing and settings.say is not SayMode.COACH
    return f"{clock(time):>6}  {_phrase(notice, secret).text(settings.language)}"


def _phrase(notice: Notice, secret: bool) -> Phrase:
    match notice:
        case CardNotice():
            return NEW_CARD if secret else Phrase.joined([NEW_CARD, describe(notice.card)], ": ")
        case TableNotice():
            return phrases.SHOWING(scores=phrases.listed(notice.layout.showing()))
        case ScoresNotice():
            return phrases.TOTALS(scores=phrases.listed(notice.scores))
        case Ask():
            choices = Phrase.joined((choice.label for choice in notice.choices), " / ")
            return Phrase.joined([notice.phrase, choices], " ")
    assert isinstance(notice, Say)
    return notice.phrase
