"""The words of the announcements of `lucky`."""

from tallycam.language import Phrase

TARGET = {
    "mushroom": Phrase("the mushroom"),
    "pig": Phrase("the pig"),
    "sweep": Phrase("the sweep"),
}
COUNTED = {
    "mushroom": Phrase("{n} mushroom{n:|s}"),
    "pig": Phrase("{n} pig{n:|s}"),
    "sweep": Phrase("{n} sweep{n:|s}"),
}
CORRECT_FOR = Phrase("{counted}: {names}")
NO_TARGET = Phrase("No target is correct")
SLAP = Phrase("Slap {target}!")
PAYS = Phrase("{name} pays {cards:words}")
CANNOT_PAY = Phrase("{name} was wrong, but has no cards")
TAKES = Phrase("{name} takes {cards:words}")
SHUFFLE_BACK = Phrase("shuffle {cards:words} back")
SANDWICH = Phrase("Sandwich! {takes}")
TO_JACKPOT = Phrase("The card goes to the jackpot")
UNSCORED = Phrase("This card is not fully scored")
DECK_RAN_SHORT = Phrase("The deck cannot pay everybody")
NEW_CARD = Phrase("A new card")
SLAP_CARD = Phrase("slap {target}")
NEW_NUMBERS = Phrase("{name} now has {numbers}")
