"""Nothing leaves the machine, and nothing is left on it outside the data folder."""

import os
import subprocess
import sys

import numpy as np

from tallycam.vision.sources.photos import save_jpeg


def test_reading_a_photo_leaves_a_fresh_home_folder_empty(tmp_path):
    (user := tmp_path / "user").mkdir()
    save_jpeg(np.full((240, 320, 3), 90, np.uint8), photo := tmp_path / "table.jpg")
    # Bare, so that nothing but tallycam itself can have turned telemetry off.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(user), "TMPDIR": str(user)}
    subprocess.run([sys.executable, "-m", "tallycam", "read", photo], env=environment, check=True)
    assert list(user.rglob("*")) == []
