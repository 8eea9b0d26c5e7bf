"""A notice as one line for people."""

from tallycam.table.announcer import SayMode
from tallycam.table.notices import Notice
from tallycam.table.settings import Settings


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def line_for(time: float, notice: Notice, settings: Settings, *, racing: bool = False) -> str:
    """While people are `racing`, a card's counts stay off the screen unless they are coached."""
    secret = racing and settings.say is not SayMode.COACH
    return f"{clock(time):>6}  {notice.line(secret).text(settings.language)}"
