from random import Random

import pytest

from tallycam.engine import Game, Player, Setup, Stop
from tallycam.engine.lucky import Grab, Reveal, SetPile, Settle
from tallycam.engine.rounds import ScoreRound, ShowTable, TypeRound
from tallycam.language import Language, Phrase
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Ask, Choice, Say, ScoresNotice
from tallycam.table.settings import Settings
from tallycam.table.table import Table
from tests.engine.grids import ANA, BEN, DOWN, grids, only
from tests.engine.simulation import random_game

CARD = Reveal({"mushroom": 4, "pig": 5, "sweep": 3})
GRABS = Settle((Grab("Ana", "mushroom"), Grab("Ben", "pig"), Grab("Ben", "sweep")))


def lucky(say=SayMode.REFEREE, ana=2, ben=4):
    setup = Setup.of("lucky", [Player("Ana", (1, 4, 7)), Player("Ben", (2, 5, 8))])
    table = Table.start(setup, settings=Settings(say=say))
    table.apply(SetPile(ana, "Ana"), SetPile(ben, "Ben"), SetPile(3))
    return table


def grid_table(game="allegra", **options):
    return Table.start(Setup.of(game, ["Ana", "Ben"], options))


def said(notices, language=Language.ENGLISH):
    return [notice.phrase.text(language) for notice in notices if isinstance(notice, Say)]


def lines(notices):
    return [notice.to_json(1.5) for notice in notices]


def test_a_referee_sends_the_card_at_once_and_speaks_after_the_grabs():
    table = lucky()
    targets = {"mushroom": ["Ana"], "pig": ["Ben"]}
    assert lines(table.apply(CARD)) == [
        {"event": "card", "t": 1.5, "counts": CARD.counts, "targets": targets}
    ]
    ruling = (
        "4 mushrooms: Ana; 5 pigs: Ben. "
        "Ben pays three; Ana takes one; Ben takes one; shuffle two back"
    )
    assert lines(table.apply(GRABS)) == [
        {"event": "scores", "t": 1.5, "scores": {"Ana": 3, "Ben": 2}},
        {"event": "say", "t": 1.5, "text": ruling},
    ]


def test_a_coach_tells_the_answer_at_once_and_only_once():
    table = lucky(SayMode.COACH)
    assert said(table.apply(CARD)) == ["4 mushrooms: Ana; 5 pigs: Ben"]
    assert said(table.apply(Settle())) == ["The card goes to the jackpot"]
    assert said(table.apply(Reveal(slap="pig"))) == ["Slap the pig!"]


def test_a_quiet_table_speaks_only_on_request():
    table = lucky(SayMode.QUIET)
    assert [notice.event for notice in table.apply(CARD)] == ["card"]
    assert said(table.tell()) == ["4 mushrooms: Ana; 5 pigs: Ben"]
    assert [notice.event for notice in table.apply(GRABS)] == ["scores"]
    assert said(table.tell())[0].endswith("shuffle two back. Totals: Ana 3, Ben 2")
    assert said(table.undo()) == []


@pytest.mark.parametrize(
    ("language", "chores"),
    [
        ("pt", "Ben paga três; Ana ganha uma; Ben ganha uma; duas voltam para o baralho"),
        (
            "hu",
            "Ben három lapot fizet; Ana egy lapot kap; Ben egy lapot kap; keverjetek vissza két",
        ),
    ],
)
def test_chores_in_other_languages(language, chores):
    assert chores in said(lucky().apply(CARD, GRABS), Language(language))[0]


@pytest.mark.parametrize(
    ("events", "text"),
    [
        ([Reveal(slap="pig"), Settle(hands=("Ben", "Ana", "Ben"))], "Sandwich! Ben takes four"),
        ([Reveal(slap="pig"), Settle(unscored=True)], "This card is not fully scored"),
        ([Reveal(unread=True), Settle()], "This card is not fully scored"),
        (
            [Reveal({}), Settle((Grab("Ben", "pig"),))],
            "No target is correct. Ben was wrong, but has no cards",
        ),
        ([SetPile(2, "Ben"), Stop()], "Ana and Ben win with 2"),
    ],
)
def test_other_rulings(events, text):
    assert said(lucky(ben=0).apply(*events)) == [text]


