"""What the bundle runs. A double click gives no arguments, and opens the table app."""

import json
import os
import sys
import urllib.request
import webbrowser

from tallycam.cli import main
from tallycam.cli.serve import DEFAULT_PORT

ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}/"


def is_running() -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"{ADDRESS}openapi.json", timeout=5) as answer:
            return json.load(answer)["info"]["title"] == "tallycam"
    except Exception:  # Whatever else has the port, `serve` will say so.
        return False


def open_app() -> None:
    if is_running():  # Its tab was closed, and there may be no terminal to show its address.
        webbrowser.open(ADDRESS)
        return
    sys.argv.append("serve")
    try:
        main()
    except SystemExit as ending:
        if ending.code == 1 and sys.stdin and sys.stdin.isatty():
            input("Press Enter to close.")  # Or the window would take the message with it.
        raise


# PyInstaller points this at the bundle's own libraries, which would break a browser or a voice.
os.environ.pop("LD_LIBRARY_PATH", None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]

if sys.argv[1:]:
    main()
else:
    open_app()
