"""The typefaces, icons and textures that artwork is made from, split by family and by set."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Literal

from tallycam.datasets import catalogue
from tallycam.errors import TallycamError
from tallycam.home import data_folder

Split = Literal["training", "held-out"]

_FIGURE_NAMES = {
    "mushroom": re.compile(r"(brown-)?mushroom(-gills)?"),
    "pig": re.compile(r"pig(-?face|-?side)?|piggy-bank"),
    "sweep": re.compile(r"top-?hat|broom|magic-broom"),
}


class NoMaterialError(TallycamError):
    """The material has not been fetched, or not all of it."""


def material_folder() -> Path:
    return data_folder() / "material"


@dataclass(frozen=True, eq=False)
class Material:
    typefaces: tuple[tuple[Path, ...], ...]
    """The font files of each family."""
    icons: tuple[Path, ...]
    """Icons of anything but the three kinds."""
    figures: Mapping[str, tuple[Path, ...]]
    """Icons that depict each kind."""
    textures: tuple[Path, ...]
    draws_figures: bool
    """Whether our own drawings of the kinds may be used. The nets have seen those."""

    def digest(self) -> str:
        """The SHA-256 of every file, to tell whether two runs drew from the same."""
        whole = hashlib.sha256()
        for path in chain(*self.typefaces, self.icons, *self.figures.values(), self.textures):
            whole.update(path.read_bytes())
        return whole.hexdigest()

    @staticmethod
    @cache
    def bundled() -> "Material":
        """The few fonts and figures that ship in the package, all left out of training."""
        folder = Path(__file__).with_name("bundled")
        return _collect((folder / "fonts").iterdir(), (folder / "icons").iterdir(), (), False)

    @staticmethod
    def fetched(split: Split, folder: Path | None = None) -> "Material":
        folder = folder or material_folder()
        if not all(part.is_dir() for part in catalogue.parts(folder)):
            raise NoMaterialError(f"material is missing from {folder}: run `tallycam material`")
        held_out = split == "held-out"

        def on_this_side(paths: Iterable[Path]) -> list[Path]:
            return [path for path in paths if catalogue.is_held_out(path.stem) == held_out]

        icon_sets = catalogue.HELD_OUT_ICON_SETS if held_out else catalogue.TRAINING_ICON_SETS
        return _collect(
            on_this_side(folder / "fonts" / name for name in catalogue.TYPEFACES),
            [folder / "icons" / name for name in icon_sets],
            on_this_side((folder / "textures").iterdir()),
            draws_figures=not held_out,
        )


def _collect(
    families: Iterable[Path],
    icon_sets: Iterable[Path],
    textures: Iterable[Path],
    draws_figures: bool,
) -> Material:
    typefaces = [tuple(sorted(family.glob("*.woff"))) for family in sorted(families)]
    icons = sorted(icon for icon_set in icon_sets for icon in icon_set.glob("*.png"))
    return Material(
        typefaces=tuple(filter(None, typefaces)),
        icons=tuple(icon for icon in icons if not re.search("mushroom|pig|hat|broom", icon.stem)),
        figures={
            kind: tuple(icon for icon in icons if name.fullmatch(icon.stem))
            for kind, name in _FIGURE_NAMES.items()
        },
        textures=tuple(sorted(textures)),
        draws_figures=draws_figures,
    )
