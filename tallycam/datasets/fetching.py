"""Download the training material with the ordinary `npm` and `pip` clients, and unpack it."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

import cv2
import numpy as np

from tallycam.datasets import catalogue
from tallycam.errors import TallycamError

ICON_SIZE = 128
ICONS_PER_SET = 900
TEXTURE_SIZE = 768

# Writing would teach the nets that numerals are symbols; the rest are near-duplicates or pairs.
_UNFIT_ICON = re.compile(
    r"skin|tone|flag|keycap|digit|button|letter|regional|clock|thirty|family|couple|kiss|holding"
    r"|symbol|arrow|card|mahjong|square|sign|number|text|japanese|hundred|input|men-|people|dice"
)
_KIND_ICON = re.compile(r"mushroom|pig|top-?hat|broom")


def fetching_steps(folder: Path) -> list[Callable[[], None]]:
    """One step a package, so that a caller can show progress. A finished step is not repeated."""
    fetchers = {"fonts": _fetch_typeface, "icons": _fetch_icons, "textures": _fetch_textures}
    return [
        partial(_once, part, fetchers[part.relative_to(folder).parts[0]])
        for part in catalogue.parts(folder)
    ]


def _once(target: Path, fetch: Callable[[str, Path, Path], None]) -> None:
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        unpacked = Path(scratch) / "unpacked"
        unpacked.mkdir()
        fetch(target.name, Path(scratch), unpacked)
        unpacked.rename(target)


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise TallycamError(f"{command[-1]} could not be fetched: {done.stderr.strip()[-300:]}")


def _npm_files(package: str, scratch: Path, wanted: str) -> Iterator[tuple[str, bytes]]:
    npm = shutil.which("npm")
    if npm is None:
        raise TallycamError("fetching fonts and icons needs npm, which comes with Node.js")
    _run([npm, "pack", "--ignore-scripts", catalogue.PINNED[package]], scratch)
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        for member in archive:
            name = PurePosixPath(member.name).name
            if re.fullmatch(wanted, name) and (content := archive.extractfile(member)):
                yield name, content.read()


def _fetch_typeface(name: str, scratch: Path, target: Path) -> None:
    wanted = rf"LICENSE|{name}-latin-(400|700|900)-(normal|italic)\.woff"
    for file_name, content in _npm_files(f"@fontsource/{name}", scratch, wanted):
        (target / file_name).write_bytes(content)


def _fetch_icons(name: str, scratch: Path, target: Path) -> None:
    try:
        import resvg_py
    except ModuleNotFoundError as error:
        raise TallycamError('drawing the icons needs resvg-py: pip install ".[train]"') from error

    files = dict(_npm_files(f"@iconify-json/{name}", scratch, r"(icons|info)\.json"))
    (target / "info.json").write_bytes(files["info.json"])
    collection = json.loads(files["icons.json"])
    names = [icon for icon in collection["icons"] if not _UNFIT_ICON.search(icon)]
    spread = set(names[:: -(-len(names) // ICONS_PER_SET)])
    for icon_name in spread.union(filter(_KIND_ICON.search, names)):
        icon = {"left": 0, "top": 0, "width": 16, "height": 16} | collection
        icon |= collection["icons"][icon_name]
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            'viewBox="{left} {top} {width} {height}">{body}</svg>'
        ).format_map(icon)
        png = resvg_py.svg_to_bytes(svg_string=svg, width=ICON_SIZE, skip_system_fonts=True)
        if _is_one_figure(bytes(png)):
            (target / f"{icon_name}.png").write_bytes(bytes(png))


def _is_one_figure(png: bytes) -> bool:
    """False for scattered or very thin icons, which people would not count as one symbol."""
    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    assert picture is not None
    ink = cv2.dilate((picture[..., 3] > 100).astype(np.uint8), np.ones((4, 4), np.uint8))
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    areas = [cv2.contourArea(outline) for outline in outlines]
    return bool(areas) and max(areas) > max(0.93 * sum(areas), 0.16 * ICON_SIZE**2)


def _fetch_textures(_name: str, scratch: Path, target: Path) -> None:
    _run([sys.executable, "-m", "pip", "download", "--no-deps", catalogue.TEXTURE_PACKAGE], scratch)
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        for member in map(PurePosixPath, wheel.namelist()):
            if member.parent.name == "textures" and member.suffix == ".png":
                encoded = np.frombuffer(wheel.read(str(member)), np.uint8)
                picture = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
                assert picture is not None
                small = cv2.resize(picture, (TEXTURE_SIZE,) * 2, interpolation=cv2.INTER_AREA)
                (target / f"{member.stem}.jpg").write_bytes(
                    cv2.imencode(".jpg", small)[1].tobytes()
                )
