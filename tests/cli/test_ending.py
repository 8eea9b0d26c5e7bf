"""How the real process ends."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

LUCKY = str(Path(__file__).parents[1] / "fixtures" / "lucky.json")
TALLYCAM = [sys.executable, "-m", "tallycam"]


def run(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*TALLYCAM, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


def test_a_refusal_is_one_line_with_status_1():
    result = run("games", "show", "3")
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.splitlines() == [b"tallycam: there is no saved game 3"]


@pytest.mark.parametrize("arguments", [["replay", LUCKY], ["games", "export", "1"]])
def test_a_closed_pipe_ends_it_in_silence(arguments):
    run("games", "import", LUCKY)
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*arguments, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full here")
def test_output_to_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = run("replay", LUCKY, "--json", stdout=full)
    assert result.returncode == 1
    assert result.stderr.splitlines() == [b"tallycam: No space left on device"]


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor in the child")
def test_a_closed_standard_output_is_no_fault():
    command = [*TALLYCAM, "replay", LUCKY]
    result = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_console_without_a_names_letters_shows_stand_ins():
    result = run("replay", LUCKY, PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, b"")
    assert "won by Bén?" in result.stdout.decode("cp1252")


@pytest.mark.skipif(os.name != "posix", reason="needs signals and /dev/stdin")
def test_ctrl_c_ends_it_in_silence():
    with subprocess.Popen(
        [*TALLYCAM, "replay", "--json", LUCKY, "/dev/stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell that runs the tests in the background has Ctrl-C ignored, and children inherit it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.stdin.close()  # A signal that comes just before a read is noticed only after it.
        assert (process.wait(timeout=60), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("arguments", [["--help"], ["read", "--help"], ["replay", LUCKY]])
def test_help_and_replay_load_nothing_heavy(arguments):
    imported = set(run(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.decode().split())
    assert ("tallycam.engine" in imported) == ("replay" in arguments)
    assert not {"numpy", "cv2", "onnxruntime", "pydantic", "PIL", "rich", "sqlite3"} & imported
