import json
import os
import pickle
import re
import shutil
import subprocess

import polib
import pytest

from tallycam import RuleError
from tallycam.games.lucky import words
from tallycam.language import LOCALES, Language, Phrase
from tallycam.table import phrases

TRANSLATED = [language for language in Language if language != "en"]


def blanks(text):
    """Those that are shown. A language may do without one that only picks a plural."""
    return {name for name, form in re.findall(r"{(\w+)(:[^{}]*)?}", text) if "|" not in form}


def test_every_text_in_the_source_is_in_every_catalogue(tmp_path):
    if shutil.which("xgettext") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install gettext")
    shutil.copytree(LOCALES, tmp_path, dirs_exist_ok=True)
    script = LOCALES.parents[1] / "scripts" / "translate"
    subprocess.run(["bash", script], env=os.environ | {"LOCALES": str(tmp_path)}, check=True)
    for language in TRANSLATED:
        entries = polib.pofile(str(tmp_path / f"{language}.po"))
        assert entries.translated_entries()
        assert [entry.msgid for entry in entries if not entry.translated()] == [], language


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_blanks_of_its_english(language):
    for entry in polib.pofile(str(LOCALES / f"{language}.po")).translated_entries():
        assert blanks(entry.msgstr) == blanks(entry.msgid), entry.msgid
        for name, forms in re.findall(r"{(\w+):([^{}]*)}", entry.msgstr):
            assert f"{{{name}" in entry.msgid, entry.msgid
            assert forms == "words" or forms.count("|") == 1, entry.msgid


@pytest.mark.parametrize(
    ("phrase", "texts"),
    [
        (words.COUNTED["pig"](n=1), ["1 pig", "1 porco", "1 malac"]),
        (words.COUNTED["pig"](n=2), ["2 pigs", "2 porcos", "2 malac"]),
        (
            words.SHUFFLE_BACK(cards=1),
            ["shuffle one back", "uma volta para o baralho", "keverjetek vissza egy lapot"],
        ),
        (words.PAYS(name="Cy", cards=12), ["Cy pays 12", "Cy paga 12", "Cy 12 lapot fizet"]),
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
    assert [phrase.text(Language(code)) for code in ("en", "pt", "hu")] == texts


def test_a_name_is_never_taken_for_a_template_or_translated():
    name = "{cards} {0.__class__} %s"
    assert Phrase.joined([words.PAYS(name=name, cards=3)]).text() == f"{name} pays three"
    assert Phrase.literal("Nobody").text(Language("hu")) == "Nobody"


def test_a_phrase_comes_back_from_json_as_it_was():
    inner = Phrase("right", "a grab")
    phrase = Phrase.joined([phrases.WINS(names=("A", inner), score=0), Phrase.literal("")])
    assert Phrase.from_json(json.loads(json.dumps(phrase.to_json()))) == phrase


def test_an_error_is_english_and_can_be_translated_even_inside_another():
    inner = RuleError("{name} scores double", name="{Cy}")
    error = pickle.loads(pickle.dumps(RuleError("Totals: {scores}", scores=inner)))
    assert str(error) == "Totals: {Cy} scores double"
    assert error.phrase.text(Language("pt")) == "Totais: {Cy} marca o dobro"
