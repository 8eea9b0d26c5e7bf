"""Import these from `tallycam.language`."""

from tallycam.language import Language, Phrase

__all__ = ["Language", "Phrase"]
