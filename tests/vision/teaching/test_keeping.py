"""The shelf of decks, and the files that they are shared as."""

import io
import json
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallycam.vision.cards import Expectation
from tallycam.vision.sources.photos import encode_jpeg
from tallycam.vision.teaching import (
    DeckError,
    Label,
    Lesson,
    NoSuchDeckError,
    deck_names,
    export_deck,
    import_deck,
    lessons_of,
    remove_deck,
    rename_kind,
    taught_reader,
    teach,
)
from tallycam.vision.teaching.archive import unpack
from tallycam.vision.teaching.lessons import MAX_LESSONS
from tallycam.vision.teaching.shelf import FILE_NAME


def lesson(label, seed=0, correction=False):
    picture = np.random.default_rng(seed).integers(0, 256, (24, 16, 3), np.uint8)
    return Lesson(Label.parse(label), encode_jpeg(picture), correction)


LESSONS = [lesson("minus1", 1), lesson("banana", 2), lesson("pig:2", 3, correction=True)]


def test_teaching_again_adds_to_the_deck_in_any_letter_case():
    teach("Érdekes", LESSONS[:1])
    teach("éRDEKES", LESSONS[1:])
    assert (deck_names(), lessons_of("érdekes")) == (["Érdekes"], LESSONS)


def test_a_picture_taught_again_takes_its_new_label():
    teach("d", [lesson("6")])
    teach("d", [lesson("9")])
    assert lessons_of("d") == [lesson("9")]


def test_a_retake_replaces_only_its_own_label():
    teach("d", LESSONS)
    teach("d", [lesson("banana", 9)], replace=True)
    assert lessons_of("d") == [LESSONS[0], LESSONS[2], lesson("banana", 9)]


def test_a_kind_is_renamed_in_every_label_but_never_into_another():
    teach("d", [*LESSONS, lesson("pig", 4), lesson("slap:pig", 5)])
    rename_kind("d", "Pig", "Hog")
    labels = [str(each.label) for each in lessons_of("d")]
    assert labels == ["-1", "banana", "hog:2", "hog", "slap:hog"]
    for taken in ("banana", "other", "7"):
        with pytest.raises(DeckError, match="not a free name"):
            rename_kind("d", "hog", taken)


@pytest.mark.parametrize("damage", ["jpeg = substr(jpeg, 1, 90)", "jpeg = 'a.jpg'", "label = '?'"])
def test_a_damaged_deck_is_called_that_and_can_be_removed(home, damage):
    teach("d", LESSONS[:1])
    with closing(sqlite3.connect(home / FILE_NAME)) as shelf, shelf:
        shelf.execute(f"UPDATE lessons SET {damage}")
    with pytest.raises(DeckError, match=r"deck.* is damaged"):
        taught_reader(lessons_of("d"), Expectation())
    remove_deck("d")
    assert deck_names() == []


def test_looking_leaves_no_trace(home):
    assert deck_names() == []
    with pytest.raises(NoSuchDeckError, match="no deck called 'd'"):
        lessons_of("d")
    assert not home.exists()


def test_labels_and_decks_are_removed_all_or_none():
    teach("d", LESSONS)
    teach("e", LESSONS)
    with pytest.raises(DeckError, match="no label '5'"):
        remove_deck("d", [Label.parse("banana"), Label.parse("5")])
    remove_deck("d", [Label.parse("-1")])
    remove_deck("e")
    assert (deck_names(), lessons_of("d")) == (["d"], LESSONS[1:])


def test_lessons_past_the_limit_change_nothing():
    teach("d", LESSONS)
    with pytest.raises(DeckError, match=f"at most {MAX_LESSONS}"):
        teach("d", [lesson("1", seed) for seed in range(10, 10 + MAX_LESSONS)])
    assert lessons_of("d") == LESSONS


def test_teachers_at_the_same_time_lose_nothing():
    lessons = [lesson(str(value), value) for value in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda each: teach("d", [each]), lessons))
    assert set(lessons_of("d")) == set(lessons)


def test_a_newer_or_damaged_shelf_is_refused_and_left_alone(home):
    teach("d", LESSONS)
    with closing(sqlite3.connect(home / FILE_NAME)) as shelf:
        shelf.execute("PRAGMA user_version = 99")
    with pytest.raises(DeckError, match="newer tallycam"):
        teach("d", LESSONS)
    (home / FILE_NAME).write_text("scribble" * 100)
    with pytest.raises(DeckError, match="cannot use the taught decks"):
        teach("d", LESSONS)
    assert (home / FILE_NAME).read_text() == "scribble" * 100


def test_an_exported_deck_comes_back_whole_but_never_over_another():
    teach("d", LESSONS)
    content = export_deck("d")
    with pytest.raises(DeckError, match="already a deck called 'd'"):
        import_deck(content)
    assert lessons_of(import_deck(content, "copy")) == LESSONS


def archive(picture=LESSONS[0].jpeg, file="1.jpg", method=zipfile.ZIP_DEFLATED, **changes):
    entry = {"picture": file, "label": "7", "correction": False}
    index = {"format": 1, "name": "d", "lessons": [entry], **changes}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as zipped:
        zipped.writestr(zipfile.ZipInfo("deck.json"), json.dumps(index))
        zipped.writestr(zipfile.ZipInfo(file), picture, method)
    return content.getvalue()


def test_names_inside_an_archive_never_become_files(tmp_path, home, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    import_deck(archive(file="../escaped.jpg"))
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [home / FILE_NAME]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a deck's file"),
        (archive()[:-30], "not a deck's file"),
        (archive(format=2), "newer tallycam"),
        (archive(name="../d"), "cannot name a deck"),
        (archive(lessons=[]), "from 1 to"),
        (archive(lessons=[{"picture": "2.jpg"}]), "lacks '2.jpg'"),
        (archive(lessons=[7]), "lacks a proper 'picture'"),
        (archive(bytes(5_000_000)), "unpacks to more than"),
        (archive(method=zipfile.ZIP_BZIP2), "compressed in a way"),
        (archive(b"words"), "not a JPEG"),
        (archive(encode_jpeg(np.zeros((1100, 1100, 3), np.uint8))), "too large"),
        (archive(encode_jpeg(np.zeros((2, 2, 3), np.uint8))), "not a JPEG of a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_nothing_is_kept(content, cause):
    with pytest.raises(DeckError, match=cause):
        import_deck(content)
    assert deck_names() == []


def assert_unpacks_or_is_refused(content):
    try:
        assert unpack(content)[1]
    except DeckError as error:
        assert str(error)


@pytest.mark.parametrize("junk", [b"\x00", b"\x01", b"\xff"])
def test_damage_to_any_byte_gives_a_deck_or_a_refusal(junk):
    content = archive()
    for at in range(len(content)):
        assert_unpacks_or_is_refused(content[:at] + junk + content[at + 1 :])


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("1.jpg"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["picture", "label", "correction"]), inner)
    ),
)


@given(st.sampled_from(["format", "name", "lessons"]), any_json)
def test_any_index_gives_a_deck_or_a_refusal(field, value):
    assert_unpacks_or_is_refused(archive(**{field: value}))
