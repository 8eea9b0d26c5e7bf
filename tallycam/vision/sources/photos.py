"""Photos as people have them, turned into upright BGR pixels or refused with the cause."""

import contextlib
import io
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.vision.cards import Image

MAX_BYTES = 100_000_000
MAX_PIXELS = 80_000_000
MAX_SIDE = 30_000  # OpenCV cannot warp a picture with a side of 2**15 or more.

SUFFIXES = frozenset(
    (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".tif", ".tiff", ".bmp")
)
"""What counts as a photo in a folder. A file named outright is judged by its content alone."""

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP")
_SIGNATURES = re.compile(
    rb"\xff\xd8|\x89PNG|RIFF....WEBP|....ftyp(hei|mif1)|II\*\0|MM\0\*|BM....\0{4}", re.DOTALL
)
_BACKDROP = (208, 208, 208)  # Behind transparency: white cards and black ink both show on it.
_STRIP_ROWS = 256
_JPEG_QUALITY = 90

# Our own limit is lower than the one that Pillow warns of, and gives a better message.
warnings.filterwarnings("ignore", category=PIL.Image.DecompressionBombWarning)


class PhotoError(TallycamError):
    """A photo cannot be used. `cause` says why; the message also names the file, if it has one."""

    def __init__(
        self, cause: str | Phrase, file: str | os.PathLike[str] | None = None, **blanks: object
    ) -> None:
        self.why = TallycamError(cause, **blanks).phrase
        named = [] if file is None else [Phrase.literal(os.fspath(file))]
        super().__init__(Phrase.joined([*named, self.why], ": "))
        self.cause = self.why.text()


def load_photo(
    source: str | os.PathLike[str] | bytes,
    *,
    max_pixels: int = MAX_PIXELS,
    before_decoding: Callable[[PIL.Image.Image], None] = lambda _: None,
) -> Image:
    """The photo in a file, or in a file's bytes, as a viewer would show it.

    `before_decoding` is shown its header, and may refuse it or have it decoded smaller.
    """
    if isinstance(source, bytes):
        return _decode(source, max_pixels, before_decoding)
    if source == "":  # An unset shell variable, which `Path` would take for this folder.
        raise PhotoError("the file's name is empty")
    try:
        return _decode(_file_content(Path(source)), max_pixels, before_decoding)
    except PhotoError as error:
        raise PhotoError(error.why, source) from error


def is_photo(path: Path) -> bool:
    """Whether the name is a photo's. Hidden files, such as macOS's `._a.jpg`, are not."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def begins_as_photo(content: bytes) -> bool:
    return _SIGNATURES.match(content) is not None


def photos_in(folder: Path) -> list[Path]:
    """A folder's photos in natural order: `2.jpg` before `10.jpg`. Never empty."""
    try:
        photos = [path for path in folder.iterdir() if is_photo(path) and not path.is_dir()]
    except OSError as error:
        raise PhotoError(f"the folder cannot be read ({error.strerror})", folder) from error
    if not photos:
        raise PhotoError("the folder holds no photos", folder)
    return sorted(photos, key=_natural_order)


def encode_jpeg(image: Image, quality: int = _JPEG_QUALITY) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def save_jpeg(image: Image, path: Path, quality: int = _JPEG_QUALITY) -> None:
    """Makes the folder if need be. (`cv2.imwrite` fails silently, and on accents in Windows.)"""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode_jpeg(image, quality))
    except OSError as error:
        raise TallycamError(f"cannot write {path}: {error.strerror}") from error


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    pieces = re.split(r"([0-9]+)", path.name.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], path.name


def _file_content(path: Path) -> bytes:
    try:
        if path.is_dir():
            photos_in(path)  # An empty or unreadable folder has a more telling cause.
            raise PhotoError("this is a folder, not a photo")
        _check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # A pipe has no size to check beforehand.
    except FileNotFoundError as error:
        raise PhotoError("there is no such file") from error
    except OSError as error:
        raise PhotoError(f"the file cannot be read ({error.strerror})") from error


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise PhotoError("the file is larger than the limit of {size} MB", size=MAX_BYTES // 10**6)


def _decode(content: bytes, max_pixels: int, before: Callable[[PIL.Image.Image], None]) -> Image:
    if not content:
        raise PhotoError("the file is empty")
    _check_bytes(len(content))
    try:
        with _open(content) as picture:
            if picture.width * picture.height > max_pixels or max(picture.size) > MAX_SIDE:
                raise _too_large(max_pixels)
            before(picture)
            picture.load()
            with contextlib.suppress(Exception):  # Damaged EXIF is no reason to refuse good pixels.
                PIL.ImageOps.exif_transpose(picture, in_place=True)
            return _to_bgr(_to_rgb(picture))
    except PhotoError:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise _too_large(max_pixels) from error
    except Exception as error:  # Decoders raise all manner of things on damaged data.
        if isinstance(error, PIL.UnidentifiedImageError) and not begins_as_photo(content):
            raise PhotoError("this is not a JPEG, PNG, WebP, HEIC, TIFF or BMP picture") from error
        raise PhotoError("the picture is damaged or cut short") from error


def _open(content: bytes) -> PIL.Image.Image:
    if content[4:8] != b"ftyp":
        return PIL.Image.open(io.BytesIO(content), formats=_FORMATS)
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return PIL.Image.open(io.BytesIO(content), formats=("HEIF",))


def _too_large(max_pixels: int) -> PhotoError:
    return PhotoError(
        "the picture is too large: the limit is {area} megapixels, and {side} pixels a side",
        area=f"{max_pixels / 10**6:g}",
        side=MAX_SIDE,
    )


def _to_rgb(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode[0] in "IF":  # Deep grey, which `convert` would clip rather than scale.
        levels = np.asarray(picture)
        white = next((top for top in (1, 255, 65535) if levels.max() <= top), levels.max())
        picture = PIL.Image.fromarray(cv2.convertScaleAbs(levels.astype("f"), alpha=255 / white))
    if picture.mode == "CMYK" and picture.info.get("icc_profile"):
        return _through_profile(picture)
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        flat = PIL.Image.new("RGB", picture.size, _BACKDROP)
        flat.paste(layer, mask=layer)
        return flat
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _through_profile(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Printers' inks are far from the ideal ones, and colour is how symbols are named."""
    from PIL import ImageCms

    inks, screen = io.BytesIO(picture.info["icc_profile"]), ImageCms.createProfile("sRGB")
    with contextlib.suppress(ImageCms.PyCMSError):
        picture = ImageCms.profileToProfile(picture, inks, screen, outputMode="RGB") or picture
    return picture.convert("RGB")


def _to_bgr(picture: PIL.Image.Image) -> Image:
    """A strip at a time, which spares two whole copies of a large photo."""
    width, height = picture.size
    image = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, _STRIP_ROWS):
        bottom = min(top + _STRIP_ROWS, height)
        strip = np.asarray(picture.crop((0, top, width, bottom)))
        cv2.cvtColor(strip, cv2.COLOR_RGB2BGR, dst=image[top:bottom])
    return image
