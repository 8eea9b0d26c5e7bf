"""`manifest.json`, beside the weights: each net's hashes, and the runs that made it."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any, get_args

from tallycam.models.runtime import weights_path
from tallycam.models.shapes import NetName

FORMAT = 1
FILE_NAME = "manifest.json"

Record = dict[str, Any]


def runs_behind(name: NetName) -> list[Record]:
    """Those that made the net in use, oldest first."""
    return list(_nets_in(weights_path(name).parent).get(name, {}).get("runs", []))


def record(name: NetName, weights: Path, runs: list[Record]) -> None:
    """The other nets are listed too, so that the file can be shipped along with this one."""
    nets = {each: _nets_in(weights_path(each).parent).get(each) for each in get_args(NetName)}
    files = weights, weights.with_suffix(".pt")
    hashes = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
    nets |= _nets_in(weights.parent) | {name: {"sha256": hashes, "runs": runs}}
    content = {"format": FORMAT, "nets": {each: net for each, net in nets.items() if net}}
    weights.with_name(FILE_NAME).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def commit() -> str | None:
    """Of this code, ending in `-dirty` if it has been edited since. None outside a checkout."""
    root, git = Path(__file__).parents[3], shutil.which("git")
    if git is None or not (root / ".git").exists():
        return None
    command = [git, "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip() or None


def _nets_in(folder: Path) -> dict[str, Record]:
    path = folder / FILE_NAME
    return json.loads(path.read_bytes())["nets"] if path.is_file() else {}
