"""Saved games under real faults, each brought about in a forked process where it needs one."""

import multiprocessing
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from tallycam.engine import Setup
from tallycam.engine.lucky import SetPile
from tallycam.table import database
from tallycam.table.database import StoreError
from tallycam.table.log import Note
from tallycam.table.settings import Settings
from tallycam.table.store import StaleError, Store
from tallycam.table.table import Table

SETUP = Setup.of("lucky", ["Ana", "Ben"])
KILLS = 200
NOBODY = 65534

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")


def nth_event(number):
    return SetPile(number % 60, "Ana")


def forked(work, *arguments):
    """Starts `work(send, *arguments)` in a child, and gives the child and what it sends."""
    context = multiprocessing.get_context("fork")
    received, sent = context.Pipe(duplex=False)
    child = context.Process(target=work, args=(sent.send, *arguments))
    child.start()
    sent.close()
    return child, received


def all_sent(child, received):
    messages = []
    with received:
        while True:
            try:
                messages.append(received.recv())
            except EOFError:
                child.join()
                return messages


def sql(statement):
    with closing(sqlite3.connect(Store().path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def play_for_ever(send):
    table = Table.start(SETUP, Store())
    table.listen(lambda notices: send(table.length))
    for number in count():
        table.apply(nth_event(number))


@needs_fork
def test_nothing_announced_is_lost_to_kill_9(home):
    rng, killed_in_a_write = Random(0), 0
    for _ in range(KILLS):
        child, received = forked(play_for_ever)
        announced = [received.recv()]
        time.sleep(rng.uniform(0, 0.004))
        child.kill()
        announced += all_sent(child, received)
        killed_in_a_write += any(home.glob("*-journal"))
        table = Table.resume(Store())
        assert table.length - announced[-1] in (0, 1)
        assert table.record().events == tuple(map(nth_event, range(table.length)))
        assert Store().games()[0].scores == table.state.scores
    assert killed_in_a_write
    assert sql("PRAGMA integrity_check") == [("ok",)]


def fill_the_disk(send):
    import resource

    table = Table.start(SETUP, Store())
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (Store().path.stat().st_size, room[1]))
    heard = []
    table.listen(heard.append)
    with pytest.raises(StoreError) as refusal:
        for number in range(1000):
            table.apply(nth_event(number))
    resource.setrlimit(resource.RLIMIT_FSIZE, room)
    send((str(refusal.value), len(heard), table.length))
    table.apply(nth_event(table.length))


@needs_fork
def test_a_full_disk_refuses_the_event_unannounced_and_play_goes_on_once_there_is_room():
    ((message, heard, length),) = all_sent(*forked(fill_the_disk))
    assert "the disk is full" in message
    assert heard == length > 0
    assert Table.resume(Store()).record().events == tuple(map(nth_event, range(length + 1)))


def play_without_the_right_to_write(send, folder):
    if os.getuid() == 0:  # root may write anywhere
        os.setuid(NOBODY)
    table = Table.resume(Store(folder))
    with pytest.raises(StoreError) as refusal:
        table.apply(nth_event(1))
    with pytest.raises(StoreError) as no_folder:
        Table.start(SETUP, Store(folder / "new"))
    send((table.length, str(refusal.value), str(no_folder.value)))


@needs_fork
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(file_mode):
    with tempfile.TemporaryDirectory() as name:
        store = Store(Path(name))
        Table.start(SETUP, store).apply(nth_event(0))
        store.path.chmod(file_mode)
        Path(name).chmod(0o555)
        ((length, refusal, no_folder),) = all_sent(
            *forked(play_without_the_right_to_write, Path(name))
        )
    assert length == 1
    assert "read-only" in refusal
    assert "Permission denied" in no_folder


@pytest.mark.parametrize(
    "damage",
    [lambda saved: b"not a database" * 99, lambda saved: saved[: len(saved) // 2], lambda _: b""],
)
def test_a_damaged_file_is_named_and_left_as_it_is(damage):
    Table.start(SETUP, Store())
    damaged = damage(Store().path.read_bytes())
    Store().path.write_bytes(damaged)
    for use in (Store().games, lambda: Table.start(SETUP, Store())):
        with pytest.raises(StoreError, match=r"games\.sqlite3: the file is damaged"):
            use()
    assert Store().path.read_bytes() == damaged


@pytest.mark.parametrize(
    "damage",
    [
        *("change = '[{'", "change = '7'", "action = 'undo'", "change = CAST(x'ff' AS TEXT)"),
        *("change = replace(change, '[[0', '[[9')", "change = replace(change, ': 1', ': 99')"),
    ],
)
def test_one_damaged_game_leaves_the_others_usable(damage):
    for _ in range(2):
        Table.start(SETUP, Store()).apply(nth_event(1))
    sql(f"UPDATE timeline SET {damage} WHERE game = 1")
    with pytest.raises(StoreError, match="saved game 1 is damaged"):
        Table.resume(Store(), 1)
    Store().delete(1)
    assert Table.resume(Store()).state.scores["Ana"] == 1


def test_a_game_whose_summary_is_damaged_is_reported_and_the_others_are_listed():
    for _ in range(2):
        Table.start(SETUP, Store())
    sql("UPDATE games SET result = CAST(x'7bff' AS TEXT) WHERE id = 2")
    damaged = []
    assert [each.id for each in Store().games(damaged.append)] == [1]
    assert [error.game_id for error in damaged] == [2]


def test_a_first_save_that_is_cut_short_is_no_damage():
    with pytest.raises(KeyboardInterrupt), database.transaction(Store().path, write=True):
        raise KeyboardInterrupt
    assert (Store().path.stat().st_size, Store().games()) == (0, [])
    assert Table.start(SETUP, Store()).id == 1
    assert list(Store().path.parent.iterdir()) == [Store().path]


def test_a_file_in_the_place_of_the_data_folder_is_named(home):
    home.write_text("notes")
    with pytest.raises(StoreError, match="a file stands where its folder should be"):
        Table.start(SETUP, Store())


def test_a_newer_versions_file_is_neither_read_nor_written():
    table = Table.start(SETUP, Store())
    sql(f"PRAGMA user_version = {database.VERSION + 1}")
    newer = Store().path.read_bytes()
    for use in (Store().games, lambda: table.apply(nth_event(0))):
        with pytest.raises(StoreError, match="written by a newer tallycam"):
            use()
    assert Store().path.read_bytes() == newer


def test_a_file_that_another_program_holds_is_named(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    table = Table.start(SETUP, Store())
    with closing(sqlite3.connect(Store().path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="another program is holding"):
            table.apply(nth_event(0))


def play_twenty(send):
    table = Table.start(SETUP, Store())
    for number in range(20):
        table.apply(nth_event(number))
    send(table.id)


@needs_fork
def test_processes_that_start_together_on_a_new_folder_each_keep_their_game():
    children = [forked(play_twenty) for _ in range(3)]
    ids = [game_id for child in children for game_id in all_sent(*child)]
    assert sorted(ids) == [1, 2, 3]
    assert [Table.resume(Store(), game_id).length for game_id in ids] == [20] * 3


def test_of_two_tables_on_one_game_the_late_one_is_refused_and_catches_up():
    first = Table.start(SETUP, Store())
    second = Table.resume(Store())
    first.apply(SetPile(5, "Ana"))
    with pytest.raises(StaleError, match="another tallycam"):
        second.apply(SetPile(7, "Ben"))
    assert second.state.scores == {"Ana": 5, "Ben": 0}
    second.apply(SetPile(7, "Ben"))
    assert Table.resume(Store()).state.scores == {"Ana": 5, "Ben": 7}


def test_a_table_takes_in_another_processs_play_notes_and_settings():
    first = Table.start(SETUP, Store())
    second = Table.resume(Store())
    said = first.apply(SetPile(5, "Ana"), notes={"a": Note("draft", [1])})
    first.configure(Settings(mirror=True))
    assert second.catch_up() == said != []
    assert (second.snapshot(), second.notes) == (first.snapshot(), first.notes)
    assert second.settings.mirror


def test_a_referee_that_another_process_overtakes_hears_of_it_and_goes_on():
    watched = Table.start(SETUP, Store())
    with watched.attended() as heard:
        said = Table.resume(Store()).apply(SetPile(5, "Ana"))
        watched.apply(SetPile(7, "Ben"))
    assert (heard, watched.state.scores) == (said, {"Ana": 5, "Ben": 0})
