import os
import shutil
import sys
import time
import wave

import pytest

from tallycam.language import Language
from tallycam.table.speech import NoVoiceError, Speaker, voice_command

needs_espeak = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("espeak-ng"), reason="espeak-ng is not the voice"
)

SLOW_VOICE = """
import pathlib, sys, time
heard = pathlib.Path(sys.argv[1])
with heard.open("a") as file:
    print(sys.stdin.read(), file=file)
while not heard.with_name("go").exists():
    time.sleep(0.01)
"""


class SlowVoice:
    """Notes what it is given, and goes on speaking until it is released."""

    def __init__(self, folder):
        self._file = folder / "heard"
        self._file.touch()
        self.command = [sys.executable, "-S", "-c", SLOW_VOICE, str(self._file)]

    def heard(self):
        return self._file.read_text().splitlines()

    def wait_until_speaking(self):
        deadline = time.monotonic() + 30
        while not self.heard():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def release(self):
        self._file.with_name("go").touch()


@pytest.fixture
def voice(tmp_path):
    return SlowVoice(tmp_path)


def spoken(text, language, folder):
    sound = folder / "spoken.wav"
    sound.unlink(missing_ok=True)
    with Speaker(language, [*voice_command(language), "-w", str(sound)]) as speaker:
        speaker.say(text)
    with wave.open(str(sound)) as file:
        return file.readframes(file.getnframes())


@needs_espeak
def test_each_language_has_its_own_real_voice(tmp_path):
    sounds = {spoken("Bénő 12", language, tmp_path) for language in Language}
    assert len(sounds) == len(Language)
    assert all(any(sound) for sound in sounds)


@needs_espeak
def test_a_name_is_spoken_and_never_obeyed(tmp_path):
    def sound(text):
        return spoken(text, Language.ENGLISH, tmp_path)

    assert any(sound("--version"))
    assert sound("[[h@loU]]") == sound("((h@loU))")


@pytest.mark.parametrize(
    ("stale_seconds", "heard"), [(60, ["one", "two", "three"]), (0, ["one", "three"])]
)
def test_nothing_is_said_twice_and_what_is_stale_gives_way(voice, stale_seconds, heard):
    with Speaker(Language.ENGLISH, voice.command, stale_seconds) as speaker:
        speaker.say("one")
        voice.wait_until_speaking()
        for text in ("one", "two", "two", "three"):
            speaker.say(text)
        voice.release()
    assert voice.heard() == heard


def test_ctrl_c_cuts_the_voice_short(voice, capsys):
    with pytest.raises(KeyboardInterrupt), Speaker(Language.ENGLISH, voice.command) as speaker:
        speaker.say("one")
        voice.wait_until_speaking()
        speaker.say("two")
        raise KeyboardInterrupt
    assert (voice.heard(), capsys.readouterr().err) == (["one"], "")


@pytest.mark.parametrize("command", [["no-such-voice"], [sys.executable, "-c", "exit('no sound')"]])
def test_a_failing_voice_is_reported_once(command, capsys):
    with Speaker(Language.ENGLISH, command) as speaker:
        speaker.say("one")
        speaker.say("two")
    assert capsys.readouterr().err.count("the voice failed") == 1


def test_having_no_voice_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoVoiceError, match="install espeak-ng"):
        Speaker(Language.ENGLISH)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for `say` is a shell script")
def test_macos_is_asked_for_a_voice_of_the_language(monkeypatch, tmp_path):
    say = tmp_path / "say"
    say.write_text("#!/bin/sh\necho 'Alex  en_US  # Hi'; echo 'Eddy (Brasil)  pt_BR  # Oi'\n")
    say.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert voice_command(Language("pt"), "darwin")[1:] == ["-v", "Eddy (Brasil)", "-f", "-"]
    assert voice_command(Language("hu"), "darwin")[1:] == ["-f", "-"]
