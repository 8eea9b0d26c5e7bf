"""Training and export. Needs the `train` extra; nothing else in the package imports it."""

import os

from tallycam.home import data_folder

# Left alone, Ultralytics sends analytics and installs packages. It reads these on import.
os.environ.setdefault("YOLO_OFFLINE", "true")
os.environ.setdefault("YOLO_AUTOINSTALL", "false")
os.environ.setdefault("YOLO_VERBOSE", "false")

# These would each leave a folder in the user's home, or among the temporary files.
_KEPT = data_folder() / "training"
os.environ.setdefault("YOLO_CONFIG_DIR", str(_KEPT))
os.environ.setdefault("TORCHINDUCTOR_CACHE_DIR", str(_KEPT / "torch"))
