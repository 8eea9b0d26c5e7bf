"""Training and export. Needs the `train` extra; nothing else in the package imports it."""

import os

# Left alone, Ultralytics sends analytics and installs packages. It reads these on import.
os.environ.setdefault("YOLO_OFFLINE", "true")
os.environ.setdefault("YOLO_AUTOINSTALL", "false")
os.environ.setdefault("YOLO_VERBOSE", "false")
