"""The work of `tallycam score`: a module for each family of games, with a `run(request)`."""

from dataclasses import dataclass

from tallycam.engine import Game


@dataclass(frozen=True)
class Request:
    """The command's arguments, as they were typed."""

    photos: tuple[str, ...]
    game: Game
    players: str
    finisher: str | None
    rules: tuple[str, ...]
    layouts: tuple[str, ...]
    cards: tuple[str, ...]
    deck: str | None
    as_json: bool
