import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tallycam

ROOT = Path(__file__).parents[1]


def test_every_promised_name_is_there_and_no_other():
    assert [getattr(tallycam, name).__name__ for name in tallycam.__all__] == tallycam.__all__
    assert set(tallycam.__all__) <= set(dir(tallycam))
    assert not hasattr(tallycam, "CardReader")


def test_the_manual_lists_every_name_and_only_members_that_exist():
    manual = (ROOT / "docs/reference.md").read_text("utf-8")
    section = manual.split("\n### What is public\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", section, re.M)
    assert sorted(name for name, _ in rows) == tallycam.__all__
    for name, members in rows:
        thing = getattr(tallycam, name)
        known = {*dir(thing), *getattr(thing, "__annotations__", ())}
        assert set(re.findall(r"`(\w+)[^`]*`", members)) <= known, name


def test_a_record_is_read_from_a_name_or_a_path():
    path = ROOT / "tests/fixtures/lucky.json"
    assert tallycam.Record.read(str(path)) == tallycam.Record.read(path)


def test_players_in_one_string_are_not_taken_letter_by_letter():
    with pytest.raises(tallycam.RuleError, match="as a list"):
        tallycam.Setup.of("lucky", "Cy,Di")


def test_a_game_runs_without_loading_the_vision():
    script = """
import sys, tallycam as t
game = t.start(t.Setup.of("lucky", ["Ana", "Ben"]))
game = game.apply(t.Reveal({"mushroom": 1, "pig": 2, "sweep": 2}))
print(game.apply(t.Settle((t.Grab("Ana", "mushroom"),))).scores, "numpy" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.strip() == "{'Ana': 1, 'Ben': 0} False"


@pytest.mark.parametrize(
    ("photo", "options", "cause"),
    [
        ("missing.jpg", {}, "no such file"),
        (np.zeros((9, 9), np.uint8), {}, "height × width × 3"),
        (np.zeros((9, 9, 3)), {}, "of bytes"),
        (np.zeros((9, 9, 3), np.uint8), {"kind": "letters"}, "numbers or symbols"),
        (np.zeros((9, 9, 3), np.uint8), {"deck": "mine"}, "no deck called"),
    ],
)
def test_bad_input_raises_the_one_error(photo, options, cause):
    with pytest.raises(tallycam.TallycamError, match=cause):
        tallycam.read_photo(photo, **options)
