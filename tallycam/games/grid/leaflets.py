"""How the grid games are introduced."""

from tallycam.engine import Game
from tallycam.games.rounds import LIMITS
from tallycam.language import Phrase
from tallycam.table.family import Leaflet

_OPTIONS = LIMITS | {
    "count_shared": Phrase("The shared column counts for both players"),
    "reverse_shared": Phrase("The shared column lies the other way up"),
    "double_finisher": Phrase("Whoever finishes scores double, unless lowest"),
}
_KNOCK = (
    Phrase(
        "Lay twelve cards face down in three rows of four, and turn two up. You also play "
        "with the nearest column of the neighbour on your left."
    ),
    Phrase(
        "On your turn, draw from either pile. Swap the card for one of your fifteen, or "
        "discard it and turn one up."
    ),
    Phrase(
        "Others may knock to ask for a card from the draw pile. If you give it, you take "
        "one of theirs."
    ),
    Phrase("Three equal cards side by side, in a row or a column, are discarded."),
    Phrase("Once somebody has no card face down, the others have one more turn."),
    Phrase("Add up your fifteen. After three rounds the lowest total wins."),
)

LEAFLETS = {
    Game.KNOCK: Leaflet(
        Phrase("Knock"),
        Phrase("Grids with a shared column"),
        emblem=(5, 5, 5),
        rules=_KNOCK,
        options=_OPTIONS,
    ),
    Game.ALLEGRA: Leaflet(
        Phrase("Allegra"),
        Phrase("Knock, as the box plays it"),
        emblem=(-1, 4, 11),
        rules=(
            *_KNOCK,
            Phrase("A card taken from the discards must be swapped in."),
            Phrase(
                "If you finish the round and somebody has less, your sum doubles, provided that "
                "it is above zero."
            ),
        ),
        options=_OPTIONS,
    ),
    Game.SKYJO: Leaflet(
        Phrase("Skyjo"),
        Phrase("Stay under 100"),
        emblem=(-2, 0, 12),
        rules=(
            Phrase("Lay twelve cards face down in three rows of four, and turn two up."),
            Phrase(
                "On your turn, draw a card and swap it for one of yours, or discard a card from "
                "the draw pile and turn one up."
            ),
            Phrase("Three equal cards in a column are discarded."),
            Phrase(
                "Once somebody has no card face down, the others have one more turn. Then add up."
            ),
            Phrase(
                "The finisher’s sum doubles if it is above zero and anybody has the same or less."
            ),
            Phrase("The game ends when somebody reaches 100. The lowest total wins."),
        ),
        options=_OPTIONS,
    ),
}
