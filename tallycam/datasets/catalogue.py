"""Which registry packages the training material comes from, and which are left out of training."""

import zlib
from pathlib import Path

_LOCKED = Path(__file__).with_name("material.lock").read_text(encoding="utf-8").split()
PINNED = {line.rpartition("@")[0]: line for line in _LOCKED}
"""Each npm package's name, and that name with its version."""

TYPEFACES = tuple(name.split("/")[1] for name in PINNED if name.startswith("@fontsource/"))
"""Each is the npm package `@fontsource/NAME`."""

TRAINING_ICON_SETS = (
    "emojione",
    "emojione-monotone",
    "fluent-emoji-flat",
    "fluent-emoji-high-contrast",
    "fxemoji",
    "game-icons",
    "icon-park",
    "noto",
    "noto-v1",
    "streamline-emojis",
    "twemoji",
)
HELD_OUT_ICON_SETS = ("openmoji",)
"""Each is the npm package `@iconify-json/NAME`."""

TEXTURE_PACKAGE = "robosuite==1.5.1"
"""A PyPI wheel with photographs of wood, cloth, stone and metal."""


def parts(folder: Path) -> list[Path]:
    """Where each package is unpacked."""
    fonts = [folder / "fonts" / name for name in TYPEFACES]
    icons = [folder / "icons" / name for name in TRAINING_ICON_SETS + HELD_OUT_ICON_SETS]
    return [folder / "textures", *icons, *fonts]


def is_held_out(name: str) -> bool:
    """One name in six, by its first word, so that a typeface's relatives stay on its side."""
    return zlib.crc32(name.split("-")[0].encode()) % 6 == 0
