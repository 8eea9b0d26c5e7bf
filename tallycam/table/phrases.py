"""What tallycam says, in English, Portuguese and Hungarian.

A name always stands as a subject or by itself, so that it needs no article, gender or suffix.
"""

from collections.abc import Mapping

from tallycam.table.language import Phrase

# lucky

TARGET = {
    "mushroom": Phrase("the mushroom", "o cogumelo", "a gomba"),
    "pig": Phrase("the pig", "o porco", "a malac"),
    "sweep": Phrase("the sweep", "o limpa-chaminés", "a kéményseprő"),
}
COUNTED = {
    "mushroom": Phrase("{n} mushroom{n:|s}", "{n} cogumelo{n:|s}", "{n} gomba"),
    "pig": Phrase("{n} pig{n:|s}", "{n} porco{n:|s}", "{n} malac"),
    "sweep": Phrase("{n} sweep{n:|s}", "{n} limpa-chaminés", "{n} kéményseprő"),
}
CORRECT_FOR = Phrase("{counted}: {names}", "{counted}: {names}", "{counted}: {names}")
NO_TARGET = Phrase("No target is correct", "Nenhum alvo está certo", "Egyik cél sem jó")
SLAP = Phrase("Slap {target}!", "Mãos sobre {target}!", "Csapjatok! A cél {target}")
PAYS = Phrase(
    "{name} pays {cards:words}", "{name} paga {cards:words}", "{name} {cards:words} lapot fizet"
)
CANNOT_PAY = Phrase(
    "{name} was wrong, but has no cards",
    "{name} errou, mas não tem cartas",
    "{name} tévedett, de nincs lapja",
)
TAKES = Phrase(
    "{name} takes {cards:words}", "{name} ganha {cards:words}", "{name} {cards:words} lapot kap"
)
SHUFFLE_BACK = Phrase(
    "shuffle {cards:words} back",
    "{cards:words} {cards:volta|voltam} para o baralho",
    "keverjetek vissza {cards:words} lapot",
)
SANDWICH = Phrase("Sandwich! {takes}", "Sanduíche! {takes}", "Szendvics! {takes}")
TO_JACKPOT = Phrase(
    "The card goes to the jackpot", "A carta vai para o pote", "A lap a bankba kerül"
)
UNSCORED = Phrase(
    "This card is not fully scored",
    "Esta carta ficou sem decisão",
    "Ez a lap nincs teljesen elszámolva",
)
DECK_RAN_SHORT = Phrase(
    "The deck cannot pay everybody",
    "O baralho não chega para pagar a todos",
    "A pakli nem elég mindenkinek",
)

# The grid games

ROUND_BEGINS = Phrase("Round {number}", "Rodada {number}", "{number}. forduló")
TRIPLE = Phrase(
    "{name} discards a triple of {value}s",
    "{name} descarta um trio de {value}",
    "{name} eldob három egyforma lapot: {value}",
)
LAST_TURNS = Phrase(
    "{name} has finished; everybody else has one more turn",
    "{name} terminou; os outros jogam mais uma vez",
    "{name} végzett; a többiek még egyszer jönnek",
)
ROUND_SCORED = Phrase(
    "Round {number}: {scores}", "Rodada {number}: {scores}", "{number}. forduló: {scores}"
)
DOUBLED = Phrase("{name} scores double", "{name} marca o dobro", "{name} pontjai duplázódnak")
NOT_SCORED = Phrase(
    "Not scored yet: {names}", "Ainda sem pontuação: {names}", "Még nincs pontszáma: {names}"
)
SHOWING = Phrase("Showing: {scores}", "À vista: {scores}", "Látható: {scores}")

# Every game

SCORE = Phrase("{name} {score}", "{name} {score}", "{name} {score}")
TOTALS = Phrase("Totals: {scores}", "Totais: {scores}", "Összesen: {scores}")
WINS = Phrase(
    "{names} {names:wins|win} with {score}",
    "{names} {names:vence|vencem} com {score}",
    "{names:A győztes|A győztesek}: {names}. Pontszám: {score}",
)
UNDONE = Phrase("Taken back", "Desfeito", "Visszavonva")
CORRECTED = Phrase("Corrected", "Corrigido", "Javítva")
PICTURE_LOST = Phrase("I have lost the picture", "Perdi a imagem", "Megszűnt a kép")
PICTURE_BACK = Phrase("The picture is back", "A imagem voltou", "Újra van kép")
MIRRORED = Phrase(
    "The picture was mirrored, so I have turned it round",
    "A imagem estava espelhada, então eu a inverti",
    "A kép tükrözve volt, ezért megfordítottam",
)


def listed(scores: Mapping[str, int]) -> Phrase:
    return Phrase.joined((SCORE(name=name, score=score) for name, score in scores.items()), ", ")
