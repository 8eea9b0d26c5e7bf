import hashlib
import json
import subprocess
import sys
from typing import get_args

from tallycam.models.runtime import weights_path
from tallycam.models.shapes import READER_VALUES, SYMBOL_KINDS, NetName
from tallycam.vision.cards import KINDS, OTHER, VALUES


def test_the_weights_are_20_megabytes_at_most():
    assert sum(weights_path(name).stat().st_size for name in get_args(NetName)) <= 20_000_000


def test_the_manifest_describes_exactly_the_shipped_files():
    folder = weights_path("reader").parent
    nets = json.loads((folder / "manifest.json").read_text())["nets"].values()
    files = [*folder.glob("*.onnx"), *folder.glob("*.pt")]
    assert {name: digest for net in nets for name, digest in net["sha256"].items()} == {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files
    }


def test_the_nets_know_what_vision_reports():
    assert READER_VALUES == VALUES
    assert (*KINDS, OTHER) == SYMBOL_KINDS


def test_own_weights_replace_only_the_nets_that_they_have(tmp_path, monkeypatch):
    shipped = weights_path("finder")
    (tmp_path / "reader.onnx").touch()
    monkeypatch.setenv("TALLYCAM_WEIGHTS", str(tmp_path))
    assert (weights_path("reader"), weights_path("finder")) == (tmp_path / "reader.onnx", shipped)


def test_reading_loads_no_training_library():
    program = (
        "import sys, numpy; from tallycam.vision.reading.reader import CardReader;"
        "CardReader().read(numpy.zeros((64, 64, 3), 'uint8'));"
        "print({'torch', 'ultralytics'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
