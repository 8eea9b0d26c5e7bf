"""Teaching from photos and reading with the result, through the real nets."""

import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.datasets.canvas import fill_polygon, placed, plain
from tallycam.vision.cards import BACK, KINDS, UNKNOWN, Doubt, Expectation, Face, Reading
from tallycam.vision.readers import open_reader
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.sources.photos import load_photo, save_jpeg
from tallycam.vision.teaching import (
    DeckError,
    Label,
    contradictions,
    import_deck,
    lesson_from_correction,
    lesson_from_photo,
    lessons_from_layout,
    lessons_of,
    parse_labels,
    taught_reader,
    teach,
)
from tallycam.vision.teaching.shelf import FILE_NAME
from tests import printed

FIXTURES = Path(__file__).parents[2] / "fixtures"
PAPER, CARD = (240, 246, 248), (240, 350)
GREEN, PURPLE, ORANGE = (60, 150, 40), (160, 50, 130), (20, 130, 240)
ROMAN = {1: "I", 2: "II", 3: "III", 4: "IV", 5: "V", 6: "VI", 7: "VII", 8: "VIII"}
number = Reading.number


def lettered(text, ink=(40, 30, 120)):
    card, font = plain(CARD, PAPER), cv2.FontFace("sans")
    cv2.circle(card, (120, 175), 104, (120, 190, 220), 6, cv2.LINE_AA)
    width = cv2.getTextSize((0, 0), text, (0, 0), font, 84, 500)[2]
    cv2.putText(card, text, (120 - width // 2, 205), ink, font, 84, 500)
    return card


def star(points, waist):
    turns = np.linspace(0, 2 * np.pi, 2 * points, endpoint=False)
    return np.stack([np.sin(turns), -np.cos(turns)], axis=1) * np.tile([[1], [waist]], (points, 1))


FIGURES = {
    "star": (star(5, 0.45), GREEN),
    "wedge": (star(3, 0.5), GREEN),
    "plum": (star(5, 0.45), PURPLE),
    "snow": (star(4, 0.4), (250, 250, 250)),
    "disc": (star(12, 0.99) * 0.85, ORANGE),
}


def with_figures(*names, paper=PAPER):
    """One figure is drawn large; more are small, each at its own angle."""
    card = plain(CARD, paper)
    for index, name in enumerate(names):
        (outline, colour), (row, column) = FIGURES[name], divmod(index, 3)
        centre, radius = (
            ((120, 175), 85) if len(names) == 1 else ((48 + 72 * column, 60 + 76 * row), 29)
        )
        fill_polygon(card, placed(outline * radius, centre, 47 * index), colour)
    return card


def lesson(label, card):
    return lesson_from_photo(Label.parse(str(label)), printed.on_table([card], height=300))


def read(lessons, cards, expect=None, height=200):
    photo = printed.on_table(cards, height=height, table=(70, 80, 50))
    dusk = cv2.transform(photo, np.diag([0.55, 0.7, 0.8]))
    return printed.in_rows(taught_reader(lessons, expect or Expectation()).read(dusk))


@pytest.fixture(scope="module")
def roman():
    return [lesson(value, lettered(text)) for value, text in ROMAN.items()]


def test_numerals_that_the_nets_cannot_read_are_read_in_any_ink(roman):
    cards = read(roman, [lettered(text, (110, 60, 0)) for text in ROMAN.values()])
    assert [(card.reading.value, card.sure) for card in cards] == [(v, True) for v in ROMAN]


def test_taught_figures_that_look_like_mirrored_numerals_do_not_flip_the_photo():
    cards = [np.fliplr(card).copy() for card in knock_cards(2, 4, 7, 9)]
    lessons = [lesson(value, card) for value, card in enumerate(cards)]
    assert CardReader().read(printed.on_table(cards, height=200)).mirrored
    assert verdicts(read(lessons, cards)) == [(value, None) for value in range(4)]


def test_a_taught_deck_is_still_read_in_a_mirror():
    cards = knock_cards(2, 4, 7, 9)
    lessons = [lesson(*entry) for entry in zip((2, 4, 7, 9), cards, strict=True)]
    seen = taught_reader(lessons, Expectation()).read(np.fliplr(printed.on_table(cards)).copy())
    assert (seen.mirrored, {card.reading.value for card in seen.cards}) == (True, {2, 4, 7, 9})


def test_an_untaught_value_is_never_sure(roman):
    cards = read(roman, [lettered(text) for text in ("IX", "X", "XII", "L")])
    assert [card.sure for card in cards] == [False] * 4


def test_more_pips_than_any_taught_card_has_are_never_sure():
    def pips(*places):
        card = plain(CARD, PAPER)
        for column, row in places:
            cv2.circle(card, (120 + 55 * column, 175 + 95 * row), 20, PURPLE, -1, cv2.LINE_AA)
        return card

    four = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
    taught = {1: pips((0, 0)), 2: pips(*four[:2]), 4: pips(*four), 5: pips(*four, (0, 0))}
    lessons = [lesson(*entry) for entry in taught.items()]
    known, stranger = read(lessons, [taught[4], pips(*four, (-1, 0), (1, 0))])
    assert (known.reading.value, known.sure, stranger.sure) == (4, True, False)


def test_a_value_that_the_game_lacks_is_not_read(roman):
    cards = read(roman, [lettered("VIII"), lettered("IV")], Expectation(values=range(1, 6)))
    assert [card.reading.face for card in cards] == [Face.UNKNOWN, Face.NUMBER]


def test_one_photo_of_all_values_in_order_teaches_them():
    cards = [*(lettered(ROMAN[value]) for value in range(2, 8)), printed.back("knock")]
    photo = printed.on_table(cards, turns=(3, -2))
    lessons = lessons_from_layout(parse_labels("2..7,back"), photo)
    assert [card.reading for card in read(lessons, cards)] == [*map(number, range(2, 8)), BACK]
    with pytest.raises(DeckError, match="6 labels, but 7 cards"):
        lessons_from_layout(parse_labels("2..7"), photo)
    with pytest.raises(DeckError, match="7 cards are in view"):
        lesson_from_photo(Label(BACK), photo)


def test_scans_that_fill_the_frame_teach_too():
    cards = [lettered(ROMAN[value]) for value in (4, 5, 6)]
    lessons = [
        lesson_from_photo(Label(number(v)), c) for v, c in zip((4, 5, 6), cards, strict=True)
    ]
    assert [card.reading.value for card in read(lessons, cards)] == [4, 5, 6]


@pytest.mark.parametrize(
    ("size", "cause"),
    [((300, 400), "nothing can be seen"), ((8, 12), "small"), ((90, 90), "no card")],
)
def test_a_photo_with_nothing_to_learn_is_refused(size, cause):
    with pytest.raises(DeckError, match=cause):
        lesson_from_photo(Label(BACK), plain(size, PAPER))


def corrected(picture, reading, height=240):
    photo = printed.on_table([picture, picture], columns=2, height=height)
    card = CardReader().read(photo).cards[0]
    assert card.reading != reading
    return [lesson_from_correction(reading, photo, card.corners)]


def knock_cards(*values):
    return [printed.card("knock", number(value)) for value in values]


def verdicts(cards):
    return [(card.reading.value, card.doubt) for card in cards]


def test_one_correction_of_a_sure_reading_is_queried_and_makes_nothing_sure():
    cards = knock_cards(4, 7, 2)
    mistake = corrected(cards[0], number(7))
    [queried] = contradictions(None, mistake)
    assert queried.phrase.text() == "The card taught as 7 is plainly read as 4."
    seen = read(mistake, cards)
    assert verdicts(seen) == [(4, Doubt.DISPUTED), (7, None), (2, None)]
    assert seen[0].runner_up == number(7)


@pytest.mark.parametrize("second", [4, 7])
def test_a_second_lesson_settles_a_dispute_either_way(second):
    cards = knock_cards(4, 2)
    lessons = [*corrected(cards[0], number(7)), lesson(second, cards[0])]
    assert verdicts(read(lessons, cards)) == [(second, None), (2, None)]


def test_two_lessons_that_contradict_each_other_make_their_card_unsure(roman):
    teach("roman", roman)
    mistake = lesson(3, lettered("V", (0, 90, 0)))
    assert [(str(c.rival), c.was_taught) for c in contradictions("roman", [mistake])] == [
        ("5", True)
    ]
    five, three = read([*roman, mistake], [lettered("V"), lettered("III")])
    assert (five.doubt, three.reading, three.sure) == (Doubt.DISPUTED, number(3), True)


def test_deck_teach_keeps_a_contradicting_lesson_and_warns(tmp_path):
    save_jpeg(printed.on_table(knock_cards(4), height=300), tmp_path / "four.jpg")
    done = CliRunner().invoke(app, ["deck", "teach", "ours", f"7={tmp_path / 'four.jpg'}"])
    assert (done.exit_code, len(lessons_of("ours"))) == (0, 1)
    assert "Warning: The card taught as 7 is plainly read as 4." in done.stderr


def test_real_picture_cards_taught_in_blue_are_known_in_every_colour(real_photos):
    def photos(pattern):
        return [load_photo(path) for path in sorted(real_photos.glob(pattern))]

    lessons = [lesson_from_photo(Label(number(20)), each) for each in photos("uno-actions/b-*")]
    assert contradictions(None, lessons) == []
    reader = taught_reader(lessons, Expectation(symbols=False, values=range(10)))
    for pattern, value in (("uno-actions/[gry]-*", 20), ("uno/*0.jpg", 0)):
        cards = [card for photo in photos(pattern) for card in reader.read(photo).cards]
        assert set(verdicts(cards)) == {(value, None)}


def test_a_corrected_count_is_remembered_for_that_card_alone():
    pictures, truths = zip(*printed.cards("lucky")[12:16], strict=True)
    told = Reading.symbols({"pig": 8, "sweep": 8, "mushroom": 8})
    twice = [*corrected(pictures[0], told), *corrected(pictures[0], told, height=300)]
    assert [card.reading for card in read(twice, pictures, height=280)] == [told, *truths[1:]]


def test_a_card_of_several_kinds_cannot_teach_one():
    with pytest.raises(DeckError, match="more than one kind"):
        lesson("star", with_figures("star", "disc", "star", "star", "disc"))
    assert lesson("star", with_figures(*["star"] * 5)).label == Label(kind="star")


def test_one_figure_under_two_names_is_queried_and_never_sure():
    lessons = [lesson(kind, with_figures(kind)) for kind in ("star", "disc")]
    lessons.append(lesson("plum", with_figures(*["star"] * 4)))
    assert [str(each.rival) for each in contradictions(None, lessons)] == ["plum", "star"]
    stars, discs = read(lessons, [with_figures(*[kind] * 3) for kind in ("star", "disc")])
    assert (stars.doubt, dict(discs.reading.counts)["disc"]) == (Doubt.DISPUTED, 3)


def test_kinds_taught_large_are_told_apart_by_shape_alone_or_colour_alone():
    kinds = ("star", "wedge", "plum")
    hands = [
        ["star", "wedge", "plum", "star", "star", "wedge", "plum"],
        ["wedge"] * 4 + ["star"] * 2 + ["plum"] * 6,
        ["star", "disc", "wedge", "disc"],
    ]
    lessons = [lesson(kind, with_figures(kind)) for kind in kinds]
    cards = read(lessons, [with_figures(*hand) for hand in hands], height=260)
    assert [dict(card.reading.counts) for card in cards] == [
        {"star": 3, "wedge": 2, "plum": 2, "other": 0},
        {"star": 2, "wedge": 4, "plum": 6, "other": 0},
        {"star": 1, "wedge": 1, "plum": 0, "other": 2},
    ]
    assert sorted(mark.kind for mark in cards[0].marks) == sorted(hands[0])


def test_figures_lighter_and_darker_than_a_coloured_card_are_counted_together():
    blue, hand = (215, 160, 90), ["snow", "plum", "disc", "plum", "snow", "snow", "disc", "snow"]
    lessons = [lesson(kind, with_figures(kind, paper=blue)) for kind in ("snow", "plum", "disc")]
    (card,) = read(lessons, [with_figures(*hand, paper=blue)], height=260)
    assert dict(card.reading.counts) == {"snow": 4, "plum": 2, "disc": 2, "other": 0}


def test_plain_figures_do_not_vouch_for_an_outline_that_may_be_half_a_card():
    deck = taught_reader([lesson("star", with_figures("star"))], Expectation()).deck
    photo = printed.on_table([with_figures(*["star"] * 11)], height=260)
    [whole] = CardReader().read(photo).cards
    doubted = replace(whole, odds=((whole.reading, 0.7), (UNKNOWN, 0.3)))
    assert [card.sure for card in deck.revise(photo, [whole, doubted])] == [True, False]


def test_several_prints_of_an_untaught_figure_are_other():
    lessons = [lesson(kind, with_figures(kind)) for kind in ("star", "disc")]
    cards = read(lessons, [with_figures(*["plum"] * 5), with_figures("disc", *["wedge"] * 3)])
    assert [dict(card.reading.counts)["other"] for card in cards] == [5, 3]
    assert {card.doubt for card in cards} == {Doubt.UNFAMILIAR}  # They may be stars, badly taught.


@pytest.mark.parametrize("names", [KINDS, ("toadstool", "hog", "man")])
def test_target_cards_on_coloured_grounds_teach_the_small_symbols(names):
    targets = [printed.card("lucky", Reading.slap(kind)) for kind in KINDS]
    pictures, truths = zip(*printed.cards("lucky")[12:18], strict=True)
    *cards, slap = read(list(map(lesson, names, targets)), [*pictures, targets[1]], height=280)
    assert [[count for _, count in card.reading.counts] for card in cards] == [
        [count for _, count in truth.counts] for truth in truths
    ]
    assert slap.reading == Reading.slap(names[1])


def test_decks_in_the_first_formats_still_read(home):
    home.mkdir()
    shutil.copy(FIXTURES / "decks-1.sqlite", home / FILE_NAME)
    import_deck((FIXTURES / "deck-1.zip").read_bytes(), "imported")
    assert lessons_of("imported") == lessons_of("roman")
    photo = printed.on_table([lettered("V"), lettered("IV")])
    cards = printed.in_rows(open_reader(deck="roman").read(photo))
    assert [card.reading.value for card in cards] == [5, 4]