def test_a_deck_that_runs_short_is_explained_before_the_winner():
    ruling, winner = said(lucky(ana=29, ben=29).apply(CARD, GRABS))
    assert ruling.endswith("Ben pays three. The deck cannot pay everybody")
    assert winner == "Ana wins with 29"


def test_a_round_from_the_deal_to_the_winner():
    table = grid_table(rounds=1)
    dealt, round_begins = lines(table.apply(ShowTable(grids(DOWN, DOWN))))
    assert dealt["grids"]["Ana"] == [["?"] * 4] * 3
    assert (dealt["event"], dealt["showing"]) == ("table", {"Ana": 0, "Ben": 0})
    assert round_begins["text"] == "Round 1"

    nearly = ShowTable(grids(ANA.replace("1 .", "? ."), BEN))
    assert said(table.apply(nearly)) == [
        "Ana discards a triple of 5s",
        "Ben has finished; everybody else has one more turn",
    ]
    assert table.apply(nearly) == []
    assert said(table.tell())[0].startswith("Ana discards a triple of 5s. Showing: Ana 31, Ben 56")

    end = table.apply(ScoreRound(grids(ANA, BEN)))
    assert [notice.event for notice in end] == ["table", "scores", "say", "say"]
    assert said(end) == [
        "Ben scores double. Round 1: Ana 32, Ben 112. Ana wins the round",
        "Ana wins with 32",
    ]


def test_a_long_run_and_a_shared_column_are_each_told_once():
    shown = ShowTable(grids("4 4 4 4 / ? ? ? ? / ? ? ? ?", "? ? ? 2 / ? ? ? 2 / ? ? ? 2"))
    assert said(grid_table().apply(shown))[1:] == [
        "Ana discards a triple of 4s",
        "Ben discards a triple of 2s",
    ]


def test_no_winner_is_named_until_an_open_round_is_answered():
    table = grid_table("knock", rounds=1)
    in_question = ScoreRound(grids(only(3), only("x")), unscored=("Ben",))
    assert said(table.apply(in_question)) == ["Round 1: Ana 3. Not scored yet: Ben"]
    answered = table.replace(0, ScoreRound(grids(only(3), only(1))))
    assert said(answered) == ["Corrected. Totals: Ana 3, Ben 1", "Ben wins with 1"]


def test_an_undo_tells_how_things_stand():
    table = grid_table()
    table.apply(TypeRound({"Ana": 4, "Ben": -2}))
    scores, say = lines(table.undo())
    assert scores["scores"] == {"Ana": 0, "Ben": 0}
    assert say["text"] == "Taken back: the score of round 1. Totals: Ana 0, Ben 0"


def test_a_question_lists_its_choices():
    ask = Ask("q1", Phrase("Who finished first?"), (Choice.literal("Ana"),))
    assert ask.to_json(2, Language("pt")) == {
        "event": "ask",
        "t": 2,
        "text": "Quem terminou primeiro?",
        "id": "q1",
        "choices": [{"id": "Ana", "text": "Ana"}],
    }


@pytest.mark.parametrize("game", Game)
def test_a_random_game_can_be_told_in_every_language(game):
    setup = Setup.of(game, ["Ana", "Ben", "Cy"])
    table = Table.start(setup)
    notices = [n for event, _ in random_game(setup, Random(1)) for n in table.apply(event)]
    for language in Language:
        assert table.state.winners[0] in said(notices, language)[-1]
    scores = [line["scores"] for line in lines(notices) if line["event"] == "scores"]
    assert scores[-1] == table.state.scores
    triples = [text for text in said(notices) if "triple" in text]
    assert bool(triples) == (game in (Game.KNOCK, Game.ALLEGRA))


def test_a_round_that_is_all_in_question_changes_no_scores():
    table = Table.start(Setup.of("knock", ["Ana", "Ben"]))
    notices = table.apply(ScoreRound(grids(only("x"), only("x")), unscored=("Ana", "Ben")))
    assert notices and not any(isinstance(notice, ScoresNotice) for notice in notices)
