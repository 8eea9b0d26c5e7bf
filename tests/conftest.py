from pathlib import Path

import pytest
from hypothesis import settings

import tallycam  # noqa: F401  # turns telemetry off, before a test imports ONNX Runtime itself

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TALLYCAM_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_photos():
    folder = Path(__file__).parents[2] / "shared" / "real"
    if not folder.is_dir():
        pytest.skip("the real photos are not beside this checkout")
    return folder
