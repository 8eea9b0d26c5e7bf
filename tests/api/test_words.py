import re

import pytest

from tallycam.api.page import STATIC
from tallycam.vision.annotate import DOUBTS
from tallycam.vision.cards import Doubt
from tests.api.tables import symbol_photo

TWINS = {"game": "knock", "players": [{"name": "Anna"}, {"name": "Anna"}]}


@pytest.mark.parametrize(
    ("query", "accepted", "begins"),
    [
        ("", "", "two players are called"),
        ("", "xx, de-AT;q=0.9, en;q=0.8", "zwei Personen heißen"),
        ("?language=pt", "de", "dois jogadores se chamam"),
    ],
)
def test_a_refusal_is_in_the_language_asked_for(client, query, accepted, begins):
    answer = client.post(f"/api/tables{query}", json=TWINS, headers={"accept-language": accepted})
    assert answer.json()["error"].startswith(begins)


def test_the_labels_on_a_picture_are_translated_and_the_json_is_not(client):
    photo = {"files": {"photo": symbol_photo()[0]}, "data": {"annotate": "true"}}
    english, german = (client.post(f"/api/read?language={c}", **photo).json() for c in ("en", "de"))
    assert english["cards"] == german["cards"]
    assert english["picture"] != german["picture"]
    assert english["close_ups"] != german["close_ups"]


def test_every_doubt_has_words_on_pictures_and_on_the_page():
    on_the_page = (STATIC / "js/lib/names.js").read_text("utf-8")
    assert set(DOUBTS) == set(Doubt) <= set(re.findall(r'^  "?([\w ]+)"?: t\(', on_the_page, re.M))
