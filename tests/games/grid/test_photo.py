from dataclasses import replace

import numpy as np
import pytest

from tallycam.engine import RuleError, Setup
from tallycam.engine.layout import Layout, Place
from tallycam.games.grid.crosscheck import SameGridError, with_photo
from tallycam.games.grid.photo import look_at, own_grid
from tallycam.games.grid.scene import NoGridError
from tallycam.games.grid.sheet import RoundSheet
from tallycam.vision.cards import Doubt
from tests.games.grid.tables import ANA, BEN, cells, draw, photo
from tests.vision.swatches import SKIN, SwatchReader, cloth

KNOCK = Setup.of("knock", ["Ana", "Ben"])
THREE_COLUMNS = "1 2 3 / 4 5 6 / 7 8 10"


def readings(image, reader=None):
    return [way.values for way in own_grid(look_at(image, reader or SwatchReader(), KNOCK))]


def sheet_of(game, *grids, finisher=None, **options):
    setup = Setup.of(game, ["Ana", "Ben", "Cy"][: len(grids)], options)
    images = [photo(each) if isinstance(each, str) else each for each in grids]
    sheet = RoundSheet.of_layout(Layout.dealt(setup))
    for name, image in zip(setup.names, images, strict=True):
        sheet = with_photo(sheet, name, own_grid(look_at(image, SwatchReader(), setup)))
    return replace(sheet, finishers=(finisher,) if finisher else ())


def scores(sheet):
    return list(sheet.scores(trust_guesses=True).values())


def test_the_worked_example():
    sheet = sheet_of("knock", ANA, BEN)
    assert sheet.layout.grids == {"Ana": cells(ANA), "Ben": cells(BEN)}
    assert (scores(sheet), sheet.unsure, sheet.ambiguous) == ([32, 56], (), ())


@pytest.mark.parametrize("turn", [-30, 25])
def test_a_crooked_photo(turn):
    assert readings(photo(ANA, turn)) == [cells(ANA)]


def test_a_sideways_photo_offers_both_sides():
    upside_down = tuple(row[::-1] for row in cells(BEN)[::-1])
    assert cells(BEN) in readings(photo(BEN, 90))
    assert set(readings(photo(BEN, 90))) <= {cells(BEN), upside_down}


def test_piles_and_a_neighbours_grid_are_left_out():
    image = draw(photo(ANA), "? 4", 300 + 50j, width=45)
    draw(image, "1 1 2 / 2 3 3 / 4 4 7", 20 + 150j, turn=70, width=40)
    assert readings(image) == [cells(ANA)]


def test_piles_just_beyond_a_grid_with_a_missing_column_do_not_split_it():
    grid = "1 . 3 5 / 9 . 0 2 / 6 . 6 11"
    assert readings(photo(f". . 4 ? / {grid}")) == [cells(grid)]


def test_a_card_that_the_finder_misses_is_read_in_its_place():
    reader = SwatchReader()
    reader.overlooked = (4, 11)
    assert readings(photo(BEN), reader) == [cells(BEN)]


def test_a_photo_without_a_grid_says_so():
    with pytest.raises(NoGridError, match="no cards"):
        readings(cloth())


def test_a_missing_outer_column_leaves_the_neighbour_open_until_it_is_named():
    sheet = sheet_of("knock", THREE_COLUMNS, BEN)
    assert (sheet.ambiguous, scores(sheet)) == (("Ana",), [64, None])
    answered = {
        way.values: scores(sheet.with_placement("Ana", index))
        for index, way in enumerate(sheet.placements["Ana"])
    }
    assert answered == {
        cells(". 1 2 3 / . 4 5 6 / . 7 8 10"): [64, 81],
        cells("1 2 3 . / 4 5 6 . / 7 8 10 ."): [64, 62],
    }


@pytest.mark.parametrize(
    ("game", "ana", "options", "wanted"),
    [
        ("skyjo", THREE_COLUMNS, {}, [46, 62]),
        ("knock", THREE_COLUMNS, {"count_shared": False}, [46, 62]),
        ("knock", "3 4 7 8 / 7 8 10 0", {}, [65, 70]),
    ],
)
def test_what_changes_no_score_is_not_asked(game, ana, options, wanted):
    sheet = sheet_of(game, ana, BEN, finisher="Ana", **options)
    assert len(sheet.placements["Ana"]) == 2
    assert (sheet.ambiguous, scores(sheet)) == ((), wanted)


def test_a_missing_row_matters_where_a_triple_crosses_the_shared_column():
    assert sheet_of("knock", "5 5 7 8 / 7 8 10 0", BEN).ambiguous == ("Ana",)


def test_a_column_outside_the_photo_is_not_taken_for_gone():
    sheet = sheet_of("skyjo", photo(THREE_COLUMNS)[:, 222:418], BEN, finisher="Ana")
    assert [sheet[place].doubt for place in sheet.unsure] == [Doubt.CUT_OFF] * 3


def test_a_lone_gap_is_scored_if_the_table_shows_and_doubted_under_a_hand():
    image = photo("1 8 3 5 / . 4 0 2 / 6 7 6 11")
    assert sheet_of("knock", ANA, image).unsure == ()
    image[215:285, :250] = SKIN
    assert sheet_of("knock", ANA, image).unsure == (Place("Ben", 1, 0),)


