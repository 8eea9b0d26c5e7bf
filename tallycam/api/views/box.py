"""A game's box and leaflet: all that a screen needs in order to offer it."""

from typing import Literal

from tallycam.api.views.base import View
from tallycam.engine import Game
from tallycam.engine.setup import LIMITS, OptionValue
from tallycam.language import Language
from tallycam.table.family import family_of, leaflet_of


class OptionView(View):
    name: str
    label: str
    kind: Literal["switch", "number", "text"]
    most: int | None
    """Of a number. The least is 1."""
    optional: bool
    """A number that may be null, for no limit, or a text that may be empty."""
    in_plain_sight: bool

    @classmethod
    def of(cls, game: Game, name: str, language: Language) -> "OptionView":
        leaflet, is_text = leaflet_of(game), isinstance(getattr(game.box.defaults, name), str)
        return cls(
            name=name,
            label=leaflet.options[name].text(language),
            kind="number" if name in LIMITS else "text" if is_text else "switch",
            most=LIMITS[name][-1] if name in LIMITS else None,
            optional=is_text or game.box.can_do_without(name),
            in_plain_sight=name in leaflet.in_plain_sight,
        )


class PictureView(View):
    name: str
    label: str
    worth: int


class GameBox(View):
    title: str
    hint: str
    emblem: tuple[int | str, ...]
    """Three cards that stand for it."""
    rules: list[str]
    family: str
    """Games of one family are played on the same screens."""
    live: bool
    """Whether a camera can follow the play."""
    players: list[int]
    """How many may play."""
    values: list[int]
    """On the number cards."""
    pictures: list[PictureView]
    """The cards without a number."""
    other_cards: bool
    """Whether players may say what any other card is worth."""
    shape: tuple[int, int]
    """The rows and columns of a player's grid; 0 and 0 in a game without."""
    options: dict[str, OptionValue]
    """With their defaults."""
    choices: list[OptionView]
    """The options to offer, also those that are unset by default."""

    @classmethod
    def of(cls, game: Game, language: Language) -> "GameBox":
        box, leaflet = game.box, leaflet_of(game)
        return cls(
            title=leaflet.title.text(language),
            hint=leaflet.hint.text(language),
            emblem=leaflet.emblem,
            rules=[rule.text(language) for rule in leaflet.rules],
            family=box.family,
            live=family_of(game).live,
            players=list(box.players),
            values=list(box.values),
            pictures=[
                PictureView(name=name, label=leaflet.pictures[name].text(language), worth=worth)
                for name, worth in box.pictures.items()
            ],
            other_cards=bool(box.others),
            shape=box.shape,
            options=box.option_values(box.defaults),
            choices=[
                OptionView.of(game, name, language)
                for name in box.options
                if name in leaflet.options
            ],
        )
