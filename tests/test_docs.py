"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.datasets.artwork.symbols import OtherSymbolDeck
from tallycam.datasets.material import Material
from tallycam.vision.sources.photos import save_jpeg
from tests.vision.tables import number_deck, table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "tallycam/models/MODEL_CARD.md"]
# These need a network, an hour or a person; each has tests of its own.
NOT_RUN = ("demo", "material", "serve", "train", "watch")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    words = [shlex.split(line, comments=True) for line in lines if line.startswith("tallycam ")]
    return [each[1:] for each in words if each[1] not in NOT_RUN]


@pytest.fixture
def photos(tmp_path, monkeypatch):
    """The files that the examples name."""
    numbers, fruit = number_deck(), OtherSymbolDeck(Random(1), Material.bundled(), 400)
    grid = [numbers.face(value) for value in range(12)]
    shown = {
        "banana": [fruit.symbols(fruit.figures[:1] * 2)],
        "plum": [fruit.symbols(fruit.figures[1:2] * 2)],
        "all": [*map(numbers.face, range(-1, 12)), numbers.back()],
        "ben": [numbers.face(value * 5 % 12) for value in range(12)],
        **dict.fromkeys(["table", "ana", "holiday/1", "photos/a"], grid),
    }
    for name, artworks in shown.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        picture, _ = table(artworks, columns=5 if name == "all" else 4)
        save_jpeg(picture, tmp_path / f"{name}.jpg")
    ana, ben = (table(shown[name], columns=4)[0] for name in ("ana", "ben"))
    save_jpeg(np.vstack([np.rot90(ben, 2), ana]), tmp_path / "round.jpg")
    truth = {"file": "a.jpg", "set": "kitchen", "cards": [{"value": n} for n in range(12)]}
    (tmp_path / "photos" / "truth.jsonl").write_text(json.dumps(truth))
    monkeypatch.chdir(tmp_path)


def pages(where):
    return pytest.mark.parametrize("page", sorted(filter(where, PAGES)), ids=lambda page: page.name)


@pages(commands)
def test_commands(page, photos):
    for arguments in commands(page):
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == 0, (arguments, result.output, result.exception)


@pages(lambda page: blocks(page, "python"))
def test_python(page, photos):
    for example in blocks(page, "python"):
        if "urlopen" not in example:  # That one needs a server, and runs in tests/api.
            exec(example, {})


@pages(Path.exists)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
