import unicodedata
from collections import Counter

import numpy as np
import pypdfium2
import pytest

from tallycam.datasets.printing import BLOCK, DECKS, leaflet, pdf
from tallycam.engine import Game
from tallycam.language import Language
from tallycam.table.family import leaflet_of
from tallycam.vision.cards import BACK, KINDS, Face
from tallycam.vision.reading.reader import CardReader
from tests import printed


def test_lucky_has_three_targets_and_63_cards_that_are_fair_to_every_number():
    cards = DECKS["lucky"].cards()
    assert [card.reading.symbol for card in cards if card.is_target] == list(KINDS)
    faces = Counter(card.reading.face for card in cards if not card.is_target)
    assert faces == {Face.SYMBOLS: 54, Face.SLAP: 9}
    for kind in KINDS:
        times = Counter(dict(card.reading.counts)[kind] for card in cards if card.reading.counts)
        assert set(times) == set(range(1, 9))
        assert set(times.values()) == {6, 7}


def test_knock_has_120_cards_from_minus_one_to_eleven():
    values = [card.reading.value for card in DECKS["knock"].cards()]
    assert (len(values), set(values)) == (120, set(range(-1, 12)))


def test_letter_paper_holds_the_same_cards_as_a4():
    letter, a4 = printed.document("knock", "letter", backs=False), printed.document("knock")
    assert (len(letter), len(a4)) == (8 + 1, 16 + 1)
    assert np.round(letter[0].get_size()).tolist() == [612, 792]
    assert np.round(a4[0].get_size()).tolist() == [595, 842]
    on_letter, on_a4 = (np.array(printed.cut_up(each[0], 4), int) for each in (letter, a4))
    assert np.abs(on_letter - on_a4).mean() < 6


def test_the_backs_of_a_part_sheet_lie_behind_its_faces():
    *_, front, reverse, _rules = printed.document("knock")
    inked = [[card.mean() < 240 for card in printed.cut_up(page, 4)] for page in (front, reverse)]
    assert sum(inked[0]) == 8
    assert np.array_equal(np.reshape(inked[0], (4, 4)), np.fliplr(np.reshape(inked[1], (4, 4))))


def letters(text):
    """Without spaces and accents, which may be drawn apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("game", DECKS)
def test_the_last_page_holds_the_rules_whole_and_inside_the_paper(game, language):
    drawing = leaflet.page(Game(game), BLOCK, language)
    document = pdf.document("", BLOCK.width, BLOCK.height, [f"<svg>{drawing}</svg>"])
    page = pypdfium2.PdfDocument(document)[0]
    text = page.get_textpage().get_text_bounded()
    for rule in leaflet_of(Game(game)).rules:
        assert letters(rule.text(language)) in letters(text)
    assert drawing.count("<circle") == 3 * len(Game(game).box.numbers)


def read_back(pictures, height):
    photos = (
        printed.on_table(pictures[n : n + 12], height=height) for n in range(0, len(pictures), 12)
    )
    return [card for photo in photos for card in printed.in_rows(CardReader().read(photo))]


def test_every_number_and_the_back_are_read_back_either_way_up():
    faces = {reading: picture for picture, reading in printed.cards("knock")}
    faces[BACK] = printed.back("knock")
    read = read_back([*faces.values(), *(face[::-1, ::-1].copy() for face in faces.values())], 160)
    assert [card.reading for card in read] == [*faces, *faces]


def test_the_whole_lucky_deck_is_read_back():
    pictures, readings = zip(*printed.cards("lucky"), strict=True)
    read = read_back(pictures, 280)
    wrong = [card for card, truth in zip(read, readings, strict=True) if card.reading != truth]
    assert len(wrong) <= 1
    assert not any(card.sure for card in wrong)
