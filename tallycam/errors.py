"""The one kind of error that is shown to people as it stands."""

from tallycam.language import Filling, Phrase


class TallycamError(Exception):
    """Something given to tallycam cannot be used. The message names the cause in plain words.

    It is written as a phrase is: `RuleError("two players are called {name}", name=name)`.
    `str(error)` is the English, and `error.phrase` can be put into any language.
    """

    def __init__(self, cause: str | Phrase = "", /, **blanks: object) -> None:
        fillings = {name: _filling(value) for name, value in blanks.items()}
        self.phrase = cause if isinstance(cause, Phrase) else Phrase(str(cause))(**fillings)
        super().__init__(self.phrase.text())


def _filling(value: object) -> Filling:
    if isinstance(value, TallycamError):
        return value.phrase
    if isinstance(value, tuple):
        return tuple(map(_filling, value))
    return value if isinstance(value, int | Phrase) else str(value)
