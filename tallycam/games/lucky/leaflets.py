"""How `lucky` is introduced."""

from tallycam.engine import Game
from tallycam.language import Phrase
from tallycam.table.family import Leaflet

LEAFLETS = {
    Game.LUCKY: Leaflet(
        Phrase("Lucky"),
        Phrase("Mushrooms, pigs and sweeps"),
        emblem=("mushroom", "pig", "sweep"),
        rules=(
            Phrase(
                "Lay the three targets in the middle: mushroom, pig and sweep. Everybody has "
                "lucky numbers."
            ),
            Phrase(
                "Turn a card over and count each symbol. If a count is one of your numbers, grab "
                "that target."
            ),
            Phrase("The first right grab on a target earns a card. A wrong touch costs three."),
            Phrase(
                "The card and the fines go to the jackpot. It holds five; the rest are shuffled "
                "back."
            ),
            Phrase(
                "On a card with one big symbol, stack both hands on that target. The first to "
                "have exactly one other hand between their two wins the card and the jackpot. "
                "With no such sandwich, the bottom hand wins."
            ),
            Phrase("When the deck runs out, most cards wins."),
        ),
        options={
            "free_grab": Phrase(
                "Free grab, as in the box: whoever has no correct target may grab any one"
            )
        },
        in_plain_sight=("free_grab",),
    )
}
