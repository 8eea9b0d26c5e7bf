"""Frames that were kept, unpainted and with their times, in a folder or a zip file of one."""

import json
import math
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame
from tallycam.vision.sources.photos import MAX_BYTES, load_photo

FORMAT = 1
INDEX = "frames.jsonl"
"""A line with the format, then one for each frame. It is only added to, so a crash loses none."""


class KeptError(TallycamError):
    """Kept frames cannot be written or read."""


class KeptWriter:
    def __init__(self, folder: Path) -> None:
        if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
            raise KeptError("cannot keep frames in {path}: name a new or empty folder", path=folder)
        (folder / "frames").mkdir(parents=True)
        self._folder, self._written, self._last = folder, 0, b""
        self._add({"format": FORMAT})

    def write(self, jpeg: bytes, time: float, *, first: bool = False) -> None:
        self._written += jpeg != self._last  # A photo is one picture for many frames.
        self._last, name = jpeg, f"frames/{self._written:06}.jpg"
        (self._folder / name).write_bytes(jpeg)
        self._add({"t": time, "file": name, **({"first": True} if first else {})})

    def _add(self, line: object) -> None:
        with (self._folder / INDEX).open("a", encoding="utf-8") as index:
            print(json.dumps(line), file=index)


class Kept:
    live = False

    def __init__(self, path: Path) -> None:
        self.name, self._closed = str(path), False
        with self._reading():
            self._root = path if path.is_dir() else zipfile.Path(path)
            header, *lines = map(json.loads, self.read(INDEX).splitlines())
            if header["format"] != FORMAT:
                raise KeptError("{path} was kept by a newer tallycam", path=path)
            self._frames = [(float(f["t"]), f["file"], "first" in f) for f in lines]
            times = [time for time, _, _ in self._frames]
            if times != sorted(times) or not all(map(math.isfinite, times)):
                raise ValueError("the times are out of order")
        self.duration = times[-1] - times[0] if times else 0.0

    @staticmethod
    def is_at(path: Path) -> bool:
        return os.path.isfile(path if path.suffix.lower() == ".zip" else path / INDEX)  # noqa: PTH113 (never raises)

    def read(self, name: str) -> bytes:
        with self._reading():
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise ValueError(f"{name} lies outside it")
            with (self._root / name).open("rb") as file:
                return file.read(MAX_BYTES + 1)

    def __iter__(self) -> Iterator[Frame]:
        shown = None
        for time, name, first in self._frames:
            if self._closed:
                return
            if shown is None or shown[0] != name:
                shown = name, load_photo(self.read(name))
            yield Frame(shown[1], round(time - self._frames[0][0], 6), first)

    def close(self) -> None:
        self._closed = True

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise KeptError(
                "{path} is no report or folder of kept frames, or is damaged ({cause})",
                path=self.name,
                cause=str(error),
            ) from None
