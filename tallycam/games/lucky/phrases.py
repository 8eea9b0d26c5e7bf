"""The `lucky` referee's questions and hints."""

from tallycam.table.language import Phrase

WHICH_CARD = Phrase("What was on the card?", "O que havia na carta?", "Mi volt a lapon?")
SLAP_CARD = Phrase("slap {target}", "mãos sobre {target}", "csapás, {target}")
SOMETHING_ELSE = Phrase("Something else", "Outra coisa", "Valami más")
WHO_GRABBED = Phrase("Who grabbed {target}?", "Quem pegou {target}?", "Ki fogta meg ezt: {target}?")
WHO_TOUCHED = Phrase(
    "Who touched {target}, if anybody?",
    "Quem tocou, se alguém tocou: {target}?",
    "Ki ért hozzá, ha egyáltalán: {target}?",
)
WHO_WON_THE_SLAP = Phrase("Who won the slap?", "Quem ganhou o tapa?", "Ki nyerte a csapást?")
NOBODY = Phrase("Nobody", "Ninguém", "Senki")

CANNOT_SEE = Phrase(
    "I cannot see {targets}", "Não consigo ver {targets}", "Ezt nem látom: {targets}"
)
TOO_SMALL = Phrase(
    "The cards are small: bring the camera closer",
    "As cartas estão pequenas: aproxime a câmera",
    "Kicsik a lapok: hozd közelebb a kamerát",
)
GLARE = Phrase("The card is in glare", "A carta está com reflexo", "A lapon megcsillan a fény")
