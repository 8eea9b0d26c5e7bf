"""Whether a video file is shorter than its own headers say, as after a broken copy."""

import struct
from pathlib import Path
from typing import BinaryIO

_MATROSKA, _SEGMENT = bytes.fromhex("1a45dfa3"), bytes.fromhex("18538067")
_NEEDED_BOXES = (b"mdat", b"moof", b"moov")  # Some phones add a trailer that is no box at all.


def is_truncated(path: Path) -> bool:
    """Knows MP4, MOV, Matroska, WebM and AVI. Other formats, and pipes, state no size."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _stated_size(file) > path.stat().st_size
    except OSError:
        return False


def _stated_size(file: BinaryIO) -> int:
    head = file.read(256)
    if head.startswith(b"RIFF"):
        size = int.from_bytes(head[4:8], "little")
        return 0 if size == 0xFFFFFFFF else 8 + size  # One written to a pipe cannot know.
    if head.startswith(_MATROSKA):
        return _end_of_segment(head)
    return _end_of_boxes(file) if head[4:8] == b"ftyp" else 0


def _end_of_segment(head: bytes) -> int:
    """A size's leading zero bits give its width. All ones is a live recording's "unknown"."""
    rest = head.partition(_SEGMENT)[2]
    if not rest:
        return 0
    width = 9 - rest[0].bit_length()
    unknown = (1 << 7 * width) - 1
    size = int.from_bytes(rest[:width]) & unknown
    return 0 if size == unknown else len(head) - len(rest) + width + size


def _end_of_boxes(file: BinaryIO) -> int:
    position = end = 0
    while position < file.seek(0, 2):
        file.seek(position)
        size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        size = long_size if size == 1 else size
        if size < 8:
            break
        position += size
        if kind in _NEEDED_BOXES:
            end = position
    return end
