"""Announcements spoken by the system's own offline voice."""

import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from types import TracebackType
from typing import Self

from tallycam.errors import TallycamError
from tallycam.language import Language

STALE_SECONDS = 3.0
LONGEST_SECONDS = 30.0
"""A voice that takes longer over one announcement has hung."""

_ESPEAK_VOICES = {"pt": "pt-br"}
_POWERSHELL = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8;"
    "Add-Type -AssemblyName System.Speech;"
    "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$s.GetInstalledVoices().VoiceInfo"
    " | Where-Object {{ $_.Culture.TwoLetterISOLanguageName -eq '{language}' }}"
    " | Select-Object -First 1 | ForEach-Object {{ $s.SelectVoice($_.Name) }};"
    "$s.Speak([Console]::In.ReadToEnd())"
)
# eSpeak and macOS both take what stands in [[double brackets]] for commands.
_NO_COMMANDS = str.maketrans("[]", "()")


class NoVoiceError(TallycamError):
    pass


def voice_command(language: Language, platform: str = sys.platform) -> list[str]:
    """A program that speaks its standard input, so that a name is never a flag or a script."""
    if platform == "darwin" and (say := shutil.which("say")):
        return [say, *_mac_voice(say, language), "-f", "-"]
    if platform == "win32" and (powershell := shutil.which("powershell")):
        script = _POWERSHELL.format(language=language.value)
        return [powershell, "-NoProfile", "-NonInteractive", "-Command", script]
    if espeak := shutil.which("espeak-ng") or shutil.which("espeak"):
        return [espeak, "-v", _ESPEAK_VOICES.get(language, language.value), "-b", "1", "--stdin"]
    raise NoVoiceError("there is no voice to speak with: install espeak-ng")


def _mac_voice(say: str, language: Language) -> list[str]:
    """English is left to the user's own voice, as the first ones listed are novelties."""
    if language is Language.ENGLISH:
        return []
    listed = subprocess.run([say, "-v", "?"], capture_output=True, encoding="utf-8", check=False)
    voice = re.search(rf"^(.+?) +{language.value}[_-]\w+ +#", listed.stdout, re.MULTILINE)
    return ["-v", voice[1]] if voice else []


class Speaker:
    """Speaks in the background, in order, inside a `with` block.

    An announcement that has waited too long gives way to a newer one, and one that is already
    waiting or being spoken is not said again. Leaving the block waits for the last words, unless
    an exception such as Ctrl-C is the reason.
    """

    def __init__(
        self,
        language: Language,
        command: Sequence[str] | None = None,
        stale_seconds: float = STALE_SECONDS,
    ) -> None:
        self._command = command or voice_command(language)
        self._stale_seconds = stale_seconds
        self._changed = threading.Condition()
        self._waiting: deque[tuple[str, float]] = deque()
        self._speaking: str | None = None
        self._voice: subprocess.Popen[bytes] | None = None
        self._closing = False
        self._warned = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        try:
            if error is None:
                self._thread.join()
        finally:
            self._fall_silent()

    def say(self, text: str) -> None:
        """Returns at once."""
        with self._changed:
            if text != self._speaking and all(text != each for each, _ in self._waiting):
                self._waiting.append((text, time.monotonic()))
                self._changed.notify()

    def _fall_silent(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._warned = True
            if self._voice is not None:
                self._voice.kill()
        self._thread.join()

    def _run(self) -> None:
        while True:
            try:
                with self._changed:
                    self._speaking = None
                    self._changed.wait_for(lambda: self._waiting or self._closing)
                    if not self._waiting:
                        return
                    text = self._speaking = self._take_fresh()
                    voice = self._voice = subprocess.Popen(
                        self._command,
                        stdin=subprocess.PIPE,
                        stdout=subprocess.DEVNULL,
                        stderr=subprocess.PIPE,
                        start_new_session=True,  # or Ctrl-C would look like the voice failing
                    )
                self._speak(voice, text)
            except OSError as error:
                self._warn(str(error))

    def _take_fresh(self) -> str:
        too_old = time.monotonic() - self._stale_seconds
        while len(self._waiting) > 1 and self._waiting[0][1] <= too_old:
            self._waiting.popleft()
        return self._waiting.popleft()[0]

    def _speak(self, voice: subprocess.Popen[bytes], text: str) -> None:
        complaint = b"it did not finish"
        with voice:
            with suppress(subprocess.TimeoutExpired):
                words = text.translate(_NO_COMMANDS).encode()
                _, complaint = voice.communicate(words, timeout=LONGEST_SECONDS)
            voice.kill()
        if voice.returncode:
            lines = complaint.decode(errors="replace").strip().splitlines()
            self._warn(lines[-1] if lines else f"it ended with status {voice.returncode}")

    def _warn(self, cause: str) -> None:
        """Once only: the game goes on without a voice."""
        if not self._warned:
            self._warned = True
            print(f"tallycam: the voice failed: {cause}", file=sys.stderr)
