import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallycam.vision.sources.photos import MAX_BYTES, PhotoError, load_photo, photos_in

HEIC = Path(__file__).parents[1] / "fixtures" / "quarters-turned.heic"
Turn = PIL.Image.Transpose


def quarters():
    """Red, green / blue, white: no turn or mirror image of it looks the same."""
    colours = np.array([[(220, 30, 30), (30, 200, 30)], [(30, 30, 220), (240, 240, 240)]], np.uint8)
    return PIL.Image.fromarray(colours.repeat(32, axis=0).repeat(48, axis=1))


def saved(picture, kind, **options):
    content = io.BytesIO()
    picture.save(content, kind, **options)
    return content.getvalue()


def assert_is_quarters(image):
    assert (image.shape, image.dtype) == ((64, 96, 3), np.uint8)
    assert np.abs(image[..., ::-1].astype(int) - np.asarray(quarters())).mean() < 6


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGB", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("RGB", "JPEG", {"exif": b"Exif\0\0 not what it claims"}),
        ("CMYK", "JPEG", {}),
        ("CMYK", "JPEG", {"icc_profile": b"not a profile"}),
        ("RGBA", "PNG", {}),
        ("RGBA", "WEBP", {}),
        ("RGB", "TIFF", {}),
        ("RGB", "BMP", {}),
    ],
)
def test_every_encoding_gives_the_same_pixels(mode, kind, options):
    assert_is_quarters(load_photo(saved(quarters().convert(mode), kind, **options)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    [
        (2, Turn.FLIP_LEFT_RIGHT),
        (3, Turn.ROTATE_180),
        (4, Turn.FLIP_TOP_BOTTOM),
        (5, Turn.TRANSPOSE),
        (6, Turn.ROTATE_90),
        (7, Turn.TRANSVERSE),
        (8, Turn.ROTATE_270),
    ],
)
def test_exif_turns_and_mirrors_are_undone(kind, orientation, stored_as):
    exif = PIL.Image.Exif()
    exif[274] = orientation
    assert_is_quarters(load_photo(saved(quarters().transpose(stored_as), kind, exif=exif)))


def test_a_turned_heic_is_turned_once():
    assert_is_quarters(load_photo(HEIC))


def test_sixteen_bits_are_scaled_not_clipped():
    deep = np.asarray(quarters())[..., ::-1].astype(np.uint16) * 257
    assert_is_quarters(load_photo(cv2.imencode(".png", deep)[1].tobytes()))
    grey = load_photo(cv2.imencode(".png", deep[..., 0])[1].tobytes())
    assert (grey[0, 0].tolist(), grey[-1, -1].tolist()) == ([30] * 3, [240] * 3)


def test_floating_point_grey_is_scaled_too():
    levels = np.array([[0, 0.2, 1]], np.float32)
    assert load_photo(cv2.imencode(".tif", levels)[1].tobytes())[0, :, 0].tolist() == [0, 51, 255]


def test_what_is_transparent_shows_a_backdrop_and_not_its_hidden_colour():
    picture = quarters().convert("RGBA")
    picture.putpixel((0, 0), (255, 0, 0, 0))
    blue, green, red = load_photo(saved(picture, "PNG"))[0, 0]
    assert 128 < blue == green == red < 240


def test_a_picture_taller_than_a_strip_comes_out_whole():
    noise = np.random.default_rng(0).integers(0, 256, (700, 9, 3), np.uint8)
    assert np.array_equal(load_photo(cv2.imencode(".png", noise)[1].tobytes()), noise)


def test_the_content_decides_and_not_the_name(tmp_path):
    path = tmp_path / "Első kör (2).JPG"
    path.write_bytes(saved(quarters(), "PNG"))
    assert_is_quarters(load_photo(str(path)))


def png_claiming(width, height):
    content = saved(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "not a JPEG"),
        (saved(quarters(), "EPS"), "not a JPEG"),
        (saved(quarters(), "JPEG")[:-150], "cut short"),
        (saved(quarters(), "JPEG")[:20], "cut short"),
        (saved(quarters(), "PNG")[:-90], "cut short"),
        (saved(quarters(), "WEBP")[:-40], "cut short"),
        (HEIC.read_bytes()[:-40], "cut short"),
        (png_claiming(10_000, 10_000), "80 megapixels"),
        (png_claiming(100_000, 100_000), "80 megapixels"),
        (png_claiming(40_000, 2), "a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_refusal_names_the_file_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "bad.jpg"
    path.write_bytes(content)
    with pytest.raises(PhotoError, match=f"bad.jpg: .*{cause}") as refusal:
        load_photo(path)
    assert "bad.jpg" not in refusal.value.cause


def test_missing_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(PhotoError, match="no such file"):
        load_photo(tmp_path / "huge.jpg")
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(PhotoError, match="100 MB"):
        load_photo(tmp_path / "huge.jpg")


@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 199), st.binary(max_size=8))
def test_damage_gives_a_picture_or_a_refusal(kind, at, junk):
    content = saved(quarters(), kind)
    try:
        assert load_photo(content[:at] + junk + content[at + len(junk) :]).shape[2] == 3
    except PhotoError as error:
        assert error.cause


def test_a_folder_lists_its_photos_in_natural_order(tmp_path):
    for name in ["b10.JPG", "B2.heic", "a.png", "._a.png", "notes.txt"]:
        (tmp_path / name).touch()
    (tmp_path / "more.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == ["a.png", "B2.heic", "b10.JPG"]
    with pytest.raises(PhotoError, match="holds no photos"):
        photos_in(tmp_path / "more.jpg")
