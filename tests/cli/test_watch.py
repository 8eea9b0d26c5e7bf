import json
import os
import select
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

import tallycam
from tallycam.cli.app import app
from tallycam.cli.scoreboard import keys_for
from tallycam.cli.watching import Session
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.engine.lucky import TARGETS, Reveal
from tallycam.language import Phrase
from tallycam.table.notices import Ask, Choice
from tallycam.table.store import Store
from tallycam.table.table import Table
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.sources.photos import load_photo, save_jpeg
from tallycam.vision.sources.playlist import open_source

COUNTS = {"mushroom": 1, "pig": 2, "sweep": 3}
LUCKY = ("--game", "Lucky", "--players", "Ana:1, Ben:2, Cy:8")


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """A card turned up; the pig pulled to the top left, where Ben sits; each of two cards alone."""
    folder = tmp_path_factory.mktemp("photos")
    deck = SymbolDeck(Random(1), Material.bundled(), 220, true_figures=True)
    first, second = deck.symbols(COUNTS), deck.symbols(COUNTS | {"sweep": 7})
    homes = {kind: (420 + 220 * index, 250) for index, kind in enumerate(TARGETS)}
    tables = {"card": homes, "pull": homes | {"pig": (170, 110)}, "alone": {}, "next": {}}
    for name, places in tables.items():
        card = second if name == "next" else first, (640, 500)
        image = plain((1280, 720), (70, 100, 60))
        for artwork, centre in [card, *((deck.slap(kind), at) for kind, at in places.items())]:
            lay(image, artwork.sprite, rectangle(centre, 190 * deck.blank.aspect, 190))
        save_jpeg(image, folder / f"{name}.jpg")
        save_jpeg(flipped(image), folder / f"mirrored {name}.jpg")
    return folder


def watch(*arguments):
    return CliRunner().invoke(app, ["watch", *map(str, arguments)])


def events(result, kind):
    lines = map(json.loads, result.stdout.splitlines())
    return [line for line in lines if line["event"] == kind]


def test_photos_are_followed_saved_and_resumed_past_a_missing_file(photos):
    result = watch(photos / "card.jpg", "gone.mp4", photos / "pull.jpg", *LUCKY, "--json")
    assert result.exit_code == 1 and "gone.mp4: there is no such file" in result.stderr
    (card,) = events(result, "card")
    assert (card["counts"], card["targets"]) == (COUNTS, {"mushroom": ["Ana"], "pig": ["Ben"]})
    assert card["t"] < 1
    scores = {"Ana": 0, "Ben": 1, "Cy": 0}
    assert events(result, "scores")[-1]["scores"] == scores

    resumed = watch(photos / "card.jpg", "--resume", "--json")
    assert resumed.exit_code == 0 and not events(resumed, "card")
    assert events(resumed, "scores")[0]["scores"] == scores
    assert watch(photos, "--resume", "--game", "knock").exit_code == 2


@pytest.mark.parametrize("option", [["--mirror"], ["--seats", "cy=bottom,ana=10,ben=2"]])
def test_a_mirror_and_the_seats_can_be_set(photos, option):
    result = watch(*sorted(photos.glob("mirrored [cp]*")), *LUCKY, *option, "--language", "PT")
    assert "Ben ganha uma" in result.stdout


def test_the_annotated_video_is_recorded_but_never_over_a_source(photos, tmp_path):
    record = tmp_path / "game.mp4"
    assert watch(photos / "card.jpg", *LUCKY, "--record", record).exit_code == 0
    assert list(open_source(str(record)))[-1].time == pytest.approx(0.9)
    assert watch(record, *LUCKY, "--record", record).exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "status"),
    [([], 2), ([*LUCKY, "--seats", "Eve=top"], 2), (["--resume"], 1), ([*LUCKY, "--deck", "x"], 1)],
)
def test_a_refused_command_saves_no_game(photos, arguments, status):
    result = watch(photos / "card.jpg", *arguments)
    assert result.exit_code == status
    assert Store().games() == []


