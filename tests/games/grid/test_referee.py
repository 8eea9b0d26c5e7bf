"""The referee on tables whose cards simply change. Films with arms are in the datasets' tests."""

import cv2
import numpy as np
import pytest

from tallycam.engine import Setup
from tallycam.engine.rounds import ShowTable, TypeRound
from tallycam.games.grid.notices import TableNotice
from tallycam.games.watcher import Watcher
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Ask, Say, ScoresNotice
from tallycam.table.seats import Seats
from tallycam.table.settings import Settings
from tallycam.table.table import Table
from tallycam.vision.cards import Frame
from tests.games.grid.tables import ANA, BEN, DEAL, cells, draw, table
from tests.vision.swatches import SKIN, SwatchReader, cloth, find_skin

RATE = 10
OTHER = "7 1 4 4 / 2 10 3 1 / 0 2 9 6"
ONE_DOWN = BEN.replace("4", "?")
FIRST_COLUMN_GONE = ". 1 2 3 / . 4 5 6 / . 7 8 10"


class Evening:
    def __init__(self, game="knock", players=2, settings=None, table=None, **options):
        setup = Setup.of(game, ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"][:players], options)
        self.table = table or Table.start(setup, settings=settings)
        self.reader = SwatchReader()
        self.watcher = Watcher(self.table, reader=self.reader, find_hands=find_skin)
        self.frames, self.heard = 0, []

    def show(self, image, seconds=1.0):
        for _ in range(round(seconds * RATE)):
            self._hear(self.watcher.see(Frame(image, self.time)))
            self.frames += 1
        return self

    def lay(self, *grids, seconds=1.0):
        return self.show(table(*grids), seconds)

    def finish(self):
        self._hear(self.watcher.finish())
        return self

    def answer(self, label):
        (ask,) = self.watcher.questions
        choice = next(each.id for each in ask.choices if each.label.text() == label)
        self._hear(self.watcher.answer(ask.id, choice))

    def _hear(self, notices):
        self.heard += [(self.time, notice) for notice in notices]

    @property
    def time(self):
        return self.frames / RATE

    def of(self, kind):
        return [notice for _, notice in self.heard if isinstance(notice, kind)]

    def when(self, kind):
        return [time for time, notice in self.heard if isinstance(notice, kind)]

    @property
    def tables(self):
        return [tuple(notice.layout.grids.values()) for notice in self.of(TableNotice)]

    @property
    def rounds(self):
        return [list(each.scores.values()) for each in self.table.state.rounds]

    @property
    def said(self):
        return [notice.phrase.text() for notice in self.of(Say)]


def grids(*texts):
    return tuple(map(cells, texts))


def test_each_change_is_told_once_and_promptly():
    steps = [(DEAL, DEAL), (DEAL.replace("?", "5", 1), DEAL), (DEAL.replace("?", "7", 1), DEAL)]
    evening = Evening()
    for step in steps:
        evening.lay(*step)
    assert evening.tables == [grids(*step) for step in steps]
    assert all(time % 1 <= 0.3 for time in evening.when(TableNotice))
    assert evening.said == ["Round 1", "Seats: Ana bottom, Ben top"]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_every_grid_is_read_as_its_owner_sees_it(players):
    texts = [BEN.replace("8", str(seat)).replace("9", "?") for seat in range(players)]
    assert Evening(players=players).lay(*texts).tables == [grids(*texts)]


def test_a_final_table_is_scored_once_after_three_still_seconds():
    evening = Evening().lay(ANA, BEN, seconds=15).finish()
    assert evening.rounds == [[32, 56]]
    assert [round(time) for time in evening.when(ScoresNotice)] == [3]
    assert not evening.of(Ask)


def test_one_frame_is_enough_at_the_end_of_a_source():
    assert Evening().lay(ANA, BEN, seconds=0.1).finish().rounds == [[32, 56]]


def test_final_tables_one_after_another_are_rounds_up_to_the_winner():
    evening = Evening().lay(ANA, BEN).lay(OTHER, ANA).lay(BEN, OTHER).finish()
    assert evening.rounds == [[32, 56], [48, 40], [73, 67]]
    assert evening.said[-1] == "Ana wins with 153"


def test_the_cards_are_gathered_and_dealt_again():
    evening = Evening().lay(ANA, BEN).lay(ANA, "1 8 3 5 / . . . . / . . . .")
    evening.lay(". . . .", ". . . .", seconds=2).lay(DEAL, "? ? ? ? / ? ? ? ? / . . . .")
    evening.lay(DEAL, DEAL)
    assert evening.rounds == [[32, 56]]
    assert evening.tables == [grids(ANA, BEN), grids(DEAL, DEAL)]
    assert "Round 2" in evening.said


def test_lines_of_pairs_that_are_gathered_are_no_triples():
    whole, other = "8 1 2 5 / 8 3 4 7 / 5 0 10 7", "1 2 3 4 / 5 7 8 10 / 0 1 2 3"
    evening = Evening().lay(whole, other).lay(". 1 2 . / . 3 4 . / . 0 10 .", other).finish()
    assert evening.tables == [grids(whole, other)]


def test_a_triple_across_the_shared_column_is_pointed_out_and_followed():
    evening = Evening().lay("5 5 ? 0 / 1 2 3 4 / 3 6 8 ?", ONE_DOWN)
    assert "Ana discards a triple of 5s" in evening.said
    after = ". . ? 0 / 1 2 3 4 / 3 6 8 ?", ONE_DOWN.replace("5", ".")
    evening.lay(". 5 ? 0 / 1 2 3 4 / 3 6 8 ?", ONE_DOWN).lay(*after)
    assert evening.tables[1:] == [grids(*after)]


def test_the_hole_of_a_knock_is_not_taken_for_a_gap():
    evening = Evening().lay(OTHER, ONE_DOWN).lay(OTHER, ONE_DOWN.replace("8", "."), seconds=3)
    evening.lay(OTHER, ONE_DOWN.replace("8", "2"))
    assert evening.tables == [grids(OTHER, ONE_DOWN), grids(OTHER, ONE_DOWN.replace("8", "2"))]


def test_cards_in_doubt_do_not_make_a_hole_pass_for_missed_moves():
    sixes = "6* 1 6* 4 / 2 6* 3 1 / 0 2 9 6"
    hole = ONE_DOWN.replace("8", ".")
    evening = Evening().lay(sixes, ONE_DOWN).lay(sixes, hole).lay(sixes.replace("*", ""), hole)
    assert evening.tables == [grids(sixes.replace("6*", "x"), ONE_DOWN)]


def test_missed_moves_are_caught_up_with():
    assert Evening().lay(DEAL, DEAL).lay(ANA, ONE_DOWN).tables[-1] == grids(ANA, ONE_DOWN)


def test_the_finisher_is_seen_and_doubles():
    evening = Evening("allegra").lay(ANA.replace("8", "?"), ONE_DOWN)
    evening.lay(ANA.replace("8", "?"), BEN).lay(ANA, BEN).finish()
    assert "Ben has finished; everybody else has one more turn" in evening.said
    assert (evening.rounds, evening.of(Ask)) == ([[32, 112]], [])


def test_an_unseen_finisher_is_asked_for_and_no_winner_is_named_meanwhile():
    evening = Evening("allegra", rounds=1).lay(ANA, BEN).finish()
    assert (evening.rounds, evening.table.state.winners) == ([[32, 0]], ())
    evening.answer("Ben")
    assert (evening.rounds, evening.said[-1]) == ([[32, 112]], "Ana wins with 32")


def test_a_missing_outer_column_is_known_from_before():
    evening = Evening().lay(FIRST_COLUMN_GONE.replace(".", "9"), ONE_DOWN)
    evening.lay(FIRST_COLUMN_GONE, ONE_DOWN).lay(FIRST_COLUMN_GONE, BEN).finish()
    assert (evening.rounds, evening.of(Ask)) == ([[64, 81]], [])


@pytest.mark.parametrize("ended", [False, True])
def test_a_missing_outer_column_that_was_never_seen_is_asked_about_once(ended):
    evening = Evening().lay(FIRST_COLUMN_GONE, BEN, seconds=5 if ended else 1)
    assert evening.rounds == [[64, 0]] * ended
    evening.answer(FIRST_COLUMN_GONE)
    evening.lay(FIRST_COLUMN_GONE, BEN, seconds=4)
    assert (evening.rounds, len(evening.of(Ask))) == ([[64, 81]], 1)


def test_a_card_in_glare_is_complained_of_then_asked_about_even_rounds_later():
    evening = Evening().lay(ANA, BEN.replace("8", "8*"), seconds=4).lay(OTHER, ANA, seconds=4)
    assert "Ben's top row is in glare" in evening.said
    assert evening.tables[0] == grids(ANA, BEN.replace("8", "x"))
    assert [ask.phrase.text() for ask in evening.of(Ask)] == [
        "Round 1: Which card is in Ben's top row, column 2?"
    ]
    assert evening.rounds == [[32, 0], [48, 40]]
    evening.answer("8")
    assert evening.rounds == [[32, 56], [48, 40]]


def test_several_guesses_are_confirmed_at_one_go():
    evening = Evening().lay(ANA.replace("6", "6*"), BEN.replace("9", "9*")).finish()
    assert [ask.phrase.text() for ask in evening.of(Ask)] == [
        "Round 1: Are these all right? Ana's bottom row, column 2, is 6; "
        "Ben's middle row, column 1, is 9"
    ]
    evening.answer("yes")
    assert evening.rounds == [[32, 56]]


def test_guesses_that_are_not_all_right_are_asked_about_one_by_one():
    evening = Evening().lay(ANA.replace("6", "6*"), BEN.replace("9", "9*")).finish()
    evening.answer("no")
    evening.watcher.answer(evening.watcher.questions[0].id, "9")
    assert evening.rounds == [[35, 0]]
    evening.answer("9")
    assert evening.rounds == [[35, 56]]


def test_an_open_question_is_asked_again_when_the_game_is_resumed():
    first = Evening().lay(ANA, BEN.replace("8", "8*")).finish()
    evening = Evening(table=Table.from_record(first.table.record())).lay(ANA, BEN, seconds=5)
    evening.answer("8")
    assert evening.rounds == [[32, 56]]


def test_an_arm_that_rests_on_the_last_face_down_cards_ends_no_round():
    resting = table("? 1 2 3 / ? 4 5 6 / ? 7 8 10", BEN)
    evening = Evening().show(resting.copy())
    resting[450:, 240:283] = SKIN
    evening.show(resting, seconds=12)
    assert (len(evening.tables), evening.rounds) == (1, [])
    assert "Ana's grid is covered" in evening.said


def test_a_misreading_gives_way_before_the_round_is_scored():
    evening = Evening()
    evening.reader.misread = {8: 3}
    evening.lay(ANA, BEN, seconds=0.5)
    evening.reader.misread = {}
    evening.lay(ANA, BEN, seconds=6)
    assert evening.tables[0] != evening.tables[-1] == grids(ANA, BEN)
    assert evening.rounds == [[32, 56]]


def test_a_bump_changes_nothing_and_the_places_go_along():
    def bumped(*texts):
        shift = np.float32([[1, 0, 22], [0, 1, -12]])
        return cv2.warpAffine(table(*texts), shift, (640, 640), borderMode=cv2.BORDER_REFLECT)

    full = FIRST_COLUMN_GONE.replace(".", "9")
    evening = Evening().lay(full, ONE_DOWN).lay(FIRST_COLUMN_GONE, ONE_DOWN)
    evening.show(bumped(FIRST_COLUMN_GONE, ONE_DOWN)).show(bumped(FIRST_COLUMN_GONE, BEN)).finish()
    assert (len(evening.tables), evening.rounds, evening.of(Ask)) == (3, [[64, 81]], [])


def test_corrected_seats_are_no_new_round():
    evening = Evening().lay(ANA, BEN)
    evening.watcher.seats = Seats.parse(["Ana", "Ben"], "Ana=top")
    evening.lay(ANA, BEN, seconds=5).finish()
    assert evening.rounds == [[56, 32]]


def test_seats_that_could_go_either_way_are_asked_about():
    evening = Evening().show(table(ANA, ONE_DOWN, first=90))
    evening.answer("right")
    evening.show(table(ANA, ONE_DOWN, first=90))
    assert evening.tables[-1] == grids(ONE_DOWN, ANA)


def test_an_answer_about_seats_mends_the_rounds_already_scored():
    evening = Evening().show(table(ANA, BEN, first=90), seconds=4)
    evening.answer("right")
    assert evening.show(table(ANA, BEN, first=90), seconds=4).rounds == [[56, 32]]


def test_a_second_photo_with_the_grids_a_little_elsewhere_is_not_read_in_the_old_places():
    evening = Evening().lay(ANA, BEN).show(np.roll(table(OTHER, ANA), 22, axis=1)).finish()
    assert evening.rounds == [[32, 56], [48, 40]]


def test_grids_edge_to_edge_are_told_apart():
    upside_down = " ".join(ONE_DOWN.split()[::-1])
    image = draw(cloth(), f"{upside_down} / {OTHER}", 320 + 240j)
    assert Evening().show(image).tables == [grids(OTHER, ONE_DOWN)]


def test_a_missing_grid_is_mentioned():
    evening = Evening(players=3).lay(ANA, BEN, seconds=3)
    assert (evening.tables, evening.said) == ([], ["I see 2 of 3 grids"])
    assert not any(evening.watcher.view.ready.values())


def test_a_persons_correction_stands_until_that_card_changes():
    evening = Evening().lay(ANA, ONE_DOWN)
    corrected = {"Ana": cells(ANA.replace("6", "9")), "Ben": cells(ONE_DOWN)}
    evening.table.apply(ShowTable(corrected))
    evening.lay(ANA, ONE_DOWN).lay(ANA, BEN).finish()
    assert evening.rounds == [[35, 56]]


def test_a_scoring_that_is_undone_is_not_repeated_unasked():
    evening = Evening().lay(ANA, BEN, seconds=4)
    evening.table.undo()
    evening.lay(ANA, BEN, seconds=12)
    assert evening.rounds == []
    evening.answer("yes")
    assert evening.rounds == [[32, 56]]


def test_a_question_comes_back_when_its_answer_is_undone():
    evening = Evening("allegra").lay(ANA, BEN).finish()
    evening.answer("Ben")
    evening.table.undo()
    evening.answer("Ana")
    assert evening.rounds == [[32, 56]]


def test_a_round_that_people_typed_in_is_not_scored_again():
    evening = Evening().lay(ANA, BEN)
    evening.table.apply(TypeRound({"Ana": 1, "Ben": 2}))
    assert evening.lay(ANA, BEN, seconds=5).finish().rounds == [[1, 2]]


def test_a_quiet_referee_still_asks():
    evening = Evening("allegra", settings=Settings(say=SayMode.QUIET)).lay(ANA, BEN).finish()
    assert (evening.said, len(evening.of(Ask))) == ([], 1)


def printed(text, read):
    """With a design on each card. `read` is what the nets make of some values."""
    return " ".join(c if c in "./" else f"{c}={read.get(c, c)}" for c in text.split())


def test_one_answer_settles_every_copy_of_a_design_for_the_rest_of_the_game():
    ana, ben, other = (printed(text, {"3": "8~"}) for text in (ANA, BEN, OTHER))
    evening = Evening().lay(ana, ben, seconds=4)
    evening.answer("3")
    evening.lay(other, ana, seconds=4)
    assert (evening.rounds, len(evening.of(Ask))) == ([[32, 56], [48, 40]], 1)


def test_an_answer_that_is_undone_no_longer_speaks_for_its_design():
    ana, ben, other = (printed(text, {"3": "8~"}) for text in (ANA, BEN, OTHER))
    evening = Evening().lay(ana, ben, seconds=4)
    evening.answer("2")
    evening.table.undo()
    assert evening.lay(other, ana, seconds=4).rounds == [[0, 0], [0, 0]]


def test_a_card_in_doubt_that_is_swapped_away_is_never_asked_about():
    evening = Evening().lay(ANA.replace("8", "3~"), ONE_DOWN, seconds=3).lay(ANA, BEN).finish()
    assert (evening.rounds, evening.of(Ask)) == ([[32, 56]], [])


def test_a_triple_of_cards_that_were_unreadable_is_followed_promptly():
    after = FIRST_COLUMN_GONE.replace("5", "?")
    evening = Evening().lay(after.replace(".", "9~"), ONE_DOWN).lay(after, ONE_DOWN)
    assert evening.tables[-1] == grids(after, ONE_DOWN)


def test_an_answer_that_ends_the_game_in_an_earlier_round_ends_it_there():
    high = "12 11 10 12 / 11 10 12 11 / 10 12 11 8*"
    evening = (
        Evening("skyjo").lay(ONE_DOWN, high.replace("8*", "?")).lay(BEN, high.replace("8*", "?"))
    )
    evening.lay(BEN, high, seconds=4).lay(DEAL, DEAL)
    evening.answer("8")
    assert (evening.rounds, evening.table.state.winners) == ([[62, 130]], ("Ana",))
