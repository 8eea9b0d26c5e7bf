"""What the grid referee asks and remarks. As elsewhere, a name needs no article or suffix."""

from tallycam.table.language import Phrase
from tallycam.vision.cards import Doubt

ROW = (
    Phrase("top row", "fila de cima", "felső sor"),
    Phrase("middle row", "fila do meio", "középső sor"),
    Phrase("bottom row", "fila de baixo", "alsó sor"),
)
GRID = Phrase("grid", "grelha", "rács")
TROUBLE = {
    Doubt.GLARE: Phrase("in glare", "com reflexo", "csillog"),
    Doubt.COVERED: Phrase("covered", "tapada", "takarásban van"),
    Doubt.CUT_OFF: Phrase("out of the picture", "fora da imagem", "kilóg a képből"),
    Doubt.TOO_SMALL: Phrase("too small to read", "pequena demais", "túl kicsi"),
    Doubt.BLURRED: Phrase("blurred", "desfocada", "homályos"),
}
IN_THE_WAY = Phrase(
    "{name}'s {part} is {trouble}", "{name}: a {part} está {trouble}", "{name}: {part} {trouble}"
)
GRIDS_SEEN = Phrase(
    "I see {seen} of {wanted} grids",
    "Vejo {seen} de {wanted} grelhas",
    "{wanted} rácsból {seen} látszik",
)

SIDE = {
    "bottom": Phrase("bottom", "em baixo", "lent"),
    "bottom-left": Phrase("bottom left", "em baixo à esquerda", "bal oldalt lent"),
    "left": Phrase("left", "à esquerda", "bal oldalt"),
    "top-left": Phrase("top left", "em cima à esquerda", "bal oldalt fent"),
    "top": Phrase("top", "em cima", "fent"),
    "top-right": Phrase("top right", "em cima à direita", "jobb oldalt fent"),
    "right": Phrase("right", "à direita", "jobb oldalt"),
    "bottom-right": Phrase("bottom right", "em baixo à direita", "jobb oldalt lent"),
}
SEAT = Phrase("{name} {side}", "{name} {side}", "{name} {side}")
SEATS = Phrase("Seats: {seats}", "Lugares: {seats}", "Helyek: {seats}")
LAST_TURNS = Phrase(
    "{names} have finished; these are the last turns",
    "{names} terminaram; são as últimas jogadas",
    "{names} végzett; ezek az utolsó körök",
)

WHICH_SEAT = Phrase(
    "Where in the picture does {name} sit?",
    "Onde está {name} na imagem?",
    "Hol ül a képen {name}?",
)
WHICH_CARD = Phrase(
    "Which card is in {name}'s {part}, column {column}?",
    "{name}: que carta está na {part}, coluna {column}?",
    "{name}, {part}, {column}. oszlop: melyik lap van ott?",
)
GUESS = Phrase(
    "{name}'s {part}, column {column}, is {value}",
    "{name}, {part}, coluna {column}: {value}",
    "{name}, {part}, {column}. oszlop: {value}",
)
ALL_RIGHT = Phrase(
    "Are these all right? {guesses}", "Estão todas certas? {guesses}", "Mind stimmel? {guesses}"
)
WHICH_LAYOUT = Phrase(
    "How do {name}'s cards lie? I cannot tell which column or row is missing",
    "{name}: como estão as cartas? Não sei que coluna ou fila falta",
    "{name}: hogyan fekszenek a lapok? Nem tudom, melyik oszlop vagy sor hiányzik",
)
WHO_FINISHED = Phrase("Who finished first?", "Quem terminou primeiro?", "Ki végzett elsőként?")
SCORE_AGAIN = Phrase(
    "Score the round as it lies?", "Pontuar a rodada como está?", "Pontozzam így a fordulót?"
)
IN_ROUND = Phrase(
    "Round {number}: {question}", "Rodada {number}: {question}", "{number}. forduló: {question}"
)
NO_CARD = Phrase("no card", "nenhuma carta", "nincs lap")
YES = Phrase("yes", "sim", "igen")
NO = Phrase("no", "não", "nem")
