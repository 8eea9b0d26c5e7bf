from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import tallycam
from tallycam.table import phrases
from tallycam.table.language import Language, Phrase


def every_phrase():
    package = Path(tallycam.__file__).parent
    for file in package.rglob("phrases.py"):
        module = ".".join(file.relative_to(package.parent).with_suffix("").parts)
        for value in vars(import_module(module)).values():
            candidates = value.values() if isinstance(value, dict) else [value]
            yield from (each for each in candidates if isinstance(each, Phrase))


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_phrase_has_the_same_blanks_in_every_language():
    found = list(every_phrase())
    assert phrases.PAYS in found
    for phrase in found:
        assert blanks(phrase.en) == blanks(phrase.pt) == blanks(phrase.hu), phrase.en
        filled = phrase(**dict.fromkeys(blanks(phrase.en), 2))
        assert all(filled.text(language) for language in Language)


@pytest.mark.parametrize(
    ("phrase", "texts"),
    [
        (phrases.COUNTED["pig"](n=1), ["1 pig", "1 porco", "1 malac"]),
        (phrases.COUNTED["pig"](n=2), ["2 pigs", "2 porcos", "2 malac"]),
        (
            phrases.SHUFFLE_BACK(cards=1),
            ["shuffle one back", "uma volta para o baralho", "keverjetek vissza egy lapot"],
        ),
        (phrases.PAYS(name="Cy", cards=12), ["Cy pays 12", "Cy paga 12", "Cy 12 lapot fizet"]),
        (
            phrases.WINS(names=("A", "B", "C"), score=7),
            [
                "A, B and C win with 7",
                "A, B e C vencem com 7",
                "A győztesek: A, B és C. Pontszám: 7",
            ],
        ),
    ],
)
def test_plurals_number_words_and_lists(phrase, texts):
    assert [phrase.text(language) for language in Language] == texts


def test_a_name_is_never_taken_for_a_template():
    name = "{cards} {0.__class__} %s"
    assert Phrase.joined([phrases.PAYS(name=name, cards=3)]).text() == f"{name} pays three"
