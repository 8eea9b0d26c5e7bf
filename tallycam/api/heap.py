"""Memory that has been freed goes back to the system. Left alone, Linux's allocator keeps it."""

import ctypes
import platform

import PIL.Image

_M_ARENA_MAX = -8  # From malloc.h.
_PILLOW_BLOCK = 64 * 2**20  # Past 32 MB, a block is always a mapping of its own.

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Or else each worker thread's heap stays as large as the largest job that it ever had."""
    PIL.Image.core.set_block_size(_PILLOW_BLOCK)  # type: ignore[attr-defined]
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