def test_an_unsure_card_counts_as_its_best_guess_and_names_its_runner_up():
    sheet = sheet_of("knock", ANA, BEN.replace("9", "9^"))
    (place,) = sheet.unsure
    assert (place, sheet[place].doubt, sheet[place].runner_up) == (("Ben", 1, 0), "6 or 9", 6)
    assert scores(sheet) == [32, 56]
    assert sheet.scores(trust_guesses=False) == {"Ana": 32, "Ben": None}
    told = sheet.with_value(place, 6)
    assert (scores(told), told.unsure) == ([32, 53], ())


def test_a_face_down_card_leaves_open_only_those_it_counts_for():
    other = "1 2 3 4 / 5 6 7 8 / 9 10 11 0"
    assert scores(sheet_of("knock", other, BEN.replace("11", "?"), ANA)) == [None, None, 41]


def test_a_value_that_the_game_lacks_is_unreadable_and_cannot_be_told():
    sheet = sheet_of("knock", ANA, BEN.replace("9", "12"))
    assert sheet.layout[Place("Ben", 1, 0)] == "x"
    with pytest.raises(RuleError, match="from -1 to 11"):
        sheet.with_value(Place("Ben", 1, 0), 12)


def test_the_finisher_is_needed_only_for_those_who_could_double():
    sheet = sheet_of("allegra", ANA, BEN)
    assert (sheet.needs_finisher, scores(sheet)) == (True, [32, None])
    assert scores(sheet_of("allegra", ANA, BEN, finisher="Ben")) == [32, 112]


def test_numerals_that_all_stand_one_way_tell_a_sideways_photos_side():
    class Upright(SwatchReader):
        """Every card's top is to the right."""

        def read_at(self, image, quads):
            cards = super().read_at(image, quads)
            return [card and replace(card, corners=from_top_right(card.corners)) for card in cards]

    def from_top_right(corners):
        first = int(np.argmax([x - y for x, y in corners]))
        return corners[first:] + corners[:first]

    assert readings(photo(BEN, 90), Upright()) == [cells(BEN)]


def test_a_row_outside_the_photo_is_not_taken_for_cleared():
    sheet = sheet_of("knock", ANA, photo(BEN)[:300])
    assert (sheet.unsure, scores(sheet)) == (tuple(("Ben", 2, c) for c in range(4)), [None, None])


def test_a_column_under_a_sheet_of_paper_is_not_taken_for_cleared():
    image = photo(BEN.replace("8", ".").replace("4", ".").replace("7", "."))
    assert sheet_of("knock", ANA, image).unsure == ()
    image[110:390, 262:316] = 200
    assert sheet_of("knock", ANA, image).unsure == tuple(("Ben", row, 1) for row in range(3))


@pytest.mark.parametrize("apart", [15, 40, 65])
def test_a_column_that_lies_apart_is_kept(apart):
    image = draw(photo("1 8 3 . / 9 4 0 . / 6 7 6 ."), "5 / 2 / 11", 414 + apart + 256j, width=45)
    assert readings(image) == [cells(BEN)]


def test_cards_that_lie_loose_beside_a_gap_may_belong_there():
    image = draw(photo("1 8 3 . / 9 4 0 . / 6 7 6 ."), "5 / 2", 490 + 250j, turn=40, width=45)
    assert sheet_of("skyjo", ANA, image, finisher="Ana").scores(trust_guesses=False)["Ben"] is None


@pytest.mark.parametrize("again", [photo(BEN), photo(BEN.replace("9", "6"), 170), photo(BEN)[:300]])
def test_one_grid_is_refused_for_two_players(again):
    with pytest.raises(SameGridError, match="Ana and Ben have the same grid"):
        sheet_of("knock", BEN, again)


def test_the_shared_column_may_be_in_the_photo():
    sheet = sheet_of("knock", "5 5 5 2 0 / 2 1 7 4 9 / 11 3 6 8 -1", BEN)
    assert (sheet.layout.grids["Ana"][2], sheet.ambiguous) == ((3, 6, 8, -1), ())


def test_the_shared_column_does_not_pass_for_one_that_has_gone():
    sheet = sheet_of("knock", "5 1 2 3 / 2 4 5 6 / 11 7 8 10", BEN)
    assert "Ana" in sheet.ambiguous
    assert cells("1 2 3 . / 4 5 6 . / 7 8 10 .") in [way.values for way in sheet.placements["Ana"]]


def test_numerals_that_all_stand_on_their_heads_raise_which_way_up():
    class Inverted(SwatchReader):
        def read_at(self, image, quads):
            cards = super().read_at(image, quads)
            return [card and replace(card, corners=from_the_bottom(card.corners)) for card in cards]

    def from_the_bottom(corners):
        first = int(np.argmax([x + y for x, y in corners]))
        return corners[first:] + corners[:first]

    assert cells(BEN) in readings(photo(BEN, 180), Inverted())


def test_more_gaps_than_the_rules_can_have_left_are_asked_about():
    sheet = sheet_of("skyjo", ANA.replace(".", "7"), "1 . 3 5 / . 4 . 2 / 6 7 . 11")
    assert sheet.unsure == (("Ben", 0, 1), ("Ben", 1, 0), ("Ben", 1, 2), ("Ben", 2, 2))
