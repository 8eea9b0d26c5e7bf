import json
from importlib.util import find_spec
from random import Random
from typing import get_args

import numpy as np
import onnxruntime
import pytest

from tallycam.datasets.material import Material
from tallycam.models import runtime
from tallycam.models.runtime import weights_path
from tallycam.models.shapes import READER_CLASSES, READER_MARGIN, READER_SIZE, NetName
from tallycam.vision.geometry import rectify
from tallycam.vision.sources.photos import save_jpeg
from tests.vision.tables import number_deck, table

pytestmark = pytest.mark.skipif(not find_spec("ultralytics"), reason="needs the train extra")


def tiny_run(name, folder, monkeypatch, further=False):
    from tallycam.models.training import pool, run

    monkeypatch.setattr(pool, "_SHARD_EXAMPLES", 8)
    monkeypatch.setattr(run, "_HEAD_START", 2)
    training = run.Run(name, folder, Material.bundled(), threads=1, further=further)
    training.recipe.batch_size = max(training.recipe.together, 4)
    return training


@pytest.mark.parametrize("name", get_args(NetName))
def test_a_run_resumes_and_exports_a_stand_in_for_the_shipped_net(name, tmp_path, monkeypatch):
    assert len(list(tiny_run(name, tmp_path, monkeypatch).train(2))) == 2
    resumed = tiny_run(name, tmp_path, monkeypatch)
    [losses] = resumed.train(3)
    assert np.isfinite(list(losses.values())).all()

    resumed.export(tmp_path / "net.onnx")
    width, height = resumed.recipe.input_size
    images = {"images": np.zeros((1, height, width, 3), np.uint8)}
    ours, shipped = (
        [output.shape for output in onnxruntime.InferenceSession(path).run(None, images)]
        for path in (tmp_path / "net.onnx", weights_path(name))
    )
    assert ours == shipped


def test_a_short_further_run_still_reads_cards(tmp_path, monkeypatch):
    training = tiny_run("reader", tmp_path, monkeypatch, further=True)
    training.recipe.batch_size = 16
    list(training.train(2))
    training.export(tmp_path / "net.onnx")

    deck, values = number_deck(), [2, 3, 5, 8, 10]
    picture, quads = table([deck.face(value) for value in values])
    crops = np.stack([rectify(picture, quad, READER_SIZE, READER_MARGIN) for quad in quads])
    faces, *_ = onnxruntime.InferenceSession(tmp_path / "net.onnx").run(None, {"images": crops})
    assert [READER_CLASSES[face] for face in faces.argmax(1)] == list(map(str, values))

    manifest = json.loads((tmp_path / "manifest.json").read_text())["nets"]
    *earlier, latest = manifest["reader"]["runs"]
    assert set(manifest) == set(get_args(NetName))
    assert (latest["steps"], latest["batch"], latest["seed"]) == (2, 16, len(earlier))
    assert latest["material"] == Material.bundled().digest()


@pytest.mark.parametrize("name", get_args(NetName))
def test_the_checkpoint_beside_a_shipped_net_answers_as_that_net(name, tmp_path, monkeypatch):
    import torch

    from tallycam.models.training.checkpoint import load_checkpoint

    recipe, rng, examples = tiny_run(name, tmp_path, monkeypatch).recipe, Random(1), []
    while len(examples) < 4:
        examples += recipe.generate(Material.bundled(), rng)
    images, net = recipe.batch(examples[:4], rng)["images"], recipe.new_net()
    load_checkpoint(net, weights_path(name))

    with torch.no_grad():
        answer = recipe.for_export(net.eval())(images)
    ours = (answer[0] if isinstance(answer, tuple) else answer).numpy()
    shipped = runtime.run(name, images.numpy())[0]
    assert np.abs(ours - shipped).mean() < 0.1 * shipped.std()


def test_a_widened_net_begins_with_the_same_answers_and_can_use_its_new_channels(tmp_path):
    import torch

    from tallycam.models.training.checkpoint import load_checkpoint, save_checkpoint
    from tallycam.models.training.layers import Residual, convolution

    torch.manual_seed(0)
    narrow, wide = (
        torch.nn.Sequential(convolution(3, n), Residual(n), torch.nn.Conv2d(n, 2, 1)).eval()
        for n in (4, 7)
    )
    save_checkpoint(narrow, tmp_path / "net.onnx")
    load_checkpoint(wide, tmp_path / "net.onnx")
    images = torch.randn(2, 3, 8, 8)
    assert torch.allclose(wide(images), narrow(images), atol=0.01)
    wide(images).sum().backward()
    assert wide[-1].weight.grad[:, 4:].all()


def test_own_photos_teach_their_labels_and_that_all_else_is_no_card(tmp_path):
    from tallycam.models.training.photos import labelled_examples

    picture, quads = table([number_deck().face(value) for value in (2, 3, 5)])
    save_jpeg(picture, tmp_path / "a.jpg")
    places = [quad.mean(axis=0).tolist() for quad in quads]
    cards = [{"value": 7, "at": places[0]}, {"any": True, "at": places[1]}]
    (tmp_path / "truth.jsonl").write_text(json.dumps({"file": "a.jpg", "set": "", "cards": cards}))
    labels = {example.truth.classes for example in labelled_examples(tmp_path / "truth.jsonl")}
    assert labels == {("7",), ("unknown",), ("not a card",)}
