"""How the hand games are introduced."""

from tallycam.engine import Game
from tallycam.games.rounds import LIMITS
from tallycam.language import Phrase
from tallycam.table.family import Leaflet

LEAFLETS = {
    Game.UNO: Leaflet(
        Phrase("Uno"),
        Phrase("Go out, and score the rest"),
        emblem=(0, 7, 9),
        rules=(
            Phrase("A round ends when somebody has no cards. Lay each other hand out face up."),
            Phrase(
                "A number card is worth its number. Skip, reverse and draw two are worth 20, and "
                "both wild cards 50."
            ),
            Phrase("Whoever went out scores all the others’ cards."),
            Phrase("The game ends when somebody reaches 500. The highest total wins."),
        ),
        options=LIMITS | {"own_points": Phrase("Each scores their own cards, and the lowest wins")},
        pictures={
            "skip": Phrase("Skip", "a card"),
            "reverse": Phrase("Reverse", "a card"),
            "draw_two": Phrase("Draw two"),
            "wild": Phrase("Wild", "a card"),
            "wild_draw_four": Phrase("Wild draw four"),
        },
    ),
    Game.RUMMIKUB: Leaflet(
        Phrase("Rummikub"),
        Phrase("Tiles left on the rack"),
        emblem=(11, 12, 13),
        rules=(
            Phrase("A round ends when somebody has no tiles. Lay each other rack out face up."),
            Phrase("A tile is worth its number, and a joker 30."),
            Phrase("Each loses their own sum, and whoever went out gains them all."),
            Phrase(
                "If nobody went out, the others lose their difference to the lowest, who gains it "
                "all."
            ),
            Phrase("After one round a player, the highest total wins."),
        ),
        options={"rounds": Phrase("Rounds, if not one a player")},
        pictures={"joker": Phrase("Joker")},
    ),
    Game.POINTS: Leaflet(
        Phrase("Points"),
        Phrase("Any game of your own"),
        emblem=(1, 2, 3),
        rules=(
            Phrase("Name your game, and choose whether the lowest or the highest total wins."),
            Phrase("After each round, each scores their own cards, from a photo or typed in."),
            Phrase("A card is worth its number, or what you say that it is worth."),
            Phrase("The game ends at a score, after some rounds, or when you end it."),
        ),
        options=LIMITS
        | {"name": Phrase("What is it called?"), "lowest_wins": Phrase("The lowest total wins")},
        in_plain_sight=("name", "lowest_wins", "target", "rounds"),
    ),
}