def test_a_value_is_typed_as_itself_and_other_choices_by_number():
    def keys(*labels):
        return [*keys_for(Ask("id", Phrase.literal("?"), tuple(map(Choice.literal, labels))))]

    assert keys("Ben", "Ana") == ["1", "2"]
    assert keys(9, -1, "gap") == ["9", "-1", "x"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_questions_are_answered_and_undone_by_key(photos):
    ours, theirs = os.openpty()
    cards = photos / "alone.jpg", photos / "next.jpg"  # The second's question keeps it waiting.
    command = [sys.executable, "-m", "tallycam", "watch", *cards, *LUCKY]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def wait_for(text):
        screen = b""
        while text.encode() not in screen:
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 65536)

    try:
        wait_for("(+1)")
        os.write(ours, b"1")
        wait_for("Totals: Ana 1")
        os.write(ours, b"u")
        wait_for("Totals: Ana 0")
        os.write(ours, b"q")
        wait_for("Saved as game 1")
        assert process.wait(60) == 0
        assert len(Table.resume(Store(), 1).questions) == 2
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_a_game_that_was_played_elsewhere_meanwhile_is_kept(monkeypatch):
    def play_in_the_app(session, **options):
        Table.resume(Store()).apply(Reveal(COUNTS))
        raise KeyboardInterrupt

    monkeypatch.setattr(Session, "run", play_in_the_app)
    watch("0", *LUCKY)
    assert Table.resume(Store()).record().events == (Reveal(COUNTS),)


def test_kept_frames_are_ruled_the_same_by_watch_and_by_follow(photos, tmp_path):
    kept = tmp_path / "kept"
    first = watch(photos / "card.jpg", photos / "pull.jpg", *LUCKY, "--keep", kept, "--json")
    assert events(first, "scores") and watch(kept, "--json").stdout == first.stdout
    followed = tallycam.follow(kept, Table.resume(Store(), 1).setup)
    assert [each.to_json() for each in followed] == [*map(json.loads, first.stdout.splitlines())]
    assert len(Store().games()) == len(list(kept.glob("frames/*"))) == 2
    trace = [json.loads(line) for line in (kept / "trace.jsonl").read_text().splitlines()]
    assert (trace[0]["t"], trace[0]["hands"], len(trace[0]["cards"])) == (0, [], 4)
    assert len(trace) < 10
    assert "new or empty folder" in str(watch(kept, "--keep", kept).exception)


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ('{"format": 2}', "newer tallycam"),
        ("{", "damaged"),
        ('{"format": 1}\n{"t": 0, "file": "../a.jpg"}', "lies outside"),
    ],
)
def test_damaged_kept_frames_are_refused_with_the_cause(tmp_path, index, cause):
    (tmp_path / "frames.jsonl").write_text(index)
    with pytest.raises(tallycam.TallycamError, match=cause):
        list(tallycam.follow(tmp_path, tallycam.Setup.of("lucky", ["Ana", "Ben"])))


def test_a_clip_with_no_cards_says_so(tmp_path):
    save_jpeg(plain((320, 240), (70, 100, 60)), empty := tmp_path / "empty.jpg")
    (said,) = events(watch(empty, *LUCKY, "--json"), "say")
    assert said["text"] == "I cannot see the mushroom, the pig and the sweep"
    assert Store().games() == []


def test_a_phone_that_is_rotated_takes_the_seats_round_with_it(photos, tmp_path):
    for name in ("card", "pull"):
        save_jpeg(np.rot90(load_photo(photos / f"{name}.jpg"), -1).copy(), tmp_path / f"{name}.jpg")
    sources = photos / "card.jpg", tmp_path / "card.jpg", tmp_path / "pull.jpg"
    result = watch(*sources, *LUCKY, "--json")
    assert len(events(result, "card")) == 1
    assert Table.resume(Store(), 1).settings.seats["Ana"] == pytest.approx(90, abs=2)
    assert events(result, "ask")[0]["choices"][0]["text"] == "Ben: the pig"
