"""Where saved games and taught decks live."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """`$TALLYCAM_HOME`, or the user's data folder. It may not exist yet."""
    chosen = os.environ.get("TALLYCAM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tallycam", False)
