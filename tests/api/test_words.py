"""The page's words: every language has them all, and none is left over."""

import json
import re

import pytest

from tallycam.api.app import STATIC
from tallycam.engine.lucky import TARGETS, Verdict
from tallycam.engine.setup import BOXES
from tallycam.table.language import Language
from tallycam.vision.cards import Doubt

SCRIPTS = "\n".join(path.read_text("utf-8") for path in (STATIC / "js").rglob("*.js"))


def words(language):
    return json.loads((STATIC / "words" / f"{language}.json").read_text("utf-8"))


def blanks(entry):
    return set(re.findall(r"{(\w+)}", json.dumps(entry)))


@pytest.mark.parametrize("language", Language)
def test_each_language_has_every_entry_with_the_same_blanks(language):
    english, other = words("en"), words(language)
    assert {key: blanks(entry) for key, entry in other.items()} == {
        key: blanks(entry) for key, entry in english.items()
    }


def test_everything_that_the_page_or_the_server_names_has_words():
    wanted = {
        *re.findall(r'\bt\(\s*"([^"]+)"', SCRIPTS),
        *(f"game.{game}" for game in BOXES),
        *(f"option.{option}" for box in BOXES.values() for option in box.options),
        *(f"doubt.{doubt}" for doubt in Doubt),
        *(f"verdict.{verdict}" for verdict in Verdict),
        *(f"{use}.{target}" for target in TARGETS for use in ("target", "count", "teach")),
    }
    assert wanted <= set(words("en"))


def test_no_words_are_unused():
    def is_used(key):
        family, _, member = key.partition(".")
        spellings = (f'"{key}"', f"`{family}.${{", f"}}.{member}`")
        return any(spelling in SCRIPTS for spelling in spellings)

    assert [key for key in words("en") if not is_used(key)] == []
