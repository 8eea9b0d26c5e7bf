import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallycam.vision.cards import BACK, Reading
from tallycam.vision.teaching import DeckError, Label, archive_name, deck_name, parse_labels


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["7", " 07 "], Label(Reading.number(7))),
        (["minus1", "Minus 1", "-1", "−1"], Label(Reading.number(-1))),
        (["back", "BACK"], Label(BACK)),
        (["maçã", "MAÇÃ", "mac\u0327a\u0303"], Label(kind="maçã")),
        (["केला"], Label(kind="केला")),
        (["slap:pig", "Slap: Pig"], Label(Reading.slap("pig"))),
        (
            ["pig:2+other:1", "pig: 2 + sweep:0 + other:1"],
            Label(Reading.symbols({"pig": 2, "other": 1}, ("pig",))),
        ),
    ],
)
def test_labels_as_people_type_them(texts, label):
    assert {Label.parse(text) for text in texts} == {label}


@pytest.mark.parametrize(
    "text",
    ["", "100", "7b", "../up", "a=b", "<b>", "slap", "slap:7", "pig:x", "pig:1+pig:2", "a" * 41],
)
def test_what_is_no_label_is_refused(text):
    with pytest.raises(DeckError, match="not a label"):
        Label.parse(text)


def test_a_draw_two_is_not_taken_for_a_two():
    with pytest.raises(DeckError, match="points that it counts"):
        Label.parse("+2")


def test_a_list_of_labels_may_hold_ranges():
    assert list(map(str, parse_labels("minus1..1, back,3..2"))) == [
        "-1",
        "0",
        "1",
        "back",
        "3",
        "2",
    ]
    with pytest.raises(DeckError, match="not a range"):
        parse_labels("1..pig")


@given(
    st.text(max_size=12) | st.from_regex(r"((slap:)?[a-zİß]{1,3}(:\d)?\+?){1,3}", fullmatch=True)
)
def test_a_label_is_refused_or_reads_back_as_it_is_stored(text):
    try:
        label = Label.parse(text)
    except DeckError:
        return
    assert Label.parse(str(label)) == label


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../x", "a\\b", "/etc", "C:x", ".x", "a\0", "x" * 41]
)
def test_a_deck_name_is_never_a_path(name):
    with pytest.raises(DeckError, match="cannot name a deck"):
        deck_name(name)


@pytest.mark.parametrize(
    ("name", "file"), [("Ana & Ben", "Ana & Ben.zip"), ("Család 1/2", "Család 1-2.zip")]
)
def test_a_deck_name_may_hold_punctuation_that_its_file_cannot(name, file):
    assert (deck_name(name), archive_name(name)) == (name, file)


def test_a_deck_name_keeps_its_accents_and_capitals():
    assert deck_name("  Nagyi   kártyái ") == "Nagyi kártyái"
