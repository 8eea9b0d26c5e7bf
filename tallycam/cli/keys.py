"""Single key presses from the terminal, on any system."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

POLL = 0.1  # seconds

if sys.platform == "win32":
    import msvcrt

    _unbuffered = contextlib.nullcontext

    def _pressed() -> str:
        if not msvcrt.kbhit():
            time.sleep(POLL)
            return ""
        key = msvcrt.getwch()
        if key in "\0\xe0":  # An arrow or a function key comes in two parts.
            msvcrt.getwch()
            return ""
        return key

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def _unbuffered() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def _pressed() -> str:
        if not select.select([sys.stdin], [], [], POLL)[0]:
            return ""
        keys = os.read(sys.stdin.fileno(), 64).decode(errors="ignore")
        if not keys:  # The terminal has gone.
            time.sleep(POLL)
        # An arrow or a function key is an escape sequence, whose digits are no answer.
        return keys.partition("\x1b")[0]


@contextlib.contextmanager
def listening(on_key: Callable[[str], None]) -> Iterator[None]:
    """Hands each key to `on_key`, on a thread of its own, for as long as the block lasts."""
    done = threading.Event()

    def listen() -> None:
        while not done.is_set():
            for key in _pressed():
                on_key(key)

    listener = threading.Thread(target=listen, name="keys", daemon=True)
    with _unbuffered():
        listener.start()
        try:
            yield
        finally:
            done.set()
            listener.join()
