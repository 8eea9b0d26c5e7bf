import json
import runpy
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallycam.datasets.evaluation import MissAlbum, TruthPhoto, evaluate, judge, load_truth
from tallycam.errors import TallycamError
from tallycam.vision.cards import BACK, UNKNOWN, Card, Doubt, Grid, Reading, Sighting
from tallycam.vision.report import sighting_json
from tallycam.vision.sources.photos import load_photo, save_jpeg

number = Reading.number


def card(place, reading, sure=True, width=80):
    left = 100 * place
    corners = ((left, 0), (left + width, 0), (left + width, 120), (left, 120))
    return Card(corners, ((reading, 0.95),), None if sure else Doubt.UNCLEAR)


def at(place, **truth):
    return {"at": [100 * place + 30, 60], **truth}


def photo(*cards, **more):
    return TruthPhoto.model_validate({"file": "a.jpg", "set": "s", "cards": cards, **more})


def test_each_kind_of_mistake_is_counted():
    truth = photo(
        *(at(place, value=place) for place in range(4)),
        at(4, any=True),
        at(5, counts={"pig": 2, "sweep": 0}),
    )
    seen = [card(0, number(0)), card(1, number(7)), card(2, number(7), sure=False)]
    seen += [card(4, UNKNOWN), card(5, Reading.symbols({"pig": 2})), card(6, BACK)]
    assert judge(truth, Sighting(tuple(seen))).tally() == Counter(
        photos=1, cards=6, found=5, extra=1, scored=5, right=2, sure=3, sure_wrong=1
    ) + Counter(number=4, number_right=1, symbols=1, symbols_right=1, pictures=1, sure_extra=1)


@pytest.mark.parametrize(("value", "sure", "faults"), [(0, True, 1), (0, False, 0), (20, True, 0)])
def test_a_picture_card_may_be_no_sure_number_but_its_worth(value, sure, faults):
    truth = photo(at(0, any=True, points=20))
    tally = judge(truth, Sighting((card(0, number(value), sure),))).tally()
    assert (tally["pictures"], tally["misnumbered"], tally["exact"]) == (1, faults, 1 - faults)


@pytest.mark.parametrize("sure", [True, False])
def test_an_undecidable_card_is_counted_apart_and_must_be_unsure(sure):
    truth = photo(at(0, value=6, undecidable=True), at(1, back=True), grid=[[6], ["?"]])
    seen = Sighting((card(0, number(9), sure), card(1, BACK)), (Grid(((0, 1),)),))
    tally = judge(truth, seen).tally()
    assert (tally["scored"], tally["undecidable"], tally["grids_right"]) == (1, 1, 1)
    assert (tally["undecidable_sure"], tally["exact"]) == (sure, not sure)


def test_a_slap_card_is_not_one_small_symbol():
    truth = photo(at(0, counts={"pig": 1}, slap="pig"))
    assert not judge(truth, Sighting((card(0, Reading.slap("pig")),))).faults
    assert judge(truth, Sighting((card(0, Reading.symbols({"pig": 1})),))).faults


def test_a_mirrored_grid_is_wrong():
    truth = photo(*(at(n, value=n) for n in range(3)), grid=[[0, 1], [2, None]])
    cards = tuple(card(n, number(n)) for n in range(3))
    assert judge(truth, Sighting(cards, (Grid(((2, 0), (None, 1))),))).grid_right
    assert not judge(truth, Sighting(cards, (Grid(((1, 0), (None, 2))),))).grid_right


READINGS = [number(1), number(2), BACK, UNKNOWN, Reading.slap("pig"), Reading.symbols({"pig": 2})]
TRUTHS = [{"value": 1}, {"value": 2}, {"back": True}, {"symbols": 1}, {"counts": {"pig": 2}}]
places = st.integers(0, 3)


@given(
    cards=st.lists(
        st.builds(card, places, st.sampled_from(READINGS), st.booleans(), st.integers(20, 190))
    ),
    truths=st.lists(st.tuples(st.none() | places, st.sampled_from([*TRUTHS, {"any": True}]))),
)
def test_the_figures_are_those_of_the_real_photos_own_scorer(real_photos, cards, truths):
    theirs = runpy.run_path(str(real_photos / "score.py"))
    wanted = [truth if place is None else at(place, **truth) for place, truth in truths]
    sighting = Sighting(tuple(cards))
    given = {"cards": wanted}, sighting_json(sighting)
    expected = theirs["score_photo"](*given) + theirs["score_inventions"](*given)
    expected["exact"] *= not expected["misnumbered"]
    tally = judge(photo(*wanted), sighting).tally()
    assert {name: tally[name] for name in expected} == dict(expected)


def test_misses_are_drawn_inside_their_folder_and_a_lost_photo_is_missed(tmp_path):
    save_jpeg(np.full((120, 300, 3), 90, np.uint8), tmp_path / "a.jpg")
    photos = [
        photo(at(0, value=1), at(1, value=2), set="../out"),
        photo(at(0, value=1), file="lost.jpg", set="../out"),
    ]
    album, errors = MissAlbum(tmp_path / "misses"), []
    seen = Sighting((card(0, number(7)), card(2, BACK)))
    (tally,) = evaluate(
        photos, tmp_path, lambda *_: seen, on_verdict=album.add, on_error=errors.append
    ).values()
    assert (tally["cards"], tally["found"], tally["unusable"], len(errors)) == (3, 1, 1, 1)
    (sheet,) = album.write_sheets()
    assert load_photo(sheet).shape[1] > 3 * 150
    assert len(list(tmp_path.glob("misses/**/*.jpg"))) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"a.jpg", "misses"}


LINE = json.dumps({"file": "a.jpg", "set": "uno", "as": "numbers", "cards": [{"value": 3}]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_truth_file_may_come_from_any_editor(tmp_path, encoding):
    (tmp_path / "t").write_bytes(f"{LINE}\r\n\r\n".encode(encoding))
    (loaded,) = load_truth(tmp_path / "t")
    assert (loaded.kind, loaded.cards[0].value) == ("numbers", 3)


@pytest.mark.parametrize(
    ("text", "sets", "cause"),
    [
        ("", [], "lists no photos"),
        (f"{LINE}\n{{", [], "line 2"),
        ("[" * 100_000, [], "line 1"),
        (LINE.replace('"value"', '"vale"'), [], "cards.0.*needs one of"),
        (LINE, ["duo"], "no set 'duo'; it has uno"),
    ],
    ids=range(5),
)
def test_a_bad_truth_file_is_refused_with_the_place(tmp_path, text, sets, cause):
    (tmp_path / "t").write_text(text)
    with pytest.raises(TallycamError, match=cause):
        load_truth(tmp_path / "t", sets)
