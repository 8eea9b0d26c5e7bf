"""The one kind of error that is shown to people as it stands."""


class TallycamError(Exception):
    """Something given to tallycam cannot be used. The message names the cause in plain words."""
