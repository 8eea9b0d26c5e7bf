"""Ten times the events or saved games must cost no more than ten times the time.

python benchmarks/growth.py [SIZE]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tallycam.engine import Record, Setup
from tallycam.engine.lucky import SetPile
from tallycam.table.store import Store
from tallycam.table.table import Table

SETUP = Setup.of("lucky", ["Ana", "Ben"])
EVENT = SetPile(3, "Ana")
REPEATS = 9


def best_milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * min(times)


def measure(size: int) -> dict[str, float]:
    """With `size` saved games, one of which has `size` events."""
    with tempfile.TemporaryDirectory() as folder:
        store, record = Store(Path(folder)), Record(SETUP, (EVENT,) * size)
        for _ in range(size - 1):
            Table.start(SETUP, store)
        table, text = Table.from_record(record, store), record.to_text()
        return {
            "replay a record": best_milliseconds(lambda: Record.parse(text).replay()),
            "resume a game": best_milliseconds(lambda: Table.resume(store, table.id)),
            "list the games": best_milliseconds(store.games),
            "save one more event": best_milliseconds(lambda: table.apply(EVENT)),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("size", type=int, nargs="?", default=200)
    size = parser.parse_args().size
    small, large = measure(size), measure(10 * size)
    print(f"| Events and saved games | {size} | {10 * size} | Ratio |\n|---|---|---|---|")
    for task, before in small.items():
        print(f"| {task} | {before:.1f} ms | {large[task]:.1f} ms | {large[task] / before:.1f} |")


if __name__ == "__main__":
    main()
