import json

import numpy as np

from tallycam.vision.annotate import annotate
from tallycam.vision.cards import BACK, Card, Doubt, Grid, Mark, Reading, Sighting
from tallycam.vision.report import describe, sighting_json


def card(left, *odds, **details):
    corners = ((left, 40.2), (left + 120, 40.2), (left + 120, 220), (left, 220))
    return Card(corners, odds, **details)


SIGHTING = Sighting(
    (
        card(20, (Reading.number(0), np.float32(0.99))),
        card(160, (Reading.number(6), 0.5), (Reading.number(9), 0.5), doubt=Doubt.SIX_OR_NINE),
        card(300, (Reading.symbols({"pig": 1}), 1), marks=(Mark("pig", (360.4, 130), 30, 1),)),
        card(440, (Reading.slap("sweep"), 1)),
        card(580, (BACK, 1)),
    ),
    (Grid(((0, 1, None),)),),
)


def test_the_json_has_the_promised_shape():
    report = json.loads(json.dumps(sighting_json(SIGHTING)))
    zero, six, pig, slap, back = report["cards"]
    assert zero == {
        "corners": [[20, 40], [140, 40], [140, 220], [20, 220]],
        "face": "number",
        "value": 0,
        "sure": True,
        "confidence": 0.99,
    }
    assert (six["sure"], six["doubt"]) == (False, "6 or 9")
    assert six["runner_up"] == {"face": "number", "value": 9}
    assert pig["counts"] == {"mushroom": 0, "pig": 1, "sweep": 0, "other": 0}
    assert pig["marks"] == [{"kind": "pig", "at": [360, 130], "radius": 30}]
    assert (slap["face"], slap["symbol"], back["face"]) == ("slap", "sweep", "back")
    assert report["grids"] == [{"rows": [[0, 1, None]]}]


def test_readings_in_words():
    words = [describe(card.reading) for card in SIGHTING.cards]
    assert words == ["0", "6", "1 pig", "slap sweep", "back"]


def test_an_unsure_card_differs_by_more_than_colour():
    table = np.zeros((260, 720, 3), np.uint8)
    drawn = annotate(table, SIGHTING).max(axis=2) > 60
    assert drawn[80:180, 20].all()
    assert 0.3 < drawn[80:180, 160].mean() < 0.9
    assert drawn[100:160, 330:390].any(), "the symbol is ringed"
    assert not table.any(), "the photo itself is left alone"


def test_marks_follow_a_shrunken_picture():
    drawn = annotate(np.zeros((260, 720, 3), np.uint8), SIGHTING, max_side=360)
    assert drawn.shape == (130, 360, 3)
    assert drawn[65, 290].any() and not drawn[65, 320].any()
